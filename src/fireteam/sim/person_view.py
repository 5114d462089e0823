"""What a person at the controls can see now. Bots look only when they think, but a screen cannot wait."""

from fireteam.engine.noticing import ducks_from
from fireteam.engine.senses import can_see
from fireteam.engine.world import World
from fireteam.jit.decorators import entry_point, subroutine
from fireteam.jit.records import Array
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match


@subroutine
def _sees(world: World, stage: Stage, me: int, x: float, y: float) -> bool:
    return (
        world.bots[me].alive
        and can_see(world, stage.level, me, stage.rules.profiles[me], x, y)
        and not ducks_from(world.crowd, stage.level, me, x, y)
    )


@entry_point
def look_at_points(
    matches: Array[Match],
    stages: Array[Stage],
    index: int,
    x: Array[float],
    y: Array[float],
    seen: Array[bool],
) -> None:
    for point in range(len(seen)):
        seen[point] = _sees(matches[0].world, stages[0], index, x[point], y[point])


@entry_point
def look_at_bots(matches: Array[Match], stages: Array[Stage], index: int, seen: Array[bool]) -> None:
    world, stage = matches[0].world, stages[0]
    crowd = world.crowd
    for other in range(len(seen)):
        seen[other] = (
            world.bots[other].alive
            and _sees(world, stage, index, crowd.x[other], crowd.y[other])
            and not ducks_from(crowd, stage.level, other, crowd.x[index], crowd.y[index])
        )
