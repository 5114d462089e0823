extends Node
## Keys and mouse for the fighter that is its parent.

const _KEYS := {KEY_W: Vector2.UP, KEY_A: Vector2.LEFT, KEY_S: Vector2.DOWN, KEY_D: Vector2.RIGHT}


func _physics_process(_delta: float) -> void:
	var fighter := get_parent()
	fighter.heading = Vector2.ZERO
	for key: Key in _KEYS:
		if Input.is_physical_key_pressed(key):
			fighter.heading += _KEYS[key]
	fighter.aim = fighter.get_global_mouse_position()
	fighter.trigger = Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
