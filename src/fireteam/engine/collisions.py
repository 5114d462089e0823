"""Keeping bodies out of inner walls and doors."""

from fireteam.core.maths import length
from fireteam.engine.crowd import Crowd
from fireteam.engine.world import World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import Lanes, load, members, store, where
from fireteam.level.clearance import LONGEST_STEP, TOUCHING, has_room, no_farther, push_out, slide
from fireteam.level.neighbours import fence_off
from fireteam.level.records import Level
from fireteam.level.segments import offset_from
from fireteam.level.sight import cell_at


@kernel
def step_between_walls(world: World, level: Level, first: int, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    """Where bodies that head for points end up. Walls are looked at only once one could be in reach."""
    crowd = world.crowd
    stride = abs(x - load(crowd.x, first)) + abs(y - load(crowd.y, first))
    store(crowd.room, first, load(crowd.room, first) - stride)
    for lane in members(_may_touch(crowd, first, x, y, stride) & (crowd.living >> first)):
        slid_x, slid_y = _slide_along(world, level, first + lane, x[lane], y[lane])
        x, y = where(1 << lane, slid_x, x), where(1 << lane, slid_y, y)
    return x, y


@kernel
def _may_touch(crowd: Crowd, first: int, x: Lanes, y: Lanes, stride: Lanes) -> int:
    is_out = x * load(crowd.fence_x, first) + y * load(crowd.fence_y, first) < load(crowd.fence, first)
    return is_out | (load(crowd.room, first) <= 0.0) | (stride >= LONGEST_STEP * load(crowd.radius, first))


@subroutine
def _slide_along(world: World, level: Level, bot: int, to_x: float, to_y: float) -> tuple[float, float]:
    crowd = world.crowd
    x, y, radius = crowd.x[bot], crowd.y[bot], crowd.radius[bot]
    steps = int(length(to_x - x, to_y - y) / (LONGEST_STEP * radius)) + 1
    if steps == 1 and level.has_neighbours and _is_free(world, level, bot, to_x, to_y):
        return to_x, to_y
    step_x = (to_x - x) / steps
    step_y = (to_y - y) / steps
    for _ in range(steps):
        # A free step ends on the very point, as it would have if walls had not been looked at.
        next_x, next_y = (to_x, to_y) if steps == 1 else (x + step_x, y + step_y)
        next_x, next_y, crowd.room[bot] = slide(level, radius, x, y, next_x, next_y)
        if level.door_count > 0:
            next_x, next_y = _past_doors(world, bot, radius, level, (x, y), (next_x, next_y))
        x, y = next_x, next_y
    return x, y


@kernel
def _is_free(world: World, level: Level, bot: int, x: float, y: float) -> bool:
    """Whether a body surely touches nothing at a point. It notes how far that holds."""
    crowd, radius = world.crowd, world.crowd.radius[bot]
    crowd.fence_x[bot], crowd.fence_y[bot], crowd.fence[bot], room = fence_off(
        level.neighbours[cell_at(level, x, y)], radius, x, y
    )
    for index in range(level.door_count):
        across, down = offset_from(level.doors[index], x, y)
        room = min(room, length(across, down) - radius / TOUCHING)
    crowd.room[bot] = room
    return room > 0.0


@kernel
def _past_doors(
    world: World, bot: int, radius: float, level: Level, start: tuple[float, float], end: tuple[float, float]
) -> tuple[float, float]:
    x, y = end
    for index in range(level.door_count):
        across, down = offset_from(level.doors[index], x, y)
        world.crowd.room[bot] = min(world.crowd.room[bot], length(across, down) - radius)
        x, y = push_out(world.doors[index].leaf, radius, x, y)
    if (x, y) == end:
        return end
    x, y = no_farther(start[0], start[1], x, y, length(end[0] - start[0], end[1] - start[1]))
    for index in range(level.door_count):
        if _gap(world, index, x, y) < min(radius * TOUCHING, _gap(world, index, start[0], start[1])):
            return start
    return (x, y) if has_room(level, radius, x, y) else start


@kernel
def _gap(world: World, door: int, x: float, y: float) -> float:
    across, down = offset_from(world.doors[door].leaf, x, y)
    return length(across, down)
