"""The level's graph of places to walk by."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable

from .grid import Barriers, Grid
from .point import Point

_MOST_WITH_WALKS = 1000  # In a larger graph, a walk is taken to be the straight line.
_MOST_TRIED = 6

Toll = Callable[[Point], float]  # What a length of ground costs at a place, on top of itself.


class Waypoints:
    def __init__(self, grid: Grid, feet: Barriers, block: float) -> None:
        self.places: list[Point] = []
        self.links: list[list[int]] = []
        self._grid, self._feet, self._block = grid, feet, block
        self._walks: dict[int, list[float]] = {}

    def add(self, place: Point, links: list[int]) -> None:
        self._grid.add(len(self.places), place, place)
        self.places.append(place)
        self.links.append(links)

    def anchor(self, point: Point) -> int:
        """A near one from which a body can walk straight to the point, or else the nearest. -1 is none."""
        if not self.places:
            return -1
        middle = Point(*((each // self._block + 0.5) * self._block for each in point))  # As in the simulator.
        clear = (node for node in self._nearest_to(middle) if self._feet.is_clear(self.places[node], point))
        found = next(clear, -1)
        return found if found >= 0 else self._nearest_to(point)[0]

    def _nearest_to(self, point: Point) -> list[int]:
        near, steps = list(self._grid.ring(point, 0)), 1
        while steps == 1 or not near:
            near, steps = [*near, *self._grid.ring(point, steps)], steps + 1
        return sorted(near, key=lambda node: (point.squared_to(self.places[node]), node))[:_MOST_TRIED]

    def walks_from(self, point: Point) -> list[float]:
        """How far it is on foot to each waypoint. It is worked out once, and is empty in a large graph."""
        if not 0 < len(self.places) <= _MOST_WITH_WALKS:
            return []
        node = self.anchor(point)
        if node not in self._walks:
            self._walks[node] = self._search(node, -1, None)[0]
        return self._walks[node]

    def path(self, first: int, last: int, toll: Toll | None) -> list[Point]:
        """Empty if there is no way."""
        costs, previous = self._search(last, first, toll)
        found, node = [], first if costs[first] < math.inf else -1
        while node >= 0:
            found.append(self.places[node])
            node = previous[node]
        return found

    def _search(self, start: int, goal: int, toll: Toll | None) -> tuple[list[float], dict[int, int]]:
        """A*, or with no goal Dijkstra's search."""
        places, costs = self.places, [math.inf] * len(self.places)
        costs[start], previous, tolls, settled, waiting = (
            0.0,
            {start: -1},
            {start: 0.0},
            set(),
            [(0.0, start)],
        )
        while waiting and (node := heapq.heappop(waiting)[1]) != goal:
            if node in settled:
                continue
            settled.add(node)
            for other in (each for each in self.links[node] if each not in settled):
                if other not in tolls:
                    tolls[other] = toll(places[other]) if toll else 0.0
                dearness = 1.0 + (tolls[node] + tolls[other]) / 2.0
                cost = costs[node] + dearness * places[node].distance_to(places[other])
                if cost < costs[other]:
                    costs[other], previous[other] = cost, node
                    left = places[other].distance_to(places[goal]) if goal >= 0 else 0.0
                    heapq.heappush(waiting, (cost + left, other))
        return costs, previous
