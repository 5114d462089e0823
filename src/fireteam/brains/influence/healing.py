"""Allowing for health that returns, in what a bot believes that it and its side have dealt."""

from fireteam.bot.belief import Belief
from fireteam.brains.influence.state import InfluenceState
from fireteam.jit.decorators import subroutine
from fireteam.jit.lanes import members
from fireteam.scenario.rules import Rules, enemy_mask

_SCRATCH = 0.1  # Of full health.


@subroutine
def let_wounds_heal(influence: InfluenceState, belief: Belief, rules: Rules) -> None:
    for enemy in members(enemy_mask(rules, rules.profiles[belief.me])):
        contact, wound, profile = belief.contacts[enemy], influence.wounds[enemy], rules.profiles[enemy]
        if contact.damage > wound.damage:
            wound.tick = belief.tick
        elif belief.tick - wound.tick > profile.recovery_delay:
            contact.damage = max(contact.damage - profile.recovery * rules.think_ticks, 0.0)
        wound.damage = contact.damage


@subroutine
def about_to_heal(influence: InfluenceState, belief: Belief, rules: Rules) -> int:
    """The mask of wounded enemies who have been left alone for half of the time that they need."""
    mask = 0
    for enemy in members(enemy_mask(rules, rules.profiles[belief.me])):
        wound, profile = influence.wounds[enemy], rules.profiles[enemy]
        is_wounded = profile.recovery > 0.0 and wound.damage > _SCRATCH * profile.health
        mask |= int(is_wounded and 2 * (belief.tick - wound.tick) > profile.recovery_delay) << enemy
    return mask
