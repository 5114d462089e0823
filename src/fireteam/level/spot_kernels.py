"""The compiled steps of baking spots."""

import math

from fireteam.bot.belief import NONE
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.records import Array
from fireteam.level.clearance import has_room
from fireteam.level.low_cover import distance_to_cover
from fireteam.level.places import find_anchor
from fireteam.level.records import RAYS, Level, Spot
from fireteam.level.sight import clear_share, in_sight, is_clear
from fireteam.level.spots import is_corner, ray_direction

# In radii of the largest body.
_RAY_LENGTH = 100.0
_NEAR_WALL = 8.0


@entry_point
def find_footing(level: Level, places: Array[float], nodes: Array[int], is_usable: Array[bool]) -> None:
    """`places` holds each spot's x and y, and then its peek point's."""
    for index in range(len(nodes)):
        x, y, peek_x, peek_y = (
            places[4 * index],
            places[4 * index + 1],
            places[4 * index + 2],
            places[4 * index + 3],
        )
        is_usable[index] = has_room(level, level.radius, x, y) and has_room(
            level, level.radius, peek_x, peek_y
        )
        if is_usable[index] and level.has_walls:
            nodes[index] = find_anchor(level, 0, x, y)
            is_usable[index] = nodes[index] != NONE and is_clear(level, level.radius, x, y, peek_x, peek_y)


@entry_point
def cast_rays(level: Level) -> None:
    for index in range(level.baked.spot_count):
        for ray in range(RAYS):
            _cast(level, level.baked.spots[index], ray)


@kernel
def _cast(level: Level, spot: Spot, ray: int) -> None:
    spot.sight[ray] = math.inf
    if not level.has_walls:
        return
    across, down = ray_direction(ray)
    far, near = _RAY_LENGTH * level.radius, _NEAR_WALL * level.radius
    share = clear_share(level, level.opaque_count, spot.peek_x, spot.peek_y, across * far, down * far)
    if share < 1.0:
        spot.sight[ray] = share * far
    is_walled = spot.sight[ray] < near
    if is_corner(spot):
        is_walled = not in_sight(level, spot.x, spot.y, spot.x + across * near, spot.y + down * near)
    spot.near_walls |= int(is_walled) << ray
    spot.low_cover |= (
        int(not is_walled and distance_to_cover(level, spot.x, spot.y, across, down) < math.inf) << ray
    )
