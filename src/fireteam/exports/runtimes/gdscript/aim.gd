extends "records.gd"
## One member's turning, aiming and pulling of the trigger, on every frame.

const FtArms = preload("arms.gd")
const FtBelief = preload("belief.gd")

var _me: FtBelief
var _body: FtBody
var _arms: FtArms
var _orders: FtOrders
var _target: FtBody  # Null unless it is in view and to be fired at.
var _direction := Vector2.ZERO
var _tracked_to: Vector2
var _tracked_at := 0.0
var _seen_at := 0.0
var _lead := 0.0  # Seconds to aim ahead, for each length.


func _init(me: FtBelief, body: FtBody, arms: FtArms) -> void:
	_me = me
	_body = body
	_arms = arms
	_direction = body.facing


func follow(orders: FtOrders, target: FtBody) -> void:
	_orders = orders
	_target = target if target and orders.intent.target.in_view and not orders.holds_fire else null
	_seen_at = _me.time - orders.watched
	var speed: float = _me.agent.rules.guns[orders.weapon].speed
	_lead = 1.0 / (speed + target.speed) if _target and speed > 0.0 else 0.0
	if orders.look_at and orders.look_at.vector != _body.position:
		_direction = _body.position.direction_to(orders.look_at.vector)


## It has followed its target up to the last frame, even if that has now gone out of view.
func tracked() -> FtContact:
	var known := _me.enemy_with(_target.id) if _target and _target.is_alive else null
	if not known:
		return null
	var latest := known.copy()
	latest.position = FtPoint.of(_tracked_to)
	latest.age = _me.time - _tracked_at
	return latest


## Fills in the facing, and any shots or throw.
func work(controls: FtControls, heading: Vector2, time: float, seconds: float) -> void:
	if _target and not _target.is_alive:
		_target = null
		_orders.fire = false
	var point := _orders.look_at.vector if _orders.look_at else _body.position + heading
	if _target:
		_tracked_to = _target.position
		_tracked_at = time
		point = _target.position
		point += _target.velocity * _lead * point.distance_to(_body.position)
	if (_target or not _orders.look_at) and point != _body.position:
		_direction = _body.position.direction_to(point)
	var off := _body.facing.angle_to(_direction)
	var most: float = deg_to_rad(_me.agent.turn_rate) * seconds
	controls.facing = _direction if absf(off) <= most else _body.facing.rotated(signf(off) * most)
	if _wants_to_fire(time) and absf(off) <= deg_to_rad(_me.agent.aim_tolerance):
		_pull_the_trigger(controls, point, time, seconds)


## One who fires blind, or throws at an enemy out of view, has nothing to react to.
func _wants_to_fire(time: float) -> bool:
	if _target:
		return time > _seen_at + _me.agent.reaction + AN_INSTANT
	return (_orders.fire or _orders.throw_at) and not _orders.holds_fire


func _pull_the_trigger(controls: FtControls, point: Vector2, time: float, seconds: float) -> void:
	var weapon: String = _me.agent.rules.grenade if _orders.throw_at else _orders.weapon
	if not (_me.squad.has_a_turn(_me) and _arms.can_fire(weapon, time)):
		return
	var gun: Dictionary = _me.agent.rules.guns[weapon]
	var distance := _body.position.distance_to(point)
	if _target and not _orders.throw_at:
		if distance > gun.reach or not _me.sees(FtPoint.of(_body.position), FtPoint.of(point)):
			return
	_me.squad.takes_a_turn(_me)
	var watched := time - _seen_at if _target else 0.0
	var line := _direction.rotated(_arms.aim_error(_body.velocity.length(), watched, time))
	if _orders.throw_at:
		controls.throw_at = _landing_place(line, minf(distance, gun.reach))
	else:
		for _pellet in int(gun.pellets):
			controls.shots.append(line.rotated(_arms.scatter(weapon)))
	controls.aim_distance = distance
	controls.aims_low = _target and _target.crouching
	controls.begins_reload = _arms.spend(weapon, time, seconds)
	_body.make_noise(gun.sound_range, time)


## A grenade drops at a wall.
func _landing_place(line: Vector2, distance: float) -> FtPoint:
	var start := FtPoint.of(_body.position)
	var free := _me.level.distance_to_wall(start, FtPoint.of(line)) - _me.radii(0.5)
	return start.moved(FtPoint.of(line), clampf(free, 0.0, distance))
