extends SceneTree
## Asks Godot's physics which points of a scene lie in something static, and prints the answers:
## godot --headless --script probe.gd -- SCENE POINTS_FILE


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	root.add_child(load(arguments[0]).instantiate())
	for _frame in 3:
		await physics_frame
	var points: Array = JSON.parse_string(FileAccess.get_file_as_string(arguments[1]))
	print(JSON.stringify(points.map(_is_solid)))
	quit()


func _is_solid(point: Array) -> bool:
	var query: RefCounted
	var world: Resource
	if point.size() == 2:
		query = PhysicsPointQueryParameters2D.new()
		query.position = Vector2(point[0], point[1])
		world = root.world_2d
	else:
		query = PhysicsPointQueryParameters3D.new()
		query.position = Vector3(point[0], point[2], point[1])
		world = root.world_3d
	return world.direct_space_state.intersect_point(query).any(_is_static)


func _is_static(found: Dictionary) -> bool:
	return not found.collider.has_method("move_and_slide")
