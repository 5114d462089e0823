"""The world at the start of a game. Only the slots in use are touched, whatever the capacity."""

import math

from fireteam.bot.belief import LONG_AGO, NONE
from fireteam.core.limits import MAX_BOTS
from fireteam.core.random import derive, start_stream
from fireteam.engine.doors import shut_doors
from fireteam.engine.shots import clear_shots
from fireteam.engine.spawning import choose_spawn, spawn
from fireteam.engine.world import Bot, World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import WIDTH, spread, store
from fireteam.level.layout import Layout
from fireteam.scenario.stage import Stage


@subroutine
def reset_world(world: World, stage: Stage, seed: int, arrangement: int) -> None:
    rules, layout = stage.rules, stage.moved[arrangement - 1] if arrangement else stage.layout
    world.tick, world.arrangement = 0, arrangement
    world.crowd_wake_tick = world.crowd.living = world.noisy = 0
    world.crowd.crouching = world.near_misses = world.live_grenades = 0
    world.anyone_fell, world.is_encounter = False, rules.is_encounter
    world.radio.round_tick = world.radio.sent = world.radio.delivered = 0
    start_stream(world.radio.random, derive(seed, MAX_BOTS))
    world.objective = rules.objective
    clear_shots(world.pool)
    shut_doors(world, stage.level)
    _place_items(world, layout)
    for weapon in range(rules.weapon_count):
        tally = world.tallies[weapon]
        tally.shots = tally.hits = 0
        tally.damage = 0.0
    for index in range(rules.bot_count):
        world.points[index] = 0
        _clear_bot(world.bots[index], index, rules.weapon_count, layout.item_count)
        world.bots[index].belief.objective = rules.objective
        world.bots[index].belief.first_item_row = arrangement * layout.item_count
        start_stream(world.bots[index].random, derive(seed, index))
    for index in range(rules.bot_count):
        side = rules.profiles[index].side
        choices = layout.sides[side].start_choices
        choice = derive(seed, MAX_BOTS + 1 + side) % choices if choices > 1 else 0
        start = layout.starts[choice * MAX_BOTS + index]
        spawn(
            world, rules, index, choose_spawn(world, rules, layout, index) if rules.random_starts else start
        )


@kernel
def _place_items(world: World, layout: Layout) -> None:
    world.item_count = layout.item_count
    for first in range(0, layout.item_count, WIDTH):
        store(world.spots.wake_tick, first, spread(math.inf))  # Lanes beyond the last item never wake.
    for index in range(layout.item_count):
        item = world.items[index]
        spot = layout.items[index]
        item.x = world.spots.x[index] = spot.x
        item.y = world.spots.y[index] = spot.y
        item.kind = spot.kind
        item.back_tick = 0
        world.spots.wake_tick[index] = 0


@kernel
def _clear_bot(bot: Bot, me: int, weapon_count: int, item_count: int) -> None:
    bot.alive = False
    bot.deaths = 0
    bot.damage_dealt = bot.damage_taken = bot.noise.reach = 0.0
    bot.belief.me = me
    bot.belief.item_count = item_count
    bot.news.any_item = False
    for weapon in range(weapon_count):
        bot.ready_ticks[weapon] = 0.0
        bot.dealt_by_weapon[weapon] = 0.0
    for index in range(item_count):
        memory = bot.belief.items[index]
        memory.kind = NONE
        memory.found_tick = memory.missed_tick = memory.back_tick = LONG_AGO
        bot.news.items[index] = 0
