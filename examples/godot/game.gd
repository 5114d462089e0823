extends Node
## The rules of `guards`: who wins, and what shots and grenades do. It is the same in 2D and in 3D.

signal ended(guards_won: bool)

const Grenade = preload("grenade.gd")

const TIME_LIMIT := 90.0
const TIME_AT_THE_SAFE := 4.0
const ZONE_RADIUS := 1.5
const SQUADS := "res://addons/fireteam/squads/"

var time := 0.0
var is_over := false

var _at_the_safe := 0.0
var _squad_number := 0

@onready var squad: Node = $Squad
@onready var player: Node = $Player
@onready var guards := $Guards.get_children()


func _ready() -> void:
	squad.fired.connect(fire)
	squad.threw.connect(throw)
	squad.barked.connect(func(guard: Node, line: String) -> void: guard.say(line))
	_next_squad()
	if $Navigation is NavigationRegion2D:
		$Navigation.bake_navigation_polygon(false)
	elif $Navigation.navigation_mesh.get_polygon_count() == 0:
		$Navigation.bake_navigation_mesh(false)


func _physics_process(seconds: float) -> void:
	if is_over:
		return
	time += seconds
	var is_there: bool = player.metres_to($Zone.global_position) <= ZONE_RADIUS
	_at_the_safe = _at_the_safe + seconds if is_there else 0.0
	var has_guards := guards.any(func(guard: Node) -> bool: return guard.health > 0.0)
	$Status.text = "Health %d    %d s left" % [player.health, TIME_LIMIT - time]
	if player.health <= 0.0 or time >= TIME_LIMIT:
		_end(true)
	elif not has_guards or _at_the_safe >= TIME_AT_THE_SAFE:
		_end(false)


func _unhandled_key_input(event: InputEvent) -> void:
	match event.keycode if event.is_pressed() else KEY_NONE:
		KEY_F1:
			squad.debug_view = not squad.debug_view
		KEY_TAB:
			_next_squad()
		KEY_ENTER:
			get_tree().reload_current_scene()


## Damage falls evenly from a weapon's effective range to nothing at its reach.
func fire(shooter: Node, direction: Variant, weapon: Dictionary) -> void:
	var struck: Dictionary = shooter.shoot(direction, weapon.reach)
	squad.shot(shooter, struck.position)
	if struck.victim:
		var left: float = weapon.reach - shooter.metres_to(struck.position)
		harm(
			shooter,
			struck.victim,
			weapon.damage * minf(left / (weapon.reach - weapon.effective_range), 1)
		)


func throw(thrower: Node, landing_place: Variant, weapon: Dictionary) -> void:
	squad.grenade(thrower, landing_place, weapon.fuse)
	add_child(Grenade.new(thrower, landing_place, weapon))


func harm(attacker: Node, victim: Node, damage: float) -> void:
	victim.vitals.hurt(damage)
	squad.hit(attacker, victim, damage)


func _end(guards_won: bool) -> void:
	is_over = true
	$Status.text = "%s Enter plays again." % ("The guards win." if guards_won else "You win.")
	ended.emit(guards_won)


## Each that has been exported, in turn.
func _next_squad() -> void:
	var names := Array(ResourceLoader.list_directory(SQUADS))
	names = names.filter(func(file: String) -> bool: return file.ends_with(".gd"))
	if names:
		squad.tactics = load(SQUADS + names[_squad_number % names.size()])
		_squad_number += 1
