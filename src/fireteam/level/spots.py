"""Reading a level's baked spots: what each can see and hide from, and how far it is to walk to."""

import math

from fireteam.bot.belief import NONE
from fireteam.core.maths import clamp, length
from fireteam.jit.decorators import kernel
from fireteam.level.records import RAYS, BakedSpots, Level, Spot

_RAYS_IN_A_QUARTER = RAYS // 4
_TINY = 1e-300


@kernel
def sector_of(across: float, down: float) -> int:
    """The last ray at or before a direction. Spacing rays round a diamond saves an arctangent."""
    slope = across / max(abs(across) + abs(down), _TINY)
    quarters = 1.0 - slope if down >= 0.0 else 3.0 + slope
    return int(quarters * _RAYS_IN_A_QUARTER) % RAYS


@kernel
def ray_direction(ray: int) -> tuple[float, float]:
    quarters = ray / _RAYS_IN_A_QUARTER
    across = 1.0 - quarters if quarters <= 2.0 else quarters - 3.0
    down = (1.0 - abs(across)) * (1.0 if quarters <= 2.0 else -1.0)
    size = length(across, down)
    return across / size, down / size


@kernel
def either_ray(mask: int, sector: int) -> bool:
    return ((mask >> sector) | (mask >> (sector + 1) % RAYS)) & 1 != 0


@kernel
def sight_in(spot: Spot, sector: int) -> tuple[float, float]:
    """The lesser and the greater of how far the two rays that bound a sector reach."""
    first, second = spot.sight[sector], spot.sight[(sector + 1) % RAYS]
    return min(first, second), max(first, second)


@kernel
def is_corner(spot: Spot) -> bool:
    return spot.peek_x != spot.x or spot.peek_y != spot.y


@kernel
def spot_cell(baked: BakedSpots, x: float, y: float) -> tuple[int, int]:
    column = int(clamp(x / baked.cell_size, 0.0, baked.columns - 1.0))
    return column, int(clamp(y / baked.cell_size, 0.0, baked.rows - 1.0))


@kernel
def walk_to_spot(level: Level, anchor: int, x: float, y: float, spot: Spot) -> float:
    """Roughly, from a point with an anchor in the first graph. Infinite if there is no way.

    A level that is too large for a table of walks gives the straight line.
    """
    straight = length(spot.x - x, spot.y - y)
    if anchor == NONE:
        return straight
    node = level.nodes[anchor]
    if not node.region_start <= spot.node < node.region_end:
        return math.inf
    return max(straight, level.table_costs[node.table_row + spot.node]) if level.has_table else straight
