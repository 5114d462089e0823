extends "level.gd"
## Answers a squad's questions from the level that it was exported with, in that level's lengths.
## Override `line_of_sight` and `route` to answer those from your own physics and navigation.

const FtSearch = preload("search.gd")
const FtSpots = preload("spots.gd")
const FtTerrain = preload("terrain.gd")

# In radii of the largest body.
const _COVER_REACH := 4.0  # Cover that is farther off than this is seen over.
const _CLOSE_BY := 10.0  # From nearer than this, one looks down over it.
const _SHORT_OF_A_WALL := 0.15
const _AT_ITS_FEET_WITHIN := 16.0
# What a length of ground costs one who would go unseen, on top of itself.
const _IN_SIGHT := 4.0
const _AT_ITS_FEET := 8.0
const _MOST_REMEMBERED := 256

var terrain: FtTerrain

var _draw: Callable
var _spots: FtSpots
var _search: FtSearch
var _reached := {}


func _init(baked: FtTerrain, draw: Callable = randf) -> void:
	terrain = baked
	_draw = draw
	_spots = FtSpots.new(terrain)
	_search = FtSearch.new(terrain)


func line_of_sight(start: FtPoint, end: FtPoint) -> bool:
	return terrain.walls.trace(start.vector, end.vector) == 1.0


## The points to walk by, the last of which is the end. Empty if there is no way.
func route(start: Vector2, end: Vector2) -> PackedVector2Array:
	if terrain.feet.trace(start, end) == 1.0:
		return [end]
	return _by_waypoints(start, end, Callable())


## Whether one who follows a route may skip a point, and go straight on to this one.
func can_cut_to(start: Vector2, end: Vector2) -> bool:
	return terrain.feet.trace(start, end) == 1.0


func hidden_route(start: Vector2, end: Vector2, threat: FtPoint) -> PackedVector2Array:
	return _by_waypoints(start, end, _toll.bind(threat))


func shelters(place: FtPoint, threat: FtPoint) -> bool:
	var toward := threat.vector - place.vector
	if not terrain.has_low_cover or toward.length() < _CLOSE_BY * terrain.radius:
		return false
	var reach := toward.limit_length(_COVER_REACH * terrain.radius)
	return terrain.cover.trace(place.vector, place.vector + reach) < 1.0


func distance_to_wall(start: FtPoint, direction: FtPoint) -> float:
	var far := terrain.extent.length()
	return far * terrain.walls.trace(start.vector, start.vector + direction.vector * far)


func can_walk(start: FtPoint, end: FtPoint) -> bool:
	return terrain.feet.trace(start.vector, end.vector) == 1.0


func reachable(point: FtPoint) -> FtPoint:
	if _reached.size() > _MOST_REMEMBERED:
		_reached.clear()
	if point.vector not in _reached:
		var anchor := terrain.waypoints.anchor(point.vector)
		var start := terrain.waypoints.places[anchor] if anchor >= 0 else terrain.extent / 2.0
		var share := terrain.feet.trace(start, point.vector)
		var stop := start.lerp(point.vector, share).move_toward(
			start, _SHORT_OF_A_WALL * terrain.radius
		)
		_reached[point.vector] = point if share == 1.0 else FtPoint.of(stop)
	return _reached[point.vector]


func random_point() -> FtPoint:
	var places := terrain.waypoints.places
	if places:
		return FtPoint.of(places[int(_draw.call() * places.size()) % places.size()])
	return reachable(FtPoint.of(terrain.extent * Vector2(_draw.call(), _draw.call())))


func spot(near: FtPoint, enemy: FtPoint, in_sight: bool) -> FtPoint:
	var anchor := terrain.waypoints.anchor(near.vector)
	if anchor < 0:
		return null
	var nearest: FtPoint = null
	for node in PackedInt32Array([anchor]) + terrain.waypoints.neighbours(anchor):
		var place := FtPoint.of(terrain.waypoints.places[node])
		if nearest and near.squared_to(place) >= near.squared_to(nearest):
			continue
		# An agent stops a little short of its goal, which has to do as well.
		var short := FtPoint.of(
			place.vector.move_toward(near.vector, ARRIVAL_IN_RADII * terrain.radius)
		)
		if line_of_sight(enemy, place) == in_sight and line_of_sight(enemy, short) == in_sight:
			nearest = place
	return nearest


func approach(start: FtPoint, threat: FtPoint) -> FtPoint:
	var last := threat
	for place in route(start.vector, reachable(threat).vector):
		var point := FtPoint.of(place)
		if last != threat and not line_of_sight(start, point):
			break
		last = point
	return last


func best_spot(me: RefCounted, query: FtSpotQuery) -> FtStation:
	return _spots.best(me, query)


func search_point(me: RefCounted, current: FtPoint) -> FtPoint:
	return _search.next(me, current)


func _by_waypoints(start: Vector2, end: Vector2, toll: Callable) -> PackedVector2Array:
	var first := terrain.waypoints.anchor(start)
	if first < 0:
		return [end]
	var points := terrain.waypoints.path(first, terrain.waypoints.anchor(end), toll)
	if not points:
		return points
	# The waypoints at both ends may lie off the way, and visiting them would look like a stumble.
	if terrain.feet.trace(points[-2] if points.size() > 1 else start, end) == 1.0:
		points.remove_at(points.size() - 1)
	points.append(end)
	if points.size() > 1 and terrain.feet.trace(start, points[1]) == 1.0:
		points.remove_at(0)
	return points


func _toll(place: Vector2, threat: FtPoint) -> float:
	if not line_of_sight(threat, FtPoint.of(place)):
		return 0.0
	var nearness := 1.0 - place.distance_to(threat.vector) / (_AT_ITS_FEET_WITHIN * terrain.radius)
	return _IN_SIGHT + _AT_ITS_FEET * maxf(nearness, 0.0)
