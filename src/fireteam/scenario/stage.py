"""From a scenario to the read-only record that all of its games share."""

from typing import TYPE_CHECKING

from fireteam.core.errors import InputError
from fireteam.core.records import Aligned, allocate, as_numpy
from fireteam.level.layout import Layout, line_up
from fireteam.level.records import MAX_FIELD_ENTRIES, Level
from fireteam.scenario.checks import keyed_bots
from fireteam.scenario.filling import fill_rules
from fireteam.scenario.model import Scenario
from fireteam.scenario.placing import Placing, needs_graph, place_in_the_open, place_on
from fireteam.scenario.rules import Rules

if TYPE_CHECKING:
    from fireteam.level.ground import Ground

_SMALL_BODY = 0.25  # Of the real one: tried, to tell gaps that are too narrow from no gaps at all.


class Stage(Aligned):
    layout: Layout
    rules: Rules
    level: Level


def build_stage(scenario: Scenario) -> tuple[Stage, Placing]:
    stage = allocate(Stage)
    level, plan = stage.level, scenario.plan
    level.width, level.height, level.radius = plan.width, plan.height, scenario.largest_radius
    if needs_graph(scenario):
        ground = _survey(scenario, level, scenario.largest_radius)
        if level.node_count == 0:
            _refuse_wide_bodies(scenario, None)
            raise InputError(
                f"{scenario.level.map or 'level'}: it is all wall. For a Tiled map, check --solid."
            )
        placing = place_on(scenario, ground)
        if not all(ground.connected(placing.starts[0], start) for start in placing.starts):
            _refuse_wide_bodies(scenario, placing)
        _measure_items(level, ground, placing)
        level.has_walls = plan.has_walls
    else:
        placing = place_in_the_open(scenario, level)
    fill_rules(stage.rules, scenario)
    stage.rules.zone_x, stage.rules.zone_y = placing.zone
    _fill_layout(stage, scenario, placing)
    return stage, placing


def arrange(stage: Stage, scenario: Scenario, placing: Placing) -> None:
    """Put the starts and items of a built stage somewhere else."""
    if stage.level.node_count > 0:
        from fireteam.level.ground import Ground

        _measure_items(stage.level, Ground(stage.level), placing)
    _fill_layout(stage, scenario, placing)


def _survey(scenario: Scenario, level: Level, radius: float) -> "Ground":
    # These load SciPy, which an open arena can do without.
    from fireteam.level.building import build_level
    from fireteam.level.ground import Ground

    build_level(level, scenario.plan, radius)
    return Ground(level)


def _refuse_wide_bodies(scenario: Scenario, placing: Placing | None) -> None:
    """Raise if a smaller body would have had room to stand, or to get from one start to the others."""
    ground = _survey(scenario, allocate(Level), _SMALL_BODY * scenario.largest_radius)
    starts = placing.starts if placing else []
    if ground.level.node_count > 0 and all(ground.connected(starts[0], start) for start in starts):
        key, bot = max(keyed_bots(scenario), key=lambda keyed: keyed[1].radius)
        raise InputError(
            f"{key}.radius: a body of radius {bot.radius:g} is too wide for the gaps in this level. "
            "Lower it, or raise level.tile_size or level.scale."
        )


def _measure_items(level: Level, ground: "Ground", placing: Placing) -> None:
    if len(placing.items) * level.node_count > MAX_FIELD_ENTRIES:
        raise InputError(
            f"level: one this large can have {MAX_FIELD_ENTRIES // level.node_count} items at most."
        )
    for index, item in enumerate(placing.items):
        first = index * level.node_count
        as_numpy(level.item_costs)[first : first + level.node_count] = ground.walks((item.x, item.y))


def _fill_layout(stage: Stage, scenario: Scenario, placing: Placing) -> None:
    layout = stage.layout
    first_bot = 0
    for number, side in enumerate(scenario.sides.values()):
        starts = [layout.starts[first_bot + index] for index in range(side.count)]
        line_up(starts, stage.level, *placing.starts[number])
        first_bot += side.count
        layout.sides[number].spawn_count = len(placing.spawns[number])
        for index, spawn in enumerate(placing.spawns[number]):
            line_up([layout.sides[number].spawns[index]], stage.level, *spawn)
    kinds = {name: kind for kind, name in scenario.kind_names.items()}
    layout.item_count = len(placing.items)
    for index, item in enumerate(placing.items):
        spot = layout.items[index]
        spot.x, spot.y, spot.kind = item.x, item.y, kinds[item.label]
