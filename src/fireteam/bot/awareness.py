"""How alert a bot is. It follows from when it last sensed an enemy, or had cause for suspicion."""

from enum import IntEnum

from fireteam.bot.belief import LONG_AGO, Belief
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import members

SUSPICIOUS_SHARE = 0.5  # Of its search time: how long a bot stays suspicious.


class Awareness(IntEnum):
    CALM = 0
    SUSPICIOUS = 1
    FIGHTING = 2
    SEARCHING = 3


@kernel
def last_contact(belief: Belief, enemies: int) -> tuple[int, float, float]:
    """When and where any of a mask of enemies was last sensed, even if it has been forgotten since."""
    tick, x, y = LONG_AGO, 0.0, 0.0
    for index in members(enemies):
        contact = belief.contacts[index]
        if contact.sensed_tick > tick:
            tick, x, y = contact.sensed_tick, contact.x, contact.y
    return tick, x, y


@kernel
def awareness_of(belief: Belief, enemies: int, memory_ticks: int, search_ticks: int) -> int:
    for index in members(enemies):
        if belief.contacts[index].known:
            return Awareness.FIGHTING.value
    if belief.tick - last_contact(belief, enemies)[0] <= memory_ticks + search_ticks:
        return Awareness.SEARCHING.value
    is_wary = belief.tick - belief.suspicion.tick <= SUSPICIOUS_SHARE * search_ticks
    return Awareness.SUSPICIOUS.value if is_wary else Awareness.CALM.value


@kernel
def suspect(belief: Belief, x: float, y: float) -> None:
    belief.suspicion.x, belief.suspicion.y, belief.suspicion.tick = x, y, belief.tick
