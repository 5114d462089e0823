"""From a floor plan to the level that kernels read: the wall grid, then the waypoint graphs."""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.jit.calls import warm_up
from fireteam.jit.records import as_numpy, resize
from fireteam.level import build_kernels
from fireteam.level.boxes import tabulate_walls
from fireteam.level.floorplan import Door, Floats, FloorPlan
from fireteam.level.graphs import add_graph, check_room, door_lines, fill_starts, tabulate_walks
from fireteam.level.neighbour_baking import bake_neighbours
from fireteam.level.records import MAX_CELLS_A_SIDE, MAX_GRAPHS, MAX_LIST_ENTRIES, Level

# In radii of the largest body.
_CELL_SIZE = 4.0
_WALL_MARGIN = 1.75
_DOOR_SPEED = 1.0 / 8.0  # Raven's bots have a radius of 8, and its doors slide 1 a tick.

# A vast level with few walls gets larger cells, since the waypoints of open ground are set by them.
_CELLS_IN_THE_OPEN, _CELLS_FOR_EACH_WALL = 4096, 256


def build_level(level: Level, plan: FloorPlan, radii: Iterable[float]) -> None:
    """Fill a blank level, with routes for bodies of these sizes, or for as many of them as it has room."""
    largest, *smaller = _sizes(radii)
    level.width, level.height, level.radius = plan.width, plan.height, largest
    level.has_walls = True  # Even with none, so that the graph can be used to place things.
    _add_doors(level, plan.doors)
    level.opaque_count = len(plan.walls)
    level.cover_end = level.opaque_count + len(plan.cover.segments)
    _index_walls(level, plan.barriers)
    add_graph(level, plan, largest)
    for radius in reversed(smaller) if plan.has_walls else ():
        with suppress(InputError):  # Such a body takes the routes of a larger one, and `check` says so.
            add_graph(level, plan, radius)
    tabulate_walks(level)


def _sizes(radii: Iterable[float]) -> list[float]:
    """From the largest to the smallest. Of too many, some that are evenly spread."""
    sizes = sorted(set(radii), reverse=True)
    if len(sizes) <= MAX_GRAPHS:
        return sizes
    return [sizes[place * (len(sizes) - 1) // (MAX_GRAPHS - 1)] for place in range(MAX_GRAPHS)]


def _cell_size(level: Level) -> float:
    most_cells = max(_CELLS_IN_THE_OPEN, _CELLS_FOR_EACH_WALL * level.wall_count)
    return max(
        _CELL_SIZE * level.radius,
        max(level.width, level.height) / (MAX_CELLS_A_SIDE - 1),
        math.sqrt(level.width * level.height / most_cells),
    )


def _fill_walls(records: NDArray[Any], walls: Floats) -> None:
    rows = records[: len(walls)]
    spans = walls[:, 2:] - walls[:, :2]
    rows["x"], rows["y"], rows["span_x"], rows["span_y"] = *walls[:, :2].T, *spans.T
    rows["inverse_square"] = 1.0 / (spans[:, 0] * spans[:, 0] + spans[:, 1] * spans[:, 1])


def _add_doors(level: Level, doors: tuple[Door, ...]) -> None:
    level.door_count = len(doors)
    level.door_speed = _DOOR_SPEED * level.radius
    _fill_walls(as_numpy(level.doors), door_lines(doors))
    for number, door in enumerate(doors):
        for place in door.switches:
            switch = level.switches[level.switch_count]
            switch.x, switch.y, switch.half_side = place
            switch.door = number
            level.switch_count += 1


def _index_walls(level: Level, walls: Floats) -> None:
    level.wall_count = len(walls)
    _fill_walls(as_numpy(level.walls), walls)
    level.wall_margin = _WALL_MARGIN * level.radius
    level.cell_size = _cell_size(level)
    level.cells_per_length = 1.0 / level.cell_size
    level.columns = math.ceil(level.width / level.cell_size)
    level.rows = math.ceil(level.height / level.cell_size)
    cells, listed = np.zeros(
        (2, min(len(walls) * level.columns * level.rows + 1, MAX_LIST_ENTRIES)), np.int64
    )
    count = warm_up(build_kernels.pair_cells_with_walls, level, cells, listed)
    check_room("wall entries", count, MAX_LIST_ENTRIES)
    order = np.argsort(cells[:count], kind="stable")
    resize(level, "cell_walls", count)[:count] = listed[order]
    fill_starts(
        resize(level, "first_walls", level.columns * level.rows + 1),
        cells[:count],
        level.columns * level.rows,
    )
    bake_neighbours(level)
    for number, end in enumerate(sorted({level.opaque_count, level.wall_count})):
        tabulate_walls(level.wall_tables[number], walls[:end], max(level.width, level.height))
