"""A level as GameBots shows it: navigation points, and edges that say how wide a body may pass."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from fireteam.bridges.gamebots.classes import Classes
from fireteam.bridges.gamebots.wire import BODY_RADIUS, MOST_NAV_POINTS, Vector, line
from fireteam.core.errors import InputError
from fireteam.jit.records import allocate, as_numpy
from fireteam.level.building import build_level
from fireteam.level.floorplan import Floats, Point
from fireteam.level.records import Level
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage import Stage

_WIDEST_IN_RADII = 4.8  # Unreal's widest edges are for a radius of 120.
_BODY_HEIGHT = 44
_WALKING = 1
_NEAREST_TRIED = 16


class _Spot(NamedTuple):
    """A navigation point for a spawn or an item."""

    id: str
    place: Point
    marks: dict[str, object]


class Navigation:
    """The navigation graph that clients get. No edge crosses a door."""

    def __init__(self, scenario: Scenario, stage: Stage) -> None:
        self._scenario, self._stage = scenario, stage
        self.scale = BODY_RADIUS / scenario.largest_radius
        self._barriers = shapely.STRtree(_lines(scenario.plan.barriers))
        level = stage.level
        if level.node_count == 0:  # An open arena needs no graph of its own.
            level = allocate(Level)
            build_level(level, scenario.plan, [scenario.largest_radius])
        count = int(level.graphs[0].node_end)  # Clients get the graph for the largest body.
        if count > MOST_NAV_POINTS:
            raise InputError(
                f"level: it has {count:,} waypoints, and GameBots takes {MOST_NAV_POINTS:,} here."
            )
        nodes = as_numpy(level.nodes)[: count + 1]
        self._points = np.column_stack([nodes["x"][:-1], nodes["y"][:-1]])
        tails = np.repeat(np.arange(count), np.diff(nodes["first_link"]))
        links = as_numpy(level.links)[: len(tails)]
        kept = ~nodes["is_gate"][tails] & ~nodes["is_gate"][links["node"]]
        self._ends = np.column_stack([tails[kept], links["node"][kept]])
        self._graph = csr_array((links["cost"][kept], tuple(self._ends.T)), (count, count))

    def location(self, x: float, y: float) -> Vector:
        return float(x * self.scale), float(y * self.scale), 0.0

    def point(self, location: Vector) -> Point:
        return location[0] / self.scale, location[1] / self.scale

    def lines(self, classes: Classes) -> Iterator[bytes]:
        """Each point with its edges. Pogamut routes only by edges, so spawns and items have them too."""
        spots = list(self._spots(classes))
        points = np.array([*self._points, *(spot.place for spot in spots)])
        names = [*(f"Node{node}" for node in range(len(self._points))), *(spot.id for spot in spots)]
        marks: list[dict[str, object]] = [{}] * len(self._points) + [spot.marks for spot in spots]
        spurs = np.array(
            [(at, self._nearest(spot.place)) for at, spot in enumerate(spots, len(self._points))], int
        ).reshape(-1, 2)
        ends = np.concatenate([self._ends, spurs, spurs[:, ::-1]])
        edges: list[list[bytes]] = [[] for _ in names]
        for (tail, head), room in zip(ends.tolist(), self._room(points[ends]).tolist(), strict=True):
            if room > 0:  # Otherwise a barrier or a door cuts the spot off.
                edge = {"Flags": _WALKING, "CollisionR": round(room * self.scale), "CollisionH": _BODY_HEIGHT}
                edges[tail].append(line("INGP", Id=names[head], **edge))
        for name, (x, y), mark, own in zip(names, points.tolist(), marks, edges, strict=True):
            yield line("NAV", Id=name, Location=self.location(x, y), Visible=False, **mark)
            yield b"".join([line("SNGP"), *own, line("ENGP")])

    def path(self, start: Point, end: Point) -> list[tuple[str, Vector]]:
        """The id and location of each point on the shortest path, or an empty list if there is no path."""
        first, node = self._nearest(start), self._nearest(end)
        (costs,), (following,) = dijkstra(self._graph, indices=[node], return_predecessors=True)
        steps = [first] if np.isfinite(costs[first]) else []
        while steps and steps[-1] != node:
            steps.append(int(following[steps[-1]]))
        return [(f"Node{step}", self.location(*self._points[step])) for step in steps]

    def _spots(self, classes: Classes) -> Iterator[_Spot]:
        layout = self._stage.layout
        for team in range(self._stage.rules.side_count):
            spawns = as_numpy(layout.sides[team].spawns)[: layout.sides[team].spawn_count]
            for number, (x, y, *_) in enumerate(spawns.tolist()):
                yield _Spot(f"Start{team}_{number}", (x, y), {"PlayerStart": True, "TeamNumber": team})
        for index, (x, y, kind) in enumerate(as_numpy(layout.items)[: layout.item_count].tolist()):
            item = {"InvSpot": True, "Item": item_id(index), "ItemClass": classes.pickup_class(kind)}
            yield _Spot(item_spot_id(index), (x, y), item)

    def _room(self, segments: Floats) -> Floats:
        """How near each edge comes to a wall, cover, a gap or a door."""
        plan = self._scenario.plan
        doors = np.array([(*door.start, *door.end) for door in plan.doors]).reshape(-1, 4)
        edge = shapely.box(0, 0, plan.width, plan.height).exterior
        tree = shapely.STRtree([*self._barriers.geometries, *_lines(doors), edge])
        edges = shapely.linestrings(segments)
        _, distances = tree.query_nearest(edges, return_distance=True, all_matches=False)
        return np.minimum(distances, _WIDEST_IN_RADII * self._scenario.largest_radius)

    def _nearest(self, point: Point) -> int:
        """The nearest point with no barrier in the way, or else the nearest of all."""
        order = np.argsort(np.hypot(*(self._points - point).T))[:_NEAREST_TRIED].tolist()
        ways = ((node, shapely.LineString([self._points[node], point])) for node in order)
        clear = (node for node, way in ways if not self._barriers.query(way, "intersects").size)
        return int(next(clear, order[0]))


def _lines(segments: Floats) -> list[shapely.LineString]:
    return list(map(shapely.LineString, segments.reshape(-1, 2, 2)))


def item_id(index: int) -> str:
    return f"Item{index}"


def item_spot_id(index: int) -> str:
    return f"ItemSpot{index}"
