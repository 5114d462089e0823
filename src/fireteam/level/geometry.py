"""A level's walls, which every bot knows, and the queries on them. A level is an open rectangle."""

import math

from fireteam.core.compile import kernel
from fireteam.core.maths import clamp
from fireteam.core.random import Stream, uniform
from fireteam.core.records import Record


class Level(Record):
    width: float
    height: float


@kernel
def nearest_reachable(level: Level, radius: float, x: float, y: float) -> tuple[float, float]:
    """The nearest point at which a body of this radius can stand."""
    return clamp(x, radius, level.width - radius), clamp(y, radius, level.height - radius)


@kernel
def has_room(level: Level, radius: float, x: float, y: float) -> bool:
    return radius <= x <= level.width - radius and radius <= y <= level.height - radius


@kernel
def random_point(level: Level, radius: float, stream: Stream) -> tuple[float, float]:
    x = uniform(stream, radius, level.width - radius)
    y = uniform(stream, radius, level.height - radius)
    return x, y


@kernel
def center(level: Level) -> tuple[float, float]:
    return level.width / 2.0, level.height / 2.0


@kernel
def _distance_to_edge(position: float, direction: float, extent: float) -> float:
    if direction == 0.0:
        return math.inf
    return ((extent if direction > 0.0 else 0.0) - position) / direction


@kernel
def distance_to_wall(level: Level, x: float, y: float, direction_x: float, direction_y: float) -> float:
    """How far a ray goes from a point inside the level, along a unit vector."""
    return min(
        _distance_to_edge(x, direction_x, level.width), _distance_to_edge(y, direction_y, level.height)
    )
