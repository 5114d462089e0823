"""Firing: ammunition, reloading, noise and spread."""

from fireteam.core.compile import kernel
from fireteam.core.controls import Controls
from fireteam.core.maths import cosine_and_sine, rotate
from fireteam.core.random import fraction, uniform
from fireteam.engine.hits import first_hit, land, pierce
from fireteam.engine.shots import release_shot, schedule_shot, take_shot
from fireteam.engine.world import Bot, World
from fireteam.level.geometry import Level, distance_to_wall
from fireteam.scenario.rules import Rules


@kernel
def is_loaded(bot: Bot, weapon: int, tick: int) -> bool:
    return tick >= bot.ready_ticks[weapon] and bot.body.rounds[weapon] > 0


@kernel
def fire(world: World, rules: Rules, level: Level, shooter: int, controls: Controls) -> None:
    """Fire one round of a loaded weapon along the aim."""
    bot = world.bots[shooter]
    profile = rules.profiles[shooter]
    weapon = rules.weapons[controls.weapon]
    bot.ready_ticks[controls.weapon] = world.tick + weapon.reload_ticks
    bot.body.rounds[controls.weapon] -= profile.rounds_per_shot[controls.weapon]
    _make_noise(bot, weapon.sound_range, world.tick)
    error = uniform(bot.random, -profile.aim_noise, profile.aim_noise) if profile.aim_noise > 0.0 else 0.0
    for _ in range(weapon.pellets):
        angle = error
        if weapon.spread > 0.0:
            angle += (fraction(bot.random) + fraction(bot.random) - 1.0) * weapon.spread
        _launch(world, rules, level, shooter, controls, angle)


@kernel
def _make_noise(bot: Bot, reach: float, tick: int) -> None:
    noise = bot.noise
    if reach >= noise.reach:
        noise.x = bot.body.x
        noise.y = bot.body.y
        noise.reach = reach
        noise.tick = tick


@kernel
def _launch(world: World, rules: Rules, level: Level, shooter: int, controls: Controls, angle: float) -> None:
    weapon = rules.weapons[controls.weapon]
    index = take_shot(world.pool)
    shot = world.pool.shots[index]
    shot.shooter = shooter
    shot.weapon = controls.weapon
    shot.fired_tick = world.tick
    shot.x = world.bots[shooter].body.x
    shot.y = world.bots[shooter].body.y
    cosine, sine = (1.0, 0.0) if angle == 0.0 else cosine_and_sine(angle)
    shot.direction_x, shot.direction_y = rotate(controls.aim_x, controls.aim_y, cosine, sine)
    shot.reach = distance_to_wall(level, shot.x, shot.y, shot.direction_x, shot.direction_y)
    if weapon.blast_damage > 0.0:
        shot.reach = min(shot.reach, controls.aim_distance)
    if weapon.speed > 0.0:
        schedule_shot(world, rules, index, 0.0)
        return
    if weapon.pierces:
        pierce(world, rules, shot)
    else:
        victim, distance = first_hit(world, rules, shot, 0.0, shot.reach)
        land(world, rules, shot, victim, distance)
    release_shot(world.pool, index)
