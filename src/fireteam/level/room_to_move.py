"""Finding a direction in which there is room to go a given distance."""

from fireteam.core.maths import cosine_and_sine, radians, rotate, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.sight import distance_to_edge, distance_to_wall

_OFF_THE_WALL_IN_RADII = 1.5
_TURN_COSINE, _TURN_SINE = cosine_and_sine(radians(18.0))
_TURNS = 4  # To each side.
_COST_OF_A_TURN = 0.08  # Of the distance.


@subroutine
def roomiest_way(
    level: Level, radius: float, x: float, y: float, across: float, down: float, needs_sight: bool
) -> tuple[float, float]:
    """The point at an offset from another. Short of room, it swings aside, and then draws in.

    Inner walls count only with `needs_sight`.
    """
    way_x, way_y, wanted = unit(across, down)
    if wanted == 0.0:
        return x, y
    reach = merit = _room(level, radius, x, y, way_x, way_y, wanted, needs_sight)
    left_x, left_y, right_x, right_y = way_x, way_y, way_x, way_y
    for turns in range(1, _TURNS + 1):
        cost = turns * _COST_OF_A_TURN * wanted
        if merit >= wanted - cost:
            break
        left_x, left_y = rotate(left_x, left_y, _TURN_COSINE, -_TURN_SINE)
        right_x, right_y = rotate(right_x, right_y, _TURN_COSINE, _TURN_SINE)
        for turned_x, turned_y in ((left_x, left_y), (right_x, right_y)):
            room = _room(level, radius, x, y, turned_x, turned_y, wanted, needs_sight)
            if room - cost > merit:
                way_x, way_y, reach, merit = turned_x, turned_y, room, room - cost
    return x + way_x * reach, y + way_y * reach


@kernel
def _room(
    level: Level,
    radius: float,
    x: float,
    y: float,
    way_x: float,
    way_y: float,
    most: float,
    needs_sight: bool,
) -> float:
    room = (
        distance_to_wall(level, x, y, way_x, way_y)
        if needs_sight
        else distance_to_edge(level, x, y, way_x, way_y)
    )
    return max(min(room - _OFF_THE_WALL_IN_RADII * radius, most), 0.0)
