@tool
extends StaticBody3D
## A box that can be seen and that stops bodies.

@export var size := Vector3.ONE
@export var material: Material


func _ready() -> void:
	var shape := CollisionShape3D.new()
	var skin := MeshInstance3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = size
	skin.mesh = BoxMesh.new()
	skin.mesh.size = size
	skin.material_override = material
	add_child(shape)
	add_child(skin)
