"""Counting how a side's bots move and spend their time, from the world alone, so for any brain."""

from fireteam.bot.belief import NONE
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import length, unit
from fireteam.engine.fairness import is_firing
from fireteam.engine.world import World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import WIDTH, load, members
from fireteam.level.low_cover import COVER_REACH
from fireteam.level.records import Level
from fireteam.level.sight import obstacle
from fireteam.scenario.rules import Rules, enemy_mask, side_mask
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Conduct, Gait, Match

SAMPLE_TICKS = TICKS_PER_SECOND // 4
_MOVING = 0.25  # Of top speed.
_REVERSAL_COSINE = -0.5  # A turn of over 120 degrees.
_HUDDLE_IN_RADII = 3.0
_SETTLING_TICKS = 3 * TICKS_PER_SECOND  # Bots may start close together, so these are not counted.


@subroutine
def start_watching(match: Match, rules: Rules) -> None:
    match.contact_tick, match.most_firing = NONE, 0
    for index in range(rules.bot_count):
        conduct = match.conducts[index]
        conduct.samples = conduct.reversals = conduct.settled = conduct.huddled = 0
        conduct.fighting = conduct.idle = 0
        match.gaits[index].deaths = NONE


@subroutine
def watch_conduct(match: Match, stage: Stage) -> None:
    """Take one sample of each living bot of the side from which the game is told."""
    world, rules, firing = match.world, stage.rules, 0
    for index in members(world.crowd.living):
        if rules.profiles[index].side != match.side:
            continue
        conduct, gait = match.conducts[index], match.gaits[index]
        is_moving = _watch_gait(conduct, gait, world, index)
        if world.tick - gait.born_tick >= _SETTLING_TICKS:
            conduct.settled += 1
            conduct.huddled += int(_is_huddled(world, rules, index))
        if match.contact_tick == NONE and world.bots[index].belief.target != NONE:
            match.contact_tick = world.tick
        firing += int(is_firing(world, index))
        if match.contact_tick != NONE:
            conduct.fighting += 1
            conduct.idle += int(not is_moving and _is_idle(world, rules, stage.level, index))
    match.most_firing = max(match.most_firing, firing)


@kernel
def _watch_gait(conduct: Conduct, gait: Gait, world: World, index: int) -> bool:
    """Returns whether it moved since the last sample."""
    x, y = world.crowd.x[index], world.crowd.y[index]
    if gait.deaths != world.bots[index].deaths:  # A new life.
        gait.deaths, gait.born_tick = world.bots[index].deaths, world.tick
        gait.x, gait.y, gait.heading_x, gait.heading_y = x, y, 0.0, 0.0
    heading_x, heading_y, distance = unit(x - gait.x, y - gait.y)
    is_moving = distance > _MOVING * world.crowd.speed[index] * SAMPLE_TICKS
    if not is_moving:
        heading_x = heading_y = 0.0
    conduct.samples += 1
    conduct.reversals += int(heading_x * gait.heading_x + heading_y * gait.heading_y < _REVERSAL_COSINE)
    gait.x, gait.y, gait.heading_x, gait.heading_y = x, y, heading_x, heading_y
    return is_moving


@kernel
def _is_huddled(world: World, rules: Rules, index: int) -> bool:
    crowd = world.crowd
    near = 0
    for first in range(0, rules.bot_count, WIDTH):
        gap = length(load(crowd.x, first) - crowd.x[index], load(crowd.y, first) - crowd.y[index])
        near |= (gap < _HUDDLE_IN_RADII * crowd.radius[index]) << first
    return near & side_mask(rules.profiles[index]) & crowd.living & ~(1 << index) != 0


@kernel
def _is_idle(world: World, rules: Rules, level: Level, index: int) -> bool:
    """For one that stands still. It is in cover with a wall or low cover just ahead, toward an enemy."""
    bot, crowd = world.bots[index], world.crowd
    if is_firing(world, index) or world.tick < bot.ready_ticks[bot.vitals.weapon]:
        return False
    x, y, reach = crowd.x[index], crowd.y[index], COVER_REACH * level.radius
    for enemy in members(enemy_mask(rules, rules.profiles[index]) & crowd.living if level.has_walls else 0):
        across, down, _ = unit(crowd.x[enemy] - x, crowd.y[enemy] - y)
        if obstacle(level, level.cover_end, NONE, x, y, across * reach, down * reach, 0.0) != NONE:
            return False
    return True


@kernel
def add_conduct(total: Conduct, conduct: Conduct) -> None:
    total.samples += conduct.samples
    total.reversals += conduct.reversals
    total.settled += conduct.settled
    total.huddled += conduct.huddled
    total.fighting += conduct.fighting
    total.idle += conduct.idle
