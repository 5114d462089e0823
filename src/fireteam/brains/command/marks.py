"""Whom each member is ordered to shoot, and whether it can."""

from fireteam.bot.belief import NONE, Belief, Contact
from fireteam.brains.influence.state import Assessment, Unit
from fireteam.brains.influence.vectors import firepower_of
from fireteam.core.maths import length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.pilot.targeting import is_fresh
from fireteam.scenario.rules import Rules

_ESCAPING = 0.5  # Of full health, added to each condition: one who is nearly down is often soon away.
_FOCUS = 1.6  # How much more the team's target counts.
_ABOUT_TO_HEAL = 20.0
_OUT_OF_VIEW = 0.4  # It costs a turn and a reaction.
# Each member who is on an enemy already draws the next to one that the team can soon bring down, and keeps
# it off one that would get away. The multiple is its exposure over its condition.
_JOINING_IN, _JOINING_PER_MULTIPLE, _MOST_MULTIPLE = 0.55, 0.35, 3.0


@subroutine
def marks_for(
    member: Unit, prey: int, healing: int, assessment: Assessment, belief: Belief, rules: Rules, level: Level
) -> tuple[int, int]:
    """The two enemies that this member does best to shoot. The second is for when the first falls.

    One hit keeps an enemy in the mask `healing` from recovering, which is worth far more than its damage.
    """
    first = second = NONE
    best = next_best = 0.0
    for place in range(assessment.enemy_count):
        enemy = assessment.enemies[place]
        rate = _rate_on(member, enemy.bot, belief, rules, level)
        worth = rate * rate * rate / (enemy.condition + _ESCAPING * rules.profiles[enemy.bot].health)
        worth *= _FOCUS if enemy.bot == prey else 1.0
        worth *= _ABOUT_TO_HEAL if (healing >> enemy.bot) & 1 and enemy.marked == 0 else 1.0
        for _ in range(enemy.marked):
            worth *= _JOINING_IN + _JOINING_PER_MULTIPLE * min(
                enemy.exposure / enemy.condition, _MOST_MULTIPLE
            )
        if worth > best:
            first, best, second, next_best = enemy.bot, worth, first, best
        elif worth > next_best:
            second, next_best = enemy.bot, worth
    for place in range(assessment.enemy_count):
        assessment.enemies[place].marked += assessment.enemies[place].bot == first
    return first, second


@subroutine
def ordered_target(me: Unit, is_mixed: bool, belief: Belief, rules: Rules, level: Level) -> tuple[int, bool]:
    """The first of its two marks that it can shoot at, and whether the order binds it.

    With both invalid, mixed command leaves the choice to the bot, and authoritarian command does not.
    """
    order = belief.order
    if order.target == NONE:
        return NONE, False
    for mark in (order.target, order.backup):
        if mark != NONE and _rate_on(me, mark, belief, rules, level) > 0.0:
            return mark, True
    return order.target if belief.contacts[order.target].known else NONE, not is_mixed


@kernel
def _rate_on(member: Unit, enemy: int, belief: Belief, rules: Rules, level: Level) -> float:
    """Nothing, for one that has fallen, is out of range or behind a wall, or has not been sensed lately."""
    contact = belief.contacts[enemy]
    is_there = contact.known and is_fresh(contact, rules.profiles[belief.me], belief.tick - rules.radio_delay)
    if not (is_there and in_sight(level, member.x, member.y, contact.x, contact.y)):
        return 0.0
    rate = firepower_of(member, rules, length(contact.x - member.x, contact.y - member.y))
    return rate if _faces(member, contact, rules) else rate * _OUT_OF_VIEW


@kernel
def _faces(member: Unit, contact: Contact, rules: Rules) -> bool:
    across, down = contact.x - member.x, contact.y - member.y
    ahead = across * member.facing_x + down * member.facing_y
    return ahead >= rules.profiles[member.bot].view_cosine * length(across, down)
