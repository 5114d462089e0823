"""Routes between two points: joined to the graph at both ends, and pulled taut as they are walked."""

import math
from typing import Annotated

from fireteam.bot.belief import NONE
from fireteam.core.maths import length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Array, Record
from fireteam.level.astar import Search, begin_search, cost_of, offer, settle_next
from fireteam.level.records import Level, Link
from fireteam.level.sight import barrier, cell_at, is_clear

_JOINS = 4  # Nodes tried at each end. With one, a route can go the long way round a pillar.
MOST_WAYPOINTS = 512  # A longer route is planned again when these run out.
_MOST_SKIPPED = 8


class Joins(Record):
    is_known: bool
    graph: int  # These three are what it was last worked out for.
    x: float
    y: float
    join_count: int
    links: Annotated[Array[Link], _JOINS]


class Router(Record):
    """Working space for planning."""

    entries: Joins
    search: Search


class Route(Record):
    graph: int
    x: float  # Its end.
    y: float
    cost: float
    next_waypoint: int
    waypoint_count: int
    is_whole: bool
    is_strict: bool  # Whether to visit every waypoint, because a short cut might be seen.
    exits: Joins
    end_barrier: int  # What was last in the way of its end, and of a short cut. They are tried first.
    cut_barrier: int
    waypoints: Annotated[Array[int], MOST_WAYPOINTS]


@subroutine
def plan_route(route: Route, router: Router, level: Level, x: float, y: float) -> bool:
    """Plan from a point to the route's end. False if there is no way."""
    route.next_waypoint = route.waypoint_count = 0
    route.is_whole, route.is_strict = True, False
    route.cost = length(route.x - x, route.y - y)
    route.end_barrier = barrier(
        level, route.end_barrier, level.graphs[route.graph].radius, x, y, route.x, route.y
    )
    if route.end_barrier == NONE:
        return True
    _join(router.entries, level, route.graph, x, y)
    _join(route.exits, level, route.graph, route.x, route.y)
    origin, last = (
        _look_up(route, router, level) if level.has_table else (NONE, _search(route, router, level))
    )
    if last == NONE:
        return False
    count = 0
    node = last
    while node != NONE:
        count += 1
        node = _previous(router, level, origin, node)
    route.waypoint_count = min(count, MOST_WAYPOINTS)
    route.is_whole = count <= MOST_WAYPOINTS
    for place in range(count - 1, -1, -1):
        if place < MOST_WAYPOINTS:
            route.waypoints[place] = last
        last = _previous(router, level, origin, last)
    return True


@subroutine
def pull_taut(route: Route, level: Level, x: float, y: float) -> None:
    """Skip each waypoint that can be cut, because the one after it can be walked to from here."""
    for _ in range(_MOST_SKIPPED):
        place = route.next_waypoint
        if place >= route.waypoint_count - (0 if route.is_whole else 1):
            return
        if is_gate(route, level, place) or is_gate(route, level, place + 1):
            return
        after_x, after_y = waypoint(route, level, place + 1)
        radius = level.graphs[route.graph].radius
        route.cut_barrier = barrier(level, route.cut_barrier, radius, x, y, after_x, after_y)
        if route.cut_barrier != NONE:
            return
        route.next_waypoint += 1


@kernel
def waypoint(route: Route, level: Level, place: int) -> tuple[float, float]:
    if place >= route.waypoint_count:
        return route.x, route.y
    node = level.nodes[route.waypoints[place]]
    return node.x, node.y


@kernel
def is_gate(route: Route, level: Level, place: int) -> bool:
    return place < route.waypoint_count and level.nodes[route.waypoints[place]].is_gate


@subroutine
def _join(joins: Joins, level: Level, graph: int, x: float, y: float) -> None:
    if joins.is_known and (joins.graph, joins.x, joins.y) == (graph, x, y):
        return
    joins.is_known, joins.graph, joins.x, joins.y, joins.join_count = True, graph, x, y, 0
    cell = level.graphs[graph].first_cell + cell_at(level, x, y)
    for entry in range(level.first_nodes[cell], level.first_nodes[cell + 1]):
        node = level.nodes[level.cell_nodes[entry]]
        if is_clear(level, level.graphs[graph].radius, x, y, node.x, node.y):
            link = joins.links[joins.join_count]
            link.node = level.cell_nodes[entry]
            link.cost = length(node.x - x, node.y - y)
            joins.join_count += 1
            if joins.join_count == _JOINS:
                return


@kernel
def _look_up(route: Route, router: Router, level: Level) -> tuple[int, int]:
    origin = last = NONE
    route.cost = math.inf
    for first_index in range(router.entries.join_count):
        entry = router.entries.links[first_index]
        for last_index in range(route.exits.join_count):
            exit_link = route.exits.links[last_index]
            cost = (
                entry.cost
                + level.table_costs[level.nodes[entry.node].table_row + exit_link.node]
                + exit_link.cost
            )
            if cost < route.cost:
                route.cost = cost
                origin = entry.node
                last = exit_link.node
    return origin, last


@kernel
def _search(route: Route, router: Router, level: Level) -> int:
    search = router.search
    begin_search(search, True, route.x, route.y)
    for index in range(router.entries.join_count):
        offer(search, level, router.entries.links[index].node, router.entries.links[index].cost, NONE)
    last = NONE
    route.cost = math.inf
    while route.exits.join_count > 0:
        node = settle_next(search, level)
        if node == NONE or search.visits[node].estimate >= route.cost:
            break
        for index in range(route.exits.join_count):
            if route.exits.links[index].node == node:
                route.cost = cost_of(search, node) + route.exits.links[index].cost
                last = node
    return last


@kernel
def _previous(router: Router, level: Level, origin: int, node: int) -> int:
    if level.has_table:
        return level.table_previous[level.nodes[origin].table_row + node]
    return router.search.visits[node].previous
