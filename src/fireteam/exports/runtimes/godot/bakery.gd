extends RefCounted
## Writes what Godot's own navigation parser finds solid in a scene, with its markers and routes.

const FtSquadNode = preload("squad_node.gd")

const SETTINGS: PackedStringArray = [
	"rules",
	"side",
	"enemy_side",
	"pixels_per_metre",
	"storey",
	"eye_height",
	"solid_layers",
	"cover_layers",
	"gap_layers"
]
const _HEADER := "# Baked from a Godot scene. Baking again replaces this file."
const _KIND := '{"kind":"fireteam scene"'
const _ENTRY_GROUP := "fireteam_entry"

var _scene: Node
var _squad: FtSquadNode
var _is_3d: bool
var _metre: float
var _bounds: Rect2
var _has_bounds := false


func _init(scene: Node, squad: FtSquadNode) -> void:
	_scene = scene
	_squad = squad
	_is_3d = scene is Node3D or not scene.find_children("*", "Node3D", true, false).is_empty()
	_is_3d = squad.members[0] is Node3D if squad.members and squad.members[0] else _is_3d
	_metre = 1.0 if _is_3d else squad.pixels_per_metre


## Returns what went wrong, or "".
func save(stem: String) -> String:
	if _fault_in_the_settings():
		return _fault_in_the_settings()
	var level := {"kind": "fireteam scene", "format": 1, "metre": _metre}
	level.merge(_triangles() if _is_3d else _outlines())
	if not _bounds.has_area():
		return "The scene has no static body, tile or grid cell with a collision shape."
	level.merge(_places())
	for body in _squad.members + _squad.enemies + _squad.pickups():
		_pair(_flat(body.global_position))
	level.merge({"corner": _pair(_bounds.position), "size": [_bounds.size.x, _bounds.size.y]})
	var map := stem + ".level.json"
	return _write({map: JSON.stringify(level, "", false), stem + ".toml": _scenario(map)})


func _fault_in_the_settings() -> String:
	if null in _squad.members or null in _squad.enemies:
		return "%s: one of its members or enemies is empty." % _squad.name
	if _squad.pixels_per_metre <= 0.0 or _squad.eye_height <= 0.0:
		return "pixels_per_metre and eye_height must be more than 0."
	for body in _squad.members:
		if _is_3d and absf(body.global_position.y - _squad.storey) > _squad.eye_height:
			var words := [body.name, body.global_position.y, _squad.storey]
			return "%s is at the height %s, but the squad's storey is %s." % words
	return ""


static func _write(files: Dictionary) -> String:
	for path: String in files:
		var old := FileAccess.get_file_as_string(path) if FileAccess.file_exists(path) else _KIND
		if not (old.begins_with(_HEADER) or old.begins_with(_KIND)):
			return "%s was not written by a bake. Move it away, or rename the scene." % path
	for path: String in files:
		var file := FileAccess.open(path, FileAccess.WRITE)
		if not file:
			return "%s: %s." % [path, error_string(FileAccess.get_open_error())]
		file.store_string(files[path] + "\n")
	var scenario := ProjectSettings.globalize_path(files.keys()[-1])
	print('Baked. To see what Fireteam makes of it: fireteam check "%s" --out level.png' % scenario)
	return ""


func _outlines() -> Dictionary:
	var layers := {
		"walls": _squad.wall_layers(), "cover": _squad.cover_layers, "gaps": _squad.gap_layers
	}
	var found := {}
	for kind: String in layers:
		var settings := NavigationPolygon.new()
		var geometry := NavigationMeshSourceGeometryData2D.new()
		settings.parsed_geometry_type = NavigationPolygon.PARSED_GEOMETRY_STATIC_COLLIDERS
		settings.parsed_collision_mask = layers[kind]
		NavigationServer2D.parse_source_geometry_data(settings, geometry, _scene.get_tree().root)
		found[kind] = []
		for outline in geometry.get_obstruction_outlines():
			found[kind].append(Array(outline).map(_pair))
	return found


func _triangles() -> Dictionary:
	var settings := NavigationMesh.new()
	var geometry := NavigationMeshSourceGeometryData3D.new()
	settings.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	settings.geometry_collision_mask = _squad.solid_layers
	NavigationServer3D.parse_source_geometry_data(settings, geometry, _scene.get_tree().root)
	var numbers := geometry.get_vertices()
	var indices := geometry.get_indices()
	var triangles := []
	for first in range(0, indices.size(), 3):
		var corners := []
		for index: int in [indices[first], indices[first + 2], indices[first + 1]]:
			var place := _pair(Vector2(numbers[3 * index], numbers[3 * index + 2]))
			corners.append(place + [snappedf(numbers[3 * index + 1], 0.0001)])
		triangles.append(corners)
	var storey: Variant = null if is_nan(_squad.storey) else _squad.storey
	return {"storey": storey, "eye_height": _squad.eye_height, "triangles": triangles}


## Each marker and path goes by its node's name. The marker called Zone is the objective.
func _places() -> Dictionary:
	var places := {"markers": [], "routes": []}
	for marker in _own_nodes("Marker"):
		var place := _pair(_flat(marker.global_position))
		if marker.name.to_lower() == "zone":
			places.zone = place
		else:
			places.markers.append([marker.name.to_snake_case(), place])
	for path in _own_nodes("Path"):
		var stops := []
		for stop: int in path.curve.point_count if path.curve else 0:
			stops.append(_pair(_flat(path.global_transform * path.curve.get_point_position(stop))))
		if stops.size() > 2 and stops[0] == stops[-1]:
			stops.pop_back()
		places.routes.append([path.name.to_snake_case(), stops])
	return places


## Not those that belong to a character or an instanced prop, such as a gun's muzzle.
func _own_nodes(kind: String) -> Array[Node]:
	var is_own := func(node: Node) -> bool:
		var parent := node.get_parent()
		while parent and not (parent is PhysicsBody2D or parent is PhysicsBody3D):
			parent = parent.get_parent()
		return not parent
	return _scene.find_children("*", kind + ("3D" if _is_3d else "2D"), true, false).filter(is_own)


func _scenario(map: String) -> String:
	var rules := _squad.rules
	if rules.begins_with("res://"):
		rules = "../".repeat(map.trim_prefix("res://").count("/")) + rules.trim_prefix("res://")
	var lines := [_HEADER, "extends = " + JSON.stringify(rules), "", "[level]"]
	lines += ["map = " + JSON.stringify(map.get_file()), "scale = %s" % (1.0 / _metre)]
	lines.append("items = [%s]" % ", ".join(_squad.pickups().map(_item)))
	lines += _side(_squad.side, _squad.members)
	var entries := _scene.get_tree().get_nodes_in_group(_ENTRY_GROUP)
	if entries:
		lines += ["", "[sides.%s]" % JSON.stringify(_squad.enemy_side)]
		lines.append("start = " + JSON.stringify(entries.map(_start_of)))
	else:
		lines += _side(_squad.enemy_side, _squad.enemies)
	return "\n".join(lines)


func _item(pickup: Node) -> String:
	return (
		"{ kind = %s, at = %s }" % [JSON.stringify(pickup.kind), JSON.stringify(_start_of(pickup))]
	)


func _side(side: String, bodies: Array[Node]) -> Array:
	if not bodies:
		return []
	var table := "sides." + JSON.stringify(side)
	var lines := ["", "[%s]" % table, "count = %d" % bodies.size(), "", "[%s.agents]" % table]
	for place in bodies.size():
		var facing := roundi(rad_to_deg(FtSquadNode.facing_of(bodies[place]).angle()))
		var start := JSON.stringify(_start_of(bodies[place]))
		lines.append("%d = { start = %s, facing = %d }" % [place + 1, start, facing])
	return lines


func _start_of(node: Node) -> Array:
	var place := (_flat(node.global_position) - _bounds.position) / _metre
	return [snappedf(place.x, 0.001), snappedf(place.y, 0.001)]


## The level grows to take in each point that is written.
func _pair(point: Vector2) -> Array:
	_bounds = _bounds.expand(point) if _has_bounds else Rect2(point, Vector2.ZERO)
	_has_bounds = true
	return [snappedf(point.x, 0.0001), snappedf(point.y, 0.0001)]


static func _flat(place: Variant) -> Vector2:
	return Vector2(place.x, place.z) if place is Vector3 else place
