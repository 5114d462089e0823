"""Health packs, armour and weapons: who takes them, and when they come back."""

import math

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK, NONE
from fireteam.core.maths import length
from fireteam.engine.doors import is_exposed
from fireteam.engine.senses import note_item
from fireteam.engine.sleeping import speed_bound, wake_tick_after
from fireteam.engine.world import Item, World
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import WIDTH, least, load, members, where
from fireteam.level.places import REACH_IN_RADII
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules


@kernel
def collect_items(world: World, rules: Rules, level: Level) -> None:
    """Give each item to the nearest bot in reach, even one that has no use for it."""
    for first in range(0, world.item_count, WIDTH):
        for lane in members(load(world.spots.wake_tick, first) <= world.tick):
            index = first + lane
            taker, sleep = _find_taker(world, rules, level, world.items[index])
            if taker == NONE:
                world.spots.wake_tick[index] = wake_tick_after(world.tick, sleep)
            else:
                _give(world, rules, index, taker)


@kernel
def _find_taker(world: World, rules: Rules, level: Level, item: Item) -> tuple[int, float]:
    """The bot that takes an item, or NONE and the ticks until one could."""
    crowd = world.crowd
    taker = NONE
    nearest = sleep = math.inf
    for first in range(0, rules.bot_count, WIDTH):
        collectors = (crowd.living & crowd.collectors) >> first
        distance = length(load(crowd.x, first) - item.x, load(crowd.y, first) - item.y)
        gap = where(collectors, distance - REACH_IN_RADII * load(crowd.radius, first), math.inf)
        sleep = min(sleep, least(gap / where(collectors, speed_bound(load(crowd.speed, first)), 1.0)))
        for lane in members(gap < 0.0):
            index = first + lane
            if distance[lane] < nearest and is_exposed(
                world, level, crowd.x[index], crowd.y[index], item.x, item.y
            ):
                taker = index
                nearest = distance[lane]
    return taker, sleep


@kernel
def _give(world: World, rules: Rules, index: int, taker: int) -> None:
    item = world.items[index]
    vitals = world.bots[taker].vitals
    if item.kind == HEALTH_PACK:
        vitals.health = min(vitals.health + rules.pack_health, rules.profiles[taker].health)
        item.back_tick = world.tick + rules.pack_respawn_ticks
    elif item.kind == ARMOUR_PACK:
        vitals.armour = min(vitals.armour + rules.armour_pickup, rules.most_armour)
        item.back_tick = world.tick + rules.armour_respawn_ticks
    else:
        weapon = rules.weapons[item.kind]
        vitals.rounds[item.kind] = min(vitals.rounds[item.kind] + weapon.pickup_rounds, weapon.most_rounds)
        item.back_tick = world.tick + weapon.respawn_ticks
    world.spots.wake_tick[index] = item.back_tick
    note_item(world, taker, index, item.back_tick)
