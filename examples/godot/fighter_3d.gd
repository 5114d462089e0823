extends CharacterBody3D
## A guard or the player in 3D. What a crate shields is whatever it gets in the way of.

const RADIUS := 0.35
const LEVEL := 1
const FIGHTERS := 8
const HEIGHT := 1.8
const CROUCHED := 0.55  # Of its height.
const EYE_HEIGHT := 1.5

@export var colour := Color.STEEL_BLUE

var crouching := false:
	set(is_low):
		if is_low != crouching:
			_take_height(HEIGHT * (CROUCHED if is_low else 1.0))
		crouching = is_low
var health: float:
	get:
		return vitals.health

@onready var vitals := $Vitals


func _ready() -> void:
	$Shape.shape = CylinderShape3D.new()
	$Shape.shape.radius = RADIUS
	$Shape/Skin.material_override = _paint(colour)
	_take_height(HEIGHT)


func metres_to(place: Vector3) -> float:
	return Vector2(place.x - global_position.x, place.z - global_position.z).length()


func is_exposed_to(place: Vector3) -> bool:
	var up := Vector3.UP * EYE_HEIGHT
	return not _cast(global_position + up, place + up, LEVEL)


## Where the shot ends, and whom it hits. It passes through its own side.
func shoot(direction: Vector3, reach: float) -> Dictionary:
	var struck := _cast(_eyes(), _eyes() + direction * reach, LEVEL | FIGHTERS)
	var end: Vector3 = struck.get("position", _eyes() + direction * reach)
	_show_tracer(end)
	return {
		"position": end,
		"victim": struck.collider if struck and "vitals" in struck.collider else null
	}


func fall() -> void:
	collision_layer = 0
	$Shape/Skin.material_override = _paint(colour.darkened(0.6))
	_take_height(0.3)


func say(line: String) -> void:
	var label := Label3D.new()
	label.text = line
	label.font_size = 128
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.position.y = 1.5 * HEIGHT
	add_child(label)
	create_tween().tween_callback(label.queue_free).set_delay(1.5)


func blast_marker(place: Vector3, radius: float) -> Node:
	var marker := MeshInstance3D.new()
	marker.mesh = CylinderMesh.new()
	marker.material_override = _paint(Color(Color.RED, 0.2))
	marker.position = place
	marker.scale = Vector3(2.0 * radius, 0.05, 2.0 * radius)
	return marker


## For a person: where the mouse points, and a walk in metres a second.
func pointed_at() -> Vector3:
	var camera := get_viewport().get_camera_3d()
	var mouse := get_viewport().get_mouse_position()
	var floor_plane := Plane(Vector3.UP)
	return floor_plane.intersects_ray(
		camera.project_ray_origin(mouse), camera.project_ray_normal(mouse)
	)


func aim_at(place: Vector3, error: float) -> Vector3:
	rotation.y = atan2(global_position.x - place.x, global_position.z - place.z)
	return _eyes().direction_to(place + Vector3.UP * 0.7 * HEIGHT).rotated(Vector3.UP, error)


func walk(pace: Vector2) -> void:
	velocity = Vector3(pace.x, 0.0, pace.y)
	move_and_slide()


func _eyes() -> Vector3:
	return global_position + Vector3.UP * EYE_HEIGHT * (CROUCHED if crouching else 1.0)


func _take_height(height: float) -> void:
	$Shape.shape.height = height
	$Shape.position.y = height / 2.0
	$Shape/Skin.scale.y = height / HEIGHT


func _show_tracer(end: Vector3) -> void:
	var tracer := MeshInstance3D.new()
	tracer.mesh = ImmediateMesh.new()
	tracer.top_level = true
	tracer.mesh.surface_begin(Mesh.PRIMITIVE_LINES)
	tracer.mesh.surface_add_vertex(_eyes())
	tracer.mesh.surface_add_vertex(end)
	tracer.mesh.surface_end()
	add_child(tracer)
	create_tween().tween_callback(tracer.queue_free).set_delay(0.05)


func _cast(start: Vector3, end: Vector3, layers: int) -> Dictionary:
	var ray := PhysicsRayQueryParameters3D.create(start, end, layers)
	var own_side := get_parent().get_children().filter(
		func(node: Node) -> bool: return "vitals" in node
	)
	ray.exclude = own_side.map(func(fighter: Node) -> RID: return fighter.get_rid())
	return get_world_3d().direct_space_state.intersect_ray(ray)


static func _paint(paint: Color) -> Material:
	var material := StandardMaterial3D.new()
	material.albedo_color = paint
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	return material
