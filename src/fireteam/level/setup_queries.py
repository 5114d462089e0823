"""Questions about a built level that are asked once, from Python, while a stage is set."""

from functools import cached_property

import numpy as np

from fireteam.bot.belief import NONE
from fireteam.core.maths import length
from fireteam.jit.records import as_numpy
from fireteam.level.clearance import has_room, inside
from fireteam.level.floorplan import Floats, Mask, Point
from fireteam.level.graphs import walks_from
from fireteam.level.places import find_anchor, walk_toward
from fireteam.level.records import Level, graph_for
from fireteam.level.waypoints import lengths

_FAIR_SHARE = 0.02  # Of the longest walk between starts: how much nearer one side may be to an item.
_CANDIDATES_FOR_EACH = 3


class SetupQueries:
    """A level as one size of body can walk it. Nodes are numbered from the first of that size's graph."""

    def __init__(self, level: Level, graph: int = 0) -> None:
        self.level, self._graph = level, graph
        self.radius, self._start = float(level.graphs[graph].radius), int(level.graphs[graph].node_start)
        self._nodes = as_numpy(level.nodes)[self._start : level.graphs[graph].node_end]
        self._points = np.column_stack([self._nodes["x"], self._nodes["y"]])
        self._walks: dict[Point, Floats] = {}

    def sized(self, radius: float) -> "SetupQueries":
        """The same level, for a body of another size."""
        graph = graph_for(self.level, radius)
        return self if graph == self._graph else SetupQueries(self.level, graph)

    @cached_property
    def main_node(self) -> int:
        """A node of the largest region."""
        return int(
            np.argmax(
                np.where(self._nodes["is_gate"], 0, self._nodes["region_end"] - self._nodes["region_start"])
            )
        )

    def point(self, node: int) -> Point:
        return float(self._points[node, 0]), float(self._points[node, 1])

    def settle(self, point: Point) -> Point:
        """The point itself if a body can stand there, or else the nearest where one can."""
        level = self.level
        x, y = inside(level, self.radius, *point)
        if has_room(level, self.radius, x, y) and find_anchor(level, self._graph, x, y) != NONE:
            return float(x), float(y)
        x, y = walk_toward(level, self.radius, *self.point(self._nearest((x, y))), x, y)
        return float(x), float(y)

    def anchor(self, point: Point) -> int:
        found = find_anchor(self.level, self._graph, *point)
        return self._nearest(point) if found == NONE else int(found) - self._start

    def connected(self, first: Point, second: Point) -> bool:
        return self.region(first) == self.region(second)

    def region(self, point: Point) -> range:
        """The level's numbers for all the nodes that can be reached from a point."""
        node = self._nodes[self.anchor(point)]
        return range(node["region_start"], node["region_end"])

    def walks(self, point: Point) -> Floats:
        """How far it is on foot from a point to each node."""
        if point not in self._walks:
            anchor = self.anchor(point)
            x, y = self.point(anchor)
            self._walks[point] = walks_from(self.level, self._start + anchor) + length(
                x - point[0], y - point[1]
            )
        return self._walks[point]

    def walk(self, first: Point, second: Point) -> float:
        return float(self.walks(first)[self.anchor(second)])

    def farthest_from(self, points: list[Point]) -> Point:
        """The place, in the first point's region, with the longest walk to its nearest point."""
        nearest = np.min([self.walks(point) for point in points], axis=0)
        return self.point(int(np.argmax(np.where(self._region_of(points[0]), nearest, -1.0))))

    def fair_places(self, starts: list[Point], count: int) -> list[Point]:
        """Places about equally far from every start, the nearest first and the rest spread out."""
        walks = np.array([self.walks(start) for start in starts if self.connected(starts[0], start)])
        points, walks = self._with_crossings(self._region_of(starts[0]), walks)
        unfairness = walks.max(axis=0) - walks.min(axis=0)
        enough = np.sort(unfairness)[: _CANDIDATES_FOR_EACH * count][-1]
        fair = unfairness <= max(enough, _FAIR_SHARE * unfairness.max())
        candidates = points[fair]
        chosen = [int(np.argmin(walks.max(axis=0)[fair]))]
        while len(chosen) < count:
            apart = np.min([lengths(candidates - candidates[index]) for index in chosen], axis=0)
            chosen.append(int(np.argmax(apart)))
        return [(x, y) for x, y in candidates[chosen].tolist()]

    def _with_crossings(self, region: Mask, walks: Floats) -> tuple[Floats, Floats]:
        """A region's nodes, and the points on its links that are as far from the first start as the last."""
        first_links = as_numpy(self.level.nodes)["first_link"][self._start :][: len(region) + 1]
        tails = np.repeat(np.arange(len(region)), np.diff(first_links))
        heads = as_numpy(self.level.links)["node"][first_links[0] : first_links[-1]] - self._start
        lead = np.zeros(len(region))
        lead[region] = walks[0, region] - walks[-1, region]
        crossing = (lead[tails] < 0) & (lead[heads] > 0)
        tails, heads = tails[crossing], heads[crossing]
        share = lead[tails] / (lead[tails] - lead[heads])
        rows = np.concatenate([self._points.T, walks])
        between = rows[:, tails] + (rows[:, heads] - rows[:, tails]) * share
        rows = np.concatenate([rows[:, region], between], axis=1)
        return rows[:2].T, rows[2:]

    def _region_of(self, point: Point) -> Mask:
        starts = self._nodes["region_start"]
        return np.asarray((starts == starts[self.anchor(point)]) & ~self._nodes["is_gate"])

    def _nearest(self, point: Point) -> int:
        return int(np.argmin(np.where(self._nodes["is_gate"], np.inf, lengths(self._points - point))))
