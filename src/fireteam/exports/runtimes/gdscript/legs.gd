extends "records.gd"
## One member's walking: its route, its gait, and keeping out of others' way.

const FtGround = preload("ground.gd")

const _TICK := 1.0 / 60.0  # The simulator's, in which a body gains half of the speed that it lacks.
const _TOLERATED_DRIFT := 0.1  # A goal that has moved by less of its distance keeps its route.
const _SIDESTEP := 0.5  # Of a push, so that two who meet head-on slip past.
const _AT_REST := 0.001
const _STUCK_PACE := 0.1
const _STUCK_SECONDS := 0.5
# In body radii.
const _REACHED := 0.5
const _PUSH_RANGE := 2.875

var heading := Vector2.ZERO  # Where it is walking, or zero.
var route := PackedVector2Array()  # What is left of it.
var neighbours: Array[FtBody] = []

var _agent: Dictionary
var _body: FtBody
var _orders: FtOrders
var _planned_to: Vector2
var _is_hidden := false
var _stuck_for := 0.0


func _init(body: FtBody) -> void:
	_body = body


func follow(orders: FtOrders, agent: Dictionary, ground: FtGround) -> void:
	_orders = orders
	_agent = agent
	if not orders.destination:
		route.clear()
		return
	var here := _body.position
	var end := orders.destination.vector
	var is_kept := (
		route and _planned_to.distance_to(end) <= _TOLERATED_DRIFT * here.distance_to(end)
	)
	if is_kept and (_is_hidden or not orders.unseen_by) and _stuck_for < _STUCK_SECONDS:
		route[-1] = end
	else:
		_is_hidden = orders.unseen_by != null
		_stuck_for = 0.0
		_planned_to = end
		route = (
			ground.hidden_route(here, end, orders.unseen_by)
			if _is_hidden
			else ground.route(here, end)
		)
	while not _is_hidden and route.size() > 1 and ground.can_cut_to(here, route[1]):
		route.remove_at(0)


## For the next frame.
func velocity(seconds: float) -> Vector2:
	var wish := _along_the_route(seconds) if route else Vector2.ZERO
	heading = wish.normalized()
	for other in neighbours:
		wish += _push_from(other, wish)
	var now := _body.velocity
	if not wish and now.length() < _AT_REST * _body.speed:
		return Vector2.ZERO  # Or it would slow for ever, and never stand.
	var gain := (wish.limit_length(1.0) * _top_speed(wish) - now) * minf(seconds / _TICK / 2.0, 1.0)
	return now + gain.limit_length(_agent.acceleration * seconds)


## It steers from where it would come to rest, or it would overshoot.
func _along_the_route(seconds: float) -> Vector2:
	var speed := _body.velocity.length()
	var coasting: float = _TICK + speed / (2.0 * _agent.acceleration)
	var rest := _body.position + _body.velocity * coasting
	var reach: float = _REACHED * _agent.radius
	while route.size() > 1:
		if minf(rest.distance_to(route[0]), _body.position.distance_to(route[0])) > reach:
			break
		route.remove_at(0)
	var way := route[0] - rest
	if route.size() == 1 and way.length() < _orders.arrival:
		route.clear()
		return Vector2.ZERO
	_stuck_for = _stuck_for + seconds if speed < _STUCK_PACE * _body.speed else 0.0
	return (way / (_body.speed * maxf(seconds, _TICK))).limit_length(_orders.pace)


func _push_from(other: FtBody, wish: Vector2) -> Vector2:
	var away := _body.position - other.position
	var strength: float = _PUSH_RANGE - away.length() / _agent.radius
	if strength <= 0.0 or not other.is_alive:
		return Vector2.ZERO
	away = away.normalized()
	var closing := maxf(-wish.dot(away), 0.0) * (1.0 if away.cross(wish) >= 0.0 else -1.0)
	return (away - away.orthogonal() * _SIDESTEP * closing) * strength


## It changes evenly with the cosine between heading and facing.
func _top_speed(wish: Vector2) -> float:
	var cosine := wish.normalized().dot(_body.facing)
	var sideways: float = _agent.sideways_pace
	var slope: float = 1.0 - sideways if cosine > 0.0 else sideways - _agent.backward_pace
	var stance: float = _agent.crouched_pace if _body.crouching else 1.0
	return _body.speed * (sideways + slope * cosine) * stance
