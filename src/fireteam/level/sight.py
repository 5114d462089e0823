"""Straight lines through a level's fixed walls. Doors move, so they are their callers' business."""

import math

from fireteam.bot.belief import NONE
from fireteam.core.maths import clamp
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.level.boxes import is_empty
from fireteam.level.neighbours import first_crossing, obstructing
from fireteam.level.records import Level
from fireteam.level.segments import crossing, obstructs

_ROOM_SLACK = 0.98  # A body that rests against a wall still has a clear walk along it.


@kernel
def column_and_row(level: Level, x: float, y: float) -> tuple[int, int]:
    column = int(clamp(x * level.cells_per_length, 0.0, level.columns - 1.0))
    return column, int(clamp(y * level.cells_per_length, 0.0, level.rows - 1.0))


@kernel
def cell_at(level: Level, x: float, y: float) -> int:
    column, row = column_and_row(level, x, y)
    return row * level.columns + column


@kernel
def _axis(level: Level, index: int, position: float, span: float) -> tuple[float, float]:
    """On one axis, the spans to the first cell border, and from one border to the next."""
    if span == 0.0:
        return math.inf, math.inf
    per_length = 1.0 / span
    border = (index + (1 if span > 0.0 else 0)) * level.cell_size
    return (border - position) * per_length, abs(level.cell_size * per_length)


@kernel
def obstacle(
    level: Level, end: int, suspect: int, x: float, y: float, span_x: float, span_y: float, radius: float
) -> int:
    """A wall below `end` that is in the way of a line, or NONE.

    What hid something a moment ago mostly hides it still, so the caller may name a wall to try first.
    """
    if NONE < suspect < end and obstructs(level.walls[suspect], x, y, span_x, span_y, radius):
        return suspect
    if is_empty(level.wall_tables[int(end > level.opaque_count)], x, y, x + span_x, y + span_y, radius):
        return NONE
    if level.has_neighbours:
        return _obstacle_in_lanes(level, end, x, y, span_x, span_y, radius)
    return _walk_cells(level, end, x, y, span_x, span_y, radius, False)[0]


@subroutine
def clear_share(level: Level, end: int, x: float, y: float, span_x: float, span_y: float) -> float:
    """The share of a line that comes before the first wall below `end`."""
    if not level.has_neighbours:
        return _walk_cells(level, end, x, y, span_x, span_y, 0.0, True)[1]
    piece, covered, clear = _stride_share(level, span_x, span_y), 0.0, 1.0
    while covered < clear:
        middle = covered + piece / 2.0
        batch = cell_at(level, x + span_x * middle, y + span_y * middle)
        while batch != NONE:
            clear = min(clear, first_crossing(level.neighbours[batch], end, x, y, span_x, span_y))
            batch = level.neighbours[batch].following
        covered += piece
    return clear


@kernel
def _stride_share(level: Level, span_x: float, span_y: float) -> float:
    """How much of a line one cell's neighbours can answer for."""
    return level.stride / max(abs(span_x), abs(span_y), level.stride)


@subroutine
def _obstacle_in_lanes(
    level: Level, end: int, x: float, y: float, span_x: float, span_y: float, radius: float
) -> int:
    piece, covered = _stride_share(level, span_x, span_y), 0.0
    while covered < 1.0:
        middle = covered + piece / 2.0
        batch = cell_at(level, x + span_x * middle, y + span_y * middle)
        while batch != NONE:
            walls = level.neighbours[batch]
            for lane in members(obstructing(walls, end, x, y, span_x, span_y, radius)):
                return int(walls.number[lane])
            batch = walls.following
        covered += piece
    return NONE


@subroutine
def _walk_cells(
    level: Level, end: int, x: float, y: float, span_x: float, span_y: float, radius: float, exact: bool
) -> tuple[int, float]:
    """For a level without lanes: the line's clear share if `exact`, and otherwise a wall in its way."""
    column, row = column_and_row(level, x, y)
    next_column, column_width = _axis(level, column, x, span_x)
    next_row, row_height = _axis(level, row, y, span_y)
    clear = 1.0
    while 0 <= column < level.columns and 0 <= row < level.rows:
        cell = row * level.columns + column
        for entry in range(level.first_walls[cell], level.first_walls[cell + 1]):
            if level.cell_walls[entry] >= end:  # A cell lists its walls in order.
                break
            wall = level.walls[level.cell_walls[entry]]
            if exact:
                clear = min(clear, crossing(wall, x, y, span_x, span_y))
            elif obstructs(wall, x, y, span_x, span_y, radius):
                return level.cell_walls[entry], 0.0
        if min(next_column, next_row) >= clear:
            break
        if next_column < next_row:
            column += 1 if span_x > 0.0 else -1
            next_column += column_width
        else:
            row += 1 if span_y > 0.0 else -1
            next_row += row_height
    return NONE, clear


@kernel
def in_sight(level: Level, x: float, y: float, to_x: float, to_y: float) -> bool:
    return (
        not level.has_walls
        or obstacle(level, level.opaque_count, NONE, x, y, to_x - x, to_y - y, 0.0) == NONE
    )


@subroutine
def is_clear(level: Level, radius: float, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether a body can walk straight between two points at which it has room. Doors count as shut."""
    return barrier(level, NONE, radius, x, y, to_x, to_y) == NONE


@kernel
def barrier(level: Level, suspect: int, radius: float, x: float, y: float, to_x: float, to_y: float) -> int:
    """What keeps such a walk from being clear, or NONE. The doors are numbered after the walls."""
    room = radius * _ROOM_SLACK
    for door in range(level.door_count):
        if obstructs(level.doors[door], x, y, to_x - x, to_y - y, room):
            return level.wall_count + door
    return obstacle(level, level.wall_count, suspect, x, y, to_x - x, to_y - y, room)


@kernel
def _distance_to_end(position: float, direction: float, extent: float) -> float:
    if direction == 0.0:
        return math.inf
    return ((extent if direction > 0.0 else 0.0) - position) / direction


@kernel
def distance_to_edge(level: Level, x: float, y: float, direction_x: float, direction_y: float) -> float:
    return min(_distance_to_end(x, direction_x, level.width), _distance_to_end(y, direction_y, level.height))


@kernel
def distance_to_wall(level: Level, x: float, y: float, direction_x: float, direction_y: float) -> float:
    """How far a ray goes from a point inside the level, along a unit vector."""
    reach = distance_to_edge(level, x, y, direction_x, direction_y)
    if level.has_walls:
        reach *= clear_share(level, level.opaque_count, x, y, direction_x * reach, direction_y * reach)
    return reach
