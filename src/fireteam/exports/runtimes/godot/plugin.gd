@tool
extends EditorPlugin
## Adds baking to the editor's Tools menu. The squad node works without it.

const _MENU_ITEM := "Bake the scene for Fireteam"


func _enter_tree() -> void:
	add_tool_menu_item(_MENU_ITEM, bake_the_open_scene)


func _exit_tree() -> void:
	remove_tool_menu_item(_MENU_ITEM)


## In a process of its own, where the scene's scripts run, since they may build part of the level.
func bake_the_open_scene() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	if not scene or not scene.scene_file_path:
		push_error("Fireteam: open and save a scene, and then bake it.")
		return
	EditorInterface.save_scene()
	var script: String = get_script().resource_path.get_base_dir().path_join("bake.gd")
	var project := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--no-header", "--path", project, "--script", script]
	var output := []
	OS.execute(OS.get_executable_path(), arguments + ["--", scene.scene_file_path], output, true)
	print("".join(output))
	EditorInterface.get_resource_filesystem().scan()
