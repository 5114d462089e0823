"""Putting a bot on the level, at the start of a game or after it has fallen."""

import math

from fireteam.bot.belief import LONG_AGO, NEVER, NONE, SIGNALS
from fireteam.core.maths import length
from fireteam.core.random import fraction
from fireteam.engine.crowd import Crowd, take_profile
from fireteam.engine.shots import wake_shots
from fireteam.engine.world import World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.level.layout import Layout, Start
from fireteam.scenario.rules import Rules

_SAFE_DISTANCE = 1.25  # Times `far`.


@subroutine
def spawn(world: World, rules: Rules, index: int, start: Start) -> None:
    """Begin a bot's life. It remembers items from its last one, but nothing of other bots."""
    bot, profile = world.bots[index], rules.profiles[index]
    bot.alive = True
    _stand_at(world.crowd, index, start)
    take_profile(world.crowd, index, profile, True)
    bot.belief.home_x, bot.belief.home_y = start.x, start.y
    bot.belief.home_facing_x, bot.belief.home_facing_y = start.facing_x, start.facing_y
    bot.belief.suspicion.tick = bot.belief.danger.tick = bot.suppressed_until = bot.fired_tick = LONG_AGO
    bot.belief.body.coast_ticks = 1.0
    vitals = bot.vitals
    vitals.health, vitals.armour, vitals.weapon = profile.health, profile.armour, profile.first_weapon
    vitals.hurt_tick = bot.belief.order.heard_tick = LONG_AGO
    bot.belief.order.maneuver, bot.belief.next_order.act_tick = NONE, NEVER
    bot.outbox.report, bot.outbox.message_count, bot.outbox.calls = NONE, 0, 0
    bot.belief.callouts.rally_stamp = LONG_AGO
    for signal in range(SIGNALS):
        bot.belief.callouts.heard_ticks[signal] = LONG_AGO
    for weapon in range(rules.weapon_count):
        vitals.rounds[weapon] = profile.rounds[weapon]
        bot.spent_rounds[weapon] = bot.reloaded_ticks[weapon] = 0
    bot.belief.target = bot.belief.anchor = NONE
    bot.belief.graph, bot.belief.has_bystander = profile.graph, False
    bot.felt_mask = bot.found_mask = 0
    bot.news.sensed_mask = bot.news.hurt_mask = bot.news.fallen_mask = 0
    for other in range(rules.bot_count):
        contact = bot.belief.contacts[other]
        contact.known = contact.in_view = False
        contact.x, contact.y = start.x, start.y  # It is taken for a clue if that bot falls unseen.
        contact.sensed_tick = contact.call_tick = LONG_AGO
        contact.weapon, contact.armour = NONE, rules.profiles[other].armour
        contact.damage = contact.noticing = bot.news.damage[other] = 0.0


@kernel
def _stand_at(crowd: Crowd, index: int, start: Start) -> None:
    crowd.crouching &= ~(1 << index)
    crowd.x[index], crowd.y[index] = start.x, start.y
    crowd.facing_x[index], crowd.facing_y[index] = start.facing_x, start.facing_y
    crowd.velocity_x[index] = crowd.velocity_y[index] = 0.0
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


@subroutine
def _spawn_behind_allies(world: World, rules: Rules, layout: Layout, index: int) -> Start:
    """Of the free spawns that are far from every enemy, the nearest to its allies. Or else the farthest."""
    profile, crowd = rules.profiles[index], world.crowd
    side, chosen = layout.sides[profile.side], choose_spawn(world, rules, layout, index)
    safest, nearest = 0.0, math.inf
    for place in range(side.spawn_count):
        start, to_allies, safety = side.spawns[place], 0.0, _SAFE_DISTANCE * rules.far_distance
        for other in members(crowd.living):
            distance = length(crowd.x[other] - start.x, crowd.y[other] - start.y)
            if rules.profiles[other].side == profile.side:
                to_allies += distance
            else:
                safety = min(safety, distance)
        is_better = safety > safest or (safety == safest and to_allies < nearest)
        if is_better and not _is_taken(crowd, start):
            chosen, safest, nearest = start, safety, to_allies
    return chosen


@kernel
def respawn(world: World, rules: Rules, layout: Layout, index: int) -> None:
    if rules.has_safe_spawns:
        spawn(world, rules, index, _spawn_behind_allies(world, rules, layout, index))
    else:
        spawn(world, rules, index, choose_spawn(world, rules, layout, index))
    # Every sleep assumed that nobody moves faster than they walk.
    world.crowd_wake_tick = 0
    for item in range(world.item_count):
        world.spots.wake_tick[item] = world.items[item].back_tick
    wake_shots(world.pool, world.tick)
