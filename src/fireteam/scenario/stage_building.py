"""Building a scenario's stage: its level's queries, its rules, and where everything starts."""

import math
from typing import TYPE_CHECKING

from fireteam.core.errors import InputError
from fireteam.core.maths import length
from fireteam.jit.records import allocate, as_numpy, resize
from fireteam.level.floorplan import FloorPlan
from fireteam.level.layout import line_up
from fireteam.level.places import REACH_IN_RADII
from fireteam.level.records import MAX_FIELD_ENTRIES, Level, graph_for
from fireteam.scenario.checks import keyed_bots
from fireteam.scenario.model import Scenario
from fireteam.scenario.placing import Placing, needs_graph, place_in_the_open, place_on
from fireteam.scenario.stage import Stage
from fireteam.scenario.starts import fill_starts
from fireteam.scenario.to_rules import fill_rules
from fireteam.scenario.units import unsuited_lengths

if TYPE_CHECKING:
    from fireteam.level.setup_queries import SetupQueries

_SMALL_BODY = 0.25  # Of the real one: tried, to tell gaps that are too narrow from no gaps at all.


def build_stage(scenario: Scenario) -> tuple[Stage, Placing]:
    stage = allocate(Stage)
    level, plan = stage.level, scenario.plan
    level.width, level.height, level.radius = plan.width, plan.height, scenario.largest_radius
    if needs_graph(scenario):
        ground = _survey(scenario, level, [bot.radius for bot in scenario.bots])
        if level.graphs[0].node_end == 0:
            _refuse_wide_bodies(scenario, None)
            raise InputError(
                f"{scenario.level.map or 'level'}: it is all wall. Check --solid, or level.meaning."
            )
        placing = place_on(scenario, ground)
        if not all(ground.connected(placing.starts[0], start) for start in placing.starts):
            _refuse_wide_bodies(scenario, placing)
        _measure_items(level, placing)
        level.has_walls = plan.has_walls
    else:
        placing = place_in_the_open(scenario, level)
    placing.warnings[:0] = [*plan.warnings, *unsuited_lengths(scenario)]
    _fill_named_places(level, plan)
    fill_rules(stage.rules, scenario)
    for index, bot in enumerate(scenario.bots):
        stage.rules.profiles[index].graph = graph_for(level, bot.radius)
    stage.rules.objective.x, stage.rules.objective.y = placing.zone
    _fill_layout(stage, scenario, placing)
    return stage, placing


def arrange(stage: Stage, scenario: Scenario, placing: Placing) -> None:
    """Put the starts and items of a built stage somewhere else."""
    if stage.level.node_count > 0:
        _measure_items(stage.level, placing)
    _fill_layout(stage, scenario, placing)


def _fill_named_places(level: Level, plan: FloorPlan) -> None:
    level.marker_count = len(plan.markers)
    for place, marker in zip(as_numpy(level.markers), plan.markers, strict=False):
        place["x"], place["y"] = marker.x, marker.y
    for number, route in enumerate(plan.routes):
        level.patrols[number].stop_count = len(route.points)
        as_numpy(level.patrols[number].stops)[: len(route.points)] = list(route.points)


def _survey(scenario: Scenario, level: Level, radii: list[float]) -> "SetupQueries":
    # These load SciPy, which an open arena can do without.
    from fireteam.level.building import build_level
    from fireteam.level.setup_queries import SetupQueries

    build_level(level, scenario.plan, radii)
    return SetupQueries(level)


def _refuse_wide_bodies(scenario: Scenario, placing: Placing | None) -> None:
    """Raise if a smaller body would have had room to stand, or to get from one start to the others."""
    ground = _survey(scenario, allocate(Level), [_SMALL_BODY * scenario.largest_radius])
    starts = placing.starts if placing else []
    if ground.level.node_count > 0 and all(ground.connected(starts[0], start) for start in starts):
        key, bot = max(keyed_bots(scenario), key=lambda keyed: keyed[1].radius)
        raise InputError(
            f"{key}.radius: a body of radius {bot.radius:g} is too wide for the gaps in this level. "
            "Lower it, or raise level.tile_size or level.scale."
        )


def _measure_items(level: Level, placing: Placing) -> None:
    """Work out the walk from each node to each item. It is endless for a body that cannot get near enough."""
    from fireteam.level.setup_queries import SetupQueries

    if len(placing.items) * level.node_count > MAX_FIELD_ENTRIES:
        raise InputError(
            f"level: one this large can have {MAX_FIELD_ENTRIES // level.node_count} items at most."
        )
    count = len(placing.items) * level.node_count
    costs = resize(level, "item_costs", count)[:count].reshape(-1, level.node_count)
    for number in range(level.graph_count):
        graph, ground = level.graphs[number], SetupQueries(level, number)
        for row, item in zip(costs, placing.items, strict=True):
            x, y = ground.settle((item.x, item.y))
            is_in_reach = length(x - item.x, y - item.y) < REACH_IN_RADII * ground.radius
            row[graph.node_start : graph.node_end] = ground.walks((x, y)) if is_in_reach else math.inf


def _fill_layout(stage: Stage, scenario: Scenario, placing: Placing) -> None:
    layout = stage.layout
    fill_starts(stage, scenario, placing)
    for number, side in enumerate(scenario.sides.values()):
        spawns = placing.spawns[number][: len(layout.sides[number].spawns)]  # Stated starts can be more.
        layout.sides[number].spawn_count = len(spawns)
        for index, spawn in enumerate(spawns):
            line_up([layout.sides[number].spawns[index]], stage.level, side.largest_radius, *spawn)
    kinds = {name: kind for kind, name in scenario.kind_names.items()}
    layout.item_count = len(placing.items)
    for index, item in enumerate(placing.items):
        spot = layout.items[index]
        spot.x, spot.y, spot.kind = item.x, item.y, kinds[item.label]
