"""Bodies and their controls side by side, so that eight are moved, or looked for, at once.

While a game is being played, this is where bodies are. A bot's own `Body` is brought up to date when it
thinks, steers or falls, and when play stops. So between calls, it is the one to read or to change.
"""

from typing import Annotated

from fireteam.core.belief import Body
from fireteam.core.compile import kernel
from fireteam.core.controls import Controls
from fireteam.core.lanes import WIDTH, Lanes, pick, where
from fireteam.core.limits import MAX_BOTS
from fireteam.core.records import Aligned, Array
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
    room: Column  # How far it can go before an inner wall could be in its way.
    living: int  # A mask, like the next.
    collectors: int


@kernel
def with_bit(mask: int, index: int, is_set: bool) -> int:
    return (mask & ~(1 << index)) | (int(is_set) << index)


@kernel
def take_body(crowd: Crowd, index: int, body: Body, profile: Profile, alive: bool) -> None:
    crowd.x[index], crowd.y[index] = body.x, body.y
    crowd.velocity_x[index], crowd.velocity_y[index] = body.velocity_x, body.velocity_y
    crowd.facing_x[index], crowd.facing_y[index] = body.facing_x, body.facing_y
    crowd.radius[index], crowd.speed[index] = profile.radius, profile.speed
    crowd.turn_cosine[index], crowd.turn_sine[index] = profile.turn_cosine, profile.turn_sine
    crowd.aim_cosine[index] = profile.aim_cosine
    crowd.living = with_bit(crowd.living, index, alive)
    crowd.collectors = with_bit(crowd.collectors, index, profile.collects_items)


@kernel
def update_body(body: Body, crowd: Crowd, index: int) -> None:
    body.x, body.y = crowd.x[index], crowd.y[index]
    body.velocity_x, body.velocity_y = crowd.velocity_x[index], crowd.velocity_y[index]
    body.facing_x, body.facing_y = crowd.facing_x[index], crowd.facing_y[index]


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
