"""Shots in flight. Each sleeps until it could first hit someone, which changes no result."""

from fireteam.bot.belief import NONE
from fireteam.engine.damage import in_harms_way
from fireteam.engine.doors import door_distance
from fireteam.engine.hits import along_and_aside, first_hit, land, mode_of
from fireteam.engine.sleeping import speed_bound
from fireteam.engine.world import WHEEL_SLOTS, Shot, ShotPool, World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.level.records import Level
from fireteam.level.segments import crossing
from fireteam.scenario.rules import Rules

_SLOT_MASK = WHEEL_SLOTS - 1


@kernel
def clear_shots(pool: ShotPool) -> None:
    pool.used = 0
    pool.first_free = NONE
    for slot in range(WHEEL_SLOTS):
        pool.wheel[slot] = NONE


@kernel
def take_shot(pool: ShotPool) -> int:
    """An unused shot. A scenario that could have more in flight than the pool holds is refused."""
    index = pool.first_free
    if index == NONE:
        index = pool.used
        pool.used += 1
    else:
        pool.first_free = pool.shots[index].next_shot
    return index


@kernel
def release_shot(pool: ShotPool, index: int) -> None:
    pool.shots[index].next_shot = pool.first_free
    pool.first_free = index


@subroutine
def schedule_shot(world: World, rules: Rules, level: Level, index: int, flown: float) -> None:
    shot = world.pool.shots[index]
    slot = (world.tick + _sleep(world, rules, level, shot, flown)) & _SLOT_MASK
    shot.next_shot = world.pool.wheel[slot]
    world.pool.wheel[slot] = index


@kernel
def wake_shots(pool: ShotPool, tick: int) -> None:
    """File every shot under this tick."""
    awake = NONE
    for slot in range(WHEEL_SLOTS):
        while pool.wheel[slot] != NONE:
            index = pool.wheel[slot]
            pool.wheel[slot] = pool.shots[index].next_shot
            pool.shots[index].next_shot = awake
            awake = index
    pool.wheel[tick & _SLOT_MASK] = awake


@kernel
def fly_shots(world: World, rules: Rules, level: Level) -> None:
    """Test the stretch that each waking shot covers on this tick."""
    slot = world.tick & _SLOT_MASK
    index = world.pool.wheel[slot]
    world.pool.wheel[slot] = NONE
    while index != NONE:
        following = world.pool.shots[index].next_shot
        _fly(world, rules, level, index)
        index = following


@kernel
def _fly(world: World, rules: Rules, level: Level, index: int) -> None:
    shot = world.pool.shots[index]
    speed = mode_of(rules, shot).speed
    age = world.tick - shot.fired_tick
    start = (age - 1) * speed
    end = min(age * speed, shot.reach)
    if level.door_count > 0:
        door = door_distance(world, level, shot.x, shot.y, shot.direction_x, shot.direction_y, start)
        if door <= end:
            shot.reach = end = door
    victim, distance = first_hit(world, rules, level, shot, start, end)
    if victim != NONE or end == shot.reach:
        land(world, rules, level, shot, victim, distance)
        release_shot(world.pool, index)
    else:
        schedule_shot(world, rules, level, index, end)


@kernel
def _sleep(world: World, rules: Rules, level: Level, shot: Shot, flown: float) -> int:
    """Ticks until a shot could reach its end, or meet a bot that runs for its path at top speed."""
    speed = mode_of(rules, shot).speed
    soonest = min((shot.reach - flown) / speed, float(_SLOT_MASK))
    for door in range(level.door_count):
        doorway = crossing(level.doors[door], shot.x, shot.y, shot.direction_x, shot.direction_y)
        if doorway >= flown:
            soonest = min(soonest, (doorway - flown) / speed)
    for index in members(in_harms_way(world, rules, shot.shooter)):
        along, aside = along_and_aside(shot, world.crowd, index)
        ahead = along - flown
        radius = world.crowd.radius[index]
        pace = speed_bound(world.crowd.speed[index])
        ticks = max((ahead - radius) / (speed + pace), (aside - radius) / pace)
        gone_by_then = (speed > pace) & ((speed - pace) * ticks > ahead + radius + speed)
        soonest = soonest if gone_by_then else min(soonest, ticks)
    return int(max(soonest, 1.0))
