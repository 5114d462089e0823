extends Node2D
## The squad against the player, game after game. With `-- --games=N` a script plays the enemy, and
## the last line printed is the squad's tally as JSON. `--seed=N` picks other games.

const Arena = preload("arena.gd")
const Driver = preload("driver.gd")
const Fighter = preload("fighter.gd")
const Pickup = preload("pickup.gd")
const Player = preload("player.gd")
const Rules = preload("rules.gd")
const Tactics = preload("squad/tactics.gd")

const _SPACING := 3.0 * Rules.RADIUS

var _arena := Arena.new()
var _agents := Tactics.agents()
var _options := {"games": 0, "seed": 0}
var _tally := {"wins": 0, "losses": 0, "draws": 0}
var _played := 0
var _field: Node2D
var _tick := 0


func _ready() -> void:
	for argument in OS.get_cmdline_user_args():
		_options[argument.get_slice("=", 0).trim_prefix("--")] = argument.get_slice("=", 1).to_int()
	seed(_options.seed)
	add_child(_arena)


func _physics_process(delta: float) -> void:
	if not _field:
		# The navigation map takes a few frames to get its mesh.
		var map := _arena.get_navigation_map()
		if NavigationServer2D.map_get_iteration_id(map) > 0 and _arena.nearest_floor(_arena.size):
			_start()
		return
	var think_every: float = _agents[0].think_every
	if _tick % roundi(think_every / delta) == 0:
		get_tree().call_group("drivers", "pass_time", think_every if _tick else 0.0)
		for phase: String in ["sense", "think", "call_out"]:
			get_tree().call_group("drivers", phase)
	_tick += 1
	var sides := get_tree().get_nodes_in_group("fighters").map(
		func(each: Fighter): return each.side
	)
	if Rules.ENEMY not in sides:
		_finish("wins")
	elif Rules.SQUAD not in sides:
		_finish("losses")
	elif _tick * delta >= Rules.TIME_LIMIT:
		_finish("draws")


func _start() -> void:
	_field = Node2D.new()
	add_child(_field)
	_tick = 0
	$Status.text = "WASD moves, the mouse aims and fires.  You {losses} : {wins} squad".format(
		_tally
	)
	for spot in _arena.item_spots:
		_field.add_child(Pickup.new(spot.kind, spot.place))
	for agent in _agents:
		var offset := Vector2((agent.bot - (_agents.size() - 1) / 2.0) * _SPACING, 0.0)
		var fighter := _add_fighter(Rules.SQUAD, _arena.spawns.squad + offset)
		fighter.add_child(Driver.new(agent, fighter, _arena))
	var enemy := _add_fighter(Rules.ENEMY, _arena.spawns.enemy)
	# The scripted enemy only ever attacks, as examples/hunter.squad does.
	var hunter := _agents[0].merged({"tactics": func(me): return me.attack()}, true)
	enemy.add_child(Driver.new(hunter, enemy, _arena) if _options.games else Player.new())


func _add_fighter(side: Dictionary, place: Vector2) -> Fighter:
	var fighter := Fighter.new(side, place, place.direction_to(_arena.size / 2.0))
	var tell := get_tree().call_group
	fighter.fired.connect(
		func(gun: Dictionary) -> void: tell.call("drivers", "hear_shot", fighter, gun)
	)
	fighter.tree_exiting.connect(tell.bind("drivers", "forget", fighter.get_instance_id()))
	_field.add_child(fighter)
	return fighter


func _finish(result: String) -> void:
	_tally[result] += 1
	_played += 1
	_field.queue_free()
	_field = null
	if _played == _options.games:
		print(JSON.stringify(_tally))
		set_physics_process(false)
		get_tree().quit()
