"""Other arrangements of a stage, with its starts and items moved a little."""

from dataclasses import replace

from fireteam.core.random import Dice
from fireteam.jit.records import as_numpy, copy_of
from fireteam.level.build_kernels import end_of_walk
from fireteam.level.clearance import inside
from fireteam.level.floorplan import Marker, Point
from fireteam.scenario.model import Scenario
from fireteam.scenario.placing import Placing
from fireteam.scenario.stage import Stage
from fireteam.scenario.stage_building import arrange


class Arrangement:
    """A copy of where a stage now has everything."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._layout = stage, copy_of(stage.layout)
        self._live_costs = as_numpy(stage.level.item_costs)[
            : stage.layout.item_count * stage.level.node_count
        ]
        self._costs = self._live_costs.copy()

    def restore(self) -> None:
        self._stage.layout = self._layout
        self._live_costs[:] = self._costs


def jittered(stage: Stage, scenario: Scenario, placing: Placing, reach: float, dice: Dice) -> Arrangement:
    """Each point moves up to `reach` along each axis, and stops short of a wall. The stage is unchanged."""
    level, original = stage.level, Arrangement(stage)

    def moved(x: float, y: float) -> Point:
        wanted = inside(level, level.radius, *(at + reach * (2 * dice.fraction() - 1) for at in (x, y)))
        return end_of_walk(level, *map(float, (x, y, *wanted))) if level.has_walls else wanted

    starts = [moved(*start) for start in placing.starts]
    spawns = [[moved(*spawn) for spawn in side] for side in placing.spawns]
    items = [Marker(*moved(item.x, item.y), item.label) for item in placing.items]
    posts = [[moved(*point) for point in post] for post in placing.posts]
    arrange(stage, scenario, replace(placing, starts=starts, spawns=spawns, items=items, posts=posts))
    arrangement = Arrangement(stage)
    original.restore()
    return arrangement
