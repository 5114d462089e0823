"""Questions about your level."""

from __future__ import annotations

from typing import Any

from .point import Point
from .records import UNKNOWN, SpotQuery, Station


class Level:
    """These answers are those of an endless plain. Override them, or use `Ground`, which answers all."""

    def line_of_sight(self, start: Point, end: Point) -> bool:
        return True

    def spot(self, near: Point, enemy: Point, in_sight: bool) -> Point | None:
        """The nearest place to stand that is in the enemy's sight, or else hidden from it."""
        return None

    def random_point(self) -> Point:
        """A place that can be walked to."""
        return Point()

    def shelters(self, place: Point, threat: Point) -> bool:
        """Whether low cover would hide one who crouched at the place."""
        return False

    def distance_to_wall(self, start: Point, direction: Point) -> float:
        return UNKNOWN

    def can_walk(self, start: Point, end: Point) -> bool:
        """In a straight line."""
        return self.line_of_sight(start, end)

    def reachable(self, point: Point) -> Point:
        """As near to the point as a body can get."""
        return point

    def approach(self, start: Point, threat: Point) -> Point:
        """Where one who came from the threat would first be seen."""
        return threat

    def best_spot(self, me: Any, query: SpotQuery) -> Station | None:
        """`me` is the belief that asks. With None, it makes do with the place that the query is near."""
        return None

    def search_point(self, me: Any, current: Point | None) -> Point | None:
        """Ground that the squad has not seen lately. With None, the agent explores."""
        return None
