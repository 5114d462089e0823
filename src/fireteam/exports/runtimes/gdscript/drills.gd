extends "records.gd"
## Drills: the goals that are more than a walk, such as peeking and searching, broken into orders.
## Each fills in the orders, and returns "" or a plain goal for the mind to pursue.

const FtBelief = preload("belief.gd")
const FtCover = preload("cover.gd")

const _WALKING_PACE := 0.5
const _LOOK_ROUND_SECONDS := 1.25
# In body radii.
const _AT_A_STOP := 2.0
const _AT_A_CLUE := 5.0
const _CREEPING := 0.001  # In a second.

var cover: FtCover

var _me: FtBelief
var _orders: FtOrders
var _goal := ""
var _route := ""
var _stop := -1
var _patch: FtPoint
var _arrived_at := INF
var _followed_at := -INF


func _init(me: FtBelief) -> void:
	_me = me
	cover = FtCover.new(me)


func run(orders: FtOrders) -> String:
	var intent := orders.intent
	_orders = orders
	cover.orders = orders
	if not _me.home_facing:
		_me.home_facing = _me.facing
	if intent.goal != _goal or intent.route != _route:
		_goal = intent.goal
		_route = intent.route
		_stop = -1
		_patch = null
		_arrived_at = INF
	var plain := ""
	match _goal:
		"peek", "suppress", "hold":
			cover.fire_from(cover.station_of(intent), _goal)
		"move_to" when intent.wishes:
			cover.take_up(cover.station_of(intent), intent.wishes)
		"take_cover":
			cover.hide_at(cover.station_for(["covered"], 0.0, _me.position, true))
		"reload":
			orders.reload = true
			orders.crouch = _me.crouching
		"patrol", "investigate", "search", "play_objective":
			plain = call("_" + _goal)
		_:
			plain = _goal
	return plain


## Guard the zone or take it. With none, a defender holds its ground and anyone else hunts.
func _play_objective() -> String:
	if not _me.has_zone and not _me.defending:
		return "attack" if _me.target and _me.target.in_view else _investigate()
	if not _me.defending or _me.agent.rules.zone_scores:
		_take_the_zone()
		return ""
	var wishes: Array[String] = ["covered"]
	if _me.target:
		wishes.append("sees_enemy")
	var place := _me.zone if _me.has_zone else _me.home
	cover.fire_from(cover.station_for(wishes, 0.0, place, false), "hold")
	return ""


## From a spot within it if there is one, and otherwise from its middle.
func _take_the_zone() -> void:
	var zone := _me.zone
	var station := cover.station_for(["covered", "in_zone"], 0.0, zone, false)
	if maxf(zone.distance_to(station.place), zone.distance_to(station.peek)) < _me.zone_radius:
		cover.fire_from(station, "hold")
	elif _me.position.distance_to(zone) > _me.zone_radius / 2.0:
		_orders.destination = zone
	else:
		cover.watch()


## It joins the route at the nearest stop, and walks while it is calm.
func _patrol() -> String:
	var stops: Array = _me.routes.get(_route, [])
	if not stops:
		return "explore"
	if _stop < 0 or _stop >= stops.size():
		var distances := stops.map(_me.position.squared_to)
		_stop = distances.find(distances.min())
	var stop := _me.level.reachable(stops[_stop])
	if _me.is_within(_AT_A_STOP, stop):
		_stop = (_stop + 1) % stops.size()  # After a halt, so that turning back is no jitter.
	else:
		_orders.destination = stop
	_orders.pace = _WALKING_PACE if _me.awareness() == "calm" else 1.0
	return ""


## Go to the latest clue and look round. With none left to follow, search.
func _investigate() -> String:
	var clue := _me.clue()
	if not clue or _me.clue_time() <= _followed_at:
		return _search()
	clue = _me.level.reachable(clue)
	var is_in_sight := _me.sees(_me.position, clue)
	if is_in_sight and _me.is_within(_AT_A_CLUE, clue):
		_arrived_at = minf(_arrived_at, _me.time)
		if _me.time - _arrived_at >= _LOOK_ROUND_SECONDS:
			_followed_at = _me.time
			_arrived_at = INF
		return "scan"
	_arrived_at = INF
	_orders.destination = clue
	_orders.look_at = clue if is_in_sight else null
	_orders.pace = _WALKING_PACE if _me.awareness() == "suspicious" else 1.0
	return ""


## It halts before it turns back, which is often all that it takes to see the place.
func _search() -> String:
	_patch = _me.level.search_point(_me, _patch)
	if not _patch:
		return "explore"
	var is_behind := (
		_me.position.vector.direction_to(_patch.vector).dot(_me.velocity) < -_me.radii(_CREEPING)
	)
	if is_behind and _me.sees(_me.position, _patch):
		_orders.look_at = _patch
	else:
		_orders.destination = _patch
	return ""
