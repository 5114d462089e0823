extends SceneTree
## The host of test_drills.py. Its own lengths are twice the story's, and its y points up.

const Belief = preload("belief.gd")
const Mind = preload("mind.gd")
const Squad = preload("squad.gd")
const Tactics = preload("tactics.gd")

var _level: Yard
var _squad: Squad
var _minds := []
var _mind: Mind


class Yard:
	extends Belief.Level

	var asked := ""

	var _count := 0

	func line_of_sight(start: Belief.Point, end: Belief.Point) -> bool:
		return (start.y < -100) == (end.y < -100)

	func shelters(place: Belief.Point, _threat: Belief.Point) -> bool:
		return place.x == 20

	func search_point(_start: Belief.Point, _clue: Belief.Point) -> Belief.Point:
		_count += 1
		return at(100 * _count, 0)

	func best_spot(query: Belief.SpotQuery) -> Belief.FiringStation:
		var current := query.current.place if query.current else null
		var places := [query.near, query.threat, query.front, current] + Array(query.taken)
		asked = "ask %d %s" % [roundi(query.wished_range * 5), " ".join(places.map(text))]
		if query.near.x > 100:
			return null
		if "range" in query.wishes:
			return Belief.FiringStation.new(at(20, 51), at(20, 49))
		return Belief.FiringStation.new(at(10, 0), at(10, 0))

	func at(x: float, y: float) -> Belief.Point:
		return Belief.Point.new(2 * x, -2 * y)

	func text(place: Belief.Point) -> String:
		return "%d,%d" % [roundi(place.x * 5), roundi(place.y * -5)] if place else "-"


func _init() -> void:
	for line in FileAccess.get_file_as_string("story.txt").split("\n", false):
		_obey(line.get_slice(" ", 0), line.split_floats(" ").slice(1))
	quit()


func _obey(verb: String, n: PackedFloat64Array) -> void:
	match verb:
		"new":
			_level = Yard.new()
			_squad = Squad.new(Tactics.agents(), clampf.bind(0.0, n[0], n[0]))
			_minds = range(4).map(_spawn)
			_mind = _minds[0]
		"as":
			_mind = _minds[n[0]]
		"rise":
			_mind = _spawn(int(n[0]))
			_minds[n[0]] = _mind
		"fall":
			_squad.leave(_minds[n[0]].belief)
		"at":
			_mind.belief.position = _level.at(n[0], n[1])
		"door":
			_mind.belief.markers["door"] = _level.at(n[0], n[1])
		"pass":
			for each: Mind in _minds:
				each.pass_time(n[0])
		"enemy":
			var contact := Belief.Contact.new(int(n[0]), _level.at(n[1], n[2]))
			contact.health = n[0]
			contact.in_view = n[3] == 1
			_mind.notice_enemy(contact)
		"suspect":
			_mind.suspect(_level.at(n[0], n[1]))
		"grenade":
			_mind.notice_grenade(_level.at(n[0], n[1]), n[2])
		"think":
			print(_describe(_mind.think()))
		_:
			_mind.belief.set(verb, n[0])


func _spawn(place: int) -> Mind:
	var me := Belief.new(Tactics.agents()[place], _level, 2, false)
	me.facing = Belief.Point.new(1, 0)
	me.weapon = "rifle"
	me.rounds = {"rifle": 9, "shotgun": 9, "grenade": 1}
	me.zone = _level.at(18, 4)
	me.zone_radius = 6
	_squad.join(me)
	return Mind.new(me)


func _describe(orders: Mind.Orders) -> String:
	var words := [orders.intent.role, _level.text(orders.destination), _level.text(orders.look_at)]
	words += ["fire", "crouch", "reload", "unseen"].filter(orders.get)
	words += ["walk" if orders.pace < 1 else "", orders.weapon.replace("rifle", ""), orders.bark]
	words += ["throw " + _level.text(orders.throw_at) if orders.throw_at else "", _level.asked]
	_level.asked = ""
	return " ".join(words.filter(func(word: String) -> bool: return word != ""))
