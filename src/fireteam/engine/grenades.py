"""Grenades. One flies over low cover and gaps, drops at a wall, and bursts when its fuse runs out."""

from fireteam.core.maths import length, snap_health
from fireteam.engine.damage import harm, in_harms_way
from fireteam.engine.doors import door_distance, is_exposed
from fireteam.engine.journal import note_landing
from fireteam.engine.world import Shot, World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.level.records import Level
from fireteam.level.sight import distance_to_wall
from fireteam.scenario.rules import Rules

FLIGHT_SHARE = 0.4  # Of its fuse.
_REBOUND_IN_RADII = 0.5


@kernel
def landing_place(grenade: Shot) -> tuple[float, float]:
    return grenade.x + grenade.direction_x * grenade.reach, grenade.y + grenade.direction_y * grenade.reach


@kernel
def burst_tick(grenade: Shot, rules: Rules) -> int:
    return grenade.fired_tick + rules.weapons[grenade.weapon].fuse_ticks


@kernel
def has_landed(grenade: Shot, rules: Rules, tick: int) -> bool:
    return tick - grenade.fired_tick >= FLIGHT_SHARE * rules.weapons[grenade.weapon].fuse_ticks


@subroutine
def throw(world: World, rules: Rules, level: Level, shot: Shot, distance: float) -> None:
    """A bot has one grenade out at a time, so it cannot throw again until this one has burst."""
    bot, ray = world.bots[shot.shooter], (shot.x, shot.y, shot.direction_x, shot.direction_y)
    free = min(distance_to_wall(level, *ray), door_distance(world, level, *ray, 0.0))
    free = max(free - _REBOUND_IN_RADII * world.crowd.radius[shot.shooter], 0.0)
    shot.reach = min(distance, free, rules.weapons[shot.weapon].modes[0].farthest)
    bot.grenade = shot
    bot.ready_ticks[shot.weapon] = max(bot.ready_ticks[shot.weapon], burst_tick(shot, rules) + 1.0)
    world.live_grenades |= 1 << shot.shooter


@subroutine
def burn_fuses(world: World, rules: Rules, level: Level) -> None:
    for thrower in members(world.live_grenades):
        if world.tick >= burst_tick(world.bots[thrower].grenade, rules):
            world.live_grenades &= ~(1 << thrower)
            _burst(world, rules, level, world.bots[thrower].grenade)


@kernel
def _burst(world: World, rules: Rules, level: Level, grenade: Shot) -> None:
    """Its damage falls evenly to nothing at the edge of the blast. Only walls give shelter from it."""
    crowd, mode = world.crowd, rules.weapons[grenade.weapon].modes[0]
    x, y = landing_place(grenade)
    note_landing(world.journal, grenade, grenade.reach)
    for index in members(
        in_harms_way(world, rules, grenade.shooter) | (crowd.living & (1 << grenade.shooter))
    ):
        gap = max(length(crowd.x[index] - x, crowd.y[index] - y) - crowd.radius[index], 0.0)
        if gap < mode.blast_radius and is_exposed(world, level, x, y, crowd.x[index], crowd.y[index]):
            harm(
                world, rules, grenade, index, snap_health(mode.blast_damage * (1.0 - gap / mode.blast_radius))
            )
