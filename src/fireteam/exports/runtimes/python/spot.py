"""A place to stand, and what can be seen from it along a fan of rays. Those save casting most others."""

from __future__ import annotations

import math
from dataclasses import dataclass

from .point import Point
from .records import Station

RAYS = 32
_STEPS_IN_A_RADIUS, _ENDLESS = 8.0, 999
_LOW_COVER, _NEAR_WALL, _BITS = 1, 2, 2


@dataclass(frozen=True)
class Spot(Station):
    node: int  # A waypoint that it can walk straight to, or -1.
    rays: list[int]  # Each holds how far it gets, and then whether it meets a wall or low cover close by.
    radius: float

    def walk_from(self, point: Point, walks: list[float]) -> float:
        return max(point.distance_to(self.place), walks[self.node] if walks else 0.0)

    def is_a_corner(self) -> bool:
        return self.peek != self.place

    def is_by_cover(self) -> bool:
        return any(ray & _LOW_COVER for ray in self.rays)

    def may_see(self, point: Point) -> bool:
        return self.peek.distance_to(point) <= self._sight(max(self._rays_toward(point)))

    def may_hide_from(self, point: Point) -> bool:
        one, other = self._rays_toward(point)
        is_past_a_wall = (
            self.peek.distance_to(point) > self._sight(min(one, other)) and not self.is_a_corner()
        )
        return is_past_a_wall or bool((one | other) & (_LOW_COVER | _NEAR_WALL))

    def has_low_cover_toward(self, point: Point) -> bool:
        return any(ray & _LOW_COVER for ray in self._rays_toward(point))

    def _sight(self, ray: int) -> float:
        return math.inf if ray >> _BITS == _ENDLESS else (ray >> _BITS) * self.radius / _STEPS_IN_A_RADIUS

    def _rays_toward(self, point: Point) -> tuple[int, int]:
        """They are spaced evenly round a diamond, which saves an arctangent."""
        across, down = self.peek.to(point)
        slope = across / (abs(across) + abs(down)) if across else 0.0
        ray = int((1.0 - slope if down >= 0.0 else 3.0 + slope) * RAYS / 4)
        return self.rays[ray % RAYS], self.rays[(ray + 1) % RAYS]
