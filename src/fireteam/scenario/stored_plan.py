"""A map as it was understood, in a form that a scenario can hold. No reader is needed to play it again."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Self

import numpy as np
from pydantic import Field

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_WALLS
from fireteam.level.floorplan import FARTHEST, Door, Floats, FloorPlan, Marker, check_count
from fireteam.level.readers.grids import read_ascii
from fireteam.level.readers.options import MapOptions
from fireteam.scenario.fields import Amount, Switch, Table

if TYPE_CHECKING:
    from shapely import Geometry

_SOURCE = "level.plan"

_Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
_Place = tuple[_Coordinate, _Coordinate]
_Marker = tuple[_Coordinate, _Coordinate, str]
_Switch = tuple[_Coordinate, _Coordinate, _Coordinate]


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
        ).model_copy(update=_geometry_as_text(plan))

    def floor_plan(self) -> FloorPlan:
        if self.tiles:
            plan = read_ascii(self.tiles, _SOURCE, MapOptions())
        else:
            plan = FloorPlan(self.width, self.height, _segments(self.walls), _area(self.solid))
        return replace(
            plan,
            tiled=self.tiled,
            radius=self.radius,
            origin=self.origin,
            spawns=tuple(Marker(*each) for each in self.spawns),
            items=tuple(Marker(*each) for each in self.items),
            doors=tuple(Door(*each) for each in self.doors),
            zone=self.zone,
        )


def _geometry_as_text(plan: FloorPlan) -> dict[str, str]:
    """Text, since TOML is slow to write and to read lists of many thousands of numbers."""
    if isinstance(plan.solid, np.ndarray):
        return {"tiles": "".join(f"{''.join(row)}\n" for row in np.where(plan.solid, "#", ".").tolist())}
    import shapely  # Slow to load, and a grid does without it.

    return {
        "walls": " ".join(repr(value).removesuffix(".0") for value in plan.walls.ravel().tolist()),
        "solid": "" if plan.solid is None else shapely.to_wkt(plan.solid, rounding_precision=-1),
    }


def _segments(text: str) -> Floats:
    words = text.split()
    check_count(_SOURCE, "wall segments", len(words) // 4, 2 * MAX_WALLS)  # Some may yet prove to be twins.
    try:
        walls = np.array(words, float).reshape(-1, 4)
    except ValueError:
        raise InputError(f"{_SOURCE}.walls: it needs four numbers for each segment.") from None
    if not (np.abs(walls) <= FARTHEST).all():
        raise InputError(f"{_SOURCE}.walls: one lies far outside the level.")
    return walls


def _area(text: str) -> "Geometry | None":
    import shapely  # Slow to load, and a grid does without it.

    try:
        return shapely.from_wkt(text) if text else None
    except shapely.errors.ShapelyError as error:
        raise InputError(f"{_SOURCE}.solid: {error}.") from None
