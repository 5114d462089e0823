@tool
extends EditorPlugin
## Opens the tutorial's scene in the editor, and picks the addon's menu item.


func _ready() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(1.0).timeout
	EditorInterface.open_scene_from_path("res://level.tscn")
	await get_tree().create_timer(1.0).timeout
	for menu: PopupMenu in get_tree().root.find_children("*", "PopupMenu", true, false):
		for index in menu.item_count:
			if menu.get_item_text(index) == "Bake the scene for Fireteam":
				menu.index_pressed.emit(index)
	get_tree().quit()
