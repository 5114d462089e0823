"""Naming the maneuver that another team plays, by asking of each phase where it would have sent them.

A phase's cost is how far the bots' movements are from that. Costs add up along the cheapest way through a
maneuver's phases, and a change of maneuver costs extra, so one odd moment changes no name (Viterbi).
"""

import math

from fireteam.bot.belief import NONE, Belief
from fireteam.brains.command.deployment import deploy, face_the_target, find_middle
from fireteam.brains.command.state import Deployment, Post, Recognition
from fireteam.brains.command.survey import nearness
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import length, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.scenario.rules import Profile, Rules
from fireteam.teams.records import MAX_MANEUVERS, MAX_PHASES, RECOGNISED, Doctrine, Maneuver

LOOK_TICKS = TICKS_PER_SECOND // 2
_FASTEST = 1.5  # Times its speed. A bot that seems faster has respawned, or was sensed long apart.
_WORST_HEADING = 1.0  # In top speeds. A bot that is fetching or fleeing must not cost more than this.
_ROUND_A_WALL = 0.7  # The heading's cost where a wall is in the way, and so any might be right.
_FAR_IN_RADII, _DISTANCE_WEIGHT = 16.0, 0.5
_AIMLESS = 1.1  # For each bot.
_CHANGE_OF_PHASE, _CHANGE_OF_MANEUVER = 0.3, 4.0


@subroutine
def watch_the_enemy(
    recognition: Recognition,
    deployment: Deployment,
    doctrine: Doctrine,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> None:
    """A controller's look, from its own belief, at the next side."""
    if belief.tick - recognition.tick < LOOK_TICKS:
        return
    for bot in range(rules.bot_count):
        contact = belief.contacts[bot]
        if bot == belief.me:
            place_bot(recognition, bot, True, belief.body.x, belief.body.y)
        else:
            is_fresh = belief.tick - contact.sensed_tick <= rules.radio_delay + rules.think_ticks
            place_bot(recognition, bot, contact.known and is_fresh, contact.x, contact.y)
    watched = rules.profiles[rules.profiles[belief.me].side_end % rules.bot_count]
    recognise(recognition, deployment, doctrine, RECOGNISED, watched, belief.tick, rules, level)


@kernel
def place_bot(recognition: Recognition, bot: int, is_known: bool, x: float, y: float) -> None:
    fix = recognition.fixes[bot]
    fix.was_known, fix.last_x, fix.last_y = fix.is_known, fix.x, fix.y
    fix.is_known, fix.x, fix.y = is_known, x, y


@subroutine
def recognise(
    recognition: Recognition,
    deployment: Deployment,
    doctrine: Doctrine,
    maneuvers: int,
    watched: Profile,
    tick: int,
    rules: Rules,
    level: Level,
) -> None:
    """Take in one look, for which every bot has been placed. `watched` is any bot of the other team."""
    ticks, recognition.tick = tick - recognition.tick, tick
    if ticks > 2 * LOOK_TICKS + rules.think_ticks:
        _start_afresh(recognition)
        return
    _line_up(deployment, recognition, watched, watched.speed * ticks)
    target = _likely_target(deployment, recognition, watched, rules) if deployment.count > 0 else NONE
    if target == NONE:
        return
    _aim_at(target, deployment, recognition, watched, rules)
    recognition.ahead_x, recognition.ahead_y = deployment.ahead_x, deployment.ahead_y
    least = recognition.aimless_cost = (
        min(recognition.aimless_cost, _CHANGE_OF_MANEUVER) + _AIMLESS * deployment.count
    )
    recognition.maneuver = NONE
    for number in range(maneuvers):
        maneuver, first = doctrine.maneuvers[number], number * MAX_PHASES
        entry = min(_cheapest(recognition, first, maneuver) + _CHANGE_OF_PHASE, _CHANGE_OF_MANEUVER)
        for phase in range(maneuver.phase_count):
            misfit = math.inf
            for bot in range(rules.bot_count):
                if rules.profiles[bot].side != watched.side and recognition.fixes[bot].was_known:
                    _aim_at(bot, deployment, recognition, watched, rules)
                    deploy(deployment, maneuver.phases[phase], doctrine, watched.radius, level)
                    misfit = min(misfit, _misfit(deployment, recognition, watched, ticks, level))
            cost = recognition.costs[first + phase] = min(recognition.costs[first + phase], entry) + misfit
            if cost < least:
                recognition.maneuver, least = number, cost
    recognition.aimless_cost -= least
    for place in range(maneuvers * MAX_PHASES):
        recognition.costs[place] -= least


@kernel
def _start_afresh(recognition: Recognition) -> None:
    recognition.maneuver = NONE
    recognition.aimless_cost = recognition.ahead_x = recognition.ahead_y = 0.0
    for place in range(MAX_MANEUVERS * MAX_PHASES):
        recognition.costs[place] = 0.0


@kernel
def _cheapest(recognition: Recognition, first: int, maneuver: Maneuver) -> float:
    least = math.inf
    for phase in range(maneuver.phase_count):
        least = min(least, recognition.costs[first + phase])
    return least


@kernel
def _line_up(deployment: Deployment, recognition: Recognition, watched: Profile, stride: float) -> None:
    """The team as it stood at the last look, which is when the steps since then were ordered."""
    deployment.count, deployment.has_enemy = 0, True
    for bot in range(watched.side_start, watched.side_end):
        fix = recognition.fixes[bot]
        if (
            fix.is_known
            and fix.was_known
            and length(fix.x - fix.last_x, fix.y - fix.last_y) < _FASTEST * stride
        ):
            post = deployment.posts[deployment.count]
            post.place, post.x, post.y = bot, fix.last_x, fix.last_y
            deployment.count += 1
    if deployment.count > 0:
        find_middle(deployment, watched.radius)


@kernel
def _likely_target(deployment: Deployment, recognition: Recognition, watched: Profile, rules: Rules) -> int:
    target, least = NONE, math.inf
    for bot in range(rules.bot_count):
        fix = recognition.fixes[bot]
        distance = length(fix.last_x - deployment.middle_x, fix.last_y - deployment.middle_y)
        if rules.profiles[bot].side != watched.side and fix.was_known and distance < least:
            target, least = bot, distance
    return target


@subroutine
def _aim_at(
    target: int, deployment: Deployment, recognition: Recognition, watched: Profile, rules: Rules
) -> None:
    x, y = recognition.fixes[target].last_x, recognition.fixes[target].last_y
    sum_x = sum_y = total = 0.0
    for bot in range(rules.bot_count):
        fix = recognition.fixes[bot]
        if rules.profiles[bot].side != watched.side and fix.was_known:
            weight = nearness(fix.last_x - x, fix.last_y - y, watched.radius)
            sum_x, sum_y, total = sum_x + fix.last_x * weight, sum_y + fix.last_y * weight, total + weight
    deployment.target_x, deployment.target_y = x, y
    deployment.enemies_x, deployment.enemies_y = sum_x / total, sum_y / total
    deployment.ahead_x, deployment.ahead_y = recognition.ahead_x, recognition.ahead_y
    face_the_target(deployment, watched.radius)
    for place in range(
        deployment.count
    ):  # Health cannot be seen, so whoever is foremost is taken for the healthiest.
        post = deployment.posts[place]
        post.condition = -length(post.x - x, post.y - y)


@kernel
def _misfit(
    deployment: Deployment, recognition: Recognition, watched: Profile, ticks: int, level: Level
) -> float:
    misfit = 0.0
    for place in range(deployment.count):
        post = deployment.posts[place]
        distance = length(post.station_x - post.x, post.station_y - post.y)
        misfit += _DISTANCE_WEIGHT * min(distance / (_FAR_IN_RADII * watched.radius), 1.0)
        misfit += _heading_cost(post, recognition, watched.speed * ticks, level)
    return misfit


@kernel
def _heading_cost(post: Post, recognition: Recognition, stride: float, level: Level) -> float:
    if not in_sight(level, post.x, post.y, post.way_x, post.way_y):
        return _ROUND_A_WALL
    fix = recognition.fixes[post.place]
    way_x, way_y, distance = unit(post.way_x - post.x, post.way_y - post.y)
    step = min(distance, stride)
    return min(length(post.x + way_x * step - fix.x, post.y + way_y * step - fix.y) / stride, _WORST_HEADING)
