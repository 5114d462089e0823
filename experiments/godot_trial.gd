extends SceneTree
## Plays the Godot example with an exported squad in the player's place, and prints each result:
## godot --headless --fixed-fps 60 --script godot_trial.gd -- SCENE GUARDS PLAYER GAMES JITTER


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var scene: PackedScene = load(arguments[0])
	await process_frame
	var level: Node = null
	var kept := []  # So that the baked level is read once.
	for number in int(arguments[3]):
		var game := scene.instantiate()
		game.get_node("Player/Person").free()
		if level:  # Its navigation mesh is baked already.
			game.get_node("Navigation").free()
			game.add_child(level)
		root.add_child(game)
		_seat(game, arguments[1], arguments[2], number)
		_jitter(game, float(arguments[4]))
		var guards_won: bool = await game.ended
		var left: Array = game.guards.filter(func(guard: Node) -> bool: return guard.health > 0.0)
		print(JSON.stringify([guards_won, game.time, left.size(), game.player.health]))
		kept = [game.squad.crew.ground.terrain, game.get_node("Rival").crew.ground.terrain]
		await process_frame
		level = game.get_node("Navigation")
		game.remove_child(level)
		game.free()
	level.free()
	quit()


func _seat(game: Node, guards: String, player: String, number: int) -> void:
	var rival: Node = game.squad.get_script().new()
	var gates := get_nodes_in_group("fireteam_entry")
	game.player.global_position = gates[number % gates.size()].global_position
	game.player.aim_at(game.get_node("Office").global_position, 0.0)
	game.squad.tactics = load(game.SQUADS + guards + ".gd")
	game.squad.random.seed = hash([number, "guards"])
	rival.name = "Rival"
	rival.tactics = load(game.SQUADS + player + ".gd")
	rival.random.seed = hash([number, "player"])
	rival.members = game.squad.enemies
	rival.enemies = game.squad.members
	rival.cover_layers = game.squad.cover_layers
	rival.gap_layers = game.squad.gap_layers
	rival.fired.connect(game.fire)
	rival.threw.connect(game.throw)
	game.add_child(rival)


func _jitter(game: Node, metres: float) -> void:
	for guard: Node in game.guards if metres else []:
		var x: float = game.squad.random.randf_range(-metres, metres)
		var y: float = game.squad.random.randf_range(-metres, metres)
		guard.position += Vector3(x, 0.0, y) if guard is Node3D else Vector2(x, y) * guard.METRE
