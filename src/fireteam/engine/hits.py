"""Which bots a shot's path crosses, and what a blast reaches."""

from fireteam.bot.belief import NONE
from fireteam.core.maths import clamp, snap_health
from fireteam.engine.crowd import Crowd
from fireteam.engine.damage import harm, in_harms_way
from fireteam.engine.doors import is_exposed
from fireteam.engine.journal import note_landing
from fireteam.engine.steadiness import note_near_misses
from fireteam.engine.world import Shot, World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.level.low_cover import has_low_cover, is_sheltered
from fireteam.level.records import Level
from fireteam.scenario.rules import ModeRules, Rules

_SHORT_OF_THE_WALL = 0.999999  # A shot that ends on a wall is still on this side of it.


@kernel
def mode_of(rules: Rules, shot: Shot) -> ModeRules:
    return rules.weapons[shot.weapon].modes[shot.mode]


@kernel
def along_and_aside(shot: Shot, crowd: Crowd, bot: int) -> tuple[float, float]:
    """How far a body is down a shot's line, and how far off it."""
    across = crowd.x[bot] - shot.x
    down = crowd.y[bot] - shot.y
    along = across * shot.direction_x + down * shot.direction_y
    return along, abs(across * shot.direction_y - down * shot.direction_x)


@kernel
def _reaches(
    world: World, rules: Rules, level: Level, shot: Shot, index: int, radius: float, start: float, end: float
) -> bool:
    """Whether a stretch of a shot's line comes within a radius of a bot, with no wall or cover between."""
    along, aside = along_and_aside(shot, world.crowd, index)
    nearest = clamp(along, start, end)
    if (along - nearest) * (along - nearest) + aside * aside >= radius * radius:
        return False
    is_blast = radius > world.crowd.radius[index]
    return not level.has_walls or _is_unshielded(world, rules, level, shot, index, nearest, is_blast)


@subroutine
def _is_unshielded(
    world: World, rules: Rules, level: Level, shot: Shot, bot: int, distance: float, is_blast: bool
) -> bool:
    """Low cover stops all that comes at one who crouches, and the wider shots at one who stands."""
    crowd = world.crowd
    distance *= _SHORT_OF_THE_WALL
    x = shot.x + shot.direction_x * distance
    y = shot.y + shot.direction_y * distance
    if has_low_cover(level):
        is_wide = (
            not is_blast and along_and_aside(shot, crowd, bot)[1] > rules.cover_exposure * crowd.radius[bot]
        )
        from_x, from_y = (x, y) if is_blast else (shot.x, shot.y)
        if (is_wide or (crowd.crouching >> bot) & 1) and is_sheltered(
            level, crowd.x[bot], crowd.y[bot], from_x, from_y
        ):
            return False
    return is_exposed(world, level, x, y, crowd.x[bot], crowd.y[bot])


@kernel
def damage_at(mode: ModeRules, distance: float) -> float:
    """It falls evenly from the effective range to the farthest."""
    if distance <= mode.effective_range:
        return mode.damage
    return snap_health(
        mode.damage * max(mode.farthest - distance, 0.0) / (mode.farthest - mode.effective_range)
    )


@kernel
def first_hit(
    world: World, rules: Rules, level: Level, shot: Shot, start: float, end: float
) -> tuple[int, float]:
    """The nearest bot on a stretch of a shot's line, or NONE, and how far the shot gets."""
    victim = NONE
    nearest = 0.0
    for index in members(in_harms_way(world, rules, shot.shooter)):
        if _reaches(world, rules, level, shot, index, world.crowd.radius[index], start, end):
            along, _ = along_and_aside(shot, world.crowd, index)
            if victim == NONE or along < nearest:
                victim = index
                nearest = along
    return victim, end if victim == NONE else clamp(nearest, start, end)


@kernel
def pierce(world: World, rules: Rules, level: Level, shot: Shot) -> None:
    """Harm every bot on a shot's line."""
    note_landing(world.journal, shot, shot.reach)
    if rules.is_encounter:
        note_near_misses(world, rules, shot, shot.reach)
    any_hit = False
    for index in members(in_harms_way(world, rules, shot.shooter)):
        if _reaches(world, rules, level, shot, index, world.crowd.radius[index], 0.0, shot.reach):
            along = min(along_and_aside(shot, world.crowd, index)[0], shot.reach)
            harm(world, rules, shot, index, damage_at(mode_of(rules, shot), along))
            any_hit = True
    if any_hit:
        world.tallies[shot.weapon].hits += 1


@subroutine
def land(world: World, rules: Rules, level: Level, shot: Shot, victim: int, distance: float) -> None:
    """End a shot: harm the bot that stopped it, if any, and set off its blast."""
    note_landing(world.journal, shot, distance)
    if rules.is_encounter:
        note_near_misses(world, rules, shot, distance)
    mode = mode_of(rules, shot)
    if victim != NONE:
        harm(world, rules, shot, victim, damage_at(mode, distance))
        world.tallies[shot.weapon].hits += 1
    if mode.blast_damage == 0.0:
        return
    for index in members(
        in_harms_way(world, rules, shot.shooter) | (world.crowd.living & (1 << shot.shooter))
    ):
        if _reaches(
            world,
            rules,
            level,
            shot,
            index,
            mode.blast_radius + world.crowd.radius[index],
            distance,
            distance,
        ):
            harm(world, rules, shot, index, mode.blast_damage)
