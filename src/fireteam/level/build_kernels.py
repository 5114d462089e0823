"""The compiled steps of building a level. Each list is filled only as far as it has room."""

from fireteam.bot.belief import NONE
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.records import Array
from fireteam.level.astar import Search, begin_search, cost_of, offer, settle_next
from fireteam.level.clearance import has_room
from fireteam.level.places import walk_toward
from fireteam.level.records import Level
from fireteam.level.segments import offset_from
from fireteam.level.sight import column_and_row, is_clear

_HALF_DIAGONAL = 0.7072  # Of a cell, rounded up.


@entry_point
def pair_cells_with_walls(level: Level, cells: Array[int], walls: Array[int]) -> int:
    """List each cell with each wall that comes within the margin of it. Returns the count."""
    reach = level.wall_margin + _HALF_DIAGONAL * level.cell_size
    count = 0
    for index in range(level.wall_count):
        wall = level.walls[index]
        left, right = min(wall.x, wall.x + wall.span_x), max(wall.x, wall.x + wall.span_x)
        top, bottom = min(wall.y, wall.y + wall.span_y), max(wall.y, wall.y + wall.span_y)
        first_column, first_row = column_and_row(level, left - level.wall_margin, top - level.wall_margin)
        last_column, last_row = column_and_row(level, right + level.wall_margin, bottom + level.wall_margin)
        for row in range(first_row, last_row + 1):
            for column in range(first_column, last_column + 1):
                across, down = offset_from(
                    wall, (column + 0.5) * level.cell_size, (row + 0.5) * level.cell_size
                )
                if across * across + down * down <= reach * reach:
                    if count == len(cells):
                        return count
                    cells[count] = row * level.columns + column
                    walls[count] = index
                    count += 1
    return count


@entry_point
def mark_room(level: Level, radius: float, x: Array[float], y: Array[float], fits: Array[bool]) -> None:
    for index in range(len(x)):
        fits[index] = has_room(level, radius, x[index], y[index])


@entry_point
def mark_clear(
    level: Level, radius: float, x: Array[float], y: Array[float], ends: Array[int], clear: Array[bool]
) -> None:
    """`ends` holds two points' numbers for each walk."""
    for index in range(len(clear)):
        first, second = ends[2 * index], ends[2 * index + 1]
        clear[index] = is_clear(level, radius, x[first], y[first], x[second], y[second])


@entry_point
def end_of_walk(level: Level, x: float, y: float, to_x: float, to_y: float) -> tuple[float, float]:
    return walk_toward(level, level.radius, x, y, to_x, to_y)


@entry_point
def measure_walks(
    level: Level, search: Search, origins: Array[int], costs: Array[float], previous: Array[int]
) -> None:
    """Fill a row of costs over its own graph for each origin, and of `previous` unless that is empty."""
    entry = 0
    for row in range(len(origins)):
        _flood(search, level, origins[row])
        graph = level.graphs[level.nodes[origins[row]].graph]
        for node in range(graph.node_start, graph.node_end):
            costs[entry] = cost_of(search, node)
            if len(previous) > 0:
                previous[entry] = search.visits[node].previous
            entry += 1


@kernel
def _flood(search: Search, level: Level, origin: int) -> None:
    begin_search(search, False, 0.0, 0.0)
    offer(search, level, origin, 0.0, NONE)
    while settle_next(search, level) != NONE:
        pass
