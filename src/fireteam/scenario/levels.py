"""The schema of a scenario's level, and the floor plan that it stands for."""

from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)

from fireteam.core.limits import MAX_ITEMS, MAX_SPAWNS, MAX_WALLS
from fireteam.level.floorplan import FARTHEST, FloorPlan, Marker, check_limits
from fireteam.level.readers import read_map
from fireteam.level.readers.grids import read_ascii
from fireteam.level.readers.options import MapOptions
from fireteam.scenario.fields import Names, Point, Size, Switch, Table, Word, lower
from fireteam.scenario.level_additions import with_named_places, with_shapes
from fireteam.scenario.stored_plan import StoredPlan

SOURCES = ("map", "grid", "plan")  # Each of these keys holds a whole level.
HOW_TO_READ = (
    "tile_size",
    "scale",
    "legend",
    "solid",
    "floor",
    "spawn_layer",
    "item_layer",
    "meaning",
    "square_tiles",
    "up",
)
_RADII_IN_A_TILE = 3
_PLANS_KEPT = 4
_MOST_MEANINGS = 5_000


def _stop(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """One message for a bad stop of a route, in place of one for each form that it might have had."""
    try:
        return validate(value)
    except ValidationError:
        raise ValueError(f"must be a marker's name or an [x, y] inside the level, not {value!r}") from None


_Stop = Annotated[str | Point, WrapValidator(_stop)]


class Item(Table):
    kind: Word = Field(description='"health", "armour", or the name of a weapon.')
    at: Point = Field(description="[x, y].")


class LevelTable(Table):
    """A map, a grid, or a width and height with any walls. x runs right and y down from the top left."""

    name: str = Field(default="", description="What replays and reports call it, if not by its map's name.")
    map: str | None = Field(default=None, description="A map file, or pillars, rooms or corridors.")
    grid: Word | None = Field(default=None, description="Rows of tiles: # wall, . floor, = low cover, ~ gap.")
    width: Size | None = Field(default=None, description="In your own unit of length, like every distance.")
    height: Size | None = Field(default=None, description="From the top wall to the bottom one.")
    walls: tuple[tuple[Point, ...], ...] = Field(
        default=(),
        max_length=MAX_WALLS,
        description="Lists of [x, y]: two for a thin wall, more for a solid.",
    )
    cover: tuple[tuple[Point, ...], ...] = Field(
        default=(), max_length=MAX_WALLS, description="Low cover, drawn like walls. It adds to a map's own."
    )
    gaps: tuple[tuple[Point, ...], ...] = Field(
        default=(), max_length=MAX_WALLS, description="Pits, water and windows, drawn like walls."
    )
    markers: dict[str, Point] = Field(default={}, description="Named places, as in door = [x, y].")
    routes: dict[str, tuple[_Stop, ...]] = Field(
        default={}, description='Loops to patrol, of markers and points, as in yard = ["door", [x, y]].'
    )
    starts: tuple[Point, ...] | None = Field(default=None, description="One [x, y] for each side, in order.")
    spawns: tuple[Point, ...] = Field(default=(), max_length=MAX_SPAWNS, description="More, for respawning.")
    items: tuple[Item, ...] | None = Field(
        default=None,
        max_length=MAX_ITEMS,
        description='Each has a kind ("health", "armour" or a weapon) and a place.',
    )
    zone: Point | None = Field(default=None, description="The middle of the zone, in a game that has one.")
    tile_size: Size | None = Field(default=None, description="A tile's width. Three body radii if not given.")
    scale: Size | None = Field(
        default=None, description="The length of a pixel, or of a mesh's or a Raven map's unit."
    )
    legend: dict[str, Word] = Field(default={}, description='More tiles for a grid, as in p = "plasma".')
    meaning: dict[str, Word] = Field(
        default={},
        max_length=_MOST_MEANINGS,
        description='What a map\'s parts are, as in water = "gap". `check` prints it.',
    )
    solid: Names = Field(default=(), description='Tiled and LDtk: the layers of walls, or "none".')
    floor: Names = Field(default=(), description="Tiled and LDtk: the layers outside which all is wall.")
    spawn_layer: str = Field(default="", description="Tiled and LDtk: the layer of spawns.")
    item_layer: str = Field(default="", description="Tiled and LDtk: the layer of items.")
    square_tiles: Switch = Field(
        default=False, description="Tiled: whether oblong tiles stand for square ones."
    )
    ldtk_level: str = Field(default="", description="LDtk: which of a project's levels.")
    storey: Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)] | None = Field(
        default=None, description="A mesh: the height of the floor, in its own unit."
    )
    up: Annotated[Literal["", "y", "z"], BeforeValidator(lower)] = Field(
        default="", description='A mesh: its upward axis, "y" or "z".'
    )
    plan: StoredPlan | None = Field(default=None, description="A map as it was read. Runs write it for you.")

    def __hash__(self) -> int:
        return hash((self.map, self.grid, self.width, self.height))

    @property
    def title(self) -> str:
        return self.name or PurePath(self.map or ("grid" if self.grid else "arena")).stem.removesuffix(
            ".level"
        )

    @field_validator("legend")
    @classmethod
    def _single_letters(cls, legend: dict[str, str]) -> dict[str, str]:
        if any(len(letter) != 1 for letter in legend):
            raise ValueError("each key must be one character")
        return legend

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        drawn = self.width is not None or self.height is not None or bool(self.walls)
        if (self.map is not None) + (self.grid is not None) + (self.plan is not None) + drawn != 1 or (
            drawn and not (self.width and self.height)
        ):
            raise ValueError("give one of: a map, a grid, or a width and a height")
        for what, shapes in (("walls", self.walls), ("pieces of cover", self.cover), ("gaps", self.gaps)):
            if any(len(shape) < 2 for shape in shapes):
                raise ValueError(f"each of its {what} needs at least two points")
        return self


@lru_cache(maxsize=_PLANS_KEPT)
def load_plan(level: LevelTable, radius: float, kinds: tuple[str, ...], sides: tuple[str, ...]) -> FloorPlan:
    """The level in the scenario's lengths, with the scenario's own spawns and items in place of the map's."""
    plan = _read(level, radius, kinds, sides)
    if plan.tiled:
        plan = plan.scaled(level.tile_size or _RADII_IN_A_TILE * radius)
    else:
        plan = plan.scaled((level.scale or radius / plan.radius) if plan.radius else 1.0)
    spawns = plan.spawns
    if level.starts is not None:
        spawns = tuple(Marker(x, y, side) for side, (x, y) in zip(sides, level.starts, strict=False))
    plan = replace(
        plan, spawns=spawns + tuple(Marker(*spawn) for spawn in level.spawns), zone=level.zone or plan.zone
    )
    if level.items is not None:
        plan = replace(plan, items=tuple(Marker(*item.at, item.kind) for item in level.items))
    plan = replace(
        with_named_places(plan, level.markers, level.routes),
        cover=with_shapes(plan.cover, level.cover, plan, "level.cover"),
        gaps=with_shapes(plan.gaps, level.gaps, plan, "level.gaps"),
    )
    check_limits(level.map or "level", plan)
    return plan


def with_map_inside(
    level: LevelTable, radius: float, kinds: tuple[str, ...], sides: tuple[str, ...]
) -> LevelTable:
    """The same level, holding what its map was understood to mean in place of the map's path."""
    if level.map is None:
        return level
    plan = StoredPlan.of(_read(level, radius, kinds, sides))
    return level.model_copy(update={"name": level.title, "map": None, "plan": plan})


def forget_maps() -> None:
    """Have each map read again when it is next needed, since it may have been edited."""
    load_plan.cache_clear()
    _read.cache_clear()


@lru_cache(maxsize=_PLANS_KEPT)
def _read(level: LevelTable, radius: float, kinds: tuple[str, ...], sides: tuple[str, ...]) -> FloorPlan:
    """The level in its file's own unit."""
    options = MapOptions(
        kinds,
        sides,
        radius,
        has_starts=level.starts is not None,
        scale=level.scale,
        legend=tuple(level.legend.items()),
        meaning=tuple(level.meaning.items()),
        solid=level.solid,
        floor=level.floor,
        spawn_layer=level.spawn_layer,
        item_layer=level.item_layer,
        square_tiles=level.square_tiles,
        ldtk_level=level.ldtk_level,
        storey=level.storey,
        up=level.up,
    )
    if level.plan is not None:
        return level.plan.floor_plan()
    if level.map is not None:
        return read_map(level.map, options)
    if level.grid is not None:
        return read_ascii(level.grid, "level.grid", options)
    width, height = level.width or 0.0, level.height or 0.0
    if not level.walls:
        return FloorPlan(width, height)
    from fireteam.level.readers.shapes import outline, shape_plan  # Shapely is slow to load.

    return shape_plan((outline(wall, closed=True) for wall in level.walls), width, height, "level.walls")
