extends SceneTree

const Ft = preload("crew.gd")
const FRAME := 1.0 / 60.0

var _crew: Ft
var _bodies := []
var _counts := {}


func _init() -> void:
	for line in FileAccess.get_file_as_string("story.txt").split("\n", false):
		_obey(line.get_slice(" ", 0), line.split_floats(" ").slice(1))
	quit()


func _obey(verb: String, n: PackedFloat64Array) -> void:
	match verb:
		"new":
			seed(0)
			_crew = Ft.new(load("tactics.gd").agents(), randf if n[0] < 0 else func(): return n[0])
			_bodies = []
		"member", "enemy":
			_bodies.append(Ft.FtBody.new())
			_counts[_bodies[-1]] = Vector4i()
			_crew.call("add_" + verb, _bodies[-1])
		"body":
			var body: Ft.FtBody = _bodies[n[0]]
			body.position = Vector2(n[1], n[2])
			body.velocity = Vector2(n[3], n[4])
			body.facing = Vector2(n[5], n[6])
			body.health = n[7]
			body.crouching = n[8] == 1
		"health":
			_bodies[n[0]].health = n[1]
		"run", "stay":
			for _frame in roundi(n[0] / FRAME):
				_update(verb == "run")
		"shot":
			_crew.shot(_bodies[n[0]], Vector2(n[1], n[2]))
		"hit":
			_crew.hit(_bodies[n[0]], _bodies[n[1]], n[2])
		"grenade":
			_crew.grenade(_bodies[n[0]], Vector2(n[1], n[2]), n[3])
		"noise":
			_crew.noise(Vector2(n[0], n[1]), n[2])
		"pickup":
			_crew.pickups.append(Ft.FtPickup.new("health", Vector2(n[0], n[1])))
		"swap":
			_crew.swap(load("other.gd").agents())
		_:
			print("|".join(_crew.members.map(_show)))


func _update(moves: bool) -> void:
	_crew.update(FRAME)
	for member in _crew.members:
		var body := member.body
		var controls := member.controls
		var barks := member.has_thought and member.orders.bark != ""
		var throws := controls.throw_at != null
		_counts[body] += Vector4i(
			controls.shots.size(), int(controls.begins_reload), int(throws), int(barks)
		)
		if moves:
			body.velocity = controls.velocity
			body.facing = controls.facing
			body.crouching = controls.crouch
			body.position += body.velocity * FRAME


func _show(member: Ft.FtMember) -> String:
	var body := member.body
	var orders := member.orders
	var me := member.belief
	var target := orders.intent.target
	var words := [
		_bodies.find(body), me.awareness(), orders.intent.goal, me.role if me.role else "-"
	]
	var places := [
		body.position, body.facing, target.position if target else null, orders.destination
	]
	for place: Variant in places + [orders.station.place if orders.station else null]:
		words += [place.x, place.y] if place != null else ["nan", "nan"]
	words += [target.health if target else 0.0, int(target and target.in_view), int(orders.crouch)]
	var counts: Vector4i = _counts[body]
	return " ".join(words + [int(me.suppressed), counts.x, counts.y, counts.z, counts.w])
