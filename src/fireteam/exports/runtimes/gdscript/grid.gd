extends RefCounted
## Numbered things, listed by the square cells that they touch.

const _MOST_CELLS_A_SIDE := 256.0

var size: float
var columns: int
var rows: int
var cells: Array[PackedInt32Array] = []


func _init(extent: Vector2, least_size: float) -> void:
	size = maxf(least_size, maxf(extent.x, extent.y) / _MOST_CELLS_A_SIDE)
	columns = int(extent.x / size) + 1
	rows = int(extent.y / size) + 1
	cells.resize(columns * rows)


func add(number: int, corner: Vector2, opposite: Vector2) -> void:
	var first := cell_at(corner.min(opposite))
	var last := cell_at(corner.max(opposite))
	for row in range(first.y, last.y + 1):
		for column in range(first.x, last.x + 1):
			cells[row * columns + column].append(number)


func cell_at(point: Vector2) -> Vector2i:
	return Vector2i(point / size).clamp(Vector2i.ZERO, Vector2i(columns - 1, rows - 1))


## All in the cells that are so many steps from a point's own. None is nearer than one step fewer.
func ring(point: Vector2, steps: int) -> PackedInt32Array:
	var found := PackedInt32Array()
	var middle := cell_at(point)
	for row in range(maxi(middle.y - steps, 0), mini(middle.y + steps + 1, rows)):
		var stride := 1 if absi(row - middle.y) == steps else 2 * steps
		for column in range(middle.x - steps, middle.x + steps + 1, stride):
			if column >= 0 and column < columns:
				found.append_array(cells[row * columns + column])
	return found
