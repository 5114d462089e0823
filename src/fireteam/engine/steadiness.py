"""What spoils a bot's aim: moving, near misses, and a target that has only just appeared."""

from fireteam.bot.belief import NONE
from fireteam.core.maths import length
from fireteam.engine.world import Shot, World
from fireteam.jit.decorators import subroutine
from fireteam.jit.lanes import members
from fireteam.scenario.rules import Rules, enemy_mask

NEAR_MISS_IN_RADII = 4.0


@subroutine
def added_spread(world: World, rules: Rules, shooter: int) -> float:
    """The angle that is added to its aim noise."""
    crowd, bot, profile = world.crowd, world.bots[shooter], rules.profiles[shooter]
    pace = length(crowd.velocity_x[shooter], crowd.velocity_y[shooter]) / profile.speed
    spread = profile.moving_spread * pace
    if world.tick < bot.suppressed_until:
        spread += profile.suppressed_spread
    if bot.belief.target != NONE:
        target = bot.belief.contacts[bot.belief.target]
        watched = world.tick - target.in_view_since if target.in_view else 0
        spread += profile.settling_spread * max(1.0 - watched / profile.settling_ticks, 0.0)
    return spread


@subroutine
def note_near_misses(world: World, rules: Rules, shot: Shot, flown: float) -> None:
    """For each enemy that a shot's path came near. One that strikes the wall beside a bot counts too."""
    crowd = world.crowd
    for index in members(enemy_mask(rules, rules.profiles[shot.shooter]) & crowd.living):
        across, down = crowd.x[index] - shot.x, crowd.y[index] - shot.y
        along = min(across * shot.direction_x + down * shot.direction_y, flown)
        gap = length(across - shot.direction_x * along, down - shot.direction_y * along)
        if along > 0.0 and gap < NEAR_MISS_IN_RADII * crowd.radius[index]:
            world.near_misses |= 1 << index


@subroutine
def suppress(world: World, rules: Rules) -> None:
    """This waits for the end of the tick, so that the order in which bots fire does not matter."""
    for index in members(world.near_misses):
        if rules.profiles[index].suppressed_spread > 0.0:
            world.bots[index].suppressed_until = world.tick + 1 + rules.profiles[index].suppression_ticks
    world.near_misses = 0
