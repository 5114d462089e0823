"""Where a bot that holds its ground looks: at the threat, at where that would appear, or down a long view."""

from fireteam.bot.belief import distance_to
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import cosine_and_sine, radians, rotate
from fireteam.core.random import uniform
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.routes import plan_route, pull_taut, waypoint
from fireteam.level.sight import distance_to_wall, in_sight
from fireteam.pilot.drills.state import Scene
from fireteam.pilot.drills.steps import look_at, radii, reachable, threat_of

_GLANCE_TICKS = 2 * TICKS_PER_SECOND
_APPROACH_TICKS = TICKS_PER_SECOND
_DIRECTIONS_TRIED = 10
_HALF_TURN, _SWEEP_AT_A_POST = radians(180.0), radians(40.0)
_AT_HOME_IN_RADII = 4.0


@subroutine
def watch(scene: Scene) -> None:
    drill, body, tick = scene.drill, scene.belief.body, scene.belief.tick
    has_threat, x, y = threat_of(scene)
    if has_threat and in_sight(scene.level, body.x, body.y, x, y):
        drill.glance_x, drill.glance_y, drill.glance_tick = x, y, tick
    elif has_threat and (tick >= drill.glance_tick or drill.glance_tick > tick + _APPROACH_TICKS):
        drill.glance_x, drill.glance_y = _approach_from(scene, x, y)
        drill.glance_tick = tick + _APPROACH_TICKS
    elif tick >= drill.glance_tick:
        drill.glance_x, drill.glance_y = _long_view(scene)
        drill.glance_tick = tick + _GLANCE_TICKS
    look_at(scene, drill.glance_x, drill.glance_y)


@kernel
def _approach_from(scene: Scene, x: float, y: float) -> tuple[float, float]:
    """The last point in sight on the way to a place, which is where someone from there would appear."""
    route, level, body = scene.trial_route, scene.level, scene.belief.body
    route.graph = scene.belief.graph
    route.x, route.y = reachable(scene, x, y)
    if not plan_route(route, scene.router, level, body.x, body.y):
        return x, y
    pull_taut(route, level, body.x, body.y)
    x, y = waypoint(route, level, route.next_waypoint)
    for place in range(route.next_waypoint + 1, route.waypoint_count + 1):
        next_x, next_y = waypoint(route, level, place)
        if not in_sight(level, body.x, body.y, next_x, next_y):
            break
        x, y = next_x, next_y
    return x, y


@kernel
def _long_view(scene: Scene) -> tuple[float, float]:
    """The longest of a few random lines of sight. At its post, it sweeps the way it was set to face."""
    belief, body = scene.belief, scene.belief.body
    is_at_post = distance_to(belief, belief.home_x, belief.home_y) < radii(scene, _AT_HOME_IN_RADII)
    sweep = _SWEEP_AT_A_POST if is_at_post else _HALF_TURN
    best_x, best_y, longest = body.x, body.y, 0.0
    for _ in range(_DIRECTIONS_TRIED):
        cosine, sine = cosine_and_sine(uniform(scene.drill.random, -sweep, sweep))
        across, down = rotate(belief.home_facing_x, belief.home_facing_y, cosine, sine)
        distance = distance_to_wall(scene.level, body.x, body.y, across, down)
        if distance > longest:
            best_x, best_y, longest = body.x + across * distance, body.y + down * distance, distance
    return best_x, best_y
