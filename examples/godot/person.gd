extends Node
## You, as the player: WASD walks, the mouse aims and fires, C crouches and G throws.

const SPEED := 4.6
const CARBINE := {"damage": 14.0, "effective_range": 18.0, "reach": 45.0}
const GRENADE := {"fuse": 2.0, "blast_damage": 120.0, "blast_radius": 3.5}
const SHOT_EVERY := 1.0 / 7.0
const THROW_EVERY := 5.0
const MAGAZINE := 28
const RELOAD_TIME := 2.0
const SPREAD := deg_to_rad(2.0)
const SPREAD_AT_A_RUN := deg_to_rad(7.0)

var _rounds := MAGAZINE
var _grenades := 2
var _fires_at := 0.0
var _throws_at := 0.0

@onready var _body := get_parent()
@onready var _game := _body.get_parent()


func _physics_process(_seconds: float) -> void:
	if _game.is_over:
		return
	var pace := Vector2(_key(KEY_D) - _key(KEY_A), _key(KEY_S) - _key(KEY_W)).normalized()
	_body.crouching = _key(KEY_C) == 1
	pace *= 0.5 if _body.crouching else 1.0
	_body.walk(pace * SPEED)
	var place: Variant = _body.pointed_at()
	var aim: Variant = _body.aim_at(
		place, randf_range(-1, 1) * (SPREAD + SPREAD_AT_A_RUN * pace.length())
	)
	if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT) and _game.time >= _fires_at:
		_game.fire(_body, aim, CARBINE)
		_rounds = _rounds - 1 if _rounds > 1 else MAGAZINE
		_fires_at = _game.time + (RELOAD_TIME if _rounds == MAGAZINE else SHOT_EVERY)
	if _key(KEY_G) and _grenades > 0 and _game.time >= _throws_at and _body.is_exposed_to(place):
		_game.throw(_body, place, GRENADE)
		_grenades -= 1
		_throws_at = _game.time + THROW_EVERY


static func _key(key: Key) -> int:
	return int(Input.is_physical_key_pressed(key))
