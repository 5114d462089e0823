extends RefCounted
## Line segments that stop a ray.

const FtGrid = preload("grid.gd")

var _starts := PackedVector2Array()
var _spans := PackedVector2Array()
var _grid: FtGrid


func _init(grid: FtGrid) -> void:
	_grid = grid


func add(start: Vector2, end: Vector2) -> void:
	_grid.add(_starts.size(), start, end)
	_starts.append(start)
	_spans.append(end - start)


## The share of the way that a ray gets, which is 1 if nothing stops it. It goes cell by cell.
func trace(start: Vector2, end: Vector2) -> float:
	var ray := end - start
	var cell := _grid.cell_at(start)
	var step := Vector2i(1 if ray.x >= 0.0 else -1, 1 if ray.y >= 0.0 else -1)
	var each := Vector2(_grid.size, _grid.size) / ray.abs()
	var edge := Vector2(cell + step.maxi(0)) * _grid.size - start
	var exit := Vector2(edge.x / ray.x if ray.x else INF, edge.y / ray.y if ray.y else INF)
	var share := 1.0
	while cell.x >= 0 and cell.y >= 0 and cell.x < _grid.columns and cell.y < _grid.rows:
		for number in _grid.cells[cell.y * _grid.columns + cell.x]:
			var offset := _starts[number] - start
			var slant := ray.cross(_spans[number])
			var along := offset.cross(ray) / slant  # Parallel lines give no number, and fail.
			if along >= 0.0 and along <= 1.0:
				var reached := offset.cross(_spans[number]) / slant
				if reached >= 0.0 and reached < share:
					share = reached
		if share <= minf(exit.x, exit.y):
			break
		if exit.x < exit.y:
			cell.x += step.x
			exit.x += each.x
		else:
			cell.y += step.y
			exit.y += each.y
	return share
