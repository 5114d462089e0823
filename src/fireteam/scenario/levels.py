"""The schema of a scenario's level, and the floor plan that it stands for."""

from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import Self

from pydantic import Field, field_validator, model_validator

from fireteam.core.limits import MAX_ITEMS, MAX_SPAWNS, MAX_WALLS
from fireteam.level.floorplan import FloorPlan, Marker, check_limits
from fireteam.level.readers import read_map
from fireteam.level.readers.grids import read_ascii
from fireteam.level.readers.options import MapOptions
from fireteam.scenario.fields import Names, Point, Size, Table, Word
from fireteam.scenario.stored_plan import StoredPlan

SOURCES = ("map", "grid", "plan")  # Each of these keys holds a whole level.
HOW_TO_READ = ("tile_size", "scale", "legend", "solid", "floor", "spawn_layer", "item_layer")
_RADII_IN_A_TILE = 3
_PLANS_KEPT = 4


class Item(Table):
    kind: Word = Field(description='"health", "armour", or the name of a weapon.')
    at: Point = Field(description="[x, y].")


class LevelTable(Table):
    """A map, a grid, or a width and height with any walls. x runs right and y down from the top left."""

    name: str = Field(default="", description="What replays and reports call it, if not by its map's name.")
    map: str | None = Field(default=None, description="A map file, or pillars, rooms or corridors.")
    grid: Word | None = Field(default=None, description="Rows of tiles: # is wall and . is floor.")
    width: Size | None = Field(default=None, description="In your own unit of length, like every distance.")
    height: Size | None = Field(default=None, description="From the top wall to the bottom one.")
    walls: tuple[tuple[Point, ...], ...] = Field(
        default=(),
        max_length=MAX_WALLS,
        description="Lists of [x, y]: two for a thin wall, more for a solid.",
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
    scale: Size | None = Field(default=None, description="A Raven map's unit. Its bots have a radius of 8.")
    legend: dict[str, Word] = Field(default={}, description='More tiles for a grid, as in p = "plasma".')
    solid: Names = Field(default=(), description='Tiled: the layers of walls, or "none".')
    floor: Names = Field(default=(), description="Tiled: the layers outside which all is wall.")
    spawn_layer: str = Field(default="", description="Tiled: the layer of spawns.")
    item_layer: str = Field(default="", description="Tiled: the layer of items.")
    plan: StoredPlan | None = Field(default=None, description="A map as it was read. Runs write it for you.")

    def __hash__(self) -> int:
        return hash((self.map, self.grid, self.width, self.height))

    @property
    def title(self) -> str:
        return self.name or PurePath(self.map or ("grid" if self.grid else "arena")).stem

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
        if any(len(wall) < 2 for wall in self.walls):
            raise ValueError("each of its walls needs at least two points")
        return self


@lru_cache(maxsize=_PLANS_KEPT)
def load_plan(level: LevelTable, radius: float, kinds: tuple[str, ...], sides: tuple[str, ...]) -> FloorPlan:
    """The level in the scenario's lengths, with the scenario's own spawns and items in place of the map's."""
    plan = _read(level, kinds, sides)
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
    check_limits(level.map or "level", plan)
    return plan


def with_map_inside(level: LevelTable, kinds: tuple[str, ...], sides: tuple[str, ...]) -> LevelTable:
    """The same level, holding what its map was understood to mean in place of the map's path."""
    if level.map is None:
        return level
    plan = StoredPlan.of(_read(level, kinds, sides))
    return level.model_copy(update={"name": level.title, "map": None, "plan": plan})


def forget_maps() -> None:
    """Have each map read again when it is next needed, since it may have been edited."""
    load_plan.cache_clear()
    _read.cache_clear()


@lru_cache(maxsize=_PLANS_KEPT)
def _read(level: LevelTable, kinds: tuple[str, ...], sides: tuple[str, ...]) -> FloorPlan:
    """The level in its file's own unit."""
    legend = tuple(level.legend.items())
    options = MapOptions(kinds, sides, legend, level.solid, level.floor, level.spawn_layer, level.item_layer)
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
