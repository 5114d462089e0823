"""A controller's assessment reduced to a symbol, and its choice of maneuver (IV paper, equation 2)."""

from fireteam.bot.belief import Belief
from fireteam.brains.influence.state import Assessment, InfluenceState
from fireteam.core.maths import length
from fireteam.core.random import fraction
from fireteam.jit.decorators import kernel
from fireteam.scenario.rules import Rules
from fireteam.teams.records import Doctrine

_EDGE = 0.35  # Of full health: a difference in mean TI that counts as being ahead or behind.
_SCATTERED_IN_RADII = 16.0  # The team's mean distance from its middle.
_SUPPORTED = 0.25  # Of full health: its friends' influence, for the weakest enemy to count as supported.


@kernel
def middle_of_friends(assessment: Assessment) -> tuple[float, float]:
    x = y = 0.0
    for place in range(assessment.friend_count):
        x += assessment.friends[place].x
        y += assessment.friends[place].y
    return x / assessment.friend_count, y / assessment.friend_count


@kernel
def situation_of(assessment: Assessment, belief: Belief, rules: Rules) -> int:
    if assessment.enemy_count == 0:
        return 0
    profile = rules.profiles[belief.me]
    x, y = middle_of_friends(assessment)
    edge = spread = 0.0
    for place in range(assessment.friend_count):
        friend = assessment.friends[place]
        edge += friend.total / assessment.friend_count
        spread += length(friend.x - x, friend.y - y) / assessment.friend_count
    weakest = assessment.enemies[0]
    for place in range(assessment.enemy_count):
        enemy = assessment.enemies[place]
        edge -= enemy.total / assessment.enemy_count
        if enemy.total < weakest.total:
            weakest = enemy
    balance = 0 if edge < -_EDGE * profile.health else 2 if edge > _EDGE * profile.health else 1
    scattered = 1 if spread > _SCATTERED_IN_RADII * profile.radius else 0
    supported = 1 if weakest.support > _SUPPORTED * profile.health else 0
    return 1 + 4 * balance + 2 * scattered + supported


@kernel
def choose_maneuver(
    influence: InfluenceState, doctrine: Doctrine, assessment: Assessment, belief: Belief, rules: Rules
) -> None:
    """A choice holds for a span, so that the score over that span can be put down to it."""
    if belief.tick - influence.choice_tick < doctrine.span_ticks:
        return
    influence.choice_tick = belief.tick
    influence.situation = situation_of(assessment, belief, rules)
    influence.maneuver = doctrine.choices[influence.situation]
    if doctrine.exploring > 0.0 and fraction(influence.random) < doctrine.exploring:
        influence.maneuver = int(fraction(influence.random) * doctrine.maneuver_count)
