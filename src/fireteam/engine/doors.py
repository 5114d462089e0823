"""Sliding doors. A switch opens one, which waits a second and shuts again unless a body is in the way."""

import math

from fireteam.bot.belief import NONE
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import length
from fireteam.engine.crowd import Crowd
from fireteam.engine.world import World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.jit.records import Array
from fireteam.level.records import Level, Wall
from fireteam.level.segments import crossing, offset_from
from fireteam.level.sight import in_sight, obstacle

_WAIT_TICKS = TICKS_PER_SECOND


@subroutine
def work_doors(world: World, level: Level) -> None:
    crowd = world.crowd
    for index in range(level.switch_count):
        switch = level.switches[index]
        for bot in members(crowd.living):
            reach = switch.half_side + crowd.radius[bot]
            if abs(crowd.x[bot] - switch.x) < reach and abs(crowd.y[bot] - switch.y) < reach:
                world.doors[switch.door].is_opening = True
    for index in range(level.door_count):
        door, line = world.doors[index], level.doors[index]
        step = level.door_speed / length(line.span_x, line.span_y)
        if door.is_opening:
            door.shut = max(door.shut - step, 0.0)
            door.is_opening = door.shut > 0.0
            door.closing_tick = world.tick + _WAIT_TICKS
        elif door.shut < 1.0 and world.tick >= door.closing_tick and not _is_in_use(crowd, line):
            door.shut = min(door.shut + step, 1.0)
        _fit_leaf(door.leaf, line, door.shut)


@kernel
def shut_doors(world: World, level: Level) -> None:
    for index in range(level.door_count):
        door = world.doors[index]
        door.shut = 1.0
        door.is_opening = False
        door.leaf = level.doors[index]


@kernel
def _fit_leaf(leaf: Wall, line: Wall, shut: float) -> None:
    leaf.span_x = line.span_x * shut
    leaf.span_y = line.span_y * shut
    leaf.inverse_square = line.inverse_square / (shut * shut) if shut > 0.0 else 0.0


@kernel
def _is_in_use(crowd: Crowd, line: Wall) -> bool:
    for bot in members(crowd.living):
        across, down = offset_from(line, crowd.x[bot], crowd.y[bot])
        if length(across, down) < crowd.radius[bot]:
            return True
    return False


@kernel
def door_distance(
    world: World, level: Level, x: float, y: float, span_x: float, span_y: float, least: float
) -> float:
    """How many spans along a ray the first door's leaf is, from `least` on, or infinity."""
    nearest = math.inf
    for index in range(level.door_count):
        distance = crossing(world.doors[index].leaf, x, y, span_x, span_y)
        if distance >= least:
            nearest = min(nearest, distance)
    return nearest


@kernel
def is_exposed(world: World, level: Level, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether no wall or door lies between two points."""
    if not level.has_walls:
        return True
    return (
        in_sight(level, x, y, to_x, to_y) and door_distance(world, level, x, y, to_x - x, to_y - y, 0.0) > 1.0
    )


@kernel
def is_still_hidden(
    world: World, level: Level, hiders: Array[int], index: int, me: int, x: float, y: float
) -> bool:
    """The opposite, for a point that a bot keeps looking for. `hiders` keeps the wall that last hid it."""
    from_x, from_y = world.crowd.x[me], world.crowd.y[me]
    hiders[index] = obstacle(
        level, level.opaque_count, hiders[index], from_x, from_y, x - from_x, y - from_y, 0.0
    )
    return (
        hiders[index] != NONE
        or door_distance(world, level, from_x, from_y, x - from_x, y - from_y, 0.0) <= 1.0
    )
