extends CharacterBody2D
## A guard or the player, seen from above. 2D has no heights, so what a crate shields is a rule.

const METRE := 32.0
const RADIUS := 0.35
const WALLS := 1
const CRATES := 2
const FIGHTERS := 8
const COVER_REACH := 1.4  # A crate that is farther off shields nothing.
const CLOSE_BY := 3.5  # From nearer, one shoots down over it.
const EXPOSURE := 0.5  # Of the width of one who stands behind it.

@export var colour := Color.STEEL_BLUE

var crouching := false
var health: float:
	get:
		return vitals.health

var _tracer := Vector2.INF

@onready var vitals := $Vitals


func _process(_seconds: float) -> void:
	queue_redraw()


func _draw() -> void:
	var shade := colour.darkened(0.6) if health == 0.0 else colour
	draw_circle(Vector2.ZERO, RADIUS * METRE * (0.75 if crouching else 1.0), shade)
	draw_line(Vector2.ZERO, Vector2(0.7 * METRE, 0.0), shade.lightened(0.5), 3.0)
	if _tracer.is_finite():
		draw_line(Vector2.ZERO, to_local(_tracer), Color.KHAKI)
		_tracer = Vector2.INF


func metres_to(place: Vector2) -> float:
	return global_position.distance_to(place) / METRE


func is_exposed_to(place: Vector2) -> bool:
	return not _cast(place, WALLS)


## Where the shot ends, and whom it hits. It passes through its own side.
func shoot(direction: Vector2, reach: float) -> Dictionary:
	var end := global_position + direction * reach * METRE
	var struck := _cast(end, WALLS | FIGHTERS)
	var victim: Node = struck.collider if struck and "vitals" in struck.collider else null
	_tracer = struck.get("position", end)
	if victim:
		var aside := absf(direction.cross(victim.global_position - global_position)) / METRE
		var is_low: bool = victim.crouching or aside > EXPOSURE * RADIUS
		if (is_low and victim.is_behind_a_crate(self)) or (crouching and is_behind_a_crate(victim)):
			victim = null
	return {"position": _tracer, "victim": victim}


func is_behind_a_crate(other: Node2D) -> bool:
	var near := global_position.move_toward(other.global_position, COVER_REACH * METRE)
	return metres_to(other.global_position) >= CLOSE_BY and not _cast(near, CRATES).is_empty()


func fall() -> void:
	collision_layer = 0


func say(line: String) -> void:
	var label := Label.new()
	label.text = line
	label.top_level = true
	label.position = global_position - Vector2(METRE, 1.3 * METRE)
	add_child(label)
	create_tween().tween_callback(label.queue_free).set_delay(1.5)


func blast_marker(place: Vector2, radius: float) -> Node:
	var marker := Node2D.new()
	marker.position = place
	marker.draw.connect(
		marker.draw_circle.bind(Vector2.ZERO, radius * METRE, Color(Color.RED, 0.2))
	)
	return marker


## For a person: where the mouse points, and a walk in metres a second.
func pointed_at() -> Vector2:
	return get_global_mouse_position()


func aim_at(place: Vector2, error: float) -> Vector2:
	look_at(place)
	return transform.x.rotated(error)


func walk(pace: Vector2) -> void:
	velocity = pace * METRE
	move_and_slide()


func _cast(end: Vector2, layers: int) -> Dictionary:
	var ray := PhysicsRayQueryParameters2D.create(global_position, end, layers)
	var own_side := get_parent().get_children().filter(
		func(node: Node) -> bool: return "vitals" in node
	)
	ray.exclude = own_side.map(func(fighter: Node) -> RID: return fighter.get_rid())
	return get_world_2d().direct_space_state.intersect_ray(ray)
