"""Where bots and items start. Bots have to find this out, so only the engine may read it."""

from collections.abc import Sequence
from typing import Annotated

from fireteam.core.limits import MAX_BOTS, MAX_ITEMS, MAX_SPAWNS
from fireteam.core.maths import unit
from fireteam.jit.records import Array, Record
from fireteam.level.clearance import inside
from fireteam.level.places import center, walk_toward
from fireteam.level.records import MAX_START_CHOICES, Level

_BOTS_IN_A_RANK = 8
_SPACING_IN_RADII = 3.0


class Start(Record):
    x: float
    y: float
    facing_x: float
    facing_y: float


class SpawnList(Record):
    """Where one side's bots may appear."""

    spawn_count: int
    start_choices: int  # How many ways it has to start a game.
    spawns: Annotated[Array[Start], MAX_SPAWNS + 1]


class ItemSpot(Record):
    x: float
    y: float
    kind: int


class Layout(Record):
    item_count: int
    starts: Annotated[Array[Start], MAX_START_CHOICES * MAX_BOTS]  # By choice * MAX_BOTS + bot.
    items: Annotated[Array[ItemSpot], MAX_ITEMS]
    sides: Annotated[Array[SpawnList], MAX_BOTS]


def line_up(starts: Sequence[Start], level: Level, radius: float, x: float, y: float) -> None:
    """Stand bots in ranks around a point where one has room, facing the middle of the level."""
    middle_x, middle_y = center(level)
    ahead_x, ahead_y, distance = unit(middle_x - x, middle_y - y)
    if distance == 0.0:
        ahead_x = 1.0
    spacing = _SPACING_IN_RADII * radius
    for index, start in enumerate(starts):
        rank, place = divmod(index, _BOTS_IN_A_RANK)
        in_this_rank = min(len(starts) - rank * _BOTS_IN_A_RANK, _BOTS_IN_A_RANK)
        right = (place - (in_this_rank - 1) / 2) * spacing
        forward = rank * spacing
        wanted = x + ahead_x * forward - ahead_y * right, y + ahead_y * forward + ahead_x * right
        if level.has_walls:
            start.x, start.y = walk_toward(level, radius, x, y, *wanted)
        else:
            start.x, start.y = inside(level, radius, *wanted)
        start.facing_x, start.facing_y = ahead_x, ahead_y
