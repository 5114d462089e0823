# gdlint: disable=max-returns
extends RefCounted
## Drills: the goals that are more than a walk, such as peeking and searching, broken down into
## orders. A drill fills in the orders, and returns "" or a plain goal for the mind to pursue.

const Belief = preload("belief.gd")

const _WALKING_PACE := 0.5
const _LOW_MAGAZINE := 0.5
const _SWEEP := deg_to_rad(40.0)  # Of a glance at its post.
const _TURN := deg_to_rad(80.0)  # Of a glance elsewhere.
# In seconds.
const _QUERY_EVERY := 1.0
const _GLANCE_EVERY := 2.0
const _LOOK_ROUND := 1.25
const _BLIND_FIRE := 4.0
const _LEAST_OUT := 1.0
const _LEAST_UP := 0.5
const _LEAST_IN := 1.0
const _MOST_IN := 2.5
const _STUNG := 0.5
# In body radii.
const _STILL_THERE := 0.7
const _AT_A_STOP := 2.0
const _LAST_STEPS := 3.0
const _AT_HOME := 4.0
const _AT_A_CLUE := 5.0
const _MOVED := 12.0
const _PAST_THE_BLAST := 2.0
const _EDGE_OF_THE_BLAST := 4.0

var _me: Belief
var _is_on_the_way: Callable
var _orders: Belief.Orders
var _goal := ""
var _route := ""
var _query := Belief.SpotQuery.new()
var _station: Belief.FiringStation
var _ground: Belief.Point
var _first_facing: Belief.Point
var _glance: Belief.Point
var _danger: Belief.Point
var _stop := -1
var _is_out := true
var _sweep: float
var _query_at := -INF
var _phase_at := -INF
var _glance_at := -INF
var _followed_at := -INF
var _burst_at := -INF
var _arrived_at := INF


func _init(me: Belief, is_on_the_way: Callable) -> void:
	_me = me
	_is_on_the_way = is_on_the_way
	_sweep = _SWEEP * me.handedness


func notice_grenade(point: Belief.Point, bursts_in: float) -> void:
	_danger = point
	_burst_at = _me.time + bursts_in


func run(orders: Belief.Orders) -> String:
	_orders = orders
	var intent := orders.intent
	if not _first_facing:
		_first_facing = _me.facing
	if intent.goal != _goal or intent.route != _route:
		_goal = intent.goal
		_route = intent.route
		_stop = -1
		_ground = null
		_arrived_at = INF
	orders.holds_fire = "holding_fire" in intent.manners
	if _avoids_a_grenade():
		return ""
	orders.crouch = "crouched" in intent.manners
	orders.unseen = "unseen" in intent.manners
	return _pursue(intent)


func _pursue(intent: Belief.Intent) -> String:
	match intent.goal:
		"peek", "suppress", "hold":
			_fire_from(_station_for(intent.wishes, intent.wished_range, intent.point), intent.goal)
		"move_to":
			if not intent.wishes:
				return intent.goal
			_take_up(_station_for(intent.wishes, intent.wished_range, intent.point), intent.wishes)
		"take_cover":
			_hide_at(_station_for(["covered"], 0.0, _me.position))
		"search":
			_search()
		"reload":
			_orders.reload = true
		"patrol":
			return _patrol()
		"investigate":
			return _investigate()
		"throw":
			return _throw()
		"play_objective":
			return _play_objective()
		_:
			return "attack" if intent.goal == "fight" else intent.goal
	return ""


#region Fighting from a place


func _station_for(wishes: Array[String], away: float, near: Belief.Point) -> Belief.FiringStation:
	if not wishes:
		return Belief.FiringStation.new(near, near)
	var is_same := _query.wishes == wishes and _query.near.distance_to(near) <= _radii(_MOVED)
	if not is_same or _me.time >= _query_at:
		_query = Belief.SpotQuery.new()
		_query.wishes = wishes
		_query.wished_range = away
		_query.near = near
		_describe_surroundings()
		_station = _me.level.best_spot(_query)
		_query_at = _me.time + _QUERY_EVERY
	return _station if _station else Belief.FiringStation.new(near, near)


func _describe_surroundings() -> void:
	_query.start = _me.position
	_query.threat = _threat()
	_query.front = _front(_query.threat) if _query.threat else Belief.Point.new()
	_query.current = _station
	if _me.squad:
		for ally: Belief.SquadPost in _me.squad.allies_of(_me):
			if ally.destination:
				_query.taken.append(ally.destination)


## An ally comes first, since an enemy turns to face a flanker, who would be sent round and round.
func _front(threat: Belief.Point) -> Belief.Point:
	var ally: Belief.Point = _me.squad.nearest_pinning(_me, threat) if _me.squad else null
	if not ally and _me.target and (_me.target.facing.x != 0.0 or _me.target.facing.y != 0.0):
		return _me.target.facing
	return threat.direction_to(ally if ally else _me.position)


func _take_up(station: Belief.FiringStation, wishes: Array[String]) -> void:
	if "covered" in wishes and "sees_enemy" not in wishes:
		_hide_at(station)
	elif _stand_on(station.peek):
		_watch()


## Once there, it ducks and reloads. If the place turns out to hide nothing, it fights back.
func _hide_at(station: Belief.FiringStation) -> void:
	if not _stand_on(station.place):
		return
	_watch()
	var threat := _threat()
	if threat and _me.level.shelters(_me.position, threat):
		_orders.crouch = true
		_orders.holds_fire = true
	if _me.magazine < _LOW_MAGAZINE:
		_orders.reload = not threat or _me.can_hide(_me.position, threat)


func _fire_from(station: Belief.FiringStation, goal: String) -> void:
	var span := station.place.distance_to(station.peek)
	if _me.position.distance_to(station.place) > span + _radii(_LAST_STEPS):
		_orders.destination = station.place
		_begin_phase(true)
		return
	var threat := _threat()
	var target := _me.target
	var has_shelter := threat and _me.can_hide(station.place, threat)
	if _is_out != (not has_shelter or _should_be_out(goal == "peek", span > 0.0)):
		_begin_phase(not _is_out)
	if not _is_out:
		_hide_at(station)
	elif _stand_on(station.peek) and goal == "suppress" and target and not target.in_view:
		_orders.fire = target.age <= _BLIND_FIRE and _can_worry(target.position)
	_watch()
	if not target and _me.magazine < _LOW_MAGAZINE:
		_orders.reload = true


func _begin_phase(is_out: bool) -> void:
	_is_out = is_out
	_phase_at = _me.time


## Whether shots would get to within a few steps of it.
func _can_worry(there: Belief.Point) -> bool:
	var short := minf(_radii(_LAST_STEPS), _me.position.distance_to(there))
	return _me.sees(_me.position, there.moved(there.direction_to(_me.position), short))


## All duck to reload. One who is shy also ducks when fired on, but looks up in the end.
func _should_be_out(is_shy: bool, has_to_step: bool) -> bool:
	var held := _me.time - _phase_at
	var is_pinned := is_shy and (_me.suppressed or _me.hurt_age < _STUNG)
	if _is_out:
		return held < (_LEAST_OUT if has_to_step else _LEAST_UP) or not (is_pinned or _me.reloading)
	return not _me.reloading and held >= (_MOST_IN if is_pinned else _LEAST_IN)


## Guard the zone or take it. With none, a defender holds its ground and anyone else hunts.
func _play_objective() -> String:
	if not _me.has_zone and not _me.defending:
		return "attack" if _me.target and _me.target.in_view else _investigate()
	var wishes: Array[String] = ["covered"]
	if _me.defending and not _me.agent.rules.zone_scores:
		if _me.target:
			wishes.append("sees_enemy")
		_fire_from(_station_for(wishes, 0.0, _me.zone if _me.has_zone else _me.home), "hold")
		return ""
	var station := _station_for(wishes, 0.0, _me.zone)
	var farthest := maxf(_me.zone.distance_to(station.place), _me.zone.distance_to(station.peek))
	if _station and farthest < _me.zone_radius:
		_fire_from(station, "hold")
	elif _me.position.distance_to(_me.zone) > _me.zone_radius / 2.0:
		_orders.destination = _me.zone
	else:
		_watch()
	return ""


#endregion
#region Looking for the enemy


## It joins the route at the nearest stop, and walks while it is calm.
func _patrol() -> String:
	var stops: Array = _me.routes.get(_route, [])
	if not stops:
		return "explore"
	if _stop < 0 or _stop >= stops.size():
		var distances := stops.map(_me.position.squared_to)
		_stop = distances.find(distances.min())
	if _is_within(_AT_A_STOP, stops[_stop]) or not _is_on_the_way.call(stops[_stop]):
		_stop = (_stop + 1) % stops.size()
	else:
		_orders.destination = stops[_stop]
	_orders.pace = _WALKING_PACE if _me.awareness() == "calm" else 1.0
	return ""


## Go to the latest clue and look round. With none left to follow, search.
func _investigate() -> String:
	var clue := _me.clue()
	if not clue or _me.time - minf(_me.contact_age, _me.suspicion_age) <= _followed_at:
		_search()
		return ""
	var is_in_sight := _me.sees(_me.position, clue)
	if (is_in_sight and _is_within(_AT_A_CLUE, clue)) or not _is_on_the_way.call(clue):
		_arrived_at = minf(_arrived_at, _me.time)
		if _me.time - _arrived_at >= _LOOK_ROUND:
			_followed_at = _me.time
			_arrived_at = INF
		return "scan"
	_arrived_at = INF
	_orders.destination = clue
	_orders.look_at = clue if is_in_sight else null
	_orders.pace = _WALKING_PACE if _me.awareness() == "suspicious" else 1.0
	return ""


func _search() -> void:
	if not _ground or not _is_on_the_way.call(_ground):
		_ground = _me.level.search_point(_me.position, _me.clue())
	_orders.destination = _ground


#endregion
#region Grenades


func _throw() -> String:
	if not _me.can_throw():
		return "attack"
	_orders.throw_at = _me.target.position
	_orders.look_at = _me.target.position
	_orders.fire = false
	_me.throw_in = _me.agent.rules.throw_every
	return ""


## It runs clear of the blast, and waits there.
func _avoids_a_grenade() -> bool:
	if _me.time >= _burst_at or not _me.sees(_danger, _me.position):
		return false
	var distance := _me.position.distance_to(_danger)
	var safe: float = _me.agent.blast_clearance * _me.scale
	if distance < safe:
		var away := _danger.direction_to(_me.position) if distance > 0.0 else _me.facing.turned(PI)
		_orders.destination = _danger.moved(away, safe + _radii(_PAST_THE_BLAST))
		_orders.holds_fire = true  # It turns its back, to run at full speed.
	return distance < safe + _radii(_EDGE_OF_THE_BLAST)


#endregion
#region Small steps


func _stand_on(point: Belief.Point) -> bool:
	var is_there := _is_within(_STILL_THERE, point)
	_orders.destination = null if is_there else point
	return is_there


## It faces any threat. With none it glances about, and at home to each side of how it first faced.
func _watch() -> void:
	_orders.look_at = _threat()
	if _orders.look_at:
		return
	if _me.time >= _glance_at:
		_glance_at = _me.time + _GLANCE_EVERY
		_sweep = -_sweep
		if _is_within(_AT_HOME, _me.home):
			_glance = _first_facing.turned(_sweep)
		else:
			_glance = _me.facing.turned(_TURN * _me.handedness)
	_orders.look_at = _me.position.moved(_glance, _me.agent.standoff * _me.scale)


func _threat() -> Belief.Point:
	return _me.target.position if _me.target else _me.clue()


func _is_within(radii: float, point: Belief.Point) -> bool:
	return _me.position.distance_to(point) < _radii(radii)


func _radii(count: float) -> float:
	return count * _me.agent.radius * _me.scale

#endregion
