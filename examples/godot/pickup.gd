extends Node2D
## A health pack or a weapon, which comes back a while after it is taken.

const Rules = preload("rules.gd")

var kind: String

var _back_in := 0.0


func _init(what: String, place: Vector2) -> void:
	kind = what
	position = place
	add_to_group("pickups")


func _physics_process(delta: float) -> void:
	_back_in -= delta
	visible = _back_in <= 0.0
	for fighter in get_tree().get_nodes_in_group("fighters"):
		if visible and fighter.position.distance_to(position) < Rules.PICKUP_REACH:
			fighter.take(kind)
			visible = false
			_back_in = Rules.PACK_RESPAWN if kind == "health" else Rules.WEAPON_RESPAWN


func _draw() -> void:
	var color := Color.LIGHT_GREEN if kind == "health" else Color.GOLD
	draw_rect(Rect2(-6.0, -6.0, 12.0, 12.0), color)
	var font := ThemeDB.fallback_font
	draw_string(
		font, Vector2(-60.0, 24.0), kind.capitalize(), HORIZONTAL_ALIGNMENT_CENTER, 120, 13, color
	)
