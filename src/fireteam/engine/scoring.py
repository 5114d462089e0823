"""Points: one for a kill, or one for each tick in which a side has the zone to itself."""

from fireteam.core.belief import NONE
from fireteam.core.compile import kernel
from fireteam.core.lanes import members
from fireteam.core.maths import length
from fireteam.engine.world import World
from fireteam.scenario.rules import Rules


@kernel
def credit_kill(world: World, rules: Rules, fallen: int) -> None:
    """To an enemy that hit it last, taking turns by the tick if several did. Other deaths score nothing."""
    for offset in range(rules.bot_count):
        index = (world.tick + offset) % rules.bot_count
        side = rules.profiles[index].side
        if (world.bots[fallen].hit_by_mask >> index) & 1 and side != rules.profiles[fallen].side:
            world.points[side] += 1
            return


@kernel
def credit_zone(world: World, rules: Rules, ticks: int) -> None:
    holder = NONE
    crowd = world.crowd
    for index in members(crowd.living):
        if length(crowd.x[index] - rules.zone_x, crowd.y[index] - rules.zone_y) <= rules.zone_radius:
            if holder not in (NONE, rules.profiles[index].side):
                return
            holder = rules.profiles[index].side
    if holder != NONE:
        world.points[holder] += ticks


@kernel
def best_rival_points(world: World, rules: Rules, side: int) -> int:
    best = 0
    for other in range(rules.side_count):
        if other != side:
            best = max(best, world.points[other])
    return best
