"""Other arrangements of a stage, with its starts and items moved a little."""

from dataclasses import replace

from fireteam.core.random import Dice
from fireteam.jit.records import copy_of, resize
from fireteam.level.build_kernels import end_of_walk
from fireteam.level.clearance import inside
from fireteam.level.floorplan import Marker, Point
from fireteam.level.records import Level
from fireteam.scenario.model import Scenario
from fireteam.scenario.placing import Placing
from fireteam.scenario.stage import Stage
from fireteam.scenario.stage_building import arrange


def add_jittered(
    stage: Stage, scenario: Scenario, placing: Placing, reach: float, dice: Dice, count: int
) -> range:
    """Give a stage more arrangements, and return their numbers. Its own is unchanged."""
    level, first = stage.level, int(stage.moved_count) + 1
    walks = stage.layout.item_count * level.node_count
    layouts = resize(stage, "moved", first - 1 + count)
    costs = resize(level, "item_costs", (first + count) * walks)
    own_layout, own_costs = copy_of(stage.layout), costs[:walks].copy()
    for number in range(first, first + count):
        arrange(stage, scenario, _jittered(level, placing, reach, dice))
        layouts[number - 1], costs[number * walks : (number + 1) * walks] = stage.layout, costs[:walks]
        stage.layout, costs[:walks] = own_layout, own_costs
    stage.moved_count += count
    return range(first, first + count)


def _jittered(level: Level, placing: Placing, reach: float, dice: Dice) -> Placing:
    """Each point moves up to `reach` along each axis, and stops short of a wall."""

    def moved(x: float, y: float) -> Point:
        wanted = inside(level, level.radius, *(at + reach * (2 * dice.fraction() - 1) for at in (x, y)))
        return end_of_walk(level, *map(float, (x, y, *wanted))) if level.has_walls else wanted

    starts = [moved(*start) for start in placing.starts]
    spawns = [[moved(*spawn) for spawn in side] for side in placing.spawns]
    items = [Marker(*moved(item.x, item.y), item.label) for item in placing.items]
    posts = [[moved(*point) for point in post] for post in placing.posts]
    return replace(placing, starts=starts, spawns=spawns, items=items, posts=posts)
