extends SceneTree
## Plays the tutorial's scene in one of several ways, and prints what came of it as JSON:
## godot --headless --fixed-fps 60 --script trials.gd -- TRIAL SQUAD

const SQUADS := "res://addons/fireteam/squads/%s.gd"
const FRAMES_A_SECOND := 60
const LONGEST_WAIT_MSEC := 60_000
const IN_THE_OPEN := Vector2(560, 200)

var level: Node2D
var squad: Node
var guard: Node2D
var player: Node2D
var heard := []


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	level = load("level.tscn").instantiate()
	squad = level.get_node("Squad")
	guard = level.get_node("Guard1")
	player = level.get_node("Player")
	squad.tactics = load(SQUADS % arguments[1])
	squad.random.seed = 1
	squad.goal_changed.connect(_hear.bind("goal"))
	squad.barked.connect(_hear.bind("", "bark"))
	squad.awareness_changed.connect(_hear.bind("", "awareness"))
	print(JSON.stringify(await call(arguments[0])))
	quit()


func intruder() -> Dictionary:
	player.position = Vector2(520, 416)
	Input.action_press("ui_up")
	await _play(20.0)
	return {"health": player.health if is_instance_valid(player) else 0.0, "heard": heard}


func shooting() -> Array:
	await _play(0.1)
	var healths := []
	for place: Vector2 in [Vector2(256, 416), Vector2(256, 64), Vector2(256, 64)]:
		player.position = place
		await _play(0.05)
		squad.shoot(player, place.direction_to(guard.position), 35.0)
		healths.append(guard.health)
	await _play(1.0)
	return [healths, squad.crew.members.size()]


func swap() -> Array:
	await _play(2.0)
	var before := _place_of(guard)
	squad.tactics = load(SQUADS % "runners")
	await _play(6.0)
	return [before, _place_of(guard), heard]


func new_export() -> Array:
	await _play(1.0)
	print(JSON.stringify(_place_of(guard)))
	while heard.size() <= squad.members.size() and Time.get_ticks_msec() < LONGEST_WAIT_MSEC:
		OS.delay_msec(10)
		await physics_frame
	await _play(6.0)
	return _place_of(guard)


func noise() -> Array:
	await _play(0.5)
	squad.noise(level.to_global(Vector2(200, 160)), 100.0)
	await _play(0.5)
	return heard.filter(func(each: Array) -> bool: return each[0] == "awareness")


## How near it comes.
func pickup() -> float:
	var kit := _with_script("extends Node2D\nvar kind := 'health'").new() as Node2D
	kit.position = Vector2(220, 210)
	kit.add_to_group("fireteam_pickups")
	level.add_child(kit)
	guard.health = 10.0
	var nearest := INF
	for _step in 60:
		await _play(0.05)
		nearest = minf(nearest, guard.position.distance_to(kit.position))
	return nearest


func own_senses() -> float:
	var text := "extends 'res://addons/fireteam/runtime/senses.gd'\n"
	squad.parts["senses"] = _with_script(
		text + "func sense_bodies(_all: Array[FtBody]) -> void: pass"
	)
	return await in_the_open()


func in_the_open() -> float:
	player.position = IN_THE_OPEN
	level.get_node("Guard2").look_at(level.get_node("Guard2").position + Vector2.RIGHT)
	await _play(3.0)
	return player.health if is_instance_valid(player) else 0.0


func closed_door() -> float:
	var door := StaticBody2D.new()
	var shape := CollisionPolygon2D.new()
	shape.polygon = [Vector2(470, 16), Vector2(480, 16), Vector2(480, 464), Vector2(470, 464)]
	door.add_child(shape)
	level.add_child(door)
	await in_the_open()
	return squad.member_of(level.get_node("Guard2")).belief.enemies.size()


func own_walking() -> Array:
	var text := "extends CharacterBody2D\nvar fastest := 0.0\n"
	text += "func fireteam_move(pace, _facing): fastest = maxf(fastest, pace.length())"
	guard.set_script(_with_script(text))
	await _play(1.0)
	return [_place_of(guard), guard.fastest]


func reinforcement() -> Array:
	await _play(0.5)
	var fresh := guard.duplicate()
	fresh.position = Vector2(64, 300)
	squad.remove(guard)
	guard.queue_free()
	level.add_child(fresh)
	squad.add_member(fresh)
	squad.debug_view = true
	await _play(6.0)
	return [_place_of(fresh), squad.crew.members.size()]


func _play(seconds: float) -> void:
	if not level.is_inside_tree():
		root.add_child(level)
	for _frame in roundi(seconds * FRAMES_A_SECOND):
		await physics_frame


func _hear(member: Node, first: String, second: String, kind: String) -> void:
	heard.append([kind, member.name, second if second else first])


static func _place_of(body: Node2D) -> Array:
	return [roundi(body.position.x), roundi(body.position.y)]


static func _with_script(text: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = text
	script.reload()
	return script
