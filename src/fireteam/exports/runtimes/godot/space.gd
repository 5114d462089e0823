extends RefCounted
## A scene's 2D or 3D world, seen from above in the lengths of a squad's level.

const _MOST_SEEN_PAST := 8

var is_3d: bool
var corner := Vector2.ZERO  # Of the level, in the scene.
var units := 1.0  # Of the scene, in one length.
var storey := 0.0
var eye_height := 1.5
var world: Resource

var _ray: RefCounted
var _seen_past: Array[RID] = []


func _init(body: Node, wall_layers: int) -> void:
	is_3d = body is Node3D
	world = body.get_world_3d() if is_3d else body.get_world_2d()
	_ray = PhysicsRayQueryParameters3D.new() if is_3d else PhysicsRayQueryParameters2D.new()
	_ray.collision_mask = wall_layers


## Of a Vector2 or a Vector3.
func to_level(place: Variant) -> Vector2:
	return ((Vector2(place.x, place.z) if is_3d else place) - corner) / units


func to_scene(place: Vector2, height := 0.0) -> Variant:
	var flat := place * units + corner
	return Vector3(flat.x, storey + height, flat.y) if is_3d else flat


func direction_to_scene(direction: Vector2) -> Variant:
	return Vector3(direction.x, 0.0, direction.y) if is_3d else direction


## Characters and loose props hide nothing. Each that is met is left out from then on.
func line_of_sight(start: Vector2, end: Vector2) -> bool:
	_ray.from = to_scene(start, eye_height)
	_ray.to = to_scene(end, eye_height)
	for _attempt in _MOST_SEEN_PAST:
		var hit: Dictionary = world.direct_space_state.intersect_ray(_ray)
		if not hit or not _is_loose(hit.collider):
			return not hit
		_seen_past.append(hit.rid)
		_ray.exclude = _seen_past
	return false


## What a ray first strikes, of walls and characters other than these. Empty if it is nothing.
func cast(start: Variant, end: Variant, passes: Array[Node]) -> Dictionary:
	var ray: RefCounted = (
		PhysicsRayQueryParameters3D.new() if is_3d else PhysicsRayQueryParameters2D.new()
	)
	ray.from = start
	ray.to = end
	ray.collision_mask = _ray.collision_mask
	var is_solid := func(body: Variant) -> bool: return is_instance_valid(body) and _is_loose(body)
	ray.exclude = passes.filter(is_solid).map(func(body: Node) -> RID: return body.get_rid())
	return world.direct_space_state.intersect_ray(ray)


## Whether the scene has a navigation mesh that is ready to be asked.
func has_navigation() -> bool:
	var server: Object = NavigationServer3D if is_3d else NavigationServer2D
	var map: RID = world.navigation_map
	return server.map_get_iteration_id(map) > 0 and not server.map_get_regions(map).is_empty()


## Without its start.
func route(start: Vector2, end: Vector2) -> PackedVector2Array:
	var server: Object = NavigationServer3D if is_3d else NavigationServer2D
	var points := PackedVector2Array()
	for point: Variant in server.map_get_path(
		world.navigation_map, to_scene(start), to_scene(end), true
	):
		points.append(to_level(point))
	return points.slice(1)


static func _is_loose(body: Object) -> bool:
	return (
		body is CharacterBody2D
		or body is CharacterBody3D
		or body is RigidBody2D
		or body is RigidBody3D
	)
