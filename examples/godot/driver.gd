extends NavigationAgent2D
## Joins one exported agent to a fighter. This is the file to adapt for your own game.

const Arena = preload("arena.gd")
const Fighter = preload("fighter.gd")
const Rules = preload("rules.gd")
const Belief = preload("squad/belief.gd")
const Mind = preload("squad/mind.gd")

const _ARRIVAL := 4.0

var mind: Mind

var _fighter: Fighter
var _arena: Arena
var _orders := Mind.Orders.new()
var _target: Fighter
var _sounds: Array[Belief.Contact] = []


## The exported code's questions, answered by Godot's physics and navigation.
class ArenaLevel:
	extends Belief.Level

	var _arena: Arena

	func _init(arena: Arena) -> void:
		_arena = arena

	func line_of_sight(start: Belief.Point, end: Belief.Point) -> bool:
		return _arena.is_clear(Vector2(start.x, start.y), Vector2(end.x, end.y))

	func random_point() -> Belief.Point:
		var place := _arena.nearest_floor(_arena.size * Vector2(randf(), randf()))
		return Belief.Point.new(place.x, place.y)


func _init(agent: Dictionary, fighter: Fighter, arena: Arena) -> void:
	_fighter = fighter
	_arena = arena
	mind = Mind.new(Belief.new(agent, ArenaLevel.new(arena), Rules.SCALE))
	mind.belief.home = _point(fighter.position)
	mind.belief.map_center = _point(arena.size / 2.0)
	fighter.was_hurt.connect(func() -> void: mind.belief.hurt_age = 0.0)
	path_desired_distance = _ARRIVAL
	target_desired_distance = _ARRIVAL
	add_to_group("drivers")


## Between thinks: walk the path, and keep the gun on the target.
func _physics_process(_delta: float) -> void:
	_fighter.heading = Vector2.ZERO
	if _orders.destination and not is_navigation_finished():
		_fighter.heading = _fighter.position.direction_to(get_next_path_position())
	var is_engaged := is_instance_valid(_target)
	_fighter.trigger = is_engaged and _orders.fire
	if is_engaged:
		var shot_speed: float = Rules.WEAPONS[_fighter.weapon].get("speed", INF)
		var lead := _fighter.position.distance_to(_target.position) / (shot_speed + Rules.SPEED)
		_fighter.aim = _target.position + _target.velocity * lead
	elif _orders.look_at:
		_fighter.aim = _vector(_orders.look_at)
	else:
		var ahead := _fighter.heading if _fighter.heading else _fighter.transform.x
		_fighter.aim = _fighter.position + ahead * Rules.SPEED


func pass_time(seconds: float) -> void:
	mind.pass_time(seconds)
	var me := mind.belief
	me.position = _point(_fighter.position)
	me.facing = _point(_fighter.transform.x)
	me.health = _fighter.health
	me.weapon = _fighter.weapon
	me.rounds = _fighter.rounds


## What one agent senses of enemies and items, all of its side learn.
func sense() -> void:
	var news := _sounds
	_sounds = []
	for other: Fighter in get_tree().get_nodes_in_group("fighters"):
		if other != _fighter and _can_see(other.position):
			var contact := _contact(other)
			contact.facing = _point(other.transform.x)
			contact.in_view = true
			if other.side == _fighter.side:
				mind.notice_ally(contact)
			else:
				mind.notice_enemy(contact)
				contact.in_view = false
				news.append(contact)
	var side := _side_minds()
	for contact in news:
		side.map(func(each: Mind) -> void: each.notice_enemy(contact))
	for pickup in get_tree().get_nodes_in_group("pickups"):
		var is_at_hand: bool = (
			_fighter.position.distance_to(pickup.position) < 2.0 * Rules.PICKUP_REACH
		)
		if is_at_hand or _can_see(pickup.position):
			var item := Belief.Item.new(
				pickup.get_instance_id(), pickup.kind, _point(pickup.position)
			)
			side.map(func(each: Mind) -> void: each.notice_item(item, pickup.visible))


func think() -> void:
	_orders = mind.think()
	_fighter.weapon = _orders.weapon
	var target := _orders.intent.target
	_target = instance_from_id(target.id) if target and target.in_view else null
	if _orders.destination:
		target_position = _arena.nearest_floor(_vector(_orders.destination))


## Call-outs arrive once everyone has thought.
func call_out() -> void:
	for ally in _side_minds():
		if ally != mind:
			ally.hear(_orders.intent)


func hear_shot(shooter: Fighter, gun: Dictionary) -> void:
	if (
		shooter.side != _fighter.side
		and _fighter.position.distance_to(shooter.position) < gun.heard
	):
		_sounds.append(_contact(shooter))


func forget(fallen: int) -> void:
	mind.forget(fallen)


func _side_minds() -> Array[Mind]:
	var minds: Array[Mind] = []
	for driver in get_tree().get_nodes_in_group("drivers"):
		if driver.get_parent().side == _fighter.side:
			minds.append(driver.mind)
	return minds


func _can_see(place: Vector2) -> bool:
	var offset := place - _fighter.position
	var is_ahead := absf(_fighter.transform.x.angle_to(offset)) <= Rules.HALF_FIELD_OF_VIEW
	var is_near: bool = offset.length() <= _fighter.side.view
	return is_ahead and is_near and _arena.is_clear(_fighter.position, place)


static func _contact(other: Fighter) -> Belief.Contact:
	var contact := Belief.Contact.new(other.get_instance_id(), _point(other.position))
	contact.health = other.health
	contact.weapon = other.weapon
	return contact


static func _point(vector: Vector2) -> Belief.Point:
	return Belief.Point.new(vector.x, vector.y)


static func _vector(point: Belief.Point) -> Vector2:
	return Vector2(point.x, point.y)
