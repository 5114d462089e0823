extends "runtime/records.gd"
## One node of the scene and the body that stands for it in a crew.

const FtSpace = preload("space.gd")

var node: Node
var body := FtBody.new()
var awareness := "calm"
var role := ""
var goal := ""

var _space: FtSpace
var _has_health: bool
var _can_crouch: bool
var _moves_itself: bool
var _is_a_character: bool


func _init(own_node: Node, space: FtSpace, full_health: float) -> void:
	node = own_node
	_space = space
	_has_health = "health" in node
	_can_crouch = "crouching" in node
	_moves_itself = node.has_method("fireteam_move")
	_is_a_character = node is CharacterBody2D or node is CharacterBody3D
	body.health = full_health
	body.position = space.to_level(node.global_position)
	read(1.0)


static func facing_of(other: Node) -> Vector2:
	if other is Node2D:
		return Vector2.from_angle(other.global_rotation)
	var back: Vector3 = other.global_basis.z
	return -Vector2(back.x, back.z).normalized()


## Velocity comes from the step that it really took, which stops at walls. A jump in place is none.
func read(seconds: float) -> void:
	if not is_instance_valid(node) or not node.is_inside_tree():
		body.health = 0.0
		return
	var place := _space.to_level(node.global_position)
	body.velocity = ((place - body.position) / seconds).limit_length(2.0 * body.speed)
	body.position = place
	body.facing = facing_of(node)
	if _has_health:
		body.health = node.health
	if _can_crouch:
		body.crouching = node.crouching


func move(controls: FtControls, seconds: float) -> void:
	var velocity: Variant = _space.direction_to_scene(controls.velocity * _space.units)
	if _can_crouch:
		node.crouching = controls.crouch
	if _moves_itself:
		node.fireteam_move(velocity, _space.direction_to_scene(controls.facing))
		return
	if not controls.facing.is_equal_approx(body.facing):
		_turn(controls.facing)
	if not _is_a_character:
		node.global_position += velocity * seconds
		return
	if _space.is_3d and not node.is_on_floor():
		velocity.y = node.velocity.y + node.get_gravity().y * seconds
	if velocity or node.velocity:
		node.velocity = velocity
		node.move_and_slide()


func _turn(facing: Vector2) -> void:
	if _space.is_3d:
		node.global_rotation.y = atan2(-facing.x, -facing.y)
	else:
		node.global_rotation = facing.angle()
