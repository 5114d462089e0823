extends "records.gd"
## A level as it was baked for a squad: what stops sight and bodies, waypoints, and spots to stand.

const FtBarriers = preload("barriers.gd")
const FtGrid = preload("grid.gd")
const FtSpot = preload("spot.gd")
const FtWaypoints = preload("waypoints.gd")

const _CELL_IN_RADII := 8.0
const _SPOT_CELL_IN_RADII := 16.0

var extent: Vector2
var radius: float  # Of the largest body.
var walls: FtBarriers
var cover: FtBarriers  # With the walls, since one can crouch behind those too.
var feet: FtBarriers  # Where the middle of a body stops.
var waypoints: FtWaypoints
var spots: Array[FtSpot] = []
var spot_places := PackedVector2Array()  # These two are quicker to go through than the spots.
var spot_nodes := PackedInt32Array()
var patches: Array[FtSpot] = []  # The spots that a search looks at.
var spot_grid: FtGrid
var has_low_cover := false

var _numbers: PackedFloat64Array
var _read := 0


func _init(numbers: String) -> void:
	_numbers = numbers.replace("\n", " ").split_floats(" ", false)
	extent = _point()
	radius = _number()
	var block := _number()
	has_low_cover = _whole() == 1
	walls = _barriers()
	cover = _barriers()
	feet = _barriers()
	waypoints = FtWaypoints.new(FtGrid.new(extent, _CELL_IN_RADII * radius), feet, block)
	for _node in _whole():
		var place := _point()
		var links := PackedInt32Array()
		for _link in _whole():
			links.append(_whole())
		waypoints.add(place, links)
	spot_grid = FtGrid.new(extent, _SPOT_CELL_IN_RADII * radius)
	for number in _whole():
		var spot := FtSpot.new(FtPoint.of(_point()), FtPoint.of(_point()))
		spot.number = number
		spot.node = _whole()
		spot_places.append(spot.place.vector)
		spot_nodes.append(spot.node)
		for _ray in FtSpot.RAYS:
			spot.add_ray(_whole(), radius)
		spot_grid.add(number, spot.place.vector, spot.place.vector)
		spots.append(spot)
	for _patch in _whole():
		patches.append(spots[_whole()])
	_numbers.clear()


## How far it is on foot from a point to each waypoint, or 0 if that is not known.
func walks_from(point: Vector2) -> PackedFloat32Array:
	var anchor := waypoints.anchor(point)
	return waypoints.walks_from(anchor) if anchor >= 0 else PackedFloat32Array([0.0])


func _barriers() -> FtBarriers:
	var barriers := FtBarriers.new(FtGrid.new(extent, _CELL_IN_RADII * radius))
	for _segment in _whole():
		barriers.add(_point(), _point())
	return barriers


func _point() -> Vector2:
	return Vector2(_number(), _number())


func _whole() -> int:
	return int(_number())


func _number() -> float:
	_read += 1
	return _numbers[_read - 1]
