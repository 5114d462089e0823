"""Building a level's waypoint graphs: one for each size of body."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.core.maths import unit
from fireteam.jit.calls import warm_up
from fireteam.jit.records import allocate, as_numpy, resize
from fireteam.level import build_kernels, waypoints
from fireteam.level.astar import Search, size_search
from fireteam.level.floorplan import Door, Floats, FloorPlan, Mask
from fireteam.level.pairs import Indices, components, pairs_within
from fireteam.level.records import (
    MAX_CELL_LISTS,
    MAX_LIST_ENTRIES,
    MAX_NODES,
    MAX_TABLE_ENTRIES,
    MAX_TABLE_NODES,
    Graph,
    Level,
)

# In body radii.
_WAYPOINT_MARGIN = 1.25
_DOOR_APPROACH = 2.0
# In cells.
_SPACING = 3.0
_LINK_RANGE = 7.0  # Reaches a knight's move on the lattice.
_JOIN_RANGE = 3.75


def add_graph(level: Level, plan: FloorPlan, radius: float) -> None:
    """If the level has no room for it, this raises InputError and the earlier graphs are as they were."""
    graph, lists = level.graphs[level.graph_count], level.columns * level.rows + 1
    graph.radius, graph.first_cell = radius, level.graph_count * lists
    check_room("lists of waypoints", graph.first_cell + lists - 1, MAX_CELL_LISTS)
    points, gates = _choose_points(level, plan, radius)
    graph.node_start, graph.node_end = level.node_count, level.node_count + len(points)
    _store_graph(level, graph, points, gates, _link(level, radius, points, gates))
    level.node_count = graph.node_end
    level.graph_count += 1


def tabulate_walks(level: Level) -> None:
    """In a small level, work out every route beforehand."""
    graphs = as_numpy(level.graphs)[: level.graph_count]
    counts = graphs["node_end"] - graphs["node_start"]
    level.has_table = bool(0 < counts.max() <= MAX_TABLE_NODES and (counts**2).sum() <= MAX_TABLE_ENTRIES)
    if level.has_table:
        nodes = as_numpy(level.nodes)[: level.node_count]
        row_lengths = counts[nodes["graph"]]
        nodes["table_row"] = np.cumsum(row_lengths) - row_lengths - graphs["node_start"][nodes["graph"]]
        origins = np.arange(level.node_count)
        warm_up(
            build_kernels.measure_walks,
            level,
            size_search(allocate(Search), level),
            origins,
            *(resize(level, name, row_lengths.sum()) for name in ("table_costs", "table_previous")),
        )


def walks_from(level: Level, node: int) -> Floats:
    """How far it is on foot from a node to each node of its graph."""
    graph = level.graphs[level.nodes[node].graph]
    costs, no_previous = np.zeros(graph.node_end - graph.node_start), np.zeros(0, np.int64)
    warm_up(
        build_kernels.measure_walks,
        level,
        size_search(allocate(Search), level),
        np.array([node], np.int64),
        costs,
        no_previous,
    )
    return costs


def fill_starts(starts: NDArray[Any], owners: Indices, owner_count: int, first: int = 0) -> None:
    """Write where each owner's entries begin in a list that is sorted by owner, and where the last end."""
    starts[0] = first
    starts[1 : owner_count + 1] = first + np.cumsum(np.bincount(owners, minlength=owner_count))


def check_room(what: str, count: float, most: int) -> None:
    if count >= most:
        raise InputError(f"the level is too intricate: it needs over {most:,} {what}. Simplify its walls.")


def door_lines(doors: tuple[Door, ...]) -> Floats:
    return np.array([(*door.start, *door.end) for door in doors], float).reshape(-1, 4)


def _fitting(level: Level, plan: FloorPlan, radius: float, points: Floats) -> Mask:
    x, y = np.ascontiguousarray(points.T)
    fits = np.zeros(len(points), bool)
    warm_up(build_kernels.mark_room, level, radius, x, y, fits)
    fits[fits] = plan.is_open(x[fits], y[fits])
    return fits


def _choose_points(level: Level, plan: FloorPlan, radius: float) -> tuple[Floats, Indices]:
    """Every waypoint, and for each way through a door the numbers of its switch, gate and far side."""
    margin, spacing = _WAYPOINT_MARGIN * radius, _SPACING * level.cell_size
    edges = np.array([(0, 0, 1, 0), (0, 0, 0, 1), (0, 1, 1, 1), (1, 0, 1, 1)]) * np.tile(
        [plan.width, plan.height], 2
    )
    lined = np.concatenate([plan.barriers, edges])
    check_room("waypoints", waypoints.lining_counts(lined, spacing).sum(), MAX_NODES)
    candidates = [
        waypoints.corner_points(np.concatenate([plan.barriers, door_lines(plan.doors)]), margin),
        waypoints.lining_points(lined, margin, spacing),
        waypoints.lattice_points(plan.width, plan.height, spacing),
        np.array([(marker.x, marker.y) for marker in (*plan.spawns, *plan.items)], float).reshape(-1, 2),
    ]
    points = np.unique(np.concatenate(candidates), axis=0)
    points = points[_fitting(level, plan, radius, points)]
    passages = np.array(list(_passages(plan.doors, radius)), float).reshape(-1, 2)
    passages = passages[np.repeat(_fitting(level, plan, radius, passages).reshape(-1, 3).all(axis=1), 3)]
    check_room("waypoints", level.node_count + len(points) + len(passages), MAX_NODES)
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


def _link(level: Level, radius: float, points: Floats, gates: Indices) -> Indices:
    """Rows of from and to. A door is passed one way only: from a switch, by a gate, to the far side."""
    first, second = pairs_within(points, points, _LINK_RANGE * level.cell_size, 4 * MAX_LIST_ENTRIES)
    is_gate = np.isin(np.arange(len(points)), gates[:, 1])
    wanted = (first < second) & ~is_gate[first] & ~is_gate[second]
    pairs = np.concatenate([np.column_stack([first[wanted], second[wanted]]), gates[:, :2]])
    clear = np.zeros(len(pairs), bool)
    x, y = np.ascontiguousarray(points.T)
    warm_up(build_kernels.mark_clear, level, radius, x, y, pairs.reshape(-1), clear)
    ordinary = len(pairs) - len(gates)
    both_ways, usable = pairs[:ordinary][clear[:ordinary]], gates[clear[ordinary:]]
    ends = np.concatenate([both_ways, both_ways[:, ::-1], usable[:, :2], usable[:, 1:]])
    check_room("links", level.nodes[level.node_count].first_link + len(ends), MAX_LIST_ENTRIES)
    return ends


def _store_graph(level: Level, graph: Graph, points: Floats, gates: Indices, ends: Indices) -> None:
    regions = components(len(points), ends)
    order = np.argsort(regions, kind="stable")
    renumbered = np.argsort(order)
    regions, points, ends = regions[order], points[order], renumbered[ends]
    ends = ends[np.argsort(ends[:, 0] * len(points) + ends[:, 1], kind="stable")]

    start, first_link = graph.node_start, level.nodes[graph.node_start].first_link
    nodes, links = (
        resize(level, "nodes", graph.node_end + 1)[start : graph.node_end],
        resize(level, "links", first_link + len(ends))[first_link:][: len(ends)],
    )
    nodes["x"], nodes["y"] = points.T
    nodes["graph"] = level.graph_count
    nodes["region_start"] = start + np.searchsorted(regions, regions, "left")
    nodes["region_end"] = start + np.searchsorted(regions, regions, "right")
    nodes["is_gate"] = np.isin(order, gates[:, 1])
    fill_starts(as_numpy(level.nodes)["first_link"][start:], ends[:, 0], len(points), first_link)
    links["node"] = start + ends[:, 1]
    links["cost"] = waypoints.lengths(points[ends[:, 0]] - points[ends[:, 1]])
    _index_nodes(level, graph, points, np.flatnonzero(~nodes["is_gate"]))


def _index_nodes(level: Level, graph: Graph, points: Floats, joinable: Indices) -> None:
    rows, columns = np.divmod(np.arange(level.columns * level.rows), level.columns)
    centers = (np.column_stack([columns, rows]) + 0.5) * level.cell_size
    cells, found = pairs_within(
        centers, points[joinable], _JOIN_RANGE * level.cell_size, 4 * MAX_LIST_ENTRIES
    )
    first = level.first_nodes[graph.first_cell - 1] if graph.first_cell else 0
    check_room("waypoint entries", first + len(cells), MAX_LIST_ENTRIES)
    nodes = joinable[found]
    order = np.lexsort((nodes, waypoints.lengths(points[nodes] - centers[cells]), cells))
    resize(level, "cell_nodes", first + len(nodes))[first : first + len(nodes)] = (
        graph.node_start + nodes[order]
    )
    starts = resize(level, "first_nodes", graph.first_cell + len(centers) + 1)
    fill_starts(starts[graph.first_cell :], cells, len(centers), first)
