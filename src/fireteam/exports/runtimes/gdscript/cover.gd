extends "records.gd"
## Fighting from a place: choosing it, taking cover, peeking, suppressing, and watching the way in.

const FtBelief = preload("belief.gd")

const _LOW_MAGAZINE := 0.5
const _DIRECTIONS_TRIED := 10
const _SWEEP_AT_A_POST := deg_to_rad(40.0)
# In seconds.
const _QUERY_EVERY := 1.0
const _GLANCE_EVERY := 2.0
const _APPROACH_EVERY := 1.0
const _BLIND_FIRE := 4.0  # After the target was last sensed.
const _LEAST_OUT := 1.0
const _LEAST_UP := 0.5  # Behind low cover, where there is no step to take.
const _LEAST_IN := 1.0
const _MOST_IN := 2.5
const _STUNG := 0.5
# In body radii.
const _PRECISELY := 0.3
const _STILL_THERE := 0.7
const _CROWDED := 2.5
const _LAST_STEPS := 3.0
const _NEAR_ENOUGH := 4.0  # To the target, for a shot that strikes a wall to be worth firing.
const _AT_HOME := 4.0
const _MOVED := 12.0  # A named place that has moved this far makes it a new query.

var orders: FtOrders

var _me: FtBelief
var _query := FtSpotQuery.new()
var _query_at := -INF
var _is_out := true
var _phase_at := -INF
var _glance: FtPoint
var _glance_at := -INF


func _init(me: FtBelief) -> void:
	_me = me


func station_of(intent: FtIntent) -> FtStation:
	return station_for(intent.wishes, intent.wished_range, intent.point, intent.is_near_me)


## With no wishes, or no spot, it is the place itself.
func station_for(
	wishes: Array[String], wished: float, near: FtPoint, is_near_me: bool
) -> FtStation:
	if wishes:
		var is_new := _me.time >= _query_at or wishes != _query.wishes
		if is_new or (not is_near_me and _query.near.distance_to(near) > _me.radii(_MOVED)):
			_query.wishes = wishes
			_query.wished_range = wished
			_query.near = near
			_query.is_near_me = is_near_me
			_query.current = _me.level.best_spot(_me, _query)
			var patience: float = _me.squad.patience() if _me.squad else 1.0
			_query_at = _me.time + _QUERY_EVERY * patience - AN_INSTANT
		orders.station = _query.current
		if _query.current:
			return _query.current
	var place := near if is_near_me else _me.level.reachable(near)
	return FtStation.new(place, place)


## Go to a spot and stay, in sight of the enemy if that was wished, and otherwise out of it.
func take_up(station: FtStation, wishes: Array[String]) -> void:
	if "covered" in wishes and "sees_enemy" not in wishes:
		hide_at(station)
	elif _stand_on(station.peek):
		watch()


## Once there, it ducks and reloads. If the place turns out to hide nothing, it fights back.
func hide_at(station: FtStation) -> void:
	if not _stand_on(station.place):
		return
	watch()
	var threat := _me.threat()
	orders.crouch = threat and _me.level.shelters(_me.position, threat)
	orders.holds_fire = orders.crouch
	if _me.magazine < _LOW_MAGAZINE:
		orders.reload = orders.crouch or not threat or not _me.sees(threat, _me.position)


func fire_from(station: FtStation, goal: String) -> void:
	var span := station.place.distance_to(station.peek)
	if _me.position.distance_to(station.place) > span + _me.radii(_LAST_STEPS):
		_stand_on(station.place)
		_is_out = true
		_phase_at = _me.time
		return
	var threat := _me.threat()
	var is_out := not threat or _should_be_out(goal == "peek", span > 0.0)
	is_out = is_out or not _me.can_hide(station.place, threat)
	if is_out != _is_out:
		_is_out = is_out
		_phase_at = _me.time
	if not is_out:
		hide_at(station)
	elif _stand_on(station.peek) and goal == "suppress":
		_fire_blind()
	if not orders.look_at:
		watch()
	orders.reload = orders.reload or (not _me.target and _me.magazine < _LOW_MAGAZINE)


## It faces the threat, or where that would appear. With none, it glances down the longest views.
func watch() -> void:
	var threat := _me.threat()
	var wait := _glance_at - _me.time
	if threat and _me.sees(_me.position, threat):
		_glance = threat
		_glance_at = _me.time
	elif threat and (wait <= AN_INSTANT or wait > _APPROACH_EVERY):
		_glance = _me.level.approach(_me.position, threat)
		_glance_at = _me.time + _APPROACH_EVERY
	elif wait <= AN_INSTANT:
		_glance = _long_view()
		_glance_at = _me.time + _GLANCE_EVERY
	orders.look_at = _glance


## At its post, it sweeps the way that it was set to face.
func _long_view() -> FtPoint:
	var sweep := _SWEEP_AT_A_POST if _me.is_within(_AT_HOME, _me.home) else PI
	var best := _me.position
	var longest := 0.0
	for _attempt in _DIRECTIONS_TRIED:
		var direction := _me.home_facing.turned(sweep * (2.0 * _me.draw.call() - 1.0))
		var distance := _me.level.distance_to_wall(_me.position, direction)
		if distance > longest:
			best = _me.position.moved(direction, distance)
			longest = distance
	return best


## All duck to reload. One who is shy also ducks when fired on, but looks up in the end.
func _should_be_out(is_shy: bool, has_to_step: bool) -> bool:
	var held := _me.time - _phase_at + AN_INSTANT
	var is_pinned := is_shy and (_me.suppressed or _me.hurt_age < _STUNG)
	if _is_out:
		return held < (_LEAST_OUT if has_to_step else _LEAST_UP) or not (is_pinned or _me.reloading)
	return not _me.reloading and held >= (_MOST_IN if is_pinned else _LEAST_IN)


## At where the target was last sensed, if shots would land near enough to worry it.
func _fire_blind() -> void:
	var target := _me.target
	if not target or target.in_view or target.age > _BLIND_FIRE:
		return
	var short := minf(_me.radii(_NEAR_ENOUGH), _me.position.distance_to(target.position))
	var toward_me := target.position.direction_to(_me.position)
	if _me.sees(_me.position, target.position.moved(toward_me, short)):
		orders.look_at = target.position
		orders.fire = true


## Whether it is as near as it will get. A spot by a corner hides only one who stands right on it.
func _stand_on(point: FtPoint) -> bool:
	if _me.is_within(_CROWDED if _me.bystander else _STILL_THERE, point):
		return true
	orders.destination = point
	orders.arrival = _me.radii(_PRECISELY)
	return false
