extends "records.gd"
## Throwing a grenade, and getting away from one.

const FtBelief = preload("belief.gd")

const _WAYS_OUT: Array[float] = [0, 35, -35, 70, -70, 105, -105, 140, -140]  # Degrees.
const _EDGE_IN_RADII := 4.0  # Within this of the danger, it waits rather than walk on.

var _me: FtBelief
var _danger: FtPoint
var _burst_at := -INF
var _refuge: FtPoint


func _init(me: FtBelief) -> void:
	_me = me


## Of several, it minds the nearest.
func notice(point: FtPoint, bursts_in: float) -> void:
	if _me.time >= _burst_at or _me.length_to(point) < _me.length_to(_danger):
		_danger = point
		_burst_at = _me.time + bursts_in
		_refuge = null


## Until it can, it attacks.
func throw(orders: FtOrders) -> String:
	if not _me.can_throw():
		return "attack"
	orders.throw_at = _me.target.position
	orders.look_at = orders.throw_at
	orders.fire = false
	_me.throw_in = _me.agent.rules.guns[_me.agent.rules.grenade].interval
	return ""


## Whether it knows of a live one, which overrules whatever else it was going to do.
func avoid(orders: FtOrders) -> bool:
	if _me.time >= _burst_at - AN_INSTANT:
		return false
	var distance := _me.position.distance_to(_danger)
	var safe: float = _me.agent.blast_clearance * _me.scale
	if not _refuge and distance < safe - _me.radii(1.0) and _me.sees(_danger, _me.position):
		_refuge = _way_out(safe + _me.radii(1.0))
	if _refuge:
		_flee(orders, distance < safe - _me.radii(2.0))
	elif orders.destination and distance < safe + _me.radii(_EDGE_IN_RADII):
		var here := _me.position.vector
		if (orders.destination.vector - here).dot(_danger.vector - here) > 0.0:
			orders.destination = null
	return true


func _flee(orders: FtOrders, is_in_the_blast: bool) -> void:
	orders.destination = _refuge
	orders.holds_fire = is_in_the_blast  # It turns its back, to run at full speed.
	orders.pace = 1.0
	orders.crouch = false
	orders.reload = false
	orders.look_at = null
	orders.throw_at = null
	orders.unseen_by = null


## A safe point that it can run straight to, as nearly straight away from the grenade as may be.
func _way_out(safe: float) -> FtPoint:
	var is_underfoot := _danger.squared_to(_me.position) == 0.0
	var away := _me.facing.turned(PI) if is_underfoot else _danger.direction_to(_me.position)
	for angle in _WAYS_OUT:
		var point := _danger.moved(away.turned(deg_to_rad(angle)), safe)
		if _me.level.can_walk(_me.position, point):
			return point
	return _me.level.reachable(_danger.moved(away, safe))
