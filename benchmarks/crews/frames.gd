extends SceneTree
## Times the squad node in the Godot example, with more guards, in a fight where nobody falls:
## godot --headless --fixed-fps 60 --script frames.gd -- SCENE GUARDS FRAMES
## It prints the milliseconds that the node took on each frame, with its bodies' moving.

const SquadNode = preload("addons/fireteam/squad_node.gd")
const FRAME := 1.0 / 60.0


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var game: Node = load(arguments[0]).instantiate()
	game.get_node("Player/Person").free()
	root.add_child(game)
	await physics_frame
	await physics_frame
	var squad: SquadNode = game.squad
	squad.tactics = load(game.SQUADS + "guards.gd")
	squad.random.seed = 0
	while squad.members.size() < int(arguments[1]):
		var guard: Node = game.guards[1].duplicate()
		var spots: Array = squad.crew.ground.terrain.spots
		game.get_node("Guards").add_child(guard)
		guard.global_position = squad.space.to_scene(
			spots[squad.random.randi() % spots.size()].place.vector
		)
		squad.add_member(guard)
	_add_a_rival(game)
	game.is_over = true
	squad.set_physics_process(false)
	squad.fired.disconnect(game.fire)  # The game's own work.
	var times := []
	for _frame in int(arguments[2]):
		await physics_frame
		for body in squad.members + squad.enemies:
			body.vitals.health = body.vitals.full_health
		var start := Time.get_ticks_usec()
		squad._physics_process(FRAME)
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	print(JSON.stringify(times))
	quit()


func _add_a_rival(game: Node) -> void:
	var rival := SquadNode.new()
	rival.tactics = load(game.SQUADS + "player.gd")
	rival.members = game.squad.enemies
	rival.enemies = game.squad.members
	rival.solid_layers = game.squad.wall_layers()
	rival.random.seed = 0
	rival.fired.connect(game.fire)
	game.add_child(rival)
