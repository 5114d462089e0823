"""Naming the maneuver that another team plays, by asking of each phase where it would have sent them.

Costs add up along the cheapest way through the maneuvers and their phases, and each change costs extra, so
one odd moment changes no name (Viterbi).
"""

import math

from fireteam.bot.belief import NONE, Belief
from fireteam.brains.command.deployment import deploy, face_the_target, find_middle
from fireteam.brains.command.fit import LOOKS, misfit, misfit_of_no_plan
from fireteam.brains.command.state import Deployment, Recognition
from fireteam.brains.command.survey import nearness
from fireteam.core.maths import length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.routes import Route, Router
from fireteam.scenario.rules import Profile, Rules
from fireteam.teams.records import MAX_GROUPS, MAX_MANEUVERS, MAX_PHASES, Doctrine, Maneuver, Phase

_FASTEST = 1.5  # Times its speed. A bot that seems faster has respawned.
_FARTHER_TARGET = 1.5  # The cost of taking for the target any enemy but the nearest.
_CHANGE_OF_PHASE = 3.0
_GUESSING = 0.25  # For each further guess at the healthiest, since the best of several fits by luck.


@kernel
def place_bot(
    recognition: Recognition, bot: int, is_known: bool, is_sensed: bool, x: float, y: float
) -> None:
    """This is due for every bot at every think."""
    fix = recognition.fixes[bot]
    fix.is_known, fix.looks = is_known, fix.looks + 1 if is_known and is_sensed else 0
    fix.first_x, fix.first_y, fix.last_x, fix.last_y, fix.x, fix.y = (
        fix.last_x,
        fix.last_y,
        fix.x,
        fix.y,
        x,
        y,
    )


@subroutine
def place_from_belief(recognition: Recognition, belief: Belief, rules: Rules) -> None:
    for bot in range(rules.bot_count):
        contact = belief.contacts[bot]
        if bot == belief.me:
            place_bot(recognition, bot, True, True, belief.body.x, belief.body.y)
        else:
            is_fresh = belief.tick - contact.sensed_tick < rules.radio_delay + rules.radio_ticks
            place_bot(recognition, bot, contact.known, is_fresh, contact.x, contact.y)


@subroutine
def start_recognising(recognition: Recognition, rules: Rules) -> None:
    recognition.maneuver = NONE
    recognition.aimless_cost = recognition.ahead_x = recognition.ahead_y = 0.0
    for bot in range(rules.bot_count):
        recognition.fixes[bot].looks = 0
    for place in range(MAX_MANEUVERS * MAX_PHASES):
        recognition.costs[place] = 0.0


@subroutine
def recognise(
    recognition: Recognition,
    deployment: Deployment,
    doctrine: Doctrine,
    watched: Profile,
    route: Route,
    router: Router,
    rules: Rules,
    level: Level,
) -> None:
    """Take in the latest steps. `watched` is any bot of the other team."""
    stride = watched.speed * rules.think_ticks
    _line_up(deployment, recognition, watched, stride)
    nearest = _nearest_enemy(deployment, recognition, watched, rules) if deployment.count > 0 else NONE
    if nearest == NONE:
        return
    _aim_at(nearest, deployment, recognition, watched, rules)
    recognition.ahead_x, recognition.ahead_y = deployment.ahead_x, deployment.ahead_y
    least = min(recognition.aimless_cost, recognition.stubbornness) + misfit_of_no_plan(
        deployment, recognition
    )
    recognition.maneuver, recognition.aimless_cost = NONE, least
    for number in range(recognition.maneuver_count):
        maneuver, first = doctrine.maneuvers[number], number * MAX_PHASES
        entry = min(_cheapest(recognition, first, maneuver) + _CHANGE_OF_PHASE, recognition.stubbornness)
        for phase in range(maneuver.phase_count):
            best = math.inf
            for bot in range(rules.bot_count):
                if _is_a_target(recognition, bot, watched, rules):
                    _aim_at(bot, deployment, recognition, watched, rules)
                    cost = _least_misfit(
                        deployment,
                        maneuver.phases[phase],
                        recognition,
                        doctrine,
                        watched,
                        stride,
                        route,
                        router,
                        level,
                    )
                    best = min(best, cost if bot == nearest else cost + _FARTHER_TARGET)
            cost = recognition.costs[first + phase] = min(recognition.costs[first + phase], entry) + best
            if cost < least:
                recognition.maneuver, least = number, cost
    recognition.aimless_cost -= least
    for place in range(recognition.maneuver_count * MAX_PHASES):
        recognition.costs[place] -= least


@kernel
def _least_misfit(
    deployment: Deployment,
    phase: Phase,
    recognition: Recognition,
    doctrine: Doctrine,
    watched: Profile,
    stride: float,
    route: Route,
    router: Router,
    level: Level,
) -> float:
    """Health cannot be seen, so where it counts, each bot in turn is taken for the healthiest."""
    guesses, least = 1, math.inf
    for group in range(MAX_GROUPS):
        guesses = deployment.count if phase.groups[group].takes_healthiest else guesses
    for healthiest in range(guesses):
        for place in range(deployment.count):
            deployment.posts[place].condition = 1.0 if place == healthiest else 0.0
        deploy(deployment, phase, doctrine, watched.radius, level)
        cost = misfit(deployment, phase, recognition, watched, stride, route, router, level)
        least = min(least, cost)
    return least + _GUESSING * (guesses - 1)


@kernel
def _cheapest(recognition: Recognition, first: int, maneuver: Maneuver) -> float:
    least = math.inf
    for phase in range(maneuver.phase_count):
        least = min(least, recognition.costs[first + phase])
    return least


@kernel
def _line_up(deployment: Deployment, recognition: Recognition, watched: Profile, stride: float) -> None:
    """The team as it stood when its latest steps were ordered. One only remembered takes a slot too."""
    deployment.count, deployment.has_enemy = 0, True
    for bot in range(watched.side_start, watched.side_end):
        fix = recognition.fixes[bot]
        if length(fix.x - fix.last_x, fix.y - fix.last_y) > _FASTEST * stride:
            fix.looks = min(fix.looks, 1)
        if fix.is_known:
            post = deployment.posts[deployment.count]
            post.place = bot
            post.x, post.y = (fix.first_x, fix.first_y) if fix.looks >= LOOKS else (fix.x, fix.y)
            deployment.count += 1
    if deployment.count > 0:
        find_middle(deployment, watched.radius)


@kernel
def _is_a_target(recognition: Recognition, bot: int, watched: Profile, rules: Rules) -> bool:
    return rules.profiles[bot].side != watched.side and recognition.fixes[bot].looks >= LOOKS


@kernel
def _nearest_enemy(deployment: Deployment, recognition: Recognition, watched: Profile, rules: Rules) -> int:
    nearest, least = NONE, math.inf
    for bot in range(rules.bot_count):
        fix = recognition.fixes[bot]
        distance = length(fix.first_x - deployment.middle_x, fix.first_y - deployment.middle_y)
        if _is_a_target(recognition, bot, watched, rules) and distance < least:
            nearest, least = bot, distance
    return nearest


@subroutine
def _aim_at(
    target: int, deployment: Deployment, recognition: Recognition, watched: Profile, rules: Rules
) -> None:
    x, y = recognition.fixes[target].first_x, recognition.fixes[target].first_y
    sum_x = sum_y = total = 0.0
    for bot in range(rules.bot_count):
        fix = recognition.fixes[bot]
        if _is_a_target(recognition, bot, watched, rules):
            weight = nearness(fix.first_x - x, fix.first_y - y, watched.radius)
            sum_x, sum_y, total = sum_x + fix.first_x * weight, sum_y + fix.first_y * weight, total + weight
    deployment.target_x, deployment.target_y = x, y
    deployment.enemies_x, deployment.enemies_y = sum_x / total, sum_y / total
    deployment.ahead_x, deployment.ahead_y = recognition.ahead_x, recognition.ahead_y
    face_the_target(deployment, watched.radius)
