"""Travel between walls: steering for the next waypoint of a route, rather than for the goal itself."""

from fireteam.bot.belief import LONG_AGO, Belief, distance_to
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import clamp, length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.routes import Router, is_gate, plan_route, pull_taut, waypoint
from fireteam.level.sight import is_clear
from fireteam.pilot.moves import head_along, slowest_speed, stand, way_to, whole_steps
from fireteam.pilot.state import Goal, Pilot
from fireteam.scenario.rules import Profile

_REACHED_IN_RADII, _REACHED_IN_STEPS = 0.25, 2.0
_ON_COURSE_IN_RADII = 0.5  # A body that would only graze a corner slides past it.
TOLERATED_DRIFT = 0.1  # A goal that has moved by less than this share of its distance keeps its route.
_DOOR_TICKS = 4 * TICKS_PER_SECOND
_TIME_ALLOWED = 2.0  # Times that of a free walk, since a crowd can halve a bot's speed.
_SPARE_TICKS = 3 * TICKS_PER_SECOND


@subroutine
def follow_route(
    pilot: Pilot, goal: Goal, router: Router, belief: Belief, profile: Profile, level: Level
) -> None:
    route = pilot.route
    if pilot.has_route:
        _pass_waypoints(pilot, belief, profile, level)
    # From a door's switch to its far side, a new plan would only lead back to the switch.
    if not (pilot.has_route and (belief.tick < pilot.door_deadline or _is_sound(pilot, goal, belief, level))):
        route.graph = belief.graph
        route.x = goal.x
        route.y = goal.y
        pilot.door_deadline = LONG_AGO
        pilot.has_route = plan_route(route, router, level, belief.body.x, belief.body.y)
        if not pilot.has_route:
            goal.deadline = LONG_AGO
            stand(pilot)
            return
        _pass_waypoints(pilot, belief, profile, level)
    if not goal.is_routed:
        goal.is_routed = True
        goal.deadline = (
            belief.tick + int(_TIME_ALLOWED * route.cost / slowest_speed(pilot, profile)) + _SPARE_TICKS
        )
    if route.next_waypoint < route.waypoint_count:
        x, y = waypoint(route, level, route.next_waypoint)
        heading_x, heading_y, distance = way_to(belief, x, y)
        head_along(pilot, profile, heading_x, heading_y, distance)
        pilot.wake_tick = belief.tick + whole_steps(distance, profile)


@kernel
def _pass_waypoints(pilot: Pilot, belief: Belief, profile: Profile, level: Level) -> None:
    route = pilot.route
    while route.next_waypoint < route.waypoint_count:
        place = route.next_waypoint
        x, y = waypoint(route, level, place)
        # Round a door, no corner has to be cleared, and a crowd may stand on the very spot.
        by_a_door = is_gate(route, level, place + 1) or belief.tick < pilot.door_deadline
        if _distance_on_arrival(belief, x, y) > (
            profile.radius if by_a_door or route.is_strict else _reach(profile)
        ):
            break
        if is_gate(route, level, place + 1):
            pilot.door_deadline = belief.tick + _DOOR_TICKS
        elif not is_gate(route, level, place):
            pilot.door_deadline = LONG_AGO
        route.next_waypoint += 1
    if belief.tick >= pilot.door_deadline and not route.is_strict:
        pull_taut(route, level, belief.body.x, belief.body.y)


@kernel
def _distance_on_arrival(belief: Belief, x: float, y: float) -> float:
    """A body that is slow to brake starts its turn early, or it would have to stop at each waypoint."""
    distance = distance_to(belief, x, y)
    return distance if belief.body.coast_ticks == 1.0 else min(distance, way_to(belief, x, y)[2])


@kernel
def _reach(profile: Profile) -> float:
    """How near a waypoint a bot must come. A fast one turns a little sooner, but must clear the corner."""
    return clamp(
        _REACHED_IN_STEPS * profile.speed,
        _REACHED_IN_RADII * profile.radius,
        _ON_COURSE_IN_RADII * profile.radius,
    )


@kernel
def _is_sound(pilot: Pilot, goal: Goal, belief: Belief, level: Level) -> bool:
    """Whether the route still leads to the goal, and its next waypoint can be walked to."""
    route = pilot.route
    drift = length(route.x - goal.x, route.y - goal.y)
    if route.next_waypoint == route.waypoint_count:
        if drift > 0.0 or not route.is_whole:
            return False
    elif drift > TOLERATED_DRIFT * distance_to(belief, goal.x, goal.y) or is_gate(
        route, level, route.next_waypoint
    ):
        return False
    x, y = waypoint(route, level, route.next_waypoint)
    radius = _ON_COURSE_IN_RADII * level.graphs[belief.graph].radius
    return is_clear(level, radius, belief.body.x, belief.body.y, x, y)
