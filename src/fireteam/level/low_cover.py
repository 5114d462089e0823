"""Whom low cover hides and shields: one who crouches just behind it, from anyone who is not close by."""

import math

from fireteam.core.maths import unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.sight import clear_share, in_sight

# In radii of the level's largest body.
COVER_REACH = 4.0  # Cover that is farther off than this is seen over.
CLOSE_BY = 10.0  # From nearer than this, one looks down over it.


@kernel
def has_low_cover(level: Level) -> bool:
    return level.cover_end > level.opaque_count


@subroutine
def distance_to_cover(level: Level, x: float, y: float, direction_x: float, direction_y: float) -> float:
    """How far along a unit vector there is low cover, or a wall, to crouch behind. Else infinity."""
    if not has_low_cover(level):
        return math.inf
    reach = COVER_REACH * level.radius
    share = clear_share(level, level.cover_end, x, y, direction_x * reach, direction_y * reach)
    return share * reach if share < 1.0 else math.inf


@kernel
def is_sheltered(level: Level, x: float, y: float, from_x: float, from_y: float) -> bool:
    """Whether a bot that crouched here would be behind cover, as seen from the other point."""
    toward_x, toward_y, distance = unit(from_x - x, from_y - y)
    return (
        distance >= CLOSE_BY * level.radius and distance_to_cover(level, x, y, toward_x, toward_y) < math.inf
    )


@subroutine
def can_hide(level: Level, x: float, y: float, from_x: float, from_y: float) -> bool:
    """Whether a wall hides this place from the other, or low cover would hide one who crouched there."""
    return is_sheltered(level, x, y, from_x, from_y) or not in_sight(level, from_x, from_y, x, y)
