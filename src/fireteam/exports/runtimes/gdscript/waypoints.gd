extends RefCounted
## The level's graph of places to walk by.

const FtBarriers = preload("barriers.gd")
const FtGrid = preload("grid.gd")

const _MOST_WITH_WALKS := 1000  # In a larger graph, a walk is taken to be the straight line.
const _MOST_TRIED := 6
const _KEYS_IN_A_CELL := 1024.0  # How finely the open list is sorted.

var places := PackedVector2Array()

var _links: Array[PackedInt32Array] = []
var _walks: Array[PackedFloat32Array] = []
var _grid: FtGrid
var _feet: FtBarriers
var _block: float
var _near := {}  # For each block, as in the simulator, which waypoints to try first.
var _costs := PackedFloat32Array()
var _previous := PackedInt32Array()


func _init(grid: FtGrid, feet: FtBarriers, block: float) -> void:
	_block = block
	_grid = grid
	_feet = feet


func add(place: Vector2, links: PackedInt32Array) -> void:
	_grid.add(places.size(), place, place)
	places.append(place)
	_links.append(links)
	_walks.append(PackedFloat32Array())


func neighbours(node: int) -> PackedInt32Array:
	return _links[node]


## A near one from which a body can walk straight to the point, or else the nearest. -1 is none.
func anchor(point: Vector2) -> int:
	if not places:
		return -1
	var middle := ((point / _block).floor() + Vector2(0.5, 0.5)) * _block
	if middle not in _near:
		_near[middle] = _nearest_to(middle)
	for node: int in _near[middle]:
		if _feet.trace(places[node], point) == 1.0:
			return node
	return _nearest_to(point)[0]


## How far it is on foot to each waypoint. It is worked out once, and is 0 in a large graph.
func walks_from(node: int) -> PackedFloat32Array:
	if places.size() > _MOST_WITH_WALKS:
		var none := PackedFloat32Array()
		none.resize(places.size())
		return none
	if not _walks[node]:
		_search(node, -1, Callable())
		_walks[node] = _costs.duplicate()
	return _walks[node]


## Empty if there is no way. `toll` gives the added cost of a length of ground at a place.
func path(first: int, last: int, toll := Callable()) -> PackedVector2Array:
	_search(last, first, toll)
	var found := PackedVector2Array()
	var node := first if _costs[first] < INF else -1
	while node >= 0:
		found.append(places[node])
		node = _previous[node]
	return found


func _nearest_to(point: Vector2) -> PackedInt32Array:
	var near := _grid.ring(point, 0)
	var steps := 1
	while steps == 1 or not near:
		near += _grid.ring(point, steps)
		steps += 1
	var ranked := PackedVector2Array()
	for node in near:
		ranked.append(Vector2(places[node].distance_squared_to(point), node))
	ranked.sort()
	near.resize(mini(near.size(), _MOST_TRIED))
	for rank in near.size():
		near[rank] = int(ranked[rank].y)
	return near


## A*, or with no goal Dijkstra's search. A key holds an estimate and a node, least last.
func _search(start: int, goal: int, toll: Callable) -> void:
	var count := places.size()
	var tolls := PackedFloat32Array()
	var is_settled := PackedByteArray()
	tolls.resize(count)
	tolls.fill(-1.0 if toll else 0.0)
	is_settled.resize(count)
	_previous.resize(count)
	_costs.resize(count)
	_costs.fill(INF)
	_costs[start] = 0.0
	_previous[start] = -1
	tolls[start] = 0.0
	var open := PackedInt64Array([-start])
	while open:
		var node := -open[-1] % count
		open.remove_at(open.size() - 1)
		if node == goal:
			return
		if is_settled[node]:
			continue
		is_settled[node] = 1
		for next in _links[node]:
			if is_settled[next]:
				continue
			if tolls[next] < 0.0:
				tolls[next] = toll.call(places[next])
			var dearness := 1.0 + (tolls[node] + tolls[next]) / 2.0
			var cost := _costs[node] + dearness * places[node].distance_to(places[next])
			if cost < _costs[next]:
				_costs[next] = cost
				_previous[next] = node
				cost += places[next].distance_to(places[goal]) if goal >= 0 else 0.0
				var key := -(int(cost / _grid.size * _KEYS_IN_A_CELL) * count + next)
				open.insert(open.bsearch(key), key)
