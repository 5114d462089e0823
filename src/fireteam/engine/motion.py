"""Walking and turning, for the eight bots from `first` on."""

from fireteam.core.maths import length, rotate
from fireteam.engine.collisions import step_between_walls
from fireteam.engine.crowd import Crowd
from fireteam.engine.world import World
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import Lanes, greater, lesser, load, root, store, where
from fireteam.level.records import Level

_AGILITY = 0.5  # The share of the way to the wanted velocity that a tick covers: Raven's seek weight.
_TINY = 1e-100  # Stands for zero in a divisor.
_FULL_SPEED_SQUARED = 1.000001  # Leaves room for a unit vector's rounding.


@kernel
def walk(world: World, level: Level, first: int) -> None:
    crowd = world.crowd
    living = crowd.living >> first
    wish_x = load(crowd.move_x, first) + load(crowd.push_x, first)
    wish_y = load(crowd.move_y, first) + load(crowd.push_y, first)
    speed = load(crowd.speed, first)
    squared = wish_x * wish_x + wish_y * wish_y
    too_fast = squared > _FULL_SPEED_SQUARED
    if too_fast:
        speed = speed / where(too_fast, root(squared), 1.0)
    x, y, radius = load(crowd.x, first), load(crowd.y, first), load(crowd.radius, first)
    velocity_x, velocity_y = load(crowd.velocity_x, first), load(crowd.velocity_y, first)
    if world.is_encounter:
        speed = speed * _pace(crowd, first, wish_x, wish_y)
    gain_x, gain_y = (wish_x * speed - velocity_x) * _AGILITY, (wish_y * speed - velocity_y) * _AGILITY
    if world.is_encounter:
        allowed = lesser(load(crowd.acceleration, first) / greater(length(gain_x, gain_y), _TINY), 1.0)
        gain_x, gain_y = gain_x * allowed, gain_y * allowed
    to_x, to_y = x + (velocity_x + gain_x), y + (velocity_y + gain_y)
    to_x = where(living, lesser(greater(to_x, radius), level.width - radius), x)
    to_y = where(living, lesser(greater(to_y, radius), level.height - radius), y)
    if level.has_walls:
        to_x, to_y = step_between_walls(world, level, first, to_x, to_y)
    # Taken from the real step, a velocity stops at walls and never decays into denormals.
    store(crowd.velocity_x, first, to_x - x)
    store(crowd.velocity_y, first, to_y - y)
    store(crowd.x, first, to_x)
    store(crowd.y, first, to_y)


@kernel
def _pace(crowd: Crowd, first: int, wish_x: Lanes, wish_y: Lanes) -> Lanes:
    """The share of top speed for a heading and a stance. It changes evenly with the cosine to the facing."""
    ahead = wish_x * load(crowd.facing_x, first) + wish_y * load(crowd.facing_y, first)
    cosine = ahead / greater(length(wish_x, wish_y), _TINY)
    sideways = load(crowd.sideways_pace, first)
    slope = where(cosine > 0.0, 1.0 - sideways, sideways - load(crowd.backward_pace, first))
    return (sideways + slope * cosine) * where(
        crowd.crouching >> first, load(crowd.crouched_pace, first), 1.0
    )


@kernel
def turn(crowd: Crowd, first: int) -> int:
    """Turn toward the aim. Returns the mask of those whose facing was already close enough to fire."""
    facing_x, facing_y = load(crowd.facing_x, first), load(crowd.facing_y, first)
    aim_x, aim_y = load(crowd.aim_x, first), load(crowd.aim_y, first)
    turn_cosine, turn_sine = load(crowd.turn_cosine, first), load(crowd.turn_sine, first)
    cosine = facing_x * aim_x + facing_y * aim_y
    to_the_right = facing_x * aim_y >= facing_y * aim_x
    turned_x, turned_y = rotate(facing_x, facing_y, turn_cosine, where(to_the_right, turn_sine, -turn_sine))
    gets_there = cosine >= turn_cosine
    store(crowd.facing_x, first, where(gets_there, aim_x, turned_x))
    store(crowd.facing_y, first, where(gets_there, aim_y, turned_y))
    return cosine >= load(crowd.aim_cosine, first)
