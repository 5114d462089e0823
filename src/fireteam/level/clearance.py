"""Where a body fits, and how it slides along walls."""

import math

from fireteam.core.maths import clamp, length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import least
from fireteam.level.neighbours import offsets_from
from fireteam.level.records import Level, Wall
from fireteam.level.segments import offset_from
from fireteam.level.sight import cell_at

TOUCHING = 0.999  # Of a radius: as near as rounding and tight corners may leave a body to a wall.
LONGEST_STEP = 0.5  # Of a radius. A body that moves no farther at once cannot get across a wall.
_ROUNDS_OF_PUSHING = 3


@kernel
def inside(level: Level, radius: float, x: float, y: float) -> tuple[float, float]:
    """The nearest point at which a body is within the outer walls."""
    return clamp(x, radius, level.width - radius), clamp(y, radius, level.height - radius)


@subroutine
def wall_distance(level: Level, x: float, y: float) -> float:
    """The distance to the nearest inner wall, or `wall_margin` if that is less."""
    cell = cell_at(level, x, y)
    nearest = level.wall_margin * level.wall_margin
    if level.has_neighbours and level.neighbours[cell].horizon >= level.wall_margin:
        acrosses, downs = offsets_from(level.neighbours[cell], x, y)
        return math.sqrt(min(nearest, least(acrosses * acrosses + downs * downs)))
    for entry in range(level.first_walls[cell], level.first_walls[cell + 1]):
        across, down = offset_from(level.walls[level.cell_walls[entry]], x, y)
        nearest = min(nearest, across * across + down * down)
    return math.sqrt(nearest)


@kernel
def has_room(level: Level, radius: float, x: float, y: float) -> bool:
    """Whether a body touches no wall here. It may still be deep inside something solid."""
    if not (radius <= x <= level.width - radius and radius <= y <= level.height - radius):
        return False
    return not level.has_walls or wall_distance(level, x, y) >= radius * TOUCHING


@kernel
def push_out(wall: Wall, radius: float, x: float, y: float) -> tuple[float, float]:
    across, down = offset_from(wall, x, y)
    squared = across * across + down * down
    if squared >= radius * radius or squared == 0.0:
        return x, y
    scale = radius / math.sqrt(squared) - 1.0
    return x + across * scale, y + down * scale


@subroutine
def slide(
    level: Level, radius: float, x: float, y: float, to_x: float, to_y: float
) -> tuple[float, float, float]:
    """Take one short step. Returns where it ends, no farther off than was asked, and the room left there."""
    new_x, new_y = inside(level, radius, to_x, to_y)
    distance = wall_distance(level, new_x, new_y)
    if distance >= radius:
        return new_x, new_y, distance - radius
    for _ in range(_ROUNDS_OF_PUSHING):
        cell = cell_at(level, new_x, new_y)
        for entry in range(level.first_walls[cell], level.first_walls[cell + 1]):
            new_x, new_y = push_out(level.walls[level.cell_walls[entry]], radius, new_x, new_y)
        new_x, new_y = no_farther(x, y, new_x, new_y, length(to_x - x, to_y - y))
        new_x, new_y = inside(level, radius, new_x, new_y)
        if wall_distance(level, new_x, new_y) >= radius * TOUCHING:
            return new_x, new_y, 0.0
    return x, y, 0.0


@kernel
def no_farther(x: float, y: float, to_x: float, to_y: float, most: float) -> tuple[float, float]:
    distance = length(to_x - x, to_y - y)
    if distance <= most:
        return to_x, to_y
    return x + (to_x - x) * (most / distance), y + (to_y - y) * (most / distance)
