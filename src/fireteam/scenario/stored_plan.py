"""A map as it was understood, in a form that a scenario can hold. No reader is needed to play it again."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Self

import numpy as np
from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_WALLS
from fireteam.level.floorplan import (
    FARTHEST,
    Door,
    Floats,
    FloorPlan,
    Marker,
    Mask,
    Obstacles,
    PatrolRoute,
    check_count,
)
from fireteam.level.readers.grids import read_ascii
from fireteam.level.readers.named_places import with_places
from fireteam.level.readers.options import MapOptions
from fireteam.scenario.fields import Amount, Switch, Table

if TYPE_CHECKING:
    from shapely import Geometry

_SOURCE = "level.plan"
_WRITTEN_ONLY_IN_USE = (
    "cover",
    "gaps",
    "markers",
    "routes",
    "warnings",
)  # Hashes of what is written are stored.

_Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
_Place = tuple[_Coordinate, _Coordinate]
_Marker = tuple[_Coordinate, _Coordinate, str]
_Switch = tuple[_Coordinate, _Coordinate, _Coordinate]


class StoredObstacles(Table):
    """A map's low cover or its gaps, in its own unit. It has either `tiles`, or `walls` and `solid`."""

    tiles: str = Field(default="", description="Rows between spaces, with # for a tile of this kind.")
    walls: str = Field(default="", description="x1 y1 x2 y2 for each segment.")
    solid: str = Field(default="", description="The ground that they take up, as Well-Known Text.")

    @classmethod
    def of(cls, obstacles: Obstacles) -> Self | None:
        if obstacles.solid is None and not len(obstacles.segments):
            return None
        texts = _geometry_as_text(obstacles.segments, obstacles.solid)
        # Each is one line, since a scenario file may hold only one large grid's worth of multi-line text.
        return cls(**{key: text.replace("\n", " ") for key, text in texts.items()})

    def obstacles(self, source: str) -> Obstacles:
        if self.tiles:
            plan = read_ascii(self.tiles.replace(" ", "\n"), source, MapOptions())
            return Obstacles(plan.walls, plan.solid)
        return Obstacles(_segments(self.walls, source), _area(self.solid, source))


class StoredPlan(Table):
    """A map as it was read, in its own unit. It has either `tiles`, or `walls` and `solid`."""

    width: _Coordinate = Field(description="In the map's own unit.")
    height: _Coordinate = Field(description="From the top wall to the bottom one.")
    tiled: Switch = Field(default=False, description="Whether that unit is a tile.")
    radius: Amount = Field(default=0, description="Of the bodies that the map was drawn for, if it says.")
    origin: _Place = Field(default=(0, 0), description="The map's own coordinates of its top left corner.")
    tiles: str = Field(default="", description="Rows of # for wall and . for floor.")
    walls: str = Field(default="", description="x1 y1 x2 y2 for each segment.")
    solid: str = Field(default="", description="The ground that is solid, as Well-Known Text.")
    spawns: tuple[_Marker, ...] = Field(default=(), description="[x, y, side] for each.")
    items: tuple[_Marker, ...] = Field(default=(), description="[x, y, kind] for each.")
    doors: tuple[tuple[_Place, _Place, tuple[_Switch, ...]], ...] = Field(
        default=(), description="Each one's two ends and its switches."
    )
    zone: _Place | None = Field(default=None, description="Its middle.")
    cover: StoredObstacles | None = Field(default=None, description="Its low cover.")
    gaps: StoredObstacles | None = Field(default=None, description="Its gaps.")
    markers: tuple[_Marker, ...] = Field(default=(), description="[x, y, name] for each.")
    routes: tuple[tuple[str, tuple[_Place, ...]], ...] = Field(
        default=(), description="Each one's name and its points."
    )
    warnings: tuple[str, ...] = Field(default=(), description="What was doubtful in its reading.")

    @model_serializer(mode="wrap")
    def _without_unused(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        tables = serialize(self)
        return {key: value for key, value in tables.items() if value or key not in _WRITTEN_ONLY_IN_USE}

    @classmethod
    def of(cls, plan: FloorPlan) -> Self:
        return cls(
            width=plan.width,
            height=plan.height,
            tiled=plan.tiled,
            radius=plan.radius,
            origin=plan.origin,
            spawns=tuple((each.x, each.y, each.label) for each in plan.spawns),
            items=tuple((each.x, each.y, each.label) for each in plan.items),
            doors=tuple((each.start, each.end, each.switches) for each in plan.doors),
            zone=plan.zone,
            cover=StoredObstacles.of(plan.cover),
            gaps=StoredObstacles.of(plan.gaps),
            markers=tuple((each.x, each.y, each.label) for each in plan.markers),
            routes=tuple((each.name, each.points) for each in plan.routes),
            warnings=plan.warnings,
        ).model_copy(update=_geometry_as_text(plan.walls, plan.solid))

    def floor_plan(self) -> FloorPlan:
        if self.tiles:
            plan = read_ascii(self.tiles, _SOURCE, MapOptions())
        else:
            plan = FloorPlan(
                self.width, self.height, _segments(self.walls, _SOURCE), _area(self.solid, _SOURCE)
            )
        markers = [Marker(*each) for each in self.markers]
        return replace(
            with_places(plan, markers, [PatrolRoute(*each) for each in self.routes], _SOURCE),
            tiled=self.tiled,
            radius=self.radius,
            origin=self.origin,
            spawns=tuple(Marker(*each) for each in self.spawns),
            items=tuple(Marker(*each) for each in self.items),
            doors=tuple(Door(*each) for each in self.doors),
            zone=self.zone,
            warnings=self.warnings,
            cover=self.cover.obstacles(f"{_SOURCE}.cover") if self.cover else plan.cover,
            gaps=self.gaps.obstacles(f"{_SOURCE}.gaps") if self.gaps else plan.gaps,
        )


def _geometry_as_text(segments: Floats, solid: "Mask | Geometry | None") -> dict[str, str]:
    """Text, since TOML is slow to write and to read lists of many thousands of numbers."""
    if isinstance(solid, np.ndarray):
        return {"tiles": "".join(f"{''.join(row)}\n" for row in np.where(solid, "#", ".").tolist())}
    import shapely  # Slow to load, and a grid does without it.

    return {
        "walls": " ".join(repr(value).removesuffix(".0") for value in segments.ravel().tolist()),
        "solid": "" if solid is None else shapely.to_wkt(solid, rounding_precision=-1),
    }


def _segments(text: str, source: str) -> Floats:
    words = text.split()
    check_count(source, "wall segments", len(words) // 4, 2 * MAX_WALLS)  # Some may yet prove to be twins.
    try:
        walls = np.array(words, float).reshape(-1, 4)
    except ValueError:
        raise InputError(f"{source}.walls: it needs four numbers for each segment.") from None
    if not (np.abs(walls) <= FARTHEST).all():
        raise InputError(f"{source}.walls: one lies far outside the level.")
    return walls


def _area(text: str, source: str) -> "Geometry | None":
    import shapely  # Slow to load, and a grid does without it.

    try:
        return shapely.from_wkt(text) if text else None
    except shapely.errors.ShapelyError as error:
        raise InputError(f"{source}.solid: {error}.") from None
