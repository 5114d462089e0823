extends "records.gd".FtStation
## A place to stand, and what it sees along a fan of rays. Those save casting most others.

const RAYS := 32
const _STEPS_IN_A_RADIUS := 8.0
const _ENDLESS := 999

var number: int
var node: int  # A waypoint that it can walk straight to, or -1.
var low_cover := 0  # A bit for each ray that meets low cover close by.
var near_walls := 0

var _sight := PackedFloat32Array()


## A ray's number holds how far it gets, and then two bits.
func add_ray(ray: int, radius: float) -> void:
	low_cover |= (ray & 1) << _sight.size()
	near_walls |= (ray >> 1 & 1) << _sight.size()
	_sight.append(INF if ray >> 2 == _ENDLESS else (ray >> 2) * radius / _STEPS_IN_A_RADIUS)


func walk_from(point: Vector2, walks: PackedFloat32Array) -> float:
	return maxf(point.distance_to(place.vector), walks[node])


func is_a_corner() -> bool:
	return peek.vector != place.vector


func may_see(point: Vector2) -> bool:
	var ray := _ray_before(point)
	return peek.vector.distance_to(point) <= maxf(_sight[ray], _sight[(ray + 1) % RAYS])


## How many of two wishes its rays say that it fails: to hide from a point, and to see that.
func likely_faults(point: Vector2, must_hide: bool, must_see: bool, reach: float) -> int:
	var distance := peek.vector.distance_to(point)
	var ray := _ray_before(point)
	var next := (ray + 1) % RAYS
	var faults := int(must_see and distance > minf(reach, maxf(_sight[ray], _sight[next])))
	if must_hide and not (low_cover | near_walls) & (1 << ray | 1 << next):
		faults += int(distance <= minf(_sight[ray], _sight[next]) or peek.vector != place.vector)
	return faults


func has_low_cover_toward(point: Vector2) -> bool:
	var ray := _ray_before(point)
	return low_cover & (1 << ray | 1 << (ray + 1) % RAYS) != 0


## They are spaced evenly round a diamond, which saves an arctangent.
func _ray_before(point: Vector2) -> int:
	var way := point - peek.vector
	var slope := way.x / (absf(way.x) + absf(way.y)) if way else 0.0
	return int((1.0 - slope if way.y >= 0.0 else 3.0 + slope) * RAYS / 4.0) % RAYS
