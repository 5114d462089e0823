extends SceneTree
## Bakes a scene into a level and a scenario for Fireteam, beside the scene:
## godot --headless --script addons/fireteam/bake.gd -- SCENE [--SETTING=VALUE ...]
## The settings are those of its first squad node, as in --storey=4 or --rules=breach.

const FtBakery = preload("bakery.gd")
const FtSquadNode = preload("squad_node.gd")


func _initialize() -> void:
	var problem := await _bake(OS.get_cmdline_user_args())
	if problem:
		printerr(problem)
	quit(2 if problem else 0)


func _bake(arguments: PackedStringArray) -> String:
	if not arguments or not ResourceLoader.exists(arguments[0], "PackedScene"):
		return "Name a scene of this project after --, as in: -- level.tscn"
	var packed := load(arguments[0]) as PackedScene
	if not packed:
		return "%s: Godot cannot load it. Open the project in the editor once." % arguments[0]
	var scene := packed.instantiate()
	root.add_child(scene)
	current_scene = scene
	paused = true
	await process_frame  # Grid maps and CSG shapes take form on the frame after they enter.
	await process_frame
	var squads := get_nodes_in_group(FtSquadNode.GROUP)
	var squad: FtSquadNode = squads[0] if squads else FtSquadNode.new()
	if not squads:
		squad.storey = NAN  # Unless it is given, Fireteam takes the one with the most floor.
		scene.add_child(squad)
	for argument in arguments.slice(1):
		var setting := argument.trim_prefix("--").get_slice("=", 0).replace("-", "_")
		if setting not in FtBakery.SETTINGS or "=" not in argument:
			return (
				"%s: give one of these, as --storey=4: %s"
				% [argument, ", ".join(FtBakery.SETTINGS)]
			)
		var text := argument.split("=", true, 1)[1]
		if squad.get(setting) is not String and not text.is_valid_float():
			return "%s: it needs a number." % argument
		squad.set(setting, type_convert(text, typeof(squad.get(setting))))
	return FtBakery.new(scene, squad).save(packed.resource_path.get_basename())
