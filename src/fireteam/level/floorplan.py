"""A floor plan: what a map reader understood, before any rules are applied to it."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_DOORS, MAX_ITEMS, MAX_SPAWNS, MAX_TILES, MAX_WALLS
from fireteam.level.records import MAX_SWITCHES

if TYPE_CHECKING:
    from shapely import Geometry

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Point = tuple[float, float]

SNAP = 1024.0  # Loaded geometry lies on a grid this fine, so that libraries' last bits cannot change a game.
_LARGEST_SIDE = 1e6
FARTHEST = 1e9


@dataclass(frozen=True)
class Marker:
    """A spawn, labelled with a side or not at all, or an item, labelled with its kind."""

    x: float
    y: float
    label: str = ""


@dataclass(frozen=True)
class Door:
    start: Point  # It slides open toward this end.
    end: Point
    switches: tuple[tuple[float, float, float], ...]  # Each one's x, y and half side.


@dataclass(frozen=True, eq=False)
class FloorPlan:
    width: float
    height: float
    walls: Floats = field(default_factory=lambda: np.zeros((0, 4)))  # Rows of x1, y1, x2, y2.
    solid: "Mask | Geometry | None" = None  # Tiles or polygons, always in the file's own unit.
    spawns: tuple[Marker, ...] = ()
    items: tuple[Marker, ...] = ()
    doors: tuple[Door, ...] = ()
    zone: Point | None = None
    radius: float = 0.0  # Of the bodies that the file was drawn for, if it has a unit of its own.
    tiled: bool = False  # Whether the file's unit is a tile.
    unit: float = 1.0  # The length, here, of the file's own unit.
    origin: Point = (0.0, 0.0)  # The file's own coordinates of the top left corner.
    notes: tuple[str, ...] = ()

    @property
    def has_walls(self) -> bool:
        return len(self.walls) > 0 or len(self.doors) > 0

    def is_open(self, x: Floats, y: Floats) -> Mask:
        """Whether each point is outside everything solid."""
        x, y = x / self.unit, y / self.unit
        if self.solid is None:
            return np.ones(len(x), bool)
        if isinstance(self.solid, np.ndarray):
            height, width = self.solid.shape
            rows, columns = np.clip(y.astype(int), 0, height - 1), np.clip(x.astype(int), 0, width - 1)
            return np.asarray(~self.solid[rows, columns])
        import shapely  # Slow to load, and a grid does without it.

        shapely.prepare(self.solid)
        return np.logical_not(shapely.intersects_xy(self.solid, x, y))

    def scaled(self, unit: float) -> "FloorPlan":
        """The plan in the scenario's lengths, snapped and with its walls in one fixed order."""

        def snap(value: float) -> float:
            return round(value * unit * SNAP) / SNAP

        def moved(markers: tuple[Marker, ...]) -> tuple[Marker, ...]:
            return tuple(Marker(snap(marker.x), snap(marker.y), marker.label) for marker in markers)

        doors = tuple(
            Door(
                (snap(door.start[0]), snap(door.start[1])),
                (snap(door.end[0]), snap(door.end[1])),
                tuple((snap(x), snap(y), snap(half)) for x, y, half in door.switches),
            )
            for door in self.doors
        )
        width, height = snap(self.width), snap(self.height)
        return replace(
            self,
            width=width,
            height=height,
            walls=_tidy(np.round(self.walls * unit * SNAP) / SNAP, width, height),
            spawns=moved(self.spawns),
            items=moved(self.items),
            doors=tuple(door for door in doors if door.start != door.end),
            zone=self.zone and (snap(self.zone[0]), snap(self.zone[1])),
            unit=unit,
        )

    def fingerprint(self) -> str:
        """A hash of all that shapes a game. It is stored, so a later field may add to it only when in use."""
        parts = {
            "size": [self.width, self.height],
            "spawns": [[each.x, each.y, each.label] for each in self.spawns],
            "items": [[each.x, each.y, each.label] for each in self.items],
            "doors": [[each.start, each.end, each.switches] for each in self.doors],
            "zone": self.zone,
        }
        return hashlib.sha256(self.walls.astype("<f8").tobytes() + json.dumps(parts).encode()).hexdigest()


def _tidy(walls: Floats, width: float, height: float) -> Floats:
    """Drop walls with no length, and those that only repeat the level's edge or each other."""
    x1, y1, x2, y2 = walls.T
    on_edge = ((x1 == x2) & ((x1 <= 0) | (x1 >= width))) | ((y1 == y2) & ((y1 <= 0) | (y1 >= height)))
    backward = (x1 > x2) | ((x1 == x2) & (y1 > y2))
    forward = np.where(backward[:, np.newaxis], walls[:, [2, 3, 0, 1]], walls)
    return np.unique(forward[~on_edge & ((x1 != x2) | (y1 != y2))] + 0.0, axis=0)


def check_tiles(source: str, width: int, height: int) -> None:
    if not (0 < width <= MAX_TILES and 0 < height <= MAX_TILES):
        raise InputError(
            f"{source}: it is {width} x {height} tiles. Each side must be from 1 to {MAX_TILES}."
        )


def check_count(source: str, what: str, count: int, most: int) -> None:
    if count > most:
        raise InputError(f"{source}: it has {count:,} {what}, and the limit is {most:,}.")


def check_limits(source: str, plan: FloorPlan) -> None:
    if not (0 < plan.width <= _LARGEST_SIDE and 0 < plan.height <= _LARGEST_SIDE):
        raise InputError(
            f"{source}: it comes to {plan.width:g} x {plan.height:g}. Each side must be above 0 and at most "
            f"{_LARGEST_SIDE:,.0f}. Check level.tile_size or level.scale."
        )
    places = [(marker.x, marker.y) for marker in (*plan.spawns, *plan.items)] + [
        door.end for door in plan.doors
    ]
    if (
        np.abs([*np.ravel(places), *(door.start[0] + door.start[1] for door in plan.doors), 0]).max()
        > FARTHEST
    ):
        raise InputError(f"{source}: a spawn, item or door lies far outside it.")
    check_count(source, "wall segments", len(plan.walls), MAX_WALLS)
    check_count(source, "items", len(plan.items), MAX_ITEMS)
    check_count(source, "spawns", len(plan.spawns), MAX_SPAWNS)
    check_count(source, "doors", len(plan.doors), MAX_DOORS)
    check_count(source, "switches", sum(len(door.switches) for door in plan.doors), MAX_SWITCHES)
