extends "runtime/ground.gd"
## Sight by the scene's own physics, and routes by its navigation mesh if it has one.

const FtSpace = preload("space.gd")

var space: FtSpace

var _has_navigation := false


func line_of_sight(start: FtPoint, end: FtPoint) -> bool:
	return space.line_of_sight(start.vector, end.vector)


func route(start: Vector2, end: Vector2) -> PackedVector2Array:
	var points := space.route(start, end) if space.has_navigation() else PackedVector2Array()
	_has_navigation = not points.is_empty()
	if not _has_navigation:
		return super(start, end)
	if points[-1] != end:  # A mesh keeps farther from a wall than one who takes cover does.
		points.append(end)
	return points


func can_cut_to(start: Vector2, end: Vector2) -> bool:
	return not _has_navigation and super(start, end)
