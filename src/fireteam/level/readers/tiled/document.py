"""A Tiled map with its groups flattened, and its tilesets and templates read in."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.core.files import read_text
from fireteam.core.limits import MAX_INPUT_BYTES
from fireteam.level.floorplan import Point, check_count, check_tiles
from fireteam.level.readers.tiled.markup import Tables, parse_tables
from fireteam.level.readers.tiled.tiles import decode_tiles

FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ID_MASK = (1 << 28) - 1

_BYTES_A_TILE = 4
_FARTHEST = 1e9


def number(table: Tables, key: str, default: float | None = 0.0) -> float:
    value = float(table[key] if default is None else table.get(key, default))
    if not math.fabs(value) < _FARTHEST:
        raise ValueError(f"{key} is {value}")
    return value


def word(text: object) -> str:
    """A name in the form that we compare: 'Rocket Launcher' and 'rocketLauncher' are 'rocket_launcher'."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(text)).lower()))


def properties_of(table: Tables) -> dict[str, str]:
    return {word(entry["name"]): word(entry["value"]) for entry in table.get("properties", [])}


@dataclass(frozen=True)
class Tile:
    table: Tables  # Its class, properties and collision shapes.
    width: float
    height: float
    offset: Point
    alignment: str


@dataclass(frozen=True)
class Tileset:
    first_id: int
    table: Tables
    tiles: dict[int, Tables]

    def tile(self, tile_id: int) -> Tile:
        table = self.tiles.get(tile_id - self.first_id, {})
        image = table["image"] if isinstance(table.get("image"), dict) else {}
        width, height = (
            number(
                table, key, number(table, f"image{key}", number(image, key, number(self.table, f"tile{key}")))
            )
            for key in ("width", "height")
        )
        offset = self.table.get("tileoffset", {})
        alignment = word(self.table.get("objectalignment", ""))
        return Tile(table, width, height, (number(offset, "x"), number(offset, "y")), alignment)


@dataclass(frozen=True)
class Thing:
    """An object, with whatever its template and its tile give it."""

    table: Tables
    properties: dict[str, str]
    tile: Tile | None
    flips: int


@dataclass(frozen=True)
class Layer:
    lineage: tuple[Tables, ...]  # Its groups, and last itself.
    offset: Point
    chunks: list[tuple[int, int, NDArray[np.uint32]]] = field(default_factory=list)  # Column, row, tiles.
    things: list[Thing] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(self.lineage[-1].get("name", ""))


class Document:
    def __init__(self, tables: Tables, path: Path) -> None:
        self.path = path
        orientation = word(tables["orientation"])
        if orientation not in ("orthogonal", "isometric"):
            raise InputError(
                f"{path}: {orientation} maps cannot be read, only orthogonal and isometric ones."
            )
        self.isometric = orientation == "isometric"
        self.tile_width, self.tile_height = (
            number(tables, "tilewidth", None),
            number(tables, "tileheight", None),
        )
        if min(self.tile_width, self.tile_height) < 1:
            raise ValueError("its tiles have no size")
        self.infinite = word(tables.get("infinite", "")) in ("1", "true")
        self.size = int(tables["width"]), int(tables["height"])
        if not self.infinite:
            check_tiles(str(path), *self.size)
        self._files: dict[Path, Tables] = {}
        self._tile_bytes = 0
        self._tilesets = [self._tileset(entry, path) for entry in tables.get("tilesets", [])]
        self.layers = list(self._layers(tables, (), (0.0, 0.0)))

    def tile(self, tile_id: int) -> Tile:
        owners = [tileset for tileset in self._tilesets if tileset.first_id <= tile_id]
        if not owners:
            return Tile({}, self.tile_width, self.tile_height, (0.0, 0.0), "")
        return max(owners, key=lambda tileset: tileset.first_id).tile(tile_id)

    def _read(self, name: Any, beside: Path) -> tuple[Tables, Path]:
        path = beside.parent / str(name).replace("\\", "/")
        if path not in self._files:
            if not path.is_file():
                raise InputError(
                    f"{beside}: it refers to {path}, which is missing. Put it there, or embed it."
                )
            self._files[path] = parse_tables(read_text(path))
        return self._files[path], path

    def _tileset(self, entry: Tables, beside: Path) -> Tileset:
        table = self._read(entry["source"], beside)[0] if "source" in entry else entry
        return Tileset(
            int(entry["firstgid"]), table, {int(tile["id"]): tile for tile in table.get("tiles", [])}
        )

    def _layers(self, parent: Tables, lineage: tuple[Tables, ...], offset: Point) -> Iterator[Layer]:
        for table in parent.get("layers", []):
            kind = word(table["type"])
            place = (
                (*lineage, table),
                (offset[0] + number(table, "offsetx"), offset[1] + number(table, "offsety")),
            )
            if kind == "group":
                yield from self._layers(table, *place)
            elif kind == "tilelayer":
                yield Layer(*place, chunks=list(self._chunks(table)))
            elif kind == "objectgroup":
                yield Layer(*place, things=[self._thing(entry) for entry in table.get("objects", [])])

    def _chunks(self, layer: Tables) -> Iterator[tuple[int, int, NDArray[np.uint32]]]:
        coding = word(layer.get("encoding", "")), word(layer.get("compression", ""))
        for chunk in layer.get("chunks", []) if self.infinite else [layer]:
            width, height = int(chunk["width"]), int(chunk["height"])
            check_tiles(str(self.path), width, height)
            self._tile_bytes += width * height * _BYTES_A_TILE
            check_count(str(self.path), "bytes of tiles or more", self._tile_bytes, MAX_INPUT_BYTES)
            column, row = (int(number(chunk, key)) if self.infinite else 0 for key in "xy")
            yield column, row, decode_tiles(chunk["data"], *coding, width, height)

    def _thing(self, own: Tables) -> Thing:
        template, path = self._read(own["template"], self.path) if "template" in own else ({}, self.path)
        inherited = template.get("object", {})
        table = inherited | {key: value for key, value in own.items() if value != ""}
        tile_id = int(table.get("gid", 0))
        tile = None
        if tile_id and "gid" in own:
            tile = self.tile(tile_id & ID_MASK)
        elif tile_id:
            tile = self._tileset(template["tileset"], path).tile(tile_id & ID_MASK)
        of_tile = tile.table if tile else {}
        table = {key: of_tile[key] for key in ("type", "class") if key in of_tile} | table
        properties = properties_of(of_tile) | properties_of(inherited) | properties_of(own)
        return Thing(table, properties, tile, tile_id & ~ID_MASK)


def load_map(text: str, path: Path) -> Document:
    return Document(parse_tables(text), path)
