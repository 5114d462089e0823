"""Putting a bot on the level, at the start of a game or after it has fallen."""

from fireteam.core.belief import LONG_AGO, NONE, SIGNALS
from fireteam.core.compile import kernel, subroutine
from fireteam.core.lanes import members
from fireteam.core.maths import length
from fireteam.core.random import fraction
from fireteam.engine.crowd import Crowd, take_body
from fireteam.engine.shots import wake_shots
from fireteam.engine.world import Bot, World
from fireteam.level.layout import Layout, Start
from fireteam.scenario.rules import Profile, Rules


@subroutine
def spawn(bot: Bot, rules: Rules, profile: Profile, start: Start) -> None:
    """It remembers items, but nothing of other bots."""
    bot.alive = True
    body = bot.body
    body.x = bot.belief.home_x = start.x
    body.y = bot.belief.home_y = start.y
    body.velocity_x = body.velocity_y = 0.0
    body.facing_x = start.facing_x
    body.facing_y = start.facing_y
    body.health = profile.health
    body.armour = profile.armour
    body.hurt_tick = bot.belief.order.heard_tick = LONG_AGO
    body.weapon = profile.first_weapon
    bot.outbox.report, bot.outbox.message_count, bot.outbox.calls = NONE, 0, 0
    bot.belief.callouts.rally_stamp = LONG_AGO
    for signal in range(SIGNALS):
        bot.belief.callouts.heard_ticks[signal] = LONG_AGO
    for weapon in range(rules.weapon_count):
        body.rounds[weapon] = profile.rounds[weapon]
        bot.spent_rounds[weapon] = 0
    bot.belief.target = bot.belief.anchor = NONE
    bot.belief.graph, bot.belief.has_bystander = profile.graph, False
    bot.felt_mask = 0
    bot.news.sensed_mask = bot.news.hurt_mask = bot.news.fallen_mask = 0
    for index in range(rules.bot_count):
        contact = bot.belief.contacts[index]
        contact.known = contact.in_view = False
        contact.sensed_tick = contact.call_tick = LONG_AGO
        contact.weapon, contact.armour = NONE, rules.profiles[index].armour
        contact.damage = bot.news.damage[index] = 0.0


@kernel
def bring_in(world: World, rules: Rules, index: int, start: Start) -> None:
    crowd = world.crowd
    spawn(world.bots[index], rules, rules.profiles[index], start)
    take_body(crowd, index, world.bots[index].body, rules.profiles[index], True)
    crowd.push_x[index] = crowd.push_y[index] = crowd.room[index] = 0.0


@subroutine
def choose_spawn(world: World, rules: Rules, layout: Layout, index: int) -> Start:
    """A random one of the side's spawns, or the next in turn that nobody is standing on."""
    side = layout.sides[rules.profiles[index].side]
    first = int(fraction(world.bots[index].random) * side.spawn_count)
    for offset in range(side.spawn_count):
        start = side.spawns[(first + offset) % side.spawn_count]
        if not _is_taken(world.crowd, start):
            return start
    return side.spawns[first]


@kernel
def _is_taken(crowd: Crowd, start: Start) -> bool:
    for index in members(crowd.living):
        if length(crowd.x[index] - start.x, crowd.y[index] - start.y) < crowd.radius[index]:
            return True
    return False


@kernel
def respawn(world: World, rules: Rules, layout: Layout, index: int) -> None:
    bring_in(world, rules, index, choose_spawn(world, rules, layout, index))
    # Every sleep assumed that nobody moves faster than they walk.
    world.crowd_wake_tick = 0
    for item in range(world.item_count):
        world.spots.wake_tick[item] = world.items[item].back_tick
    wake_shots(world.pool, world.tick)
