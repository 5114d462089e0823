class_name FireteamSquad
extends Node
## A squad that Fireteam exported, at work in a 2D or a 3D scene.
##
## It senses, decides, walks and aims for its members, and signals their shots to your game.
## It reads the `health` of any body that has one, and reads and sets its `crouching`.
## A member with a method `fireteam_move(velocity, facing)` is left to move itself.

## Once for each bullet or pellet. `weapon` has its name, damage, reach and the rest of its figures.
signal fired(shooter: Node, direction: Variant, weapon: Dictionary)
signal threw(thrower: Node, landing_place: Variant, weapon: Dictionary)
signal began_reloading(member: Node, weapon: Dictionary)
signal barked(member: Node, line: String)
## To "calm", "suspicious", "fighting" or "searching".
signal awareness_changed(member: Node, awareness: String)
signal goal_changed(member: Node, role: String, goal: String)

const FtCrew = preload("runtime/crew.gd")
const FtDebugView = preload("debug_view.gd")
const FtMember = preload("runtime/member.gd")
const FtPuppet = preload("puppet.gd")
const FtSceneGround = preload("scene_ground.gd")
const FtSpace = preload("space.gd")

const GROUP := &"fireteam_squads"
const _RELOAD_EVERY_MSEC := 500
# Shares of the height of the eyes.
const _HIPS := 0.45
const _HEAD := 1.1
const _CROUCHED := 0.55

## A file from addons/fireteam/squads. Set another while the game runs to change squads.
@export var tactics: GDScript:
	set = _set_tactics
## The bodies that it plays, in the order of the squad's agents.
@export var members: Array[Node] = []
## The player, and anyone else whom it fights.
@export var enemies: Array[Node] = []
## Draws each member's branch, belief and spot.
@export var debug_view := false:
	set = _set_debug_view

@export_group("Level")
## The physics layers that stop bodies.
@export_flags_2d_physics var solid_layers := 0xFFFFFFFF
## In 2D, those of them that are low cover.
@export_flags_2d_physics var cover_layers := 0
## In 2D, those of them that are pits, water or windows.
@export_flags_2d_physics var gap_layers := 0
## In 2D. It takes effect when the scene is baked and the squad exported.
@export var pixels_per_metre := 32.0
## In 3D, the height of the floor that the squad fights on.
@export var storey := 0.0
## In 3D. What reaches this is a wall, and what reaches 55% of it is low cover.
@export var eye_height := 1.5

@export_group("Baking")
## A preset, or the path of a scenario, with your game's bodies and weapons.
@export var rules := "guards"
@export var side := "guards"
@export var enemy_side := "player"

@export_group("Your own parts")
## For "ground", "radio", "senses", "arms", "legs" or "aim": a script that extends the addon's.
@export var parts: Dictionary[String, GDScript] = {}

var crew: FtCrew  # Null until the first physics frame.
var space: FtSpace
var random := RandomNumberGenerator.new()

var _puppets := {}  # By the node's id, which outlives it.
var _by_body := {}
var _pickups := {}
var _view: FtDebugView
var _fresh: GDScript
var _exported_at := 0
var _look_at_msec := 0


static func facing_of(body: Node) -> Vector2:
	return FtPuppet.facing_of(body)


func _init() -> void:
	add_to_group(GROUP)


func _physics_process(seconds: float) -> void:
	if not (crew or _start()):
		return
	if OS.is_debug_build() and Time.get_ticks_msec() >= _look_at_msec:
		_take_up_a_new_export()
	for puppet: FtPuppet in _puppets.values():
		puppet.read(seconds)
	_read_pickups()
	crew.update(seconds)
	for member: FtMember in crew.members.duplicate():
		if member.orders:
			_carry_out(member, _by_body[member.body], seconds)


func wall_layers() -> int:
	return solid_layers & ~cover_layers & ~gap_layers


## The nodes of the group "fireteam_pickups". Each has a `kind`, and is there while it is visible.
func pickups() -> Array[Node]:
	return get_tree().get_nodes_in_group(&"fireteam_pickups")


func add_member(body: Node) -> void:
	members.append(body)
	if crew:
		_enlist(body, true)


func add_enemy(body: Node) -> void:
	enemies.append(body)
	if crew:
		_enlist(body, false)


func remove(body: Node) -> void:
	members.erase(body)
	enemies.erase(body)
	var record := _body_of(body)
	if record:
		crew.remove(record)
		_by_body.erase(record)
		_puppets.erase(body.get_instance_id())


## Its mind, belief, orders and arms, or null if it is no living member.
func member_of(body: Node) -> FtMember:
	for member in crew.members if crew else []:
		if member.body == _body_of(body):
			return member
	return null


## Tell every squad of a shot by anyone, which ended there.
func shot(shooter: Node, end: Variant) -> void:
	for squad in _squads_who_know(shooter):
		squad.crew.shot(squad._body_of(shooter), squad.space.to_level(end))


## Tell every squad of damage. The shooter may be null.
func hit(shooter: Node, victim: Node, damage: float) -> void:
	for squad in _squads_who_know(victim):
		squad.crew.hit(squad._body_of(shooter), squad._body_of(victim), damage)


## Tell every squad of a grenade, as it is thrown.
func grenade(thrower: Node, landing_place: Variant, fuse: float) -> void:
	for squad in _squads_who_know(null):
		squad.crew.grenade(squad._body_of(thrower), squad.space.to_level(landing_place), fuse)


## Tell every squad of any other sound. Its reach is in the scene's units.
func noise(place: Variant, reach: float) -> void:
	for squad in _squads_who_know(null):
		squad.crew.noise(squad.space.to_level(place), reach / squad.space.units)


## A whole shot, for a game with none of its own: a ray that passes through the shooter's side.
## It tells every squad, lowers the `health` of whoever it strikes, and returns its end.
func shoot(shooter: Node, direction: Variant, damage: float) -> Variant:
	if not crew:
		return shooter.global_position
	var start: Variant = space.to_scene(space.to_level(shooter.global_position), eye_height)
	var end: Variant = start + direction * crew.ground.terrain.extent.length() * space.units
	var struck := space.cast(start, end, members if shooter in members else enemies)
	end = struck.get("position", end)
	shot(shooter, end)
	if struck and "health" in struck.collider and not _is_ducking(struck.collider, shooter):
		struck.collider.health -= damage
		hit(shooter, struck.collider, damage)
	return end


func _is_ducking(body: Node, shooter: Node) -> bool:
	var place := FtCrew.FtPoint.of(space.to_level(body.global_position))
	var threat := FtCrew.FtPoint.of(space.to_level(shooter.global_position))
	return body.get("crouching") and crew.ground.shelters(place, threat)


func _start() -> bool:
	if not tactics or not members or null in members or null in enemies:
		push_error("%s: give it tactics, and a node for each of its members and enemies." % name)
		set_physics_process(false)
		return false
	space = FtSpace.new(members[0], solid_layers if members[0] is Node3D else wall_layers())
	space.storey = storey
	space.eye_height = eye_height
	crew = FtCrew.new(tactics.agents(), random.randf, {"ground": FtSceneGround}.merged(parts, true))
	_fit_to_the_level()
	for body in members:
		_enlist(body, true)
	for body in enemies:
		_enlist(body, false)
	return true


func _fit_to_the_level() -> void:
	space.corner = Vector2(crew.rules.map_x, crew.rules.map_y)
	space.units = crew.rules.map_units
	crew.ground.set("space", space)


func _enlist(body: Node, is_member: bool) -> void:
	var health: float = crew.agents[0].full_health if is_member else crew.rules.enemy_health
	var puppet := FtPuppet.new(body, space, health)
	_puppets[body.get_instance_id()] = puppet
	_by_body[puppet.body] = puppet
	if is_member:
		crew.add_member(puppet.body)
	else:
		crew.add_enemy(puppet.body)


func _read_pickups() -> void:
	for node in pickups():
		if node.get_instance_id() not in _pickups:
			crew.pickups.append(
				FtCrew.FtPickup.new(node.kind, space.to_level(node.global_position))
			)
			_pickups[node.get_instance_id()] = crew.pickups[-1]
	for id: int in _pickups:
		var node: Node = instance_from_id(id)
		_pickups[id].is_there = node and node.visible


func _carry_out(member: FtMember, puppet: FtPuppet, seconds: float) -> void:
	var controls := member.controls
	for direction in controls.shots:
		fired.emit(puppet.node, _line_of_fire(member, direction), crew.rules.guns[controls.weapon])
	if controls.throw_at:
		var place: Variant = space.to_scene(controls.throw_at.vector)
		threw.emit(puppet.node, place, crew.rules.guns[crew.rules.grenade])
	if controls.begins_reload:
		began_reloading.emit(puppet.node, crew.rules.guns[controls.weapon])
	if member.has_thought:
		_signal_changes(member, puppet)
	puppet.move(controls, seconds)


## In 3D, each shot is at some height of the target's body, so that a crate stops a share of them.
func _line_of_fire(member: FtMember, direction: Vector2) -> Variant:
	if not space.is_3d:
		return direction
	var controls := member.controls
	var height := random.randf_range(_HIPS, _HEAD) * (_CROUCHED if controls.aims_low else 1.0)
	var rise := eye_height * (height - (_CROUCHED if member.body.crouching else 1.0))
	var run := direction * controls.aim_distance * space.units
	return Vector3(run.x, rise, run.y).normalized()


func _signal_changes(member: FtMember, puppet: FtPuppet) -> void:
	var intent := member.orders.intent
	if member.belief.awareness() != puppet.awareness:
		puppet.awareness = member.belief.awareness()
		awareness_changed.emit(puppet.node, puppet.awareness)
	if intent.role != puppet.role or intent.goal != puppet.goal:
		puppet.role = intent.role
		puppet.goal = intent.goal
		goal_changed.emit(puppet.node, intent.role, intent.goal)
	if member.orders.bark:
		barked.emit(puppet.node, member.orders.bark)


func _body_of(body: Node) -> RefCounted:
	var puppet: FtPuppet = _puppets.get(body.get_instance_id()) if is_instance_valid(body) else null
	return puppet.body if puppet else null


func _squads_who_know(body: Node) -> Array[Node]:
	var knows := func(squad: Node) -> bool: return squad.crew and (not body or squad._body_of(body))
	return get_tree().get_nodes_in_group(GROUP).filter(knows)


func _set_tactics(squad: GDScript) -> void:
	tactics = squad
	_exported_at = FileAccess.get_modified_time(squad.resource_path) if squad else 0
	if crew and squad:
		_swap(squad)


func _swap(squad: GDScript) -> void:
	crew.swap(squad.agents())
	_fit_to_the_level()


## From a fresh copy, since other nodes may be in the middle of the loaded one.
func _take_up_a_new_export() -> void:
	_look_at_msec = Time.get_ticks_msec() + _RELOAD_EVERY_MSEC
	var path := tactics.resource_path
	if not FileAccess.file_exists(path) or FileAccess.get_modified_time(path) == _exported_at:
		return
	_exported_at = FileAccess.get_modified_time(path)
	_fresh = GDScript.new()
	_fresh.source_code = FileAccess.get_file_as_string(path).replace(
		'"../runtime/', '"%s/runtime/' % get_script().resource_path.get_base_dir()
	)
	if _fresh.reload() == OK:
		_swap(_fresh)


func _set_debug_view(is_shown: bool) -> void:
	debug_view = is_shown
	if is_shown and not _view:
		_view = FtDebugView.new(self)
		add_child(_view, false, INTERNAL_MODE_BACK)
	if _view:
		_view.visible = is_shown
