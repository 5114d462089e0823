"""In a level with few walls, ruling most of them out eight at a time, which beats walking its grid."""

import math

from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import WIDTH, greater, least, lesser, load, spread
from fireteam.level.records import Level

BATCH = 56  # Walls in one mask, which must stay clear of an integer's sign.
_SLACK_IN_RADII = 0.01  # Far more than rounding could move anything.


@kernel
def walls_near_line(
    level: Level, start: int, end: int, x: float, y: float, span_x: float, span_y: float, radius: float
) -> int:
    """The mask of a batch's walls that may come within a radius of a line. None that does is left out."""
    boxes, reach = level.boxes, radius + _SLACK_IN_RADII * level.radius
    left, right = min(x, x + span_x) - reach, max(x, x + span_x) + reach
    top, bottom = min(y, y + span_y) - reach, max(y, y + span_y) + reach
    # Distances to the side of the line, all times its length.
    own_aside, width = x * span_y - y * span_x, reach * (abs(span_x) + abs(span_y))
    near = 0
    end = min(start + BATCH, end)
    for first in range(start, end, WIDTH):
        overlaps = (load(boxes.left, first) <= right) & (load(boxes.right, first) >= left)
        overlaps &= (load(boxes.top, first) <= bottom) & (load(boxes.bottom, first) >= top)
        aside = load(boxes.middle_x, first) * span_y - load(boxes.middle_y, first) * span_x - own_aside
        spread_aside = load(boxes.half_x, first) * span_y - load(boxes.half_y, first) * span_x
        near |= (overlaps & (abs(aside) <= abs(spread_aside) + width)) << (first - start)
    return near & ((1 << (end - start)) - 1)


@kernel
def open_distance(level: Level, x: float, y: float) -> float:
    """A distance within which a point has no wall."""
    boxes, nearest = level.boxes, spread(math.inf)
    for first in range(0, level.wall_count, WIDTH):
        across = greater(load(boxes.left, first) - x, x - load(boxes.right, first))
        down = greater(load(boxes.top, first) - y, y - load(boxes.bottom, first))
        nearest = lesser(nearest, greater(across, down))
    return least(nearest)
