"""A whole route, as a bot would walk it, for `check --route`."""

from fireteam.jit.calls import warm_up
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import allocate
from fireteam.level.floorplan import Point
from fireteam.level.records import Level
from fireteam.level.routes import Route, Router, plan_route, pull_taut, waypoint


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
    route.x, route.y = end
    corners = [start]
    while len(corners) == 1 or corners[-1] != end:
        is_new = bool(route.next_waypoint == route.waypoint_count and not route.is_whole)
        corners.append(warm_up(_next_corner, route, router, level, *corners[-1], is_new))
        if corners[-1][0] < 0:
            return None
    return corners
