"""A controller's assessment reduced to a symbol, and its choice of maneuver (IV paper, equation 2)."""

from fireteam.bot.belief import Belief
from fireteam.brains.command.deployment import spread_of
from fireteam.brains.command.state import Deployment
from fireteam.brains.command.survey import odds
from fireteam.brains.influence.state import Assessment, InfluenceState
from fireteam.core.random import fraction
from fireteam.jit.decorators import kernel
from fireteam.scenario.rules import Profile, Rules
from fireteam.teams.records import PLAIN_SITUATIONS, Doctrine

_EDGE = 0.15  # The odds that count as being ahead or behind.
_SCATTERED_IN_RADII = 14.0  # The team's mean distance from its middle.
_SUPPORTED = 0.1  # Of full health: its friends' influence, for the weakest enemy to count as supported.


@kernel
def situation_of(deployment: Deployment, assessment: Assessment, profile: Profile) -> int:
    if assessment.enemy_count == 0:
        return 0
    weakest = assessment.enemies[0]
    for place in range(assessment.enemy_count):
        if assessment.enemies[place].total < weakest.total:
            weakest = assessment.enemies[place]
    edge = odds(deployment, assessment, profile.radius)
    balance = 0 if edge < -_EDGE else 2 if edge > _EDGE else 1
    scattered = 1 if spread_of(deployment) > _SCATTERED_IN_RADII * profile.radius else 0
    supported = 1 if weakest.support > _SUPPORTED * profile.health else 0
    return 1 + 4 * balance + 2 * scattered + supported


@kernel
def choose_maneuver(
    influence: InfluenceState,
    doctrine: Doctrine,
    deployment: Deployment,
    assessment: Assessment,
    belief: Belief,
    rules: Rules,
) -> int:
    """A choice holds for a span, so that the score over that span can be put down to it."""
    plan = influence.plan
    if belief.tick - plan.choice_tick < doctrine.span_ticks:
        return plan.maneuver
    plan.choice_tick = belief.tick
    plan.situation = situation_of(deployment, assessment, rules.profiles[belief.me])
    if doctrine.recognises and plan.situation > 0:
        plan.situation += PLAIN_SITUATIONS * (influence.recognition.maneuver + 1)
    if doctrine.exploring > 0.0 and fraction(influence.random) < doctrine.exploring:
        return doctrine.repertoire[int(fraction(influence.random) * doctrine.repertoire_count)]
    return doctrine.choices[plan.situation]
