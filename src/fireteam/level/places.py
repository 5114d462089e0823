"""Finding places that a bot can get to. An anchor is a node in its sight, which stands for where it is."""

import math

from fireteam.bot.belief import NONE
from fireteam.core.maths import length
from fireteam.core.random import Stream, fraction, uniform
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Record
from fireteam.level.clearance import LONGEST_STEP, has_room, inside, no_farther, slide
from fireteam.level.records import Level
from fireteam.level.sight import cell_at, column_and_row, in_sight, is_clear

ARRIVAL_IN_RADII = 10.0 / 8.0  # Raven's bots, of radius 8, are at a point within 10.

REACH_IN_RADII = 18.0 / 8.0  # They take an item within 18.

_MOST_STEPS_TOWARD = 48
_STALLED = 0.02  # Of a radius: a step that gains less than this has got as near as it will.
_RING_STRIDE = 2  # A cell lists the nodes of the cells around it too.


class Destination(Record):
    """A point that was asked for, and the nearest to it that can be reached from an anchor."""

    is_as_asked: bool
    asked_x: float  # No body fits at (0, 0), so a blank record answers nothing.
    asked_y: float
    anchor: int
    x: float
    y: float


@kernel
def center(level: Level) -> tuple[float, float]:
    return level.width / 2.0, level.height / 2.0


@kernel
def same_region(level: Level, first: int, second: int) -> bool:
    return level.nodes[first].region_start == level.nodes[second].region_start


@kernel
def radius_at(level: Level, node: int) -> float:
    """The size of body that a node's graph is for."""
    return level.graphs[level.nodes[node].graph].radius


@subroutine
def find_anchor(level: Level, graph: int, x: float, y: float) -> int:
    """A nearby node of a graph that a body here can walk straight to, or NONE."""
    cell = level.graphs[graph].first_cell + cell_at(level, x, y)
    for entry in range(level.first_nodes[cell], level.first_nodes[cell + 1]):
        node = level.nodes[level.cell_nodes[entry]]
        if is_clear(level, level.graphs[graph].radius, x, y, node.x, node.y):
            return level.cell_nodes[entry]
    return NONE


@kernel
def random_point(level: Level, radius: float, anchor: int, stream: Stream) -> tuple[float, float]:
    if anchor != NONE:
        first, end = level.nodes[anchor].region_start, level.nodes[anchor].region_end
        node = level.nodes[first + int(fraction(stream) * (end - first))]
        return node.x, node.y
    x = uniform(stream, radius, level.width - radius)
    y = uniform(stream, radius, level.height - radius)
    return x, y


@kernel
def nearest_reachable(level: Level, radius: float, anchor: int, x: float, y: float) -> tuple[float, float]:
    x, y = inside(level, radius, x, y)
    return (x, y) if anchor == NONE or _is_in_region(level, anchor, x, y) else _way_in(level, anchor, x, y)


@kernel
def settle_on(
    place: Destination, level: Level, radius: float, anchor: int, x: float, y: float
) -> tuple[float, float]:
    """The same, for a bot that mostly asks about the point that it asked about last."""
    x, y = inside(level, radius, x, y)
    if anchor == NONE:
        return x, y
    is_same = (place.asked_x == x) & (place.asked_y == y)
    if not (
        is_same
        and (place.anchor == anchor or (place.is_as_asked and same_region(level, anchor, place.anchor)))
    ):
        place.asked_x, place.asked_y, place.anchor = x, y, anchor
        place.is_as_asked = _is_in_region(level, anchor, x, y)
        place.x, place.y = (x, y) if place.is_as_asked else _way_in(level, anchor, x, y)
    return place.x, place.y


@subroutine
def _is_in_region(level: Level, anchor: int, x: float, y: float) -> bool:
    if not has_room(level, radius_at(level, anchor), x, y):
        return False
    there = find_anchor(level, level.nodes[anchor].graph, x, y)
    return there != NONE and same_region(level, anchor, there)


@subroutine
def _way_in(level: Level, anchor: int, x: float, y: float) -> tuple[float, float]:
    node = level.nodes[nearest_node(level, anchor, x, y)]
    return walk_toward(level, radius_at(level, anchor), node.x, node.y, x, y)


@subroutine
def walk_toward(
    level: Level, radius: float, x: float, y: float, to_x: float, to_y: float
) -> tuple[float, float]:
    """Where a body gets to by heading for a nearby point and sliding along whatever is in the way."""
    distance = length(to_x - x, to_y - y)
    for _ in range(_MOST_STEPS_TOWARD):
        step_x, step_y = no_farther(x, y, to_x, to_y, radius * LONGEST_STEP)
        x, y, _room = slide(level, radius, x, y, step_x, step_y)
        before, distance = distance, length(to_x - x, to_y - y)
        if before - distance < _STALLED * radius:
            break
    return x, y


@subroutine
def nearest_node(level: Level, anchor: int, x: float, y: float) -> int:
    """The nearest node of the anchor's region, looked for in ever wider rings of cells."""
    column, row = column_and_row(level, x, y)
    first_cell = level.graphs[level.nodes[anchor].graph].first_cell
    nearest = anchor
    least = _squared_distance(level, anchor, x, y)
    ring = 0
    while ring < max(level.columns, level.rows) + _RING_STRIDE:
        for down in range(-ring, ring + 1, _RING_STRIDE):
            for across in range(-ring, ring + 1, _RING_STRIDE if abs(down) == ring else 2 * ring):
                cell = first_cell + _cell_within(level, column + across, row + down)
                for entry in range(level.first_nodes[cell], level.first_nodes[cell + 1]):
                    node = level.cell_nodes[entry]
                    squared = _squared_distance(level, node, x, y)
                    if squared < least and same_region(level, anchor, node):
                        nearest = node
                        least = squared
        ring += _RING_STRIDE
        if math.sqrt(least) <= ring * level.cell_size:
            break
    return nearest


@kernel
def _cell_within(level: Level, column: int, row: int) -> int:
    return min(max(row, 0), level.rows - 1) * level.columns + min(max(column, 0), level.columns - 1)


@kernel
def _squared_distance(level: Level, node: int, x: float, y: float) -> float:
    across = level.nodes[node].x - x
    down = level.nodes[node].y - y
    return across * across + down * down


@subroutine
def nearest_by_sight(
    level: Level, anchor: int, x: float, y: float, from_x: float, from_y: float, seen: bool
) -> int:
    """Of the anchor and its neighbours, the nearest that is seen, or else hidden, from a point. Or NONE."""
    nearest = NONE
    least = math.inf
    for link in range(level.nodes[anchor].first_link - 1, level.nodes[anchor + 1].first_link):
        index = anchor if link < level.nodes[anchor].first_link else level.links[link].node
        node = level.nodes[index]
        squared = _squared_distance(level, index, x, y)
        if squared >= least or node.is_gate or in_sight(level, from_x, from_y, node.x, node.y) != seen:
            continue
        # A bot stops a little short of its goal, which has to do as well.
        short_x, short_y = no_farther(node.x, node.y, x, y, ARRIVAL_IN_RADII * radius_at(level, anchor))
        if in_sight(level, from_x, from_y, short_x, short_y) == seen:
            nearest = index
            least = squared
    return nearest


@kernel
def walk_to_item(level: Level, anchor: int, x: float, y: float, item_row: int) -> float:
    """Roughly how far it is to an item on foot. Infinite if there is no way."""
    node = level.nodes[anchor]
    return length(node.x - x, node.y - y) + level.item_costs[item_row * level.node_count + anchor]
