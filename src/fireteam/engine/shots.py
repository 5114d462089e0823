"""Shots in flight. Each sleeps until it could first hit someone, which changes no result."""

from fireteam.core.belief import NONE
from fireteam.core.compile import kernel
from fireteam.engine.damage import can_hit
from fireteam.engine.hits import along_and_aside, first_hit, land
from fireteam.engine.motion import speed_bound
from fireteam.engine.world import WHEEL_SLOTS, Shot, ShotPool, World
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


@kernel
def schedule_shot(world: World, rules: Rules, index: int, flown: float) -> None:
    shot = world.pool.shots[index]
    slot = (world.tick + _sleep(world, rules, shot, flown)) & _SLOT_MASK
    shot.next_shot = world.pool.wheel[slot]
    world.pool.wheel[slot] = index


@kernel
def fly_shots(world: World, rules: Rules) -> None:
    """Test the stretch that each waking shot covers on this tick."""
    slot = world.tick & _SLOT_MASK
    index = world.pool.wheel[slot]
    world.pool.wheel[slot] = NONE
    while index != NONE:
        following = world.pool.shots[index].next_shot
        _fly(world, rules, index)
        index = following


@kernel
def _fly(world: World, rules: Rules, index: int) -> None:
    shot = world.pool.shots[index]
    speed = rules.weapons[shot.weapon].speed
    age = world.tick - shot.fired_tick
    end = min(age * speed, shot.reach)
    victim, distance = first_hit(world, rules, shot, (age - 1) * speed, end)
    if victim != NONE or end == shot.reach:
        land(world, rules, shot, victim, distance)
        release_shot(world.pool, index)
    else:
        schedule_shot(world, rules, index, end)


@kernel
def _sleep(world: World, rules: Rules, shot: Shot, flown: float) -> int:
    """Ticks until a shot could reach its end, or meet a bot that runs for its path at top speed."""
    speed = rules.weapons[shot.weapon].speed
    soonest = min((shot.reach - flown) / speed, float(_SLOT_MASK))
    for index in range(rules.bot_count):
        if can_hit(world, rules, shot.shooter, index):
            along, aside = along_and_aside(shot, world.bots[index].body)
            ahead = along - flown
            radius = rules.profiles[index].radius
            pace = speed_bound(rules.profiles[index])
            ticks = max((ahead - radius) / (speed + pace), (aside - radius) / pace)
            gone_by_then = speed > pace and (speed - pace) * ticks > ahead + radius + speed
            if not gone_by_then:
                soonest = min(soonest, ticks)
    return int(max(soonest, 1.0))
