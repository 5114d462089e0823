"""Bodies pushing each other apart."""

import math

from fireteam.core.maths import unit
from fireteam.engine.crowd import Crowd
from fireteam.engine.sleeping import speed_bound, wake_tick_after
from fireteam.engine.world import World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import WIDTH, greater, least, lesser, load, members, spread, store, where
from fireteam.level.clearance import no_farther, wall_distance
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules

_PUSH_RANGE = 23.0 / 16.0  # Times the sum of two radii. Raven's bots, of radius 8, part within 23.
_SIDESTEP = 0.5  # Of the push, for each top speed at which two bodies try to close.
_BESIDE_A_WALL = 1.7  # In radii: all of a corridor one tile wide.
_MOST_PUSH_BY_A_WALL = 0.4
_YIELDING_PACE = 1.0 / 8.0  # In radii a tick: the top speed of Raven's bots.


@kernel
def push_apart(world: World, rules: Rules, level: Level) -> None:
    """Set the push on each body, which holds until this is next called."""
    if world.tick < world.crowd_wake_tick:
        return
    crowd = world.crowd
    for first in range(0, rules.bot_count, WIDTH):
        store(crowd.push_x, first, spread(0.0))
        store(crowd.push_y, first, spread(0.0))
    fastest, gaps = 0.0, spread(math.inf)
    for index in members(crowd.living):
        fastest = max(fastest, crowd.speed[index])
        for first in range(0, index, WIDTH):
            across, down = crowd.x[index] - load(crowd.x, first), crowd.y[index] - load(crowd.y, first)
            reach = _PUSH_RANGE * (crowd.radius[index] + load(crowd.radius, first))
            earlier = (crowd.living & ((1 << index) - 1)) >> first
            gap = where(earlier, greater(abs(across), abs(down)) - reach, math.inf)
            gaps = lesser(gaps, gap)
            for lane in members(gap < 0.0):
                _push_pair(crowd, index, first + lane)
    narrowest = least(gaps)
    world.crowd_wake_tick = wake_tick_after(world.tick, narrowest / (2.0 * speed_bound(fastest)))
    if narrowest < 0.0:
        _soften_for_standers(crowd)
        if level.has_walls:
            _soften_by_walls(crowd, level)


@subroutine
def _soften_for_standers(crowd: Crowd) -> None:
    """A push holds for several ticks, and at a fast body's own pace would throw it into its neighbours."""
    for index in members(crowd.living):
        if crowd.move_x[index] == 0.0 and crowd.move_y[index] == 0.0:
            share = min(_YIELDING_PACE * crowd.radius[index] / crowd.speed[index], 1.0)
            crowd.push_x[index] *= share
            crowd.push_y[index] *= share


@subroutine
def _soften_by_walls(crowd: Crowd, level: Level) -> None:
    """Beside a wall no push can stop a walker, so a crowd always gets through a doorway."""
    for index in members(crowd.living):
        push_x, push_y = crowd.push_x[index], crowd.push_y[index]
        is_pushed = push_x != 0.0 or push_y != 0.0
        if is_pushed and wall_distance(level, crowd.x[index], crowd.y[index]) < _BESIDE_A_WALL * level.radius:
            crowd.push_x[index], crowd.push_y[index] = no_farther(
                0.0, 0.0, push_x, push_y, _MOST_PUSH_BY_A_WALL
            )


@kernel
def _push_pair(crowd: Crowd, first: int, second: int) -> None:
    radii = crowd.radius[first] + crowd.radius[second]
    away_x, away_y, distance = unit(crowd.x[first] - crowd.x[second], crowd.y[first] - crowd.y[second])
    if distance == 0.0:
        away_x = 1.0
    # Nothing at the edge of the range, and top speed one radius inside it.
    strength = max(_PUSH_RANGE * radii - distance, 0.0) * 2.0 / radii
    aside = _sidestep(crowd, first, second, away_x, away_y)
    push_x, push_y = (away_x - away_y * aside) * strength, (away_y + away_x * aside) * strength
    crowd.push_x[first] += push_x
    crowd.push_y[first] += push_y
    crowd.push_x[second] -= push_x
    crowd.push_y[second] -= push_y


@kernel
def _sidestep(crowd: Crowd, first: int, second: int, away_x: float, away_y: float) -> float:
    """The sideways part of a push, by which bodies that walk into each other slip past.

    It goes the way that they are already sliding. Two that meet exactly head-on both step to one hand.
    """
    wish_x, wish_y = crowd.move_x[first] - crowd.move_x[second], crowd.move_y[first] - crowd.move_y[second]
    closing = max(-(wish_x * away_x + wish_y * away_y), 0.0)
    return _SIDESTEP * (closing if wish_y * away_x >= wish_x * away_y else -closing)
