extends NavigationRegion2D
## The Tiled map that the squad evolved on, as Godot's walls and navigation mesh.

const Rules = preload("rules.gd")

const _WALL_COLOR := Color(0.32, 0.35, 0.41)

var size: Vector2
var spawns := {}
var item_spots: Array[Dictionary] = []

var _walls: Array[Rect2] = []


func _ready() -> void:
	var map: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://arena.tmj"))
	size = Vector2(map.width * map.tilewidth, map.height * map.tileheight)
	for layer: Dictionary in map.layers:
		for object: Dictionary in layer.get("objects", []):
			var place := Vector2(object.x, object.y)
			var label: String = object.name.to_lower().replace(" ", "_")
			match layer.name.to_lower():
				"walls":
					assert(not object.get("rotation"), "arena.tmj: a wall may not be rotated.")
					_walls.append(Rect2(place, Vector2(object.width, object.height)))
				"spawns":
					spawns[label] = place
				"items":
					var is_known := label == "health" or label in Rules.WEAPONS
					assert(is_known, "arena.tmj: no such item as '%s'." % object.name)
					item_spots.append({"kind": label, "place": place})
	assert(spawns.has_all(["squad", "enemy"]), "arena.tmj: name the spawns squad and enemy.")
	_build_walls()
	_bake_navigation()


func _draw() -> void:
	for wall in _walls:
		draw_rect(wall, _WALL_COLOR)


func is_clear(start: Vector2, end: Vector2) -> bool:
	var ray := PhysicsRayQueryParameters2D.create(start, end, Rules.WALL_LAYER)
	return get_world_2d().direct_space_state.intersect_ray(ray).is_empty()


func nearest_floor(place: Vector2) -> Vector2:
	return NavigationServer2D.map_get_closest_point(get_navigation_map(), place)


func _build_walls() -> void:
	var body := StaticBody2D.new()
	body.collision_layer = Rules.WALL_LAYER
	var edges := [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT].map(
		func(side: Vector2) -> Rect2: return Rect2(side * size, size)
	)
	for wall: Rect2 in edges + _walls:
		var collider := CollisionShape2D.new()
		collider.shape = RectangleShape2D.new()
		collider.shape.size = wall.size
		collider.position = wall.get_center()
		body.add_child(collider)
	add_child(body)


func _bake_navigation() -> void:
	var geometry := NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(_corners(Rect2(Vector2.ZERO, size)))
	for wall in _walls:
		geometry.add_obstruction_outline(_corners(wall))
	var mesh := NavigationPolygon.new()
	mesh.agent_radius = Rules.RADIUS
	NavigationServer2D.bake_from_source_geometry_data(mesh, geometry)
	navigation_polygon = mesh


static func _corners(box: Rect2) -> PackedVector2Array:
	var start := box.position
	return [start, Vector2(box.end.x, start.y), box.end, Vector2(start.x, box.end.y)]
