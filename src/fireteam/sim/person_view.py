"""What a person at the controls can see now. Bots look only when they think, but a screen cannot wait."""

from fireteam.engine.senses import can_see
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import Array
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match


@entry_point
def look_at_points(
    matches: Array[Match],
    stages: Array[Stage],
    index: int,
    x: Array[float],
    y: Array[float],
    seen: Array[bool],
) -> None:
    world, stage = matches[0].world, stages[0]
    bot, profile = world.bots[index], stage.rules.profiles[index]
    for point in range(len(seen)):
        seen[point] = bot.alive and can_see(world, stage.level, index, profile, x[point], y[point])
