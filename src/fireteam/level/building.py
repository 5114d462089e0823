"""From a floor plan to the level that kernels read: the wall grid, then the waypoint graph."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.core.compile import warm_up
from fireteam.core.errors import InputError
from fireteam.core.maths import unit
from fireteam.core.records import allocate, as_numpy
from fireteam.level import survey, waypoints
from fireteam.level.floorplan import Door, Floats, FloorPlan, Mask
from fireteam.level.pairs import Indices, components, pairs_within
from fireteam.level.records import (
    MAX_CELLS_A_SIDE,
    MAX_LIST_ENTRIES,
    MAX_NODES,
    MAX_SIFTED_WALLS,
    MAX_TABLE_NODES,
    Boxes,
    Level,
)
from fireteam.level.searching import Search

# In body radii.
_CELL_SIZE = 4.0
_WALL_MARGIN = 1.75
_WAYPOINT_MARGIN = 1.25
_DOOR_APPROACH = 2.0
_DOOR_SPEED = 1.0 / 8.0  # Raven's bots have a radius of 8, and its doors slide 1 a tick.
# In cells.
_SPACING = 3.0
_LINK_RANGE = 7.0  # Reaches a knight's move on the lattice.
_JOIN_RANGE = 3.75


def build_level(level: Level, plan: FloorPlan, radius: float) -> None:
    """Fill a blank level, with routes for bodies up to a radius."""
    level.width, level.height, level.radius = plan.width, plan.height, radius
    level.has_walls = True  # Even with none, so that the graph can be used to place things.
    _add_doors(level, plan.doors)
    _index_walls(level, plan.walls)
    points, gates = _choose_points(level, plan)
    ends = _link(level, points, gates)
    _store_graph(level, points, gates, ends)
    level.has_table = 0 < level.node_count <= MAX_TABLE_NODES
    if level.has_table:
        origins = np.arange(level.node_count)
        warm_up(
            survey.measure_walks, level, allocate(Search), origins, level.table_costs, level.table_previous
        )


def walks_from(level: Level, node: int) -> Floats:
    """How far it is on foot from a node to every node."""
    costs, no_previous = np.zeros(level.node_count), np.zeros(0, np.int64)
    warm_up(survey.measure_walks, level, allocate(Search), np.array([node], np.int64), costs, no_previous)
    return costs


def _check_room(what: str, count: float, most: int) -> None:
    if count >= most:
        raise InputError(f"the level is too intricate: it needs over {most:,} {what}. Simplify its walls.")


def _fill_walls(records: NDArray[Any], walls: Floats) -> None:
    rows = records[: len(walls)]
    spans = walls[:, 2:] - walls[:, :2]
    rows["x"], rows["y"], rows["span_x"], rows["span_y"] = *walls[:, :2].T, *spans.T
    rows["inverse_square"] = 1.0 / (spans[:, 0] * spans[:, 0] + spans[:, 1] * spans[:, 1])


def _door_lines(doors: tuple[Door, ...]) -> Floats:
    return np.array([(*door.start, *door.end) for door in doors], float).reshape(-1, 4)


def _add_doors(level: Level, doors: tuple[Door, ...]) -> None:
    level.door_count = len(doors)
    level.door_speed = _DOOR_SPEED * level.radius
    _fill_walls(as_numpy(level.doors), _door_lines(doors))
    for number, door in enumerate(doors):
        for place in door.switches:
            switch = level.switches[level.switch_count]
            switch.x, switch.y, switch.half_side = place
            switch.door = number
            level.switch_count += 1


def _index_walls(level: Level, walls: Floats) -> None:
    level.wall_count = len(walls)
    _fill_walls(as_numpy(level.walls), walls)
    level.has_boxes = len(walls) <= MAX_SIFTED_WALLS
    if level.has_boxes:
        _fill_boxes(level.boxes, walls)
    level.wall_margin = _WALL_MARGIN * level.radius
    level.cell_size = max(_CELL_SIZE * level.radius, max(level.width, level.height) / (MAX_CELLS_A_SIDE - 1))
    level.cells_per_length = 1.0 / level.cell_size
    level.columns = math.ceil(level.width / level.cell_size)
    level.rows = math.ceil(level.height / level.cell_size)
    cells, listed = np.zeros((2, MAX_LIST_ENTRIES), np.int64)
    count = warm_up(survey.pair_cells_with_walls, level, cells, listed)
    _check_room("wall entries", count, MAX_LIST_ENTRIES)
    order = np.argsort(cells[:count], kind="stable")
    as_numpy(level.cell_walls)[:count] = listed[order]
    _fill_starts(as_numpy(level.cells)["first_wall"], cells[:count], level.columns * level.rows)


def _fill_boxes(boxes: Boxes, walls: Floats) -> None:
    starts, ends = walls[:, :2], walls[:, 2:]
    for columns, values, empty in (
        ((boxes.left, boxes.top), np.minimum(starts, ends), math.inf),
        ((boxes.right, boxes.bottom), np.maximum(starts, ends), -math.inf),
        ((boxes.middle_x, boxes.middle_y), (starts + ends) / 2, 0.0),
        ((boxes.half_x, boxes.half_y), (ends - starts) / 2, 0.0),
    ):
        for column, row in zip(map(as_numpy, columns), values.T, strict=True):
            column[: len(row)], column[len(row) :] = row, empty


def _fill_starts(starts: NDArray[Any], owners: Indices, owner_count: int) -> None:
    starts[1 : owner_count + 1] = np.cumsum(np.bincount(owners, minlength=owner_count))


def _fitting(level: Level, plan: FloorPlan, points: Floats) -> Mask:
    x, y = np.ascontiguousarray(points.T)
    fits = np.zeros(len(points), bool)
    warm_up(survey.mark_room, level, x, y, fits)
    fits[fits] = plan.is_open(x[fits], y[fits])
    return fits


def _choose_points(level: Level, plan: FloorPlan) -> tuple[Floats, Indices]:
    """Every waypoint, and for each way through a door the numbers of its switch, gate and far side."""
    margin, spacing = _WAYPOINT_MARGIN * level.radius, _SPACING * level.cell_size
    edges = np.array([(0, 0, 1, 0), (0, 0, 0, 1), (0, 1, 1, 1), (1, 0, 1, 1)]) * np.tile(
        [plan.width, plan.height], 2
    )
    lined = np.concatenate([plan.walls, edges])
    _check_room("waypoints", waypoints.lining_counts(lined, spacing).sum(), MAX_NODES)
    candidates = [
        waypoints.corner_points(np.concatenate([plan.walls, _door_lines(plan.doors)]), margin),
        waypoints.lining_points(lined, margin, spacing),
        waypoints.lattice_points(plan.width, plan.height, spacing),
        np.array([(marker.x, marker.y) for marker in (*plan.spawns, *plan.items)], float).reshape(-1, 2),
    ]
    points = np.unique(np.concatenate(candidates), axis=0)
    points = points[_fitting(level, plan, points)]
    passages = np.array(list(_passages(plan.doors, level.radius)), float).reshape(-1, 2)
    passages = passages[np.repeat(_fitting(level, plan, passages).reshape(-1, 3).all(axis=1), 3)]
    _check_room("waypoints", len(points) + len(passages), MAX_NODES)
    return np.concatenate([points, passages]), np.arange(len(points), len(points) + len(passages)).reshape(
        -1, 3
    )


def _passages(doors: tuple[Door, ...], radius: float) -> Iterator[tuple[float, float]]:
    for door in doors:
        (x1, y1), (x2, y2) = door.start, door.end
        along_x, along_y, _ = unit(x2 - x1, y2 - y1)
        middle_x, middle_y = (x1 + x2) / 2, (y1 + y2) / 2
        for x, y, _ in door.switches:
            side = math.copysign(_DOOR_APPROACH * radius, along_x * (y - y1) - along_y * (x - x1))
            yield x, y
            yield middle_x - along_y * side, middle_y + along_x * side
            yield middle_x + along_y * side, middle_y - along_x * side


def _link(level: Level, points: Floats, gates: Indices) -> Indices:
    """Rows of from and to. A door is passed one way only: from a switch, by a gate, to the far side."""
    first, second = pairs_within(points, points, _LINK_RANGE * level.cell_size, 4 * MAX_LIST_ENTRIES)
    is_gate = np.isin(np.arange(len(points)), gates[:, 1])
    wanted = (first < second) & ~is_gate[first] & ~is_gate[second]
    pairs = np.concatenate([np.column_stack([first[wanted], second[wanted]]), gates[:, :2]])
    clear = np.zeros(len(pairs), bool)
    x, y = np.ascontiguousarray(points.T)
    warm_up(survey.mark_clear, level, x, y, pairs.reshape(-1), clear)
    ordinary = len(pairs) - len(gates)
    both_ways, usable = pairs[:ordinary][clear[:ordinary]], gates[clear[ordinary:]]
    ends = np.concatenate([both_ways, both_ways[:, ::-1], usable[:, :2], usable[:, 1:]])
    _check_room("links", len(ends), MAX_LIST_ENTRIES)
    return ends


def _store_graph(level: Level, points: Floats, gates: Indices, ends: Indices) -> None:
    regions = components(len(points), ends)
    order = np.argsort(regions, kind="stable")
    renumbered = np.argsort(order)
    regions, points, ends = regions[order], points[order], renumbered[ends]
    ends = ends[np.argsort(ends[:, 0] * len(points) + ends[:, 1], kind="stable")]
    level.node_count = len(points)
    nodes, links = as_numpy(level.nodes)[: len(points)], as_numpy(level.links)[: len(ends)]
    nodes["x"], nodes["y"] = points.T
    nodes["region_start"] = np.searchsorted(regions, regions, "left")
    nodes["region_end"] = np.searchsorted(regions, regions, "right")
    nodes["is_gate"][renumbered[gates[:, 1]]] = True
    _fill_starts(as_numpy(level.nodes)["first_link"], ends[:, 0], len(points))
    links["node"] = ends[:, 1]
    links["cost"] = waypoints.lengths(points[ends[:, 0]] - points[ends[:, 1]])
    _index_nodes(level, points, np.flatnonzero(~nodes["is_gate"]))


def _index_nodes(level: Level, points: Floats, joinable: Indices) -> None:
    rows, columns = np.divmod(np.arange(level.columns * level.rows), level.columns)
    centers = (np.column_stack([columns, rows]) + 0.5) * level.cell_size
    cells, found = pairs_within(
        centers, points[joinable], _JOIN_RANGE * level.cell_size, 4 * MAX_LIST_ENTRIES
    )
    _check_room("waypoint entries", len(cells), MAX_LIST_ENTRIES)
    nodes = joinable[found]
    order = np.lexsort((nodes, waypoints.lengths(points[nodes] - centers[cells]), cells))
    as_numpy(level.cell_nodes)[: len(nodes)] = nodes[order]
    _fill_starts(as_numpy(level.cells)["first_node"], cells, len(centers))
