"""Rules that give a lone player a chance: enemies who take turns to fire, and health that returns."""

from fireteam.bot.belief import NONE
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import snap_health
from fireteam.engine.world import World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.scenario.rules import Rules, side_mask

FIRING_TICKS = TICKS_PER_SECOND  # A bot counts as firing for this long after a shot.


@kernel
def is_firing(world: World, bot: int) -> bool:
    return world.tick - world.bots[bot].fired_tick <= FIRING_TICKS


@subroutine
def has_a_turn(world: World, rules: Rules, shooter: int, most_firing: int) -> bool:
    """Whether it may fire at its target, given how many of its allies are doing so."""
    target, others = world.bots[shooter].belief.target, 0
    for ally in members(side_mask(rules.profiles[shooter]) & world.crowd.living & ~(1 << shooter)):
        others += int(is_firing(world, ally) and world.bots[ally].fired_at == target)
    return target == NONE or others < most_firing


@subroutine
def recover(world: World, rules: Rules, ticks: int) -> None:
    """For the ticks since this was last called."""
    for index in members(world.crowd.living):
        vitals, profile = world.bots[index].vitals, rules.profiles[index]
        if vitals.health < profile.health and world.tick - vitals.hurt_tick >= profile.recovery_delay:
            vitals.health = min(vitals.health + snap_health(profile.recovery * ticks), profile.health)
