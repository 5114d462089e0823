# gdlint: disable=max-public-methods
extends RefCounted
## What one agent knows, and the few sums from which `tactics` works out every node.
## Fields are in your game's units, and times in seconds. Readings are in the simulator's lengths.

## What an unknown reading gives. Arithmetic saturates here too.
const UNKNOWN := 1000000.0

const _TINY := 1e-300
const _FACING_COSINE := 0.9659258262890683  # Of 15 degrees.
const _HORIZON_SECONDS := 3.0
const _BEHIND_COVER := 0.25
const _LOOKING_AWAY := 0.4

var agent: Dictionary
var level: Level
var scale: float
var handedness: float
var time := 0.0
var position := Point.new()
var facing := Point.new()
var health := 0.0
var armour := 0.0
var weapon := ""
var rounds := {}
var hurt_age := UNKNOWN
var score_lead := 0.0
var home := Point.new()
var map_center := Point.new()
var zone := Point.new()
var zone_radius := 0.0
var signal_ages := {"alpha": UNKNOWN, "bravo": UNKNOWN}
var rally_point: Point
var enemies: Array[Contact] = []
var allies: Array[Contact] = []
var items: Array[Item] = []
var target: Contact

var _intent := Intent.new()


## In doubles, which Vector2 is not. Treat it as unchangeable.
class Point:
	var x: float
	var y: float

	func _init(across := 0.0, down := 0.0) -> void:
		x = across
		y = down

	func squared_to(other: Point) -> float:
		return (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y)

	func distance_to(other: Point) -> float:
		return sqrt(squared_to(other))

	func direction_to(other: Point) -> Point:
		var distance := distance_to(other)
		var inverse := 1.0 / distance if distance > 0.0 else 0.0
		return Point.new((other.x - x) * inverse, (other.y - y) * inverse)

	func moved(direction: Point, distance: float) -> Point:
		return Point.new(x + direction.x * distance, y + direction.y * distance)


## Another bot, as it was last sensed.
class Contact:
	var id: int
	var position: Point
	var facing := Point.new()  # A unit vector, or (0, 0) if it was only heard.
	var health := 0.0  # Its full health, less the damage known of.
	var age := 0.0
	var in_view := false
	var weapon := ""  # Only the influence nodes read this and the next.
	var bot := -1  # The scenario's bot that it shoots like. -1 is this agent, or the first enemy.

	func _init(who: int, where: Point) -> void:
		id = who
		position = where

	func copy() -> Contact:
		var twin := Contact.new(id, position)
		for property: String in ["facing", "health", "age", "in_view", "weapon", "bot"]:
			twin.set(property, get(property))
		return twin


class Item:
	var id: int
	var kind: String  # "health", "armour" or a weapon's name.
	var position: Point
	var distance: float  # On foot. -1 stands for the straight line.
	var back_in := 0.0  # Seconds until it is expected back.

	func _init(which: int, what: String, where: Point, on_foot := -1.0) -> void:
		id = which
		kind = what
		position = where
		distance = on_foot


class Intent:
	var goal := "wait"  # Or "scan", "explore", "attack", "move_to" a point, or "fetch" a kind.
	var point: Point
	var kind := ""
	var target: Contact
	var signals: Array[String] = []  # These two are for its allies to hear.
	var rally_point: Point


## Questions about your level. Override them: these answers are those of an endless plain.
class Level:
	func line_of_sight(_start: Point, _end: Point) -> bool:
		return true

	## The nearest place to stand that is in the enemy's sight, or else hidden from it.
	func spot(_near: Point, _enemy: Point, _in_sight: bool) -> Point:
		return null

	## A place that can be walked to.
	func random_point() -> Point:
		return Point.new()


## `units` is your game's units in one length of the simulator.
func _init(role: Dictionary, surroundings: Level, units := 1.0, y_points_down := true) -> void:
	agent = role
	level = surroundings
	scale = units
	handedness = 1.0 if y_points_down else -1.0


func decide() -> Intent:
	target = _choose_target()
	_intent = Intent.new()
	_intent.target = target
	return agent.tactics.call(self)


func nearest_item(kinds: Array) -> Item:
	var is_wanted := func(item: Item) -> bool: return item.kind in kinds and item.back_in <= 0.0
	return _least(items.filter(is_wanted), _walk_to)


#region Actions


func attack() -> Intent:
	return _want("attack")


func explore() -> Intent:
	return _want("explore")


func wait() -> Intent:
	return _want("wait")


func scan() -> Intent:
	return _want("scan")


func move_to(point: Point) -> Intent:
	_intent.point = point
	return _want("move_to" if point else "explore")


func fetch(kind: String) -> Intent:
	_intent.kind = kind
	return _want("fetch")


func call_out(word: String) -> void:
	if word not in _intent.signals:
		_intent.signals.append(word)


func mark_rally(point: Point) -> void:
	if point:
		_intent.rally_point = point


#endregion
#region Conditions


func enemy_known() -> bool:
	return target != null


func armed() -> bool:
	return agent.rules.pickups.any(func(each: String) -> bool: return ammo(each) > 0.0)


func sees(start: Point, end: Point) -> bool:
	return level.line_of_sight(start, end)


#endregion
#region Positions. Null is one that is unknown.


func nearest_ally() -> Point:
	return _nearest(allies).position if allies else null


func allies_center() -> Point:
	var total := Point.new()
	for ally in allies:
		total = total.moved(ally.position, 1.0)
	return Point.new(total.x / allies.size(), total.y / allies.size()) if allies else null


func between(one: Point, other: Point) -> Point:
	return Point.new((one.x + other.x) / 2.0, (one.y + other.y) / 2.0) if one and other else null


#endregion
#region Readings and arithmetic


func ammo(gun: String) -> float:
	return rounds.get(gun, 0)


func count(contacts: Array[Contact]) -> float:
	return contacts.size()


func distance(start: Point, end: Point) -> float:
	return start.distance_to(end)


func signal_age(word: String) -> float:
	return signal_ages[word]


func health_distance() -> float:
	return _item_distance(["health"])


func weapon_distance() -> float:
	return _item_distance(agent.rules.weapons)


func enemy_influence() -> float:
	var total := 0.0
	for each in enemies:
		total += _threat(each)
	return limit(total)


## Their fire on the enemy that bears hardest on me.
func ally_influence() -> float:
	var total := 0.0
	var rival: Contact = _least(enemies, func(each: Contact) -> float: return -_threat(each))
	if rival:
		for ally in allies:
			var is_clear := level.line_of_sight(ally.position, rival.position)
			total += _influence(ally, agent.bot, rival.position, is_clear)
	return limit(total)


func limit(number: float) -> float:
	return clampf(number, -UNKNOWN, UNKNOWN)


func divide(dividend: float, divisor: float) -> float:
	return 1.0 if absf(divisor) < _TINY else limit(dividend / divisor)


#endregion


func _want(goal: String) -> Intent:
	_intent.goal = goal
	return _intent


## The nearest enemy of the first of these kinds: in view, behind no wall, sensed lately, in memory.
func _choose_target() -> Contact:
	var fresh := enemies.filter(func(each: Contact) -> bool: return each.age <= agent.persistence)
	if agent.targeting == "visible":
		var visible := enemies.filter(func(each: Contact) -> bool: return each.in_view)
		if not visible:
			visible = fresh.filter(_is_exposed)
		if visible:
			return _nearest(visible)
	return _nearest(fresh) if fresh else _nearest(enemies)


func _is_exposed(contact: Contact) -> bool:
	return level.line_of_sight(position, contact.position)


func _nearest(contacts: Array) -> Contact:
	return _least(contacts, func(each: Contact) -> float: return position.squared_to(each.position))


func length_to(point: Point) -> float:
	return limit(position.distance_to(point) / scale) if point else UNKNOWN


func _walk_to(item: Item) -> float:
	return item.distance if item.distance >= 0.0 else position.distance_to(item.position)


func _item_distance(kinds: Array) -> float:
	var item := nearest_item(kinds)
	return limit(_walk_to(item) / scale) if item else UNKNOWN


func by_enemy(ahead: float, aside: float) -> Point:
	if not target:
		return null
	var gaze := target.facing
	if gaze.x == 0.0 and gaze.y == 0.0:  # One that was only heard is taken to face me.
		gaze = target.position.direction_to(position)
	var direction := Point.new(gaze.x * ahead - gaze.y * aside, gaze.y * ahead + gaze.x * aside)
	return target.position.moved(direction, agent.standoff * scale)


func away_from(point: Point) -> Point:
	return position.moved(point.direction_to(position), agent.standoff * scale) if point else null


func by_sight(in_sight: bool) -> Point:
	if not target:
		return null
	var there := target.position
	if level.line_of_sight(there, position) == in_sight:
		return position
	var found := level.spot(position, there, in_sight)
	if found:
		return found
	return there if in_sight else Point.new(2.0 * position.x - there.x, 2.0 * position.y - there.y)


func _threat(foe: Contact) -> float:
	var is_clear := level.line_of_sight(position, foe.position)
	return _influence(foe, agent.rules.first_enemy, position, is_clear)


## The damage to expect from a bot in the next few seconds.
func _influence(source: Contact, usual_bot: int, on: Point, is_clear: bool) -> float:
	var table: Dictionary = agent.rules.firepower[usual_bot if source.bot < 0 else source.bot]
	var rates: Array = table.get(source.weapon, table[""])
	var away := source.position.distance_to(on) / scale
	var place := minf(away * agent.rules.firepower_steps, rates.size() - 1)
	var step := mini(int(place), rates.size() - 2)
	var rate: float = rates[step] + (rates[step + 1] - rates[step]) * (place - step)
	var presence := maxf(1.0 - source.age / (agent.memory + agent.think_every), 0.0)
	var seconds := _HORIZON_SECONDS * (1.0 if is_clear else _BEHIND_COVER)
	return rate * presence * seconds * (1.0 if attention(source, on) >= 0.0 else _LOOKING_AWAY)


## Above 0 if it faces within 15 degrees of the point.
func attention(contact: Contact, point: Point) -> float:
	var start := contact.position
	var toward := (point.x - start.x) * contact.facing.x + (point.y - start.y) * contact.facing.y
	return toward - _FACING_COSINE * start.distance_to(point)


## The first of those that cost least, or null.
static func _least(choices: Array, cost_of: Callable) -> RefCounted:
	var best: RefCounted = null
	var lowest := INF
	for choice: RefCounted in choices:
		var cost: float = cost_of.call(choice)
		if cost < lowest:
			best = choice
			lowest = cost
	return best
