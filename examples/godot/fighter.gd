extends CharacterBody2D
## A body that moves, aims and fires. A driver or the player sets `heading`, `aim` and `trigger`.

signal fired(weapon: Dictionary)
signal was_hurt

const Rules = preload("rules.gd")
const Shot = preload("shot.gd")

var side: Dictionary
var health: float
var weapon: String
var rounds := {}
var heading := Vector2.ZERO
var aim: Vector2
var trigger := false

var _reloading := {}


func _init(its_side: Dictionary, place: Vector2, facing: Vector2) -> void:
	side = its_side
	health = side.health
	weapon = side.weapon
	rounds[weapon] = Rules.MOST_ROUNDS
	position = place
	rotation = facing.angle()
	aim = place + facing
	motion_mode = MOTION_MODE_FLOATING
	wall_min_slide_angle = 0.0
	collision_layer = side.layer
	collision_mask = Rules.WALL_LAYER | side.layer | side.foes
	var collider := CollisionShape2D.new()
	collider.shape = CircleShape2D.new()
	collider.shape.radius = Rules.RADIUS
	add_child(collider)
	add_to_group("fighters")


func _physics_process(delta: float) -> void:
	var wanted := (aim - position).angle()
	rotation = rotate_toward(rotation, wanted, Rules.TURN_RATE * delta)
	for each: String in _reloading:
		_reloading[each] -= delta
	var is_ready: bool = _reloading.get(weapon, 0.0) <= 0.0 and rounds.get(weapon, 0) > 0
	if trigger and is_ready and absf(angle_difference(rotation, wanted)) < Rules.AIM_TOLERANCE:
		_fire()
	velocity = heading.limit_length() * Rules.SPEED
	move_and_slide()


func _draw() -> void:
	draw_circle(Vector2.ZERO, Rules.RADIUS, side.color.darkened(0.6))
	draw_circle(Vector2.ZERO, Rules.RADIUS * health / side.health, side.color)
	draw_line(Vector2.ZERO, Vector2(2.0 * Rules.RADIUS, 0.0), side.color, 2.0)


func hurt(damage: float) -> void:
	health = maxf(health - damage, 0.0)
	was_hurt.emit()
	queue_redraw()
	if health == 0.0:
		queue_free()


func take(kind: String) -> void:
	if kind == "health":
		health = minf(health + Rules.PACK_HEALTH, side.health)
		queue_redraw()
	else:
		rounds[kind] = mini(rounds.get(kind, 0) + Rules.PICKUP_ROUNDS, Rules.MOST_ROUNDS)


func _fire() -> void:
	var gun: Dictionary = Rules.WEAPONS[weapon]
	_reloading[weapon] = gun.interval
	if weapon != side.weapon:
		rounds[weapon] -= 1
	for _pellet: int in gun.get("pellets", 1):
		var stray: float = (randf() + randf() - 1.0) * gun.get("spread", 0.0)
		get_parent().add_child(Shot.new(gun, side, position, (aim - position).rotated(stray)))
	fired.emit(gun)
