"""Which bots a shot's path crosses, and what a blast reaches."""

from fireteam.core.belief import NONE, Body
from fireteam.core.compile import kernel
from fireteam.core.maths import clamp
from fireteam.engine.damage import can_hit, harm
from fireteam.engine.world import Shot, World
from fireteam.scenario.rules import Rules


@kernel
def along_and_aside(shot: Shot, body: Body) -> tuple[float, float]:
    """How far a body is down a shot's line, and how far off it."""
    across = body.x - shot.x
    down = body.y - shot.y
    along = across * shot.direction_x + down * shot.direction_y
    return along, abs(across * shot.direction_y - down * shot.direction_x)


@kernel
def touches(along: float, aside: float, radius: float, start: float, end: float) -> bool:
    """Whether the stretch of a shot's line from start to end passes through a body."""
    beyond = along - clamp(along, start, end)
    return beyond * beyond + aside * aside < radius * radius


@kernel
def first_hit(world: World, rules: Rules, shot: Shot, start: float, end: float) -> tuple[int, float]:
    """The nearest bot on a stretch of a shot's line, or NONE, and how far the shot gets."""
    victim = NONE
    nearest = 0.0
    for index in range(rules.bot_count):
        if can_hit(world, rules, shot.shooter, index):
            along, aside = along_and_aside(shot, world.bots[index].body)
            if touches(along, aside, rules.profiles[index].radius, start, end) and (
                victim == NONE or along < nearest
            ):
                victim = index
                nearest = along
    return victim, end if victim == NONE else clamp(nearest, start, end)


@kernel
def pierce(world: World, rules: Rules, shot: Shot) -> None:
    """Harm every bot on a shot's line."""
    for index in range(rules.bot_count):
        if can_hit(world, rules, shot.shooter, index):
            along, aside = along_and_aside(shot, world.bots[index].body)
            if touches(along, aside, rules.profiles[index].radius, 0.0, shot.reach):
                harm(world, rules, shot.shooter, index, rules.weapons[shot.weapon].damage)


@kernel
def land(world: World, rules: Rules, shot: Shot, victim: int, distance: float) -> None:
    """End a shot: harm the bot that stopped it, if any, and set off its blast."""
    weapon = rules.weapons[shot.weapon]
    if victim != NONE:
        harm(world, rules, shot.shooter, victim, weapon.damage)
    if weapon.blast_damage == 0.0:
        return
    for index in range(rules.bot_count):
        bot = world.bots[index]
        if can_hit(world, rules, shot.shooter, index) or (index == shot.shooter and bot.alive):
            along, aside = along_and_aside(shot, bot.body)
            if touches(along, aside, weapon.blast_radius + rules.profiles[index].radius, distance, distance):
                harm(world, rules, shot.shooter, index, weapon.blast_damage)
