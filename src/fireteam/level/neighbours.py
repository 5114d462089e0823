"""Points and lines against eight walls at once. Each lane gets the very answer that `segments.py` gives."""

import math

from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import Lanes, greater, least, lesser, load, members, where
from fireteam.level.records import Neighbours
from fireteam.level.segments import END_SLACK, brushes

_SLACK_IN_RADII = 0.001  # Far more than rounding could move anything.


@kernel
def _meetings(
    walls: Neighbours, x: float, y: float, span_x: float, span_y: float
) -> tuple[int, Lanes, Lanes]:
    """The mask of the walls that a ray meets, and after how many spans, as a fraction yet to be divided."""
    to_x, to_y = load(walls.x, 0) - x, load(walls.y, 0) - y
    wall_x, wall_y = load(walls.span_x, 0), load(walls.span_y, 0)
    skew = span_x * wall_y - span_y * wall_x
    sign = where(skew > 0.0, 1.0, -1.0)
    on_ray, on_wall = (to_x * wall_y - to_y * wall_x) * sign, (to_x * span_y - to_y * span_x) * sign
    skew = abs(skew)
    meets = (skew > 0.0) & (on_ray >= 0.0) & (on_wall >= -END_SLACK * skew)
    return meets & (on_wall <= (1.0 + END_SLACK) * skew), on_ray, skew


@kernel
def first_crossing(walls: Neighbours, end: int, x: float, y: float, span_x: float, span_y: float) -> float:
    """How many spans a ray goes until it meets one whose number is below `end`, or infinity."""
    meets, on_ray, skew = _meetings(walls, x, y, span_x, span_y)
    return least(where(meets & (load(walls.number, 0) < end), on_ray / where(meets, skew, 1.0), math.inf))


@kernel
def obstructing(
    walls: Neighbours, end: int, x: float, y: float, span_x: float, span_y: float, radius: float
) -> int:
    """The mask of those that are in a walk's way, and whose number is below `end`."""
    meets, on_ray, skew = _meetings(walls, x, y, span_x, span_y)
    in_the_way = meets & (on_ray <= skew)
    if radius > 0.0:
        first_x, first_y = load(walls.x, 0) - x, load(walls.y, 0) - y
        last_x, last_y = first_x + load(walls.span_x, 0), first_y + load(walls.span_y, 0)
        in_the_way |= brushes(first_x, first_y, span_x, span_y, radius)
        in_the_way |= brushes(last_x, last_y, span_x, span_y, radius)
    return in_the_way & (load(walls.number, 0) < end)


@kernel
def offsets_from(walls: Neighbours, x: float, y: float) -> tuple[Lanes, Lanes]:
    """From each wall's nearest point to this one."""
    across, down = x - load(walls.x, 0), y - load(walls.y, 0)
    span_x, span_y = load(walls.span_x, 0), load(walls.span_y, 0)
    share = lesser(greater((across * span_x + down * span_y) * load(walls.inverse_square, 0), 0.0), 1.0)
    return across - span_x * share, down - span_y * share


@kernel
def fence_off(walls: Neighbours, radius: float, x: float, y: float) -> tuple[float, float, float, float]:
    """A fence along the nearest wall, and how far a body can go before any wall that it does not cover.

    The fence is a unit normal, and the least that a free point's dot product with it can be. So a body can
    walk beside a wall for long without a look at it. The room is negative if the body is not free here.
    """
    across, down = offsets_from(walls, x, y)
    squared, slack = across * across + down * down, _SLACK_IN_RADII * radius
    nearest = least(squared)
    distance = math.sqrt(nearest)
    for lane in members(squared <= nearest if distance > radius + slack else 0):
        normal_x, normal_y = across[lane] / distance, down[lane] / distance
        to_start = (x - load(walls.x, 0)) * normal_x + (y - load(walls.y, 0)) * normal_y
        to_end = to_start - (load(walls.span_x, 0) * normal_x + load(walls.span_y, 0) * normal_y)
        is_behind = lesser(to_start, to_end) >= distance - slack / 2
        room = min(math.sqrt(least(where(is_behind, math.inf, squared))), walls.horizon) - radius
        return normal_x, normal_y, x * normal_x + y * normal_y - distance + radius + slack, room
    return 0.0, 0.0, 0.0, -1.0
