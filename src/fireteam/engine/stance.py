"""Crouching and reloading at will, and what a bot that plans with them feels of itself and its side."""

from fireteam.bot.belief import NEVER, NONE
from fireteam.bot.controls import Controls
from fireteam.engine.crowd import with_bit
from fireteam.engine.fairness import is_firing
from fireteam.engine.weapons import reload
from fireteam.engine.world import World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.scenario.rules import Rules, grenade_of, is_thrown, side_mask


@kernel
def _gun_of(rules: Rules, bot: int, weapon: int) -> int:
    """The weapon in hand, or the one that a bot goes back to after a throw."""
    return rules.profiles[bot].first_weapon if is_thrown(rules, weapon) else weapon


@subroutine
def take_stance(world: World, rules: Rules, me: int, controls: Controls) -> None:
    world.crowd.crouching = with_bit(world.crowd.crouching, me, controls.crouches and rules.is_encounter)
    if controls.reloads:
        controls.reloads = False
        bot, gun = world.bots[me], _gun_of(rules, me, controls.weapon)
        if bot.spent_rounds[gun] > 0 and rules.weapons[gun].magazine != NEVER:
            bot.ready_ticks[gun] = max(bot.ready_ticks[gun], float(world.tick))
            reload(bot, rules.weapons[gun], gun)


@subroutine
def take_stock(world: World, rules: Rules, me: int) -> None:
    bot = world.bots[me]
    stance, team, gun = bot.belief.stance, bot.belief.team, _gun_of(rules, me, bot.vitals.weapon)
    magazine = rules.weapons[gun].magazine
    stance.is_crouched = (world.crowd.crouching >> me) & 1 != 0
    stance.magazine = 1.0 if magazine == NEVER else 1.0 - bot.spent_rounds[gun] / magazine
    stance.reloaded_tick, stance.suppressed_until = bot.reloaded_ticks[gun], bot.suppressed_until
    grenade = grenade_of(rules)
    stance.throw_tick = 0 if grenade == NONE else int(bot.ready_ticks[grenade])
    team.alive, team.firing = side_mask(rules.profiles[me]) & world.crowd.living & ~(1 << me), 0
    for ally in members(team.alive):
        team.firing |= int(is_firing(world, ally)) << ally
