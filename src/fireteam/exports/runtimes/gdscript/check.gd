extends SceneTree
## Checks that this copy decides as the simulator did:
## godot --headless --script check.gd [-- NAME]

const FtRow = preload("check_row.gd")


func _init() -> void:
	var folder: String = get_script().resource_path.get_base_dir()
	var name: String = (Array(OS.get_cmdline_user_args()) + ["tactics"])[0]
	if name.get_base_dir():
		folder = "res://"
	var path := folder.path_join("vectors.txt" if name == "tactics" else name + ".vectors.txt")
	var lines := FileAccess.get_file_as_string(path).replace("\r", "").split("\n", false)
	var expected := lines[0].split(" ")[-1].to_int() if lines else -1
	var agents: Array[Dictionary] = load(folder.path_join(name + ".gd")).agents()
	var agreed := 0
	for index in range(2, lines.size()):
		# Each decision is tried as it is, and in a game with other units whose y points up.
		var line := lines[index]
		var rows := [FtRow.new(lines[1], line, 1.0, 1.0), FtRow.new(lines[1], line, 0.03125, -1.0)]
		if rows[0].agrees(agents) and rows[1].agrees(agents):
			agreed += 1
		else:
			print("line %d: another decision" % (index + 1))
	print("%d of %d decisions agree" % [agreed, expected] if lines else "cannot read " + path)
	quit(0 if agreed == expected else 1)
