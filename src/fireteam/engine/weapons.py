"""Firing: ammunition, reloading, noise and spread."""

from fireteam.bot.controls import Controls
from fireteam.core.maths import cosine_and_sine, radians, rotate
from fireteam.core.random import fraction, uniform
from fireteam.engine.doors import door_distance
from fireteam.engine.grenades import throw
from fireteam.engine.hits import first_hit, land, pierce
from fireteam.engine.shots import release_shot, schedule_shot, take_shot
from fireteam.engine.steadiness import added_spread
from fireteam.engine.world import Bot, World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.low_cover import CLOSE_BY, distance_to_cover
from fireteam.level.records import Level
from fireteam.level.sight import distance_to_wall
from fireteam.scenario.rules import Profile, Rules, WeaponRules, is_thrown

_QUARTER_TURN = radians(90.0)


@kernel
def is_loaded(bot: Bot, rules: Rules, controls: Controls) -> bool:
    return bot.vitals.rounds[controls.weapon] >= rules.weapons[controls.weapon].modes[controls.mode].rounds


@subroutine
def fire(world: World, rules: Rules, level: Level, shooter: int, controls: Controls, handicap: float) -> None:
    """Fire one shot of a weapon that is loaded and ready, along the aim. `handicap` adds to its aim noise."""
    bot = world.bots[shooter]
    profile = rules.profiles[shooter]
    mode = rules.weapons[controls.weapon].modes[controls.mode]
    _spend(bot, profile, rules.weapons[controls.weapon], controls, world.tick)
    world.tallies[controls.weapon].shots += mode.pellets
    make_noise(world, shooter, mode.sound_range, True)
    bot.fired_tick, bot.fired_at = world.tick, bot.belief.target
    noise = (
        profile.aim_noise + handicap + (added_spread(world, rules, shooter) if rules.is_encounter else 0.0)
    )
    noise = min(noise, _QUARTER_TURN)
    error = uniform(bot.random, -noise, noise) if noise > 0.0 else 0.0
    for _ in range(mode.pellets):
        angle = error
        if mode.spread > 0.0:
            angle += (fraction(bot.random) + fraction(bot.random) - 1.0) * mode.spread
        _launch(world, rules, level, shooter, controls, angle)


@kernel
def _spend(bot: Bot, profile: Profile, weapon: WeaponRules, controls: Controls, tick: int) -> None:
    """Both modes wait on one timer. A magazine is changed once it could not feed this mode again."""
    mode = weapon.modes[controls.mode]
    due = bot.ready_ticks[controls.weapon]
    # A shot fired on the first tick that it could be counts from when it was due, so no fraction is lost.
    bot.ready_ticks[controls.weapon] = (due if tick - due < 1.0 else tick) + mode.interval_ticks
    bot.vitals.rounds[controls.weapon] -= mode.rounds * profile.spends_rounds[controls.weapon]
    bot.spent_rounds[controls.weapon] += mode.rounds
    if bot.spent_rounds[controls.weapon] + mode.rounds > weapon.magazine:
        reload(bot, weapon, controls.weapon)


@kernel
def reload(bot: Bot, weapon: WeaponRules, number: int) -> None:
    """It begins when the weapon would next have been ready."""
    bot.spent_rounds[number] = 0
    bot.ready_ticks[number] += weapon.reload_ticks
    bot.reloaded_ticks[number] = int(bot.ready_ticks[number])


@kernel
def make_noise(world: World, maker: int, reach: float, is_shot: bool) -> None:
    noise = world.bots[maker].noise
    world.noisy |= 1 << maker
    if reach >= noise.reach:
        noise.is_shot = is_shot
        noise.x = world.crowd.x[maker]
        noise.y = world.crowd.y[maker]
        noise.reach = reach
        noise.tick = world.tick


@kernel
def _launch(world: World, rules: Rules, level: Level, shooter: int, controls: Controls, angle: float) -> None:
    mode = rules.weapons[controls.weapon].modes[controls.mode]
    index = take_shot(world.pool)
    shot = world.pool.shots[index]
    shot.shooter = shooter
    shot.weapon = controls.weapon
    shot.mode = controls.mode
    shot.fired_tick = world.tick
    shot.x = world.crowd.x[shooter]
    shot.y = world.crowd.y[shooter]
    cosine, sine = (1.0, 0.0) if angle == 0.0 else cosine_and_sine(angle)
    shot.direction_x, shot.direction_y = rotate(controls.aim_x, controls.aim_y, cosine, sine)
    if is_thrown(rules, controls.weapon):
        throw(world, rules, level, shot, controls.aim_distance)
        release_shot(world.pool, index)
        return
    ray = shot.x, shot.y, shot.direction_x, shot.direction_y
    shot.reach = min(distance_to_wall(level, *ray), mode.farthest)
    if (world.crowd.crouching >> shooter) & 1 and controls.aim_distance >= CLOSE_BY * level.radius:
        shot.reach = min(shot.reach, distance_to_cover(level, *ray))
    if mode.blast_damage > 0.0:
        shot.reach = min(shot.reach, controls.aim_distance)
    if mode.speed > 0.0:
        schedule_shot(world, rules, level, index, 0.0)
        return
    door = door_distance(world, level, shot.x, shot.y, shot.direction_x, shot.direction_y, 0.0)
    shot.reach = min(shot.reach, door)
    if mode.pierces:
        pierce(world, rules, level, shot)
    else:
        victim, distance = first_hit(world, rules, level, shot, 0.0, shot.reach)
        land(world, rules, level, shot, victim, distance)
    release_shot(world.pool, index)
