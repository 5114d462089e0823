"""The level's queries that tactics make, compiled for Python to ask in bulk."""

from fireteam.jit.decorators import entry_point
from fireteam.jit.records import Array
from fireteam.level.low_cover import is_sheltered
from fireteam.level.places import nearest_by_sight
from fireteam.level.sight import in_sight
from fireteam.scenario.stage import Stage


@entry_point
def is_in_sight(stages: Array[Stage], x: float, y: float, to_x: float, to_y: float) -> bool:
    return in_sight(stages[0].level, x, y, to_x, to_y)


@entry_point
def is_behind_cover(stages: Array[Stage], x: float, y: float, from_x: float, from_y: float) -> bool:
    return is_sheltered(stages[0].level, x, y, from_x, from_y)


@entry_point
def node_by_sight(
    stages: Array[Stage], anchor: int, x: float, y: float, from_x: float, from_y: float, seen: bool
) -> int:
    return nearest_by_sight(stages[0].level, anchor, x, y, from_x, from_y, seen)
