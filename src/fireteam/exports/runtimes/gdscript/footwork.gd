extends "records.gd"
## `fight` and `dodging`: of six steps, take the best for damage dealt and taken, and for its goal.

const FtBelief = preload("belief.gd")

const _STEP_IN_RADII := 4.0
const _ELBOW_ROOM_IN_RADII := 5.0
const _CROWDING := 0.05
const _ANGLES: Array[float] = [37, 90, 143]  # Degrees, to either side.
const _SHARPEST_SWERVE := -0.35  # The cosine of a turn of about 110 degrees.
const _DOUBLING_BACK := 1000.0  # More than any step gains, so only a dead end turns it round.
const _STEADY_SECONDS := 1.0  # After doubling back, since to do it again sooner looks like jitter.

var _me: FtBelief
var _side := 1.0
var _minds_a_crowd := false
var _steady_until := -INF


func _init(me: FtBelief) -> void:
	_me = me


func run(orders: FtOrders) -> void:
	var target := _me.target
	if target and target.in_view and not orders.throw_at:
		var goal := orders.intent.goal
		if goal == "fight":
			_close_in(orders)
		elif not orders.destination or goal == "attack" or goal == "explore":
			_step(orders, _me.position, 0.0)
		elif not _me.is_within(2.0 * _STEP_IN_RADII, orders.destination):
			if _me.sees(_me.position, orders.destination):
				_step(orders, orders.destination, 1.0)
	if orders.destination and _doubles_back(orders.destination):
		if _me.time < _steady_until:
			orders.destination = null
		else:
			_steady_until = _me.time + _STEADY_SECONDS


## Toward the target, and toward the middle of its allies too.
func _close_in(orders: FtOrders) -> void:
	var rules: Dictionary = _me.agent.rules
	var allies := _me.allies_center()
	var urgency: float = rules.closing + (rules.cohesion if allies else 0.0)
	var wish := _me.target.position
	if allies:
		wish = FtPoint.of(wish.vector.lerp(allies.vector, rules.cohesion / urgency))
	_step(orders, wish, urgency)


## Under fire all steps are sideways to the target. Otherwise one goes straight for the wish.
func _step(orders: FtOrders, wish: FtPoint, urgency: float) -> void:
	var rules: Dictionary = _me.agent.rules
	if _me.draw.call() < rules.restlessness * _me.agent.think_every:
		_side = -_side
	var is_alarmed := _is_alarmed()
	var ahead := _me.position.direction_to(_me.target.position if is_alarmed else wish)
	if not is_alarmed:
		ahead = ahead.turned(-PI / 2.0)
	var step := _me.radii(_STEP_IN_RADII)
	var influence := _me.health + _me.armour - _me.enemy_influence() + _me.ally_influence()
	_minds_a_crowd = influence > rules.crowded_above * _me.agent.full_health
	var best := -INF
	orders.destination = wish
	for side: float in [_side, -_side]:
		var habit: float = rules.weaving * side * _side if is_alarmed else 0.0
		for angle in _ANGLES:
			var point := _me.position.moved(ahead.turned(side * deg_to_rad(angle)), step)
			var merit := (
				_merit(point, orders.weapon) + habit - urgency * point.distance_to(wish) / step
			)
			if merit > best and _me.level.can_walk(_me.position, point):
				best = merit
				orders.destination = point


func _merit(point: FtPoint, weapon: String) -> float:
	var rules: Dictionary = _me.agent.rules
	var edge := _me.firepower(_me.agent.bot, weapon, point, _me.target.position)
	for enemy in _me.enemies:
		edge -= rules.caution * _me.influence(enemy, rules.first_enemy, point, _me.position)
	var merit: float = edge / _me.agent.full_health
	var room := _me.radii(_ELBOW_ROOM_IN_RADII)
	for ally: FtContact in _me.allies if _minds_a_crowd else []:
		merit -= _CROWDING * maxf(1.0 - point.squared_to(ally.position) / (room * room), 0.0)
	return merit - _DOUBLING_BACK if _me.time < _steady_until and _doubles_back(point) else merit


func _is_alarmed() -> bool:
	var aimed := 0.0
	for enemy in _me.enemies:
		if _me.attention(enemy, _me.position) >= 0.0:
			aimed += _me.influence_on_me(enemy)
	return aimed >= _me.agent.rules.alarm * _me.agent.full_health


func _doubles_back(point: FtPoint) -> bool:
	var heading := _me.position.vector.direction_to(point.vector)
	return heading.dot(_me.velocity.normalized()) < _SHARPEST_SWERVE
