"""Movement under fire (IV paper, 2.1): of six steps, take the best. When alarmed, all dodge sideways."""

import math
from typing import NamedTuple

from fireteam.bot.belief import NONE, Belief
from fireteam.bot.intent import GoalKind, Intent
from fireteam.brains.influence.state import Assessment, InfluenceState
from fireteam.brains.influence.vectors import HORIZON_SECONDS, cover_factor, firepower, firepower_of
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import length, rotate, unit
from fireteam.core.random import fraction
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.pilot.goals import can_step_to
from fireteam.scenario.rules import Profile, Rules
from fireteam.teams.records import Temperament

PRESSING = 1.0  # An urgency that outweighs the fight.
STEP_IN_RADII = 4.0
_SLANT = 0.8  # The cosine of a step forward or back, from the line to the target.
_SLANT_SINE = 0.6
_ELBOW_ROOM_IN_RADII = 5.0
_CROWDING = 0.05
_SHARPEST_SWERVE = -0.35  # The cosine of a turn of about 110 degrees.
_DOUBLING_BACK = 1000.0  # More than any step gains, so that only a dead end turns such a bot round.
# After doubling back, since to do it again sooner looks like jitter. But it does make slow shots miss.
_STEADY_TICKS, _STEADY_TICKS_UNDER_SLOW_SHOTS = TICKS_PER_SECOND, TICKS_PER_SECOND // 2


class Wish(NamedTuple):
    """Where the state would have the bot go, and how much that counts beside the fight."""

    x: float
    y: float
    urgency: float
    slack: float  # Within this of the place, it feels no pull.


@kernel
def weave(influence: InfluenceState, temperament: Temperament, rules: Rules) -> None:
    if fraction(influence.random) * TICKS_PER_SECOND < temperament.restlessness * rules.think_ticks:
        influence.handedness = -influence.handedness


@subroutine
def sidestep(
    intent: Intent,
    influence: InfluenceState,
    temperament: Temperament,
    assessment: Assessment,
    wish: Wish,
    gives_ground: bool,
    is_alarmed: bool,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> None:
    """With no room for any step, it heads for its wish. One that may not double back swerves.

    Unless it `gives_ground`, it steps back only toward its wish. Otherwise caution would do the retreating,
    and TI would have nothing to decide.
    """
    profile, body, target = rules.profiles[belief.me], belief.body, belief.contacts[intent.target]
    weave(influence, temperament, rules)
    may_double_back = belief.tick >= influence.steady_until
    ahead_x, ahead_y, _ = unit(target.x - body.x, target.y - body.y)
    stands_fast = not gives_ground and wish.urgency < PRESSING
    if not (is_alarmed or stands_fast):
        ahead_x, ahead_y, _ = unit(wish.y - body.y, body.x - wish.x)  # So that one step is straight there.
    step = STEP_IN_RADII * profile.radius
    intent.goal, intent.x, intent.y = GoalKind.MOVE_TO, wish.x, wish.y
    best, best_side = -math.inf, 0.0
    # The side that it weaves to mostly wins. With that first, few steps need their crowding worked out.
    for side in (influence.handedness, -influence.handedness):
        habit = temperament.weaving * side * influence.handedness if is_alarmed else 0.0
        for cosine, sine in ((_SLANT, _SLANT_SINE), (0.0, 1.0), (-_SLANT, _SLANT_SINE)):
            heading_x, heading_y = rotate(ahead_x, ahead_y, cosine, sine * side)
            x, y = body.x + heading_x * step, body.y + heading_y * step
            is_astray = heading_x * (wish.x - body.x) + heading_y * (wish.y - body.y) <= 0.0
            if (stands_fast and cosine < 0.0 and is_astray) or not can_step_to(belief, profile, level, x, y):
                continue
            edge = _dealt(intent, influence, belief, rules, level, x, y)
            toil = wish.urgency * max(length(wish.x - x, wish.y - y) - wish.slack, 0.0) / step
            edge -= temperament.caution * _taken(assessment, rules, level, x, y)
            merit = edge * HORIZON_SECONDS / profile.health - toil + habit
            if not may_double_back and doubles_back(belief, heading_x, heading_y):
                merit -= _DOUBLING_BACK
            if merit >= best and influence.total > temperament.crowded_above:
                merit -= _CROWDING * _crowding(assessment, profile.radius, x, y)
            if merit > best or (merit == best and side < best_side):
                best, best_side, intent.x, intent.y = merit, side, x, y


@kernel
def keep_steady(step: Intent, influence: InfluenceState, belief: Belief, rules: Rules) -> None:
    """One who doubled back a moment ago comes to a halt before it does so again."""
    heading_x, heading_y, _ = unit(step.x - belief.body.x, step.y - belief.body.y)
    if step.goal != GoalKind.MOVE_TO or not doubles_back(belief, heading_x, heading_y):
        return
    if belief.tick < influence.steady_until:
        step.goal = GoalKind.WAIT
    elif faces_slow_shots(belief, rules):
        influence.steady_until = belief.tick + _STEADY_TICKS_UNDER_SLOW_SHOTS
    else:
        influence.steady_until = belief.tick + _STEADY_TICKS


@kernel
def faces_slow_shots(belief: Belief, rules: Rules) -> bool:
    weapon = NONE if belief.target == NONE else belief.contacts[belief.target].weapon
    return weapon != NONE and rules.weapons[weapon].modes[0].speed > 0.0


@kernel
def doubles_back(belief: Belief, heading_x: float, heading_y: float) -> bool:
    across, down, _ = unit(belief.body.velocity_x, belief.body.velocity_y)
    return across * heading_x + down * heading_y < _SHARPEST_SWERVE


@kernel
def must_dodge(assessment: Assessment, temperament: Temperament, profile: Profile) -> bool:
    influence = 0.0
    for place in range(assessment.enemy_count):
        if assessment.enemies[place].attention == 1.0:
            influence += assessment.enemies[place].on_me
    return influence >= temperament.alarm * profile.health


@kernel
def _dealt(
    intent: Intent, influence: InfluenceState, belief: Belief, rules: Rules, level: Level, x: float, y: float
) -> float:
    target = belief.contacts[intent.target]
    rate = firepower(
        influence.strengths, rules, intent.weapon, intent.mode, length(target.x - x, target.y - y)
    )
    return rate * cover_factor(level, x, y, target.x, target.y)


@kernel
def _taken(assessment: Assessment, rules: Rules, level: Level, x: float, y: float) -> float:
    """All enemies count, so the best step has the fewest points of contact."""
    rate = 0.0
    for place in range(assessment.enemy_count):
        enemy = assessment.enemies[place]
        cover = cover_factor(level, x, y, enemy.x, enemy.y)
        rate += firepower_of(enemy, rules, length(enemy.x - x, enemy.y - y)) * cover * enemy.attention
    return rate


@kernel
def _crowding(assessment: Assessment, radius: float, x: float, y: float) -> float:
    room = _ELBOW_ROOM_IN_RADII * radius
    crowding = 0.0
    for place in range(1, assessment.friend_count):
        across, down = assessment.friends[place].x - x, assessment.friends[place].y - y
        crowding += max(1.0 - (across * across + down * down) / (room * room), 0.0)
    return crowding
