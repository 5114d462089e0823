"""What an item is worth, in the units of influence."""

from typing import NamedTuple

from fireteam.bot.belief import (
    ARMOUR_PACK,
    HEALTH_PACK,
    NONE,
    Belief,
    squared_distance_to,
    thought_available,
)
from fireteam.brains.influence.state import Assessment
from fireteam.brains.influence.vectors import HORIZON_SECONDS, firepower
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.pilot.bearings import item_distance
from fireteam.scenario.rules import BEST_MODE, Rules

_USUAL_RANGE = 0.4  # Of `far`.
_HORIZONS_OF_USE = 3.0  # A weapon serves for longer than one exchange of fire.
_LEFT_TO_A_FRIEND = 0.3  # The worth that remains of an item that a friend is nearer to.
_LONGEST_WAIT = 2 * TICKS_PER_SECOND


class Needs(NamedTuple):
    bot: int
    health: float
    armour: float
    firepower: float  # Of its best weapon.
    hoarding: float


@kernel
def usual_firepower(rules: Rules, bot: int, weapon: int) -> float:
    return firepower(rules.strengths[bot], rules, weapon, BEST_MODE, _USUAL_RANGE * rules.far_distance)


@kernel
def own_needs(belief: Belief, rules: Rules, hoarding: float) -> Needs:
    best = 0.0
    for weapon in range(rules.weapon_count):
        if belief.body.rounds[weapon] > 0:
            best = max(best, usual_firepower(rules, belief.me, weapon))
    return Needs(belief.me, belief.body.health, belief.body.armour, best, hoarding)


@kernel
def is_coming(belief: Belief, rules: Rules, item: int) -> bool:
    """Whether it is thought to be there, or known to the tick to be on its way back."""
    memory = belief.items[item]
    is_timed = memory.back_tick - memory.missed_tick > rules.profiles[belief.me].memory_ticks + 1
    return thought_available(memory, belief.tick) or (memory.kind != NONE and is_timed)


@kernel
def worth_of(item: int, needs: Needs, distance: float, belief: Belief, rules: Rules) -> float:
    """Its gain, as a share of full health, for each second until it can be had."""
    memory, profile = belief.items[item], rules.profiles[needs.bot]
    ticks = distance / profile.speed
    if not thought_available(memory, belief.tick):
        if memory.back_tick - belief.tick > ticks + _LONGEST_WAIT:
            return 0.0
        ticks = max(ticks, memory.back_tick - belief.tick)
    if memory.kind == HEALTH_PACK:
        gain = min(rules.pack_health, profile.health - needs.health)
    elif memory.kind == ARMOUR_PACK:
        gain = min(rules.armour_pickup, rules.most_armour - needs.armour)
    else:
        rate = usual_firepower(rules, needs.bot, memory.kind)
        gain = max(rate - needs.firepower, needs.hoarding * rate) * HORIZON_SECONDS * _HORIZONS_OF_USE
    return gain * TICKS_PER_SECOND / (profile.health * (TICKS_PER_SECOND + ticks))


@subroutine
def best_errand(
    hoarding: float, assessment: Assessment, belief: Belief, rules: Rules, level: Level
) -> tuple[int, float]:
    """The item that is worth the most, or NONE, and its worth."""
    needs = own_needs(belief, rules, hoarding)
    errand, best = NONE, 0.0
    for item in range(belief.item_count):
        if is_coming(belief, rules, item):
            worth = worth_of(item, needs, item_distance(belief, level, item), belief, rules)
            if worth > best and _is_a_friends(assessment, belief, belief.items[item].x, belief.items[item].y):
                worth *= _LEFT_TO_A_FRIEND
            if worth > best:
                errand, best = item, worth
    return errand, best


@kernel
def _is_a_friends(assessment: Assessment, belief: Belief, x: float, y: float) -> bool:
    mine = squared_distance_to(belief, x, y)
    for place in range(1, assessment.friend_count):
        across, down = assessment.friends[place].x - x, assessment.friends[place].y - y
        if across * across + down * down < mine:
            return True
    return False
