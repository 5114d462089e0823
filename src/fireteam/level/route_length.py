"""The way that a bot would take, pulled taut, for `check --route`."""

from itertools import pairwise

from fireteam.jit.calls import warm_up
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import allocate
from fireteam.level.astar import size_search
from fireteam.level.floorplan import Point
from fireteam.level.records import Level
from fireteam.level.routes import Route, Router, plan_route, pull_taut, waypoint
from fireteam.level.sight import is_clear

_ROUNDS, _CUTS_TRIED = 5, 32


@entry_point
def _next_corner(
    route: Route, router: Router, level: Level, x: float, y: float, is_new: bool
) -> tuple[float, float]:
    """The next point to walk straight to. Its x is negative if there is no way."""
    if is_new and not plan_route(route, router, level, x, y):
        return -1.0, -1.0
    pull_taut(route, level, x, y)
    route.next_waypoint += 1
    return waypoint(route, level, route.next_waypoint - 1)


def route_between(level: Level, start: Point, end: Point) -> list[Point] | None:
    """The corners of a route between two points at which a body has room, or None if there is no way."""
    if not level.has_walls:
        return [start, end]
    route, router = allocate(Route), allocate(Router)
    size_search(router.search, level)
    route.x, route.y = end
    corners = [start]
    while len(corners) == 1 or corners[-1] != end:
        is_new = bool(route.next_waypoint == route.waypoint_count and not route.is_whole)
        corners.append(warm_up(_next_corner, route, router, level, *corners[-1], is_new))
        if corners[-1][0] < 0:
            return None
    for _ in range(_ROUNDS):
        corners = _with_corners_cut(level, corners)
    return corners


def _with_corners_cut(level: Level, corners: list[Point]) -> list[Point]:
    """Waypoints stand well off the walls, and a bot cuts inside them as it walks."""
    cut = corners[:1]
    for corner, after in pairwise(corners[1:]):
        share = warm_up(_deepest_cut, level, *cut[-1], *corner, *after)
        ends = (
            tuple(at + share * (to - at) for at, to in zip(corner, end, strict=True))
            for end in (cut[-1], after)
        )
        cut += [] if share == 1.0 else list(dict.fromkeys((x, y) for x, y in ends))
    return [*cut, corners[-1]]


@entry_point
def _deepest_cut(
    level: Level, from_x: float, from_y: float, x: float, y: float, to_x: float, to_y: float
) -> float:
    """The share of both legs at a corner that a straight line can replace."""
    for step in range(_CUTS_TRIED):
        share = (step + 1) / _CUTS_TRIED
        first_x, first_y = x + share * (from_x - x), y + share * (from_y - y)
        if not is_clear(
            level, level.radius, first_x, first_y, x + share * (to_x - x), y + share * (to_y - y)
        ):
            return step / _CUTS_TRIED
    return 1.0
