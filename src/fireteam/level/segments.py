"""Points, rays and paths against one wall."""

import math

from fireteam.core.maths import clamp
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import Number
from fireteam.level.records import Wall

END_SLACK = 1e-9  # A ray through the very joint of two walls must not slip between them.


@kernel
def offset_from(wall: Wall, x: float, y: float) -> tuple[float, float]:
    """From the wall's nearest point to this one."""
    across = x - wall.x
    down = y - wall.y
    share = clamp((across * wall.span_x + down * wall.span_y) * wall.inverse_square, 0.0, 1.0)
    return across - wall.span_x * share, down - wall.span_y * share


@kernel
def _meeting(wall: Wall, x: float, y: float, span_x: float, span_y: float) -> tuple[bool, float, float]:
    """Whether a ray meets a wall, and after how many spans, as a fraction yet to be divided."""
    to_x = wall.x - x
    to_y = wall.y - y
    skew = span_x * wall.span_y - span_y * wall.span_x
    sign = 1.0 if skew > 0.0 else -1.0
    skew *= sign
    on_ray = (to_x * wall.span_y - to_y * wall.span_x) * sign
    on_wall = (to_x * span_y - to_y * span_x) * sign
    meets = (skew > 0.0) & (on_ray >= 0.0) & (on_wall >= -END_SLACK * skew)
    return meets & (on_wall <= (1.0 + END_SLACK) * skew), on_ray, skew


@kernel
def crossing(wall: Wall, x: float, y: float, span_x: float, span_y: float) -> float:
    """How many spans a ray goes until it meets a wall, or infinity."""
    meets, on_ray, skew = _meeting(wall, x, y, span_x, span_y)
    return on_ray / skew if meets else math.inf


@kernel
def obstructs(wall: Wall, x: float, y: float, span_x: float, span_y: float, radius: float) -> bool:
    """Whether a wall is in the way of a body that has room at both ends of a straight walk."""
    meets, on_ray, skew = _meeting(wall, x, y, span_x, span_y)
    if meets & (on_ray <= skew):
        return True
    if radius == 0.0:
        return False
    first_x = wall.x - x
    first_y = wall.y - y
    last_x, last_y = first_x + wall.span_x, first_y + wall.span_y
    return (
        brushes(first_x, first_y, span_x, span_y, radius) | brushes(last_x, last_y, span_x, span_y, radius)
    ) != 0


@kernel
def brushes(x: Number, y: Number, span_x: float, span_y: float, radius: float) -> int:
    """Whether a point lies beside a walk from the origin, within a radius. For lanes, that is a mask."""
    squared = span_x * span_x + span_y * span_y
    along = x * span_x + y * span_y
    aside = x * span_y - y * span_x
    return (along > 0.0) & (along < squared) & (aside * aside < radius * radius * squared)
