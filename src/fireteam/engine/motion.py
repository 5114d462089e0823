"""Walking, turning, and bodies pushing each other apart."""

import math

from fireteam.core.belief import Body
from fireteam.core.compile import kernel, subroutine
from fireteam.core.controls import Controls
from fireteam.core.maths import rotate, unit
from fireteam.engine.collisions import step_between_walls
from fireteam.engine.world import Bot, World
from fireteam.level.records import Level
from fireteam.level.room import inside, no_farther, wall_distance
from fireteam.scenario.rules import Profile, Rules

_AGILITY = 0.5  # The share of the way to the wanted velocity that a tick covers: Raven's seek weight.
_PUSH_RANGE = 23.0 / 16.0  # Times the sum of two radii. Raven's bots, of radius 8, part within 23.
_FULL_SPEED_SQUARED = 1.000001  # Leaves room for a unit vector's rounding.
_SPEED_MARGIN = 1.001  # Keeps a sleep from overrunning through rounding.
_BESIDE_A_WALL = 1.7  # In radii: all of a corridor one tile wide.
_MOST_PUSH_BY_A_WALL = 0.4
_LONGEST_SLEEP = 1000.0


@kernel
def speed_bound(profile: Profile) -> float:
    """A distance that the bot never covers in one tick."""
    return profile.speed * _SPEED_MARGIN


@kernel
def wake_tick_after(tick: int, sleep: float) -> int:
    return tick + int(max(min(sleep, _LONGEST_SLEEP), 0.0))


@kernel
def walk(world: World, bot: Bot, profile: Profile, level: Level, controls: Controls) -> None:
    wish_x = controls.move_x + bot.push_x
    wish_y = controls.move_y + bot.push_y
    speed = profile.speed
    squared = wish_x * wish_x + wish_y * wish_y
    if squared > _FULL_SPEED_SQUARED:
        speed /= math.sqrt(squared)
    body = bot.body
    x, y = inside(
        level,
        profile.radius,
        body.x + (body.velocity_x + (wish_x * speed - body.velocity_x) * _AGILITY),
        body.y + (body.velocity_y + (wish_y * speed - body.velocity_y) * _AGILITY),
    )
    if level.has_walls:
        x, y = step_between_walls(world, bot, profile.radius, level, x, y)
    # Taken from the real step, a velocity stops at walls and never decays into denormals.
    body.velocity_x = x - body.x
    body.velocity_y = y - body.y
    body.x = x
    body.y = y


@kernel
def turn(body: Body, profile: Profile, controls: Controls) -> bool:
    """Turn toward the aim, and say whether the facing was already close enough to fire."""
    cosine = body.facing_x * controls.aim_x + body.facing_y * controls.aim_y
    if cosine >= profile.turn_cosine:
        body.facing_x = controls.aim_x
        body.facing_y = controls.aim_y
    else:
        to_the_right = body.facing_x * controls.aim_y >= body.facing_y * controls.aim_x
        sine = profile.turn_sine if to_the_right else -profile.turn_sine
        body.facing_x, body.facing_y = rotate(body.facing_x, body.facing_y, profile.turn_cosine, sine)
    return cosine >= profile.aim_cosine


@kernel
def push_apart(world: World, rules: Rules, level: Level) -> None:
    """Set the push on each body, which holds until this is next called."""
    if world.tick < world.crowd_wake_tick:
        return
    fastest = 0.0
    for index in range(rules.bot_count):
        world.bots[index].push_x = world.bots[index].push_y = 0.0
        fastest = max(fastest, speed_bound(rules.profiles[index]))
    narrowest_gap = math.inf
    for first in range(rules.bot_count):
        if not world.bots[first].alive:
            continue
        for second in range(first):
            if world.bots[second].alive:
                radii = rules.profiles[first].radius + rules.profiles[second].radius
                narrowest_gap = min(narrowest_gap, _push_pair(world.bots[first], world.bots[second], radii))
    world.crowd_wake_tick = wake_tick_after(world.tick, narrowest_gap / (2.0 * fastest))
    if level.has_walls and narrowest_gap == 0.0:
        _soften_by_walls(world, rules, level)


@subroutine
def _soften_by_walls(world: World, rules: Rules, level: Level) -> None:
    """Beside a wall no push can stop a walker, so a crowd always gets through a doorway."""
    for index in range(rules.bot_count):
        bot = world.bots[index]
        is_pushed = bot.push_x != 0.0 or bot.push_y != 0.0
        if is_pushed and wall_distance(level, bot.body.x, bot.body.y) < _BESIDE_A_WALL * level.radius:
            bot.push_x, bot.push_y = no_farther(0.0, 0.0, bot.push_x, bot.push_y, _MOST_PUSH_BY_A_WALL)


@kernel
def _push_pair(first: Bot, second: Bot, radii: float) -> float:
    """Push two bodies apart if they are close. Returns a gap that they have to close first, at least."""
    across = first.body.x - second.body.x
    down = first.body.y - second.body.y
    reach = _PUSH_RANGE * radii
    gap = max(abs(across), abs(down)) - reach
    if gap >= 0.0:
        return gap
    away_x, away_y, distance = unit(across, down)
    if distance == 0.0:
        away_x = 1.0
    # Nothing at the edge of the range, and top speed one radius inside it.
    strength = max(reach - distance, 0.0) * 2.0 / radii
    first.push_x += away_x * strength
    first.push_y += away_y * strength
    second.push_x -= away_x * strength
    second.push_y -= away_y * strength
    return 0.0
