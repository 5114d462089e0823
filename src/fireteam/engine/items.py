"""Health packs, armour and weapons: who takes them, and when they come back."""

import math

from fireteam.core.belief import ARMOUR_PACK, HEALTH_PACK, NONE
from fireteam.core.compile import kernel
from fireteam.core.maths import length
from fireteam.engine.doors import is_exposed
from fireteam.engine.motion import speed_bound, wake_tick_after
from fireteam.engine.senses import note_item
from fireteam.engine.world import Item, World
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules

_REACH_IN_RADII = 18.0 / 8.0  # Raven's bots, of radius 8, take an item within 18.


@kernel
def collect_items(world: World, rules: Rules, level: Level) -> None:
    """Give each item to the nearest bot in reach, even one that has no use for it."""
    for index in range(world.item_count):
        item = world.items[index]
        if world.tick >= item.wake_tick:
            taker, sleep = _find_taker(world, rules, level, item)
            if taker == NONE:
                item.wake_tick = wake_tick_after(world.tick, sleep)
            else:
                _give(world, rules, index, taker)


@kernel
def _find_taker(world: World, rules: Rules, level: Level, item: Item) -> tuple[int, float]:
    """The bot that takes an item, or NONE and the ticks until one could."""
    taker = NONE
    nearest = math.inf
    sleep = math.inf
    for index in range(rules.bot_count):
        bot = world.bots[index]
        profile = rules.profiles[index]
        if bot.alive and profile.collects_items:
            distance = length(bot.body.x - item.x, bot.body.y - item.y)
            gap = distance - _REACH_IN_RADII * profile.radius
            sleep = min(sleep, gap / speed_bound(profile))
            if (
                gap < 0.0
                and distance < nearest
                and is_exposed(world, level, bot.body.x, bot.body.y, item.x, item.y)
            ):
                taker = index
                nearest = distance
    return taker, sleep


@kernel
def _give(world: World, rules: Rules, index: int, taker: int) -> None:
    item = world.items[index]
    body = world.bots[taker].body
    if item.kind == HEALTH_PACK:
        body.health = min(body.health + rules.pack_health, rules.profiles[taker].health)
        item.back_tick = world.tick + rules.pack_respawn_ticks
    elif item.kind == ARMOUR_PACK:
        body.armour = min(body.armour + rules.armour_pickup, rules.most_armour)
        item.back_tick = world.tick + rules.armour_respawn_ticks
    else:
        weapon = rules.weapons[item.kind]
        body.rounds[item.kind] = min(body.rounds[item.kind] + weapon.pickup_rounds, weapon.most_rounds)
        item.back_tick = world.tick + weapon.respawn_ticks
    item.wake_tick = item.back_tick
    note_item(world, taker, index, item.back_tick)
