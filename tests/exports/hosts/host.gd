extends SceneTree

const Belief = preload("belief.gd")
const Mind = preload("mind.gd")
const Tactics = preload("tactics.gd")


class Walled:
	extends "level.gd"

	var _count := 0

	func line_of_sight(_start: Belief.FtPoint, end: Belief.FtPoint) -> bool:
		return end.y <= 120

	func random_point() -> Belief.FtPoint:
		_count += 1
		return Belief.FtPoint.new(1000 * _count, 0)


func _init() -> void:
	var me := Belief.new(Tactics.agents()[0], Walled.new())
	me.facing = Belief.FtPoint.new(1, 0)
	me.weapon = "blaster"
	me.rounds = {"blaster": 9, "shotgun": 9, "railgun": 9}
	var mind := Mind.new(me)
	var orders: Belief.FtOrders
	print(me.agent.name.to_utf8_buffer().hex_encode())
	for line in FileAccess.get_file_as_string("story.txt").split("\n", false):
		var n := line.split_floats(" ").slice(1)
		match line.get_slice(" ", 0):
			"body":
				me.position = Belief.FtPoint.new(n[0], n[1])
				me.health = n[2]
			"pass":
				mind.pass_time(n[0])
			"enemy":
				var contact := Belief.FtContact.new(int(n[0]), Belief.FtPoint.new(n[1], n[2]))
				contact.age = n[3]
				contact.in_view = n[4] == 1
				mind.notice_enemy(contact)
			"item":
				var item := Belief.FtItem.new(int(n[0]), "health", Belief.FtPoint.new(n[1], n[2]))
				mind.notice_item(item, n[3] == 1)
			"forget":
				mind.forget(int(n[0]))
			"hear":
				mind.hear(orders.intent)
			_:
				orders = mind.think()
				var places := "%s %s" % [_text(orders.destination), _text(orders.look_at)]
				prints(orders.intent.goal, places, "fire" if orders.fire else "hold", orders.weapon)
	quit()


func _text(point: Belief.FtPoint) -> String:
	return "%.0f,%.0f" % [point.x, point.y] if point else "-"
