"""What an item is worth, in the units of influence."""

from fireteam.brains.influence.state import Picture, Wits
from fireteam.brains.influence.vectors import HORIZON_SECONDS, firepower
from fireteam.core.belief import (
    ARMOUR_PACK,
    HEALTH_PACK,
    NONE,
    Belief,
    squared_distance_to,
    thought_available,
)
from fireteam.core.compile import kernel, subroutine
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.level.records import Level
from fireteam.pilot.bearings import item_distance
from fireteam.scenario.rules import BEST_MODE, Rules

_USUAL_RANGE = 0.4  # Of `far`.
_HORIZONS_OF_USE = 3.0  # A weapon serves for longer than one exchange of fire.
_LEFT_TO_A_FRIEND = 0.3  # The worth that remains of an item that a friend is nearer to.


@subroutine
def best_errand(
    wits: Wits, hoarding: float, picture: Picture, belief: Belief, rules: Rules, level: Level
) -> tuple[int, float]:
    """The item that gains the most, as a share of full health, for each second's walk. Or NONE."""
    profile = rules.profiles[belief.me]
    in_hand = 0.0
    for weapon in range(rules.weapon_count):
        if belief.body.rounds[weapon] > 0:
            in_hand = max(in_hand, _usual_firepower(wits, rules, weapon))
    errand, best = NONE, 0.0
    for index in range(belief.item_count):
        memory = belief.items[index]
        gain = (
            _gain(wits, hoarding, belief, rules, memory.kind, in_hand)
            if thought_available(memory, belief.tick)
            else 0.0
        )
        if gain > 0.0:
            seconds = item_distance(belief, level, index) / (profile.speed * TICKS_PER_SECOND)
            worth = gain / (profile.health * (1.0 + seconds))
            if worth > best and _is_a_friends(picture, belief, memory.x, memory.y):
                worth *= _LEFT_TO_A_FRIEND
            if worth > best:
                errand, best = index, worth
    return errand, best


@kernel
def _usual_firepower(wits: Wits, rules: Rules, weapon: int) -> float:
    return firepower(wits.strengths, rules, weapon, BEST_MODE, _USUAL_RANGE * rules.far_distance)


@kernel
def _gain(wits: Wits, hoarding: float, belief: Belief, rules: Rules, kind: int, in_hand: float) -> float:
    body = belief.body
    if kind == HEALTH_PACK:
        return min(rules.pack_health, rules.profiles[belief.me].health - body.health)
    if kind == ARMOUR_PACK:
        return min(rules.armour_pickup, rules.most_armour - body.armour)
    rate = _usual_firepower(wits, rules, kind)
    return max(rate - in_hand, hoarding * rate) * HORIZON_SECONDS * _HORIZONS_OF_USE


@kernel
def _is_a_friends(picture: Picture, belief: Belief, x: float, y: float) -> bool:
    mine = squared_distance_to(belief, x, y)
    for place in range(1, picture.friend_count):
        across, down = picture.friends[place].x - x, picture.friends[place].y - y
        if across * across + down * down < mine:
            return True
    return False
