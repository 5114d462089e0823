"""Reading the scoreboard."""

from fireteam.engine.world import World
from fireteam.jit.decorators import kernel
from fireteam.scenario.rules import Rules


@kernel
def best_rival_points(world: World, rules: Rules, side: int) -> int:
    best = 0
    for other in range(rules.side_count):
        if other != side:
            best = max(best, world.points[other])
    return best
