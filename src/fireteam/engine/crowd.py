"""Bodies and their controls side by side, so that eight are moved, or looked for, at once.

This is the only place that holds a body's position, velocity and facing.
"""

from typing import Annotated

from fireteam.bot.controls import Controls
from fireteam.core.limits import MAX_BOTS
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import WIDTH, Lanes, pick, where
from fireteam.jit.records import Aligned, Array
from fireteam.scenario.rules import Profile

Column = Annotated[Array[float], MAX_BOTS]


class Crowd(Aligned):
    x: Column
    y: Column
    velocity_x: Column
    velocity_y: Column
    facing_x: Column
    facing_y: Column
    move_x: Column
    move_y: Column
    aim_x: Column
    aim_y: Column
    aim_distance: Column
    radius: Column
    speed: Column
    turn_cosine: Column
    turn_sine: Column
    aim_cosine: Column
    push_x: Column  # From other bodies, as a share of top speed.
    push_y: Column
    room: Column  # How far it can go before an inner wall could be in its way, if it keeps within its fence.
    fence_x: Column  # It is within while its dot product with this is at least `fence`.
    fence_y: Column
    fence: Column
    sideways_pace: Column
    backward_pace: Column
    crouched_pace: Column
    acceleration: Column
    living: int  # A mask, like the next two.
    crouching: int
    collectors: int


@kernel
def with_bit(mask: int, index: int, is_set: bool) -> int:
    return (mask & ~(1 << index)) | (int(is_set) << index)


@kernel
def take_profile(crowd: Crowd, index: int, profile: Profile, alive: bool) -> None:
    crowd.radius[index], crowd.speed[index] = profile.radius, profile.speed
    crowd.turn_cosine[index], crowd.turn_sine[index] = profile.turn_cosine, profile.turn_sine
    crowd.aim_cosine[index], crowd.acceleration[index] = profile.aim_cosine, profile.acceleration
    crowd.sideways_pace[index], crowd.backward_pace[index] = profile.sideways_pace, profile.backward_pace
    crowd.crouched_pace[index] = profile.crouched_pace
    crowd.living = with_bit(crowd.living, index, True)
    crowd.collectors = with_bit(crowd.collectors, index, profile.collects_items)
    if not alive:
        lay_down(crowd, index)


@kernel
def lay_down(crowd: Crowd, index: int) -> None:
    """A fallen body keeps its place and its facing."""
    crowd.living &= ~(1 << index)
    crowd.turn_cosine[index], crowd.turn_sine[index] = 1.0, 0.0


@kernel
def take_controls(crowd: Crowd, index: int, controls: Controls) -> None:
    crowd.move_x[index], crowd.move_y[index] = controls.move_x, controls.move_y
    crowd.aim_x[index], crowd.aim_y[index] = controls.aim_x, controls.aim_y
    crowd.aim_distance[index] = controls.aim_distance


@kernel
def update_aim(controls: Controls, crowd: Crowd, index: int) -> None:
    controls.aim_x, controls.aim_y = crowd.aim_x[index], crowd.aim_y[index]
    controls.aim_distance = crowd.aim_distance[index]


@kernel
def gather(column: Column, bots: Lanes, bot_count: int) -> Lanes:
    """A column's values for eight bots, given their numbers."""
    found = pick(column, 0, bots)
    for first in range(WIDTH, bot_count, WIDTH):
        found = where(bots >= first, pick(column, first, bots), found)
    return found
