extends Node2D
## A bolt, pellet, slug or rocket. It passes through its own side.

const Rules = preload("rules.gd")

const _FARTHEST := 2000.0
const _FADE_SECONDS := 0.15

var _gun: Dictionary
var _side: Dictionary
var _direction: Vector2
var _range: float
var _trail := Vector2.ZERO


## A rocket bursts at the end of `toward`, if it meets nothing sooner.
func _init(gun: Dictionary, side: Dictionary, start: Vector2, toward: Vector2) -> void:
	_gun = gun
	_side = side
	position = start
	_direction = toward.normalized()
	_range = toward.length() if gun.has("blast") else _FARTHEST


func _physics_process(delta: float) -> void:
	var step := minf(_gun.get("speed", INF) * delta, _range)
	var start := position
	_range -= step
	if _fly(start + _direction * step) or _range <= 0.0:
		_land()
	_trail = start - position
	queue_redraw()


func _draw() -> void:
	draw_line(_trail, Vector2.ZERO, _side.color, 4.0 if _gun.has("blast") else 1.5)
	if _gun.has("blast") and not is_physics_processing():
		draw_circle(Vector2.ZERO, _gun.blast, Color.ORANGE)


## Returns whether something stopped it.
func _fly(end: Vector2) -> bool:
	var ray := PhysicsRayQueryParameters2D.create(position, end, Rules.WALL_LAYER | _side.foes)
	var hit := get_world_2d().direct_space_state.intersect_ray(ray)
	while hit and hit.collider.has_method("hurt"):
		hit.collider.hurt(_gun.damage)
		if not _gun.has("pierces"):
			break
		ray.exclude += [hit.rid]
		hit = get_world_2d().direct_space_state.intersect_ray(ray)
	position = hit.get("position", end)
	return not hit.is_empty()


func _land() -> void:
	set_physics_process(false)
	create_tween().tween_property(self, "modulate:a", 0.0, _FADE_SECONDS).finished.connect(
		queue_free
	)
	for fighter in get_tree().get_nodes_in_group("fighters") if _gun.has("blast") else []:
		var is_touched: bool = fighter.position.distance_to(position) < _gun.blast + Rules.RADIUS
		if is_touched and fighter.side != _side:
			fighter.hurt(_gun.damage)
