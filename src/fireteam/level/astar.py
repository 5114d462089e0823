"""Shortest walks over the waypoint graph: A*, which with no goal is Dijkstra's search."""

import math

from fireteam.bot.belief import NONE
from fireteam.core.maths import length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.records import Pool, Record, resize
from fireteam.level.records import Level


class Visit(Record):
    search: int  # The rest is stale unless this is the current search.
    cost: float
    estimate: float
    previous: int
    heap_place: int  # NONE once it is settled.
    toll: float  # For a search that makes some ground dearer. It is stale unless the next is the current one.
    tolled_search: int


class Search(Record):
    """Working space. Nothing in it outlasts one search."""

    number: int
    heap_count: int
    guided: bool
    goal_x: float
    goal_y: float
    heap: Pool[int]
    visits: Pool[Visit]


def size_search(search: Search, level: Level) -> Search:
    for name in ("heap", "visits"):
        resize(search, name, level.node_count)
    return search


@kernel
def begin_search(search: Search, guided: bool, goal_x: float, goal_y: float) -> None:
    search.number += 1
    search.heap_count = 0
    search.guided = guided
    search.goal_x = goal_x
    search.goal_y = goal_y


@subroutine
def offer(search: Search, level: Level, node: int, cost: float, previous: int) -> None:
    """Note a way to a node, if it is the best so far."""
    visit = search.visits[node]
    if visit.search != search.number:
        visit.search = search.number
        visit.heap_place = search.heap_count
        search.heap_count += 1
    elif visit.heap_place == NONE or cost >= visit.cost:
        return
    visit.cost = visit.estimate = cost
    visit.previous = previous
    if search.guided:
        visit.estimate += length(level.nodes[node].x - search.goal_x, level.nodes[node].y - search.goal_y)
    place = visit.heap_place
    while place > 0 and search.visits[search.heap[(place - 1) // 2]].estimate > visit.estimate:
        _put(search, place, search.heap[(place - 1) // 2])
        place = (place - 1) // 2
    _put(search, place, node)


@kernel
def take_best(search: Search) -> int:
    """Settle the most promising node. There must be one."""
    node = search.heap[0]
    search.heap_count -= 1
    _sink(search, search.heap[search.heap_count])
    search.visits[node].heap_place = NONE
    return node


@subroutine
def settle_next(search: Search, level: Level) -> int:
    """Take the most promising node, offer its neighbours, and return it. NONE when none is left."""
    if search.heap_count == 0:
        return NONE
    node = take_best(search)
    visit = search.visits[node]
    for index in range(level.nodes[node].first_link, level.nodes[node + 1].first_link):
        offer(search, level, level.links[index].node, visit.cost + level.links[index].cost, node)
    return node


@kernel
def cost_of(search: Search, node: int) -> float:
    return search.visits[node].cost if search.visits[node].search == search.number else math.inf


@kernel
def _put(search: Search, place: int, node: int) -> None:
    search.heap[place] = node
    search.visits[node].heap_place = place


@kernel
def _sink(search: Search, node: int) -> None:
    estimate = search.visits[node].estimate
    place = 0
    while 2 * place + 1 < search.heap_count:
        child = 2 * place + 1
        if child + 1 < search.heap_count and _estimate_at(search, child + 1) < _estimate_at(search, child):
            child += 1
        if _estimate_at(search, child) >= estimate:
            break
        _put(search, place, search.heap[child])
        place = child
    _put(search, place, node)


@kernel
def _estimate_at(search: Search, place: int) -> float:
    return search.visits[search.heap[place]].estimate
