"""The numbers that a level with walls appends to a learner's row: how near things are, all round it."""

import math

from fireteam.bot.belief import Belief
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Array
from fireteam.level.records import Level
from fireteam.level.sight import clear_share, distance_to_edge

_DIRECTIONS = ("east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast")
# In the order in which the kernel below writes them.
SURROUNDING_FEATURES = tuple(f"{what}.{way}" for what in ("wall", "cover", "gap") for way in _DIRECTIONS)

_WAYS = len(_DIRECTIONS)
_REACH_IN_RADII = 24.0
_DIAGONAL = math.sqrt(0.5)
_ACROSS = (1.0, _DIAGONAL, 0.0, -_DIAGONAL, -1.0, -_DIAGONAL, 0.0, _DIAGONAL)


@subroutine
def show_surroundings(row: Array[float], at: int, belief: Belief, level: Level, radius: float) -> None:
    """Each is 1 at the bot's middle and 0 at its reach. Cover counts short of a wall, and a gap of both."""
    x, y, reach = belief.body.x, belief.body.y, _REACH_IN_RADII * radius
    for way in range(_WAYS):
        across, down = _ACROSS[way], _ACROSS[(way + _WAYS - 2) % _WAYS]
        edge = min(distance_to_edge(level, x, y, across, down), reach)
        wall = _distance(level, level.opaque_count, x, y, across, down, edge)
        row[at + way] = 1.0 - wall / reach
        cover = wall
        if level.cover_end > level.opaque_count:
            cover = _distance(level, level.cover_end, x, y, across, down, edge)
            row[at + _WAYS + way] = 1.0 - cover / reach if cover < wall else 0.0
        if level.wall_count > level.cover_end:
            gap = _distance(level, level.wall_count, x, y, across, down, edge)
            row[at + 2 * _WAYS + way] = 1.0 - gap / reach if gap < cover else 0.0


@kernel
def _distance(level: Level, end: int, x: float, y: float, across: float, down: float, most: float) -> float:
    return most * clear_share(level, end, x, y, across * most, down * most)
