"""A floor plan: what a map reader understood, before any rules are applied to it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.core.limits import (
    MAX_DOORS,
    MAX_ITEMS,
    MAX_MARKERS,
    MAX_ROUTE_POINTS,
    MAX_ROUTES,
    MAX_SPAWNS,
    MAX_TILES,
    MAX_WALLS,
)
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
    """A labelled point: a spawn with its side or none, an item with its kind, or a place with its name."""

    x: float
    y: float
    label: str = ""


@dataclass(frozen=True)
class Door:
    start: Point  # It slides open toward this end.
    end: Point
    switches: tuple[tuple[float, float, float], ...]  # Each one's x, y and half side.


@dataclass(frozen=True)
class PatrolRoute:
    """Points that a patrol walks in order. From the last it goes on to the first."""

    name: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Part:
    """A layer of a map, or a kind of thing in it, and what it became."""

    key: str  # In level.meaning.
    meaning: str
    reason: str


@dataclass(frozen=True, eq=False)
class Obstacles:
    """A level's low cover, or its gaps. Both stop bodies but not sight."""

    segments: Floats = field(default_factory=lambda: np.zeros((0, 4)))  # Rows of x1, y1, x2, y2.
    solid: "Mask | Geometry | None" = None  # Tiles or polygons, always in the file's own unit.

    def scaled(self, unit: float, width: float, height: float) -> "Obstacles":
        """Scaled, snapped and tidied for a level whose size, after scaling, is given."""
        return replace(self, segments=_scaled_segments(self.segments, unit, width, height))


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
    cover: Obstacles = field(default_factory=Obstacles)
    gaps: Obstacles = field(default_factory=Obstacles)
    markers: tuple[Marker, ...] = ()  # Each is labelled with its name.
    routes: tuple[PatrolRoute, ...] = ()
    warnings: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    unused_layers: tuple[str, ...] = ()

    @property
    def barriers(self) -> Floats:
        """Every segment that stops a body: the walls, which alone block sight, then cover, then gaps."""
        return np.concatenate([self.walls, self.cover.segments, self.gaps.segments])

    @property
    def has_walls(self) -> bool:
        """Whether anything but the level's edge stops a body."""
        return len(self.walls) + len(self.cover.segments) + len(self.gaps.segments) + len(self.doors) > 0

    def is_open(self, x: Floats, y: Floats) -> Mask:
        """Whether each point is outside every wall, piece of cover and gap."""
        walls, cover, gaps = (
            self.is_within(solid, x, y) for solid in (self.solid, self.cover.solid, self.gaps.solid)
        )
        return ~(walls | cover | gaps)

    def is_within(self, solid: "Mask | Geometry | None", x: Floats, y: Floats) -> Mask:
        """Whether each point is in one of this plan's solids: its own, its cover's or its gaps'."""
        if solid is None:
            return np.zeros(len(x), bool)
        x, y = x / self.unit, y / self.unit
        if isinstance(solid, np.ndarray):
            height, width = solid.shape
            rows, columns = np.clip(y.astype(int), 0, height - 1), np.clip(x.astype(int), 0, width - 1)
            return np.asarray(solid[rows, columns])
        import shapely  # Slow to load, and a grid does without it.

        shapely.prepare(solid)
        return np.asarray(shapely.intersects_xy(solid, x, y))

    def in_own_unit(self, points: Sequence[Point] | Floats) -> Floats:
        """Rows of x and y in the file's own coordinates, from points in the scenario's lengths."""
        return np.asarray(np.reshape(points, (-1, 2)) / self.unit + np.array(self.origin))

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
            walls=_scaled_segments(self.walls, unit, width, height),
            cover=self.cover.scaled(unit, width, height),
            gaps=self.gaps.scaled(unit, width, height),
            markers=moved(self.markers),
            routes=tuple(
                PatrolRoute(route.name, tuple((snap(x), snap(y)) for x, y in route.points))
                for route in self.routes
            ),
            spawns=moved(self.spawns),
            items=moved(self.items),
            doors=tuple(door for door in doors if door.start != door.end),
            zone=self.zone and (snap(self.zone[0]), snap(self.zone[1])),
            unit=unit,
        )

    def fingerprint(self) -> str:
        """A hash of all that shapes a game. It is stored, so a later field may add to it only when in use."""
        parts: dict[str, object] = {
            "size": [self.width, self.height],
            "spawns": [[each.x, each.y, each.label] for each in self.spawns],
            "items": [[each.x, each.y, each.label] for each in self.items],
            "doors": [[each.start, each.end, each.switches] for each in self.doors],
            "zone": self.zone,
        }
        when_in_use: dict[str, object] = {
            "cover": self.cover.segments.tolist(),
            "gaps": self.gaps.segments.tolist(),
            "markers": [[each.x, each.y, each.label] for each in self.markers],
            "routes": [[each.name, each.points] for each in self.routes],
        }
        parts |= {key: value for key, value in when_in_use.items() if value}
        return hashlib.sha256(self.walls.astype("<f8").tobytes() + json.dumps(parts).encode()).hexdigest()


def _scaled_segments(segments: Floats, unit: float, width: float, height: float) -> Floats:
    return _tidy(np.round(segments * unit * SNAP) / SNAP, width, height)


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
    check_count(source, "wall segments", len(plan.barriers), MAX_WALLS)
    check_count(source, "items", len(plan.items), MAX_ITEMS)
    check_count(source, "spawns", len(plan.spawns), MAX_SPAWNS)
    check_count(source, "doors", len(plan.doors), MAX_DOORS)
    check_count(source, "switches", sum(len(door.switches) for door in plan.doors), MAX_SWITCHES)
    check_place_counts(source, plan)
    for marker in plan.markers:
        _check_inside(source, plan, f"the marker '{marker.label}'", (marker.x, marker.y))
    for route in plan.routes:
        for number, point in enumerate(route.points, start=1):
            _check_inside(source, plan, f"point {number} of the route '{route.name}'", point)


def check_place_counts(source: str, plan: FloorPlan) -> None:
    check_count(source, "markers", len(plan.markers), MAX_MARKERS)
    check_count(source, "routes", len(plan.routes), MAX_ROUTES)
    for route in plan.routes:
        check_count(source, f"points in the route '{route.name}'", len(route.points), MAX_ROUTE_POINTS)
        if len(route.points) < 2:
            raise InputError(
                f"{source}: the route '{route.name}' needs at least two points. For one place, use a marker."
            )


def _check_inside(source: str, plan: FloorPlan, what: str, point: Point) -> None:
    x, y = point
    slack = 1 / SNAP  # The level's size was snapped, and a point on its edge may not have been.
    if not (0 <= x <= plan.width + slack and 0 <= y <= plan.height + slack):
        raise InputError(
            f"{source}: {what} is at ({x:g}, {y:g}) in the scenario's lengths, outside the level, "
            f"which is {plan.width:g} x {plan.height:g}."
        )
