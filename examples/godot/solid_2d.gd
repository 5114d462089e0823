@tool
extends StaticBody2D
## Draws its own collision polygons.

@export var colour := Color.SLATE_GRAY


func _draw() -> void:
	for shape: CollisionPolygon2D in get_children():
		draw_colored_polygon(shape.polygon, colour)
