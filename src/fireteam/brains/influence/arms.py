"""Target assignment and weapon selection (IV paper, 2.1)."""

from fireteam.bot.belief import NONE, Belief, distance_to
from fireteam.bot.intent import Intent
from fireteam.brains.influence.state import Assessment, InfluenceState, Unit
from fireteam.brains.influence.vectors import firepower
from fireteam.jit.decorators import kernel, subroutine
from fireteam.pilot.targeting import is_fresh
from fireteam.scenario.rules import BEST_MODE, Rules, is_thrown
from fireteam.teams.records import Policy

_NEARLY_AS_WELL = 0.75
_OUT_OF_VIEW = 0.6  # It costs a turn and a reaction.
_STALE = 0.1
_LAST_RESORT = 0.01
_EXPECTED_RANGE = 0.5  # Of `far`: what a bot with no target arms for.
_CLEAR_OF_THE_BLAST = 2.0  # Body radii.


@kernel
def pick_target(assessment: Assessment, policy: int, belief: Belief, rules: Rules) -> int:
    """Of the enemies that the bot can hurt nearly as well as any, the policy's choice."""
    most = 0.0
    for place in range(assessment.enemy_count):
        most = max(most, _openness(assessment.enemies[place], belief, rules))
    target, best = NONE, 0.0
    for place in range(assessment.enemy_count):
        enemy = assessment.enemies[place]
        if _openness(enemy, belief, rules) < _NEARLY_AS_WELL * most:
            continue
        merit = (
            enemy.on_me
            if policy == Policy.THREAT
            else -enemy.total
            if policy == Policy.WEAKEST
            else enemy.total
        )
        if target == NONE or merit > best:
            target, best = enemy.bot, merit
    return target


@kernel
def _openness(enemy: Unit, belief: Belief, rules: Rules) -> float:
    contact = belief.contacts[enemy.bot]
    if contact.in_view:
        return enemy.in_my_reach
    is_near_past = is_fresh(contact, rules.profiles[belief.me], belief.tick)
    return enemy.in_my_reach * (_OUT_OF_VIEW if is_near_past else _STALE)


@subroutine
def pick_weapon(
    intent: Intent, influence: InfluenceState, thrift: float, belief: Belief, rules: Rules
) -> None:
    """The loaded weapon and mode that is strongest at the target's range. Long shots get no rounds."""
    profile = rules.profiles[belief.me]
    distance = _EXPECTED_RANGE * rules.far_distance
    if intent.target != NONE:
        distance = distance_to(belief, belief.contacts[intent.target].x, belief.contacts[intent.target].y)
    intent.weapon, intent.mode = profile.first_weapon, 0
    best = -1.0
    for weapon in range(rules.weapon_count):
        for number in range(rules.weapons[weapon].mode_count):
            mode = rules.weapons[weapon].modes[number]
            if belief.body.rounds[weapon] < mode.rounds or is_thrown(rules, weapon):
                continue
            is_safe = (
                mode.blast_damage == 0.0
                or distance > mode.blast_radius + _CLEAR_OF_THE_BLAST * profile.radius
            )
            rate = firepower(influence.strengths, rules, weapon, number, distance) if is_safe else 0.0
            if profile.spends_rounds[weapon] and rate < thrift * firepower(
                influence.strengths, rules, weapon, BEST_MODE, 0.0
            ):
                rate *= _LAST_RESORT
            if rate > best:
                intent.weapon, intent.mode, best = weapon, number, rate
