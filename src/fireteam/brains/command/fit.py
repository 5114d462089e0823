"""How well a team's last steps fit one phase of a maneuver. A cost is minus the log of a likelihood ratio."""

from fireteam.bot.belief import NONE
from fireteam.brains.command.obedience import SLACK_IN_RADII
from fireteam.brains.command.state import Deployment, Fix, Post, Recognition
from fireteam.core.maths import cosine_and_sine, length, radians, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.places import find_anchor, nearest_reachable
from fireteam.level.records import Level
from fireteam.level.routes import Route, Router, plan_route, pull_taut, waypoint
from fireteam.scenario.rules import Profile
from fireteam.teams.records import Phase

LOOKS = 3  # An order is decided from one look, and followed between the next two.
_EXACT_COSINE, _ = cosine_and_sine(radians(8.0))
_ROUGH_COSINE, _ = cosine_and_sine(radians(30.0))
# Of a step toward the station, roughly so, and anywhere else, beside a step in a random direction.
_EXACT, _ROUGH, _ASTRAY = -2.2, -0.4, 0.9
_WAITING_IN_PLACE = -0.3
# How much counts of a step that the bot's own TI would explain as well, by hanging back or by retreating.
_EXCUSED, _EXCUSED_FLIGHT = 0.15, 0.3
_CLOSING_COSINE, _FLEEING_COSINE = 0.3, -0.6
_UNFLINCHING = 1.0  # The nerve from which it hardly does either.
_MIGHT_HAVE_FLINCHED = 0.1  # So that steps in which nobody does count for a maneuver with more nerve.
_ADVANCING = -0.25  # Of any step toward the enemy, for a bot that is on its own.
_BINDING = 0.1  # With less urgency, a bot's steps are its own, and tell nothing of its orders.
_STILL = 0.3  # Of its top speed.


@subroutine
def misfit(
    deployment: Deployment,
    phase: Phase,
    recognition: Recognition,
    watched: Profile,
    stride: float,
    route: Route,
    router: Router,
    level: Level,
) -> float:
    total = 0.0
    for place in range(deployment.count):
        post = deployment.posts[place]
        fix = recognition.fixes[post.place]
        group = phase.groups[post.group]
        if fix.looks < LOOKS:
            continue
        if group.urgency < _BINDING:
            total += _on_its_own(fix, deployment)
            continue
        if (
            length(post.way_x - fix.last_x, post.way_y - fix.last_y)
            < SLACK_IN_RADII * watched.radius + stride / 2.0
        ):
            total += _WAITING_IN_PLACE
            continue
        step_x, step_y, step = unit(fix.x - fix.last_x, fix.y - fix.last_y)
        cost = _ASTRAY
        if step > _STILL * stride:
            heading_x, heading_y = _heading(post, fix, watched, route, router, level)
            cosine = step_x * heading_x + step_y * heading_y
            cost = _EXACT if cosine > _EXACT_COSINE else _ROUGH if cosine > _ROUGH_COSINE else _ASTRAY
        total += (
            (cost + _MIGHT_HAVE_FLINCHED) * _weight(post, fix, deployment)
            if group.nerve < _UNFLINCHING
            else cost
        )
    return total


@subroutine
def misfit_of_no_plan(deployment: Deployment, recognition: Recognition) -> float:
    total = 0.0
    for place in range(deployment.count):
        fix = recognition.fixes[deployment.posts[place].place]
        total += _on_its_own(fix, deployment) if fix.looks >= LOOKS else 0.0
    return total


@kernel
def _on_its_own(fix: Fix, deployment: Deployment) -> float:
    return _ADVANCING if _closing(fix, deployment) > _CLOSING_COSINE else 0.0


@kernel
def _closing(fix: Fix, deployment: Deployment) -> float:
    """The cosine between its step and the way to the enemies."""
    step_x, step_y, _ = unit(fix.x - fix.last_x, fix.y - fix.last_y)
    toward_x, toward_y, _ = unit(deployment.enemies_x - fix.last_x, deployment.enemies_y - fix.last_y)
    return step_x * toward_x + step_y * toward_y


@kernel
def _weight(post: Post, fix: Fix, deployment: Deployment) -> float:
    x, y, closing = deployment.enemies_x, deployment.enemies_y, _closing(fix, deployment)
    distance = length(x - fix.last_x, y - fix.last_y)
    if length(post.way_x - x, post.way_y - y) < distance:
        return 1.0 if closing > _CLOSING_COSINE else _EXCUSED
    return 1.0 if closing > _FLEEING_COSINE else _EXCUSED_FLIGHT


@kernel
def _heading(
    post: Post, fix: Fix, watched: Profile, route: Route, router: Router, level: Level
) -> tuple[float, float]:
    """Which way the pilot would have set off."""
    x, y = post.way_x, post.way_y
    anchor = find_anchor(level, watched.graph, fix.last_x, fix.last_y) if level.has_walls else NONE
    if anchor != NONE:
        route.graph = watched.graph
        route.x, route.y = nearest_reachable(level, watched.radius, anchor, x, y)
        if plan_route(route, router, level, fix.last_x, fix.last_y):
            pull_taut(route, level, fix.last_x, fix.last_y)
            x, y = waypoint(route, level, route.next_waypoint)
    heading_x, heading_y, _ = unit(x - fix.last_x, y - fix.last_y)
    return heading_x, heading_y
