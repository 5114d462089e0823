"""A bot's awareness and its best clue, by the times that the rules give it."""

from fireteam.bot.awareness import Awareness, awareness_of, last_contact
from fireteam.bot.belief import Belief
from fireteam.jit.decorators import subroutine
from fireteam.scenario.rules import Rules, enemy_mask


@subroutine
def awareness(belief: Belief, rules: Rules) -> int:
    profile = rules.profiles[belief.me]
    return awareness_of(belief, enemy_mask(rules, profile), profile.memory_ticks, profile.search_ticks)


@subroutine
def latest_clue(belief: Belief, rules: Rules) -> tuple[bool, float, float]:
    """Whether it is anything but calm, and the place of the last contact or suspicion."""
    tick, x, y = last_contact(belief, enemy_mask(rules, rules.profiles[belief.me]))
    if belief.suspicion.tick > tick:
        x, y = belief.suspicion.x, belief.suspicion.y
    return awareness(belief, rules) != Awareness.CALM, x, y
