"""Every bot's awareness and clue, for a recording. The engine works them out only when they are asked for."""

from fireteam.jit.decorators import entry_point
from fireteam.jit.records import Array
from fireteam.scenario.alertness import awareness, latest_clue
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match


@entry_point
def read_awareness(
    matches: Array[Match], stages: Array[Stage], states: Array[int], x: Array[float], y: Array[float]
) -> None:
    """A calm bot has no clue, and is given (0, 0)."""
    world, rules = matches[0].world, stages[0].rules
    for index in range(rules.bot_count):
        belief = world.bots[index].belief
        has_clue, clue_x, clue_y = latest_clue(belief, rules)
        states[index] = awareness(belief, rules)
        x[index], y[index] = (clue_x, clue_y) if has_clue else (0.0, 0.0)
