"""The world at the start of a game. Only the slots in use are touched, whatever the capacity."""

from fireteam.core.belief import LONG_AGO, NONE
from fireteam.core.compile import kernel
from fireteam.core.random import derive, start_stream
from fireteam.engine.shots import clear_shots
from fireteam.engine.world import Bot, World
from fireteam.level.layout import Layout, Start
from fireteam.scenario.rules import Profile, Rules


@kernel
def reset_world(world: World, rules: Rules, layout: Layout, seed: int) -> None:
    world.tick = 0
    world.crowd_wake_tick = 0
    world.anyone_fell = False
    world.radio.message_count = 0
    clear_shots(world.pool)
    _place_items(world, layout)
    for index in range(rules.bot_count):
        bot = world.bots[index]
        _spawn(bot, rules.profiles[index], layout.starts[index], rules.weapon_count)
        _clear_memory(bot, index, rules.bot_count, layout.item_count)
        bot.damage_dealt = 0.0
        bot.damage_taken = 0.0
        start_stream(bot.random, derive(seed, index))


@kernel
def _place_items(world: World, layout: Layout) -> None:
    world.item_count = layout.item_count
    for index in range(layout.item_count):
        item = world.items[index]
        spot = layout.items[index]
        item.x = spot.x
        item.y = spot.y
        item.kind = spot.kind
        item.back_tick = 0
        item.wake_tick = 0


@kernel
def _spawn(bot: Bot, profile: Profile, start: Start, weapon_count: int) -> None:
    bot.alive = True
    bot.push_x = bot.push_y = 0.0
    bot.noise.reach = 0.0
    body = bot.body
    body.x = start.x
    body.y = start.y
    body.velocity_x = body.velocity_y = 0.0
    body.facing_x = start.facing_x
    body.facing_y = start.facing_y
    body.health = profile.health
    body.hurt_tick = LONG_AGO
    for weapon in range(weapon_count):
        body.rounds[weapon] = profile.rounds[weapon]
        bot.ready_ticks[weapon] = 0


@kernel
def _clear_memory(bot: Bot, me: int, bot_count: int, item_count: int) -> None:
    belief = bot.belief
    belief.me = me
    belief.target = NONE
    belief.home_x = bot.body.x
    belief.home_y = bot.body.y
    belief.item_count = item_count
    news = bot.news
    news.sensed_mask = news.hurt_mask = news.fallen_mask = 0
    news.any_item = False
    for index in range(bot_count):
        contact = belief.contacts[index]
        contact.known = contact.in_view = False
        contact.sensed_tick = LONG_AGO
        contact.damage = news.damage[index] = 0.0
    for index in range(item_count):
        memory = belief.items[index]
        memory.kind = NONE
        memory.found_tick = memory.missed_tick = memory.back_tick = LONG_AGO
        news.items[index] = 0
