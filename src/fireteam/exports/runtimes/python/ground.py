"""Answers to a squad's questions, from the level that it was exported with and in that level's lengths."""

from __future__ import annotations

import random
from functools import partial
from typing import Any

from .level import Level
from .point import Point
from .records import ARRIVAL_IN_RADII, Draw, SpotQuery, Station
from .search import Search
from .spots import best_spot
from .terrain import Terrain
from .waypoints import Toll

# In radii of the largest body.
_COVER_REACH = 4.0  # Cover that is farther off than this is seen over.
_CLOSE_BY = 10.0  # From nearer than this, one looks down over it.
_SHORT_OF_A_WALL, _AT_ITS_FEET_WITHIN = 0.15, 16.0
_IN_SIGHT, _AT_ITS_FEET = 4.0, 8.0  # What a length of ground costs one who would go unseen, on top of itself.


class Ground(Level):
    """Override `line_of_sight` and `route` to answer those from your own physics and navigation."""

    def __init__(self, terrain: Terrain, draw: Draw = random.random) -> None:
        self.terrain, self._draw, self._search = terrain, draw, Search(terrain)

    def line_of_sight(self, start: Point, end: Point) -> bool:
        return self.terrain.walls.is_clear(start, end)

    def route(self, start: Point, end: Point) -> list[Point]:
        """The points to walk by, the last of which is the end. Empty if there is no way."""
        return [end] if self.can_walk(start, end) else self._by_waypoints(start, end, None)

    def can_cut_to(self, start: Point, end: Point) -> bool:
        """Whether one who follows a route may skip a point, and go straight on to this one."""
        return self.can_walk(start, end)

    def hidden_route(self, start: Point, end: Point, threat: Point) -> list[Point]:
        return self._by_waypoints(start, end, partial(self._toll, threat))

    def shelters(self, place: Point, threat: Point) -> bool:
        terrain = self.terrain
        if not terrain.has_low_cover or place.distance_to(threat) < _CLOSE_BY * terrain.radius:
            return False
        return not terrain.cover.is_clear(place, place.toward(threat, _COVER_REACH * terrain.radius))

    def distance_to_wall(self, start: Point, direction: Point) -> float:
        far = self.terrain.extent.length()
        return far * self.terrain.walls.trace(start, start.moved(direction, far))

    def can_walk(self, start: Point, end: Point) -> bool:
        return self.terrain.feet.is_clear(start, end)

    def reachable(self, point: Point) -> Point:
        terrain, anchor = self.terrain, self.terrain.waypoints.anchor(point)
        start = terrain.waypoints.places[anchor] if anchor >= 0 else terrain.extent.scaled(0.5)
        share = terrain.feet.trace(start, point)
        stop = start.moved(start.to(point), share).toward(start, _SHORT_OF_A_WALL * terrain.radius)
        return point if share == 1.0 else stop

    def random_point(self) -> Point:
        if places := self.terrain.waypoints.places:
            return places[int(self._draw() * len(places)) % len(places)]
        return self.reachable(Point(*(side * self._draw() for side in self.terrain.extent)))

    def spot(self, near: Point, enemy: Point, in_sight: bool) -> Point | None:
        def will_do(place: Point) -> bool:
            """An agent stops a little short of its goal, which has to do as well."""
            short = place.toward(near, ARRIVAL_IN_RADII * self.terrain.radius)
            return self.line_of_sight(enemy, place) == in_sight == self.line_of_sight(enemy, short)

        waypoints, anchor = self.terrain.waypoints, self.terrain.waypoints.anchor(near)
        places = (
            [waypoints.places[node] for node in (anchor, *waypoints.links[anchor])] if anchor >= 0 else []
        )
        return next(filter(will_do, sorted(places, key=near.squared_to)), None)

    def approach(self, start: Point, threat: Point) -> Point:
        last, *rest = self.route(start, self.reachable(threat)) or [threat]
        for point in rest:
            if not self.line_of_sight(start, point):
                break
            last = point
        return last

    def best_spot(self, me: Any, query: SpotQuery) -> Station | None:
        return best_spot(self.terrain, me, query)

    def search_point(self, me: Any, current: Point | None) -> Point | None:
        return self._search.next_place(me, current)

    def _by_waypoints(self, start: Point, end: Point, toll: Toll | None) -> list[Point]:
        waypoints = self.terrain.waypoints
        if not waypoints.places:
            return [end]
        if not (points := waypoints.path(waypoints.anchor(start), waypoints.anchor(end), toll)):
            return []
        # The waypoints at both ends may lie off the way, and visiting them would look like a stumble.
        if self.can_walk([start, *points][-2], end):
            points.pop()
        points.append(end)
        return points[1:] if len(points) > 1 and self.can_walk(start, points[1]) else points

    def _toll(self, threat: Point, place: Point) -> float:
        nearness = 1.0 - place.distance_to(threat) / (_AT_ITS_FEET_WITHIN * self.terrain.radius)
        return _IN_SIGHT + _AT_ITS_FEET * max(nearness, 0.0) if self.line_of_sight(threat, place) else 0.0
