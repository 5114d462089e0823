"""A level as it was baked for a squad: what stops sight and bodies, waypoints, and spots to stand."""

from __future__ import annotations

from functools import lru_cache

from .grid import Barriers, Grid
from .point import Point
from .spot import RAYS, Spot
from .waypoints import Waypoints

_CELL_IN_RADII, _SPOT_CELL_IN_RADII = 8.0, 16.0
_LEVELS_KEPT = 4


class Terrain:
    def __init__(self, numbers: str) -> None:
        self._numbers = map(float, numbers.split())
        self.extent = self._point()
        self.radius = next(self._numbers)  # Of the largest body.
        block, self.has_low_cover = next(self._numbers), self._whole() == 1
        self.walls = self._barriers()
        self.cover = self._barriers()  # With the walls, since one can crouch behind those too.
        self.feet = self._barriers()  # Where the middle of a body stops.
        self.waypoints = Waypoints(Grid(self.extent, _CELL_IN_RADII * self.radius), self.feet, block)
        for _ in range(self._whole()):
            self.waypoints.add(self._point(), [self._whole() for _ in range(self._whole())])
        self.spots = [self._spot() for _ in range(self._whole())]
        self.patches = [self.spots[self._whole()] for _ in range(self._whole())]  # That a search looks at.
        self.spot_grid = Grid(self.extent, _SPOT_CELL_IN_RADII * self.radius)
        for number, spot in enumerate(self.spots):
            self.spot_grid.add(number, spot.place, spot.place)

    def _spot(self) -> Spot:
        return Spot(
            self._point(), self._point(), self._whole(), [self._whole() for _ in range(RAYS)], self.radius
        )

    def _barriers(self) -> Barriers:
        barriers = Barriers(Grid(self.extent, _CELL_IN_RADII * self.radius))
        for _ in range(self._whole()):
            barriers.add(self._point(), self._point())
        return barriers

    def _point(self) -> Point:
        return Point(next(self._numbers), next(self._numbers))

    def _whole(self) -> int:
        return int(next(self._numbers))


@lru_cache(_LEVELS_KEPT)
def terrain_of(numbers: str) -> Terrain:
    """Squads on one level share it, with the walks that it has worked out."""
    return Terrain(numbers)
