"""A Tiled map with its groups flattened, and its tilesets and templates read in."""

import math
import re
import reprlib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.core.files import read_text
from fireteam.core.limits import MAX_WALLS
from fireteam.level.floorplan import Point, check_count, check_tiles
from fireteam.level.readers.tiled.markup import MOST_TILES_IN_ALL, Tables, naming_faults, parse_tables
from fireteam.level.readers.tiled.tiles import decode_tiles

FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ID_MASK = (1 << 28) - 1

_MOST_OBJECTS = MAX_WALLS
_MOST_LAYERS = _MOST_TILESETS = 1_000
_WORDS_KEPT = 4096
_FARTHEST = 1e9


def number(table: Tables, key: str, default: float | None = 0.0) -> float:
    given = table[key] if default is None else table.get(key, default)
    try:
        value = float(given)
    except (TypeError, ValueError):
        value = math.nan
    if not math.fabs(value) < _FARTHEST:
        raise ValueError(f"{key} is {reprlib.repr(given)}, which is not a usable number")
    return value


def word(text: object) -> str:
    """A name in the form that we compare: 'Rocket Launcher' and 'rocketLauncher' are 'rocket_launcher'."""
    return _word(str(text))


@lru_cache(maxsize=_WORDS_KEPT)
def _word(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))))


def folded(name: str) -> str:
    """The same for any letter case, and for both of the ways in which Unicode spells an accent."""
    return unicodedata.normalize("NFC", name).strip().lower()


def properties_of(table: Tables) -> dict[str, str]:
    entries = table.get("properties", [])
    if isinstance(entries, dict):  # JSON from before Tiled 1.2.
        return {word(name): word(value) for name, value in entries.items()}
    return {word(entry["name"]): word(entry.get("value", "")) for entry in entries}


def _described_tiles(tileset: Tables) -> dict[int, Tables]:
    tiles = tileset.get("tiles", [])
    if isinstance(tiles, list) and "tileproperties" not in tileset:
        return {int(tile["id"]): tile for tile in tiles}
    tiles, properties = dict(tiles), tileset.get("tileproperties", {})  # JSON from before Tiled 1.2.
    return {
        int(key): {**tiles.get(key, {}), "properties": properties.get(key, {})} for key in tiles | properties
    }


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
        self._template_tilesets: dict[Path, Tileset] = {}
        check_count(str(path), "tilesets", len(tables.get("tilesets", [])), _MOST_TILESETS)
        self._tilesets = [self._tileset(entry, path) for entry in tables.get("tilesets", [])]
        # The tiles that have a class, properties or shapes. All the others are alike.
        self.described = {tileset.first_id + tile for tileset in self._tilesets for tile in tileset.tiles}
        outline = list(_flattened(tables, (), (0.0, 0.0)))
        self._check_sizes([layer.lineage[-1] for layer in outline])
        self.layers = [self._filled(layer) for layer in outline]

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
            with naming_faults(path, "tileset or template"):
                self._files[path] = parse_tables(read_text(path), str(path))
        return self._files[path], path

    def _tileset(self, entry: Tables, beside: Path) -> Tileset:
        table = self._read(entry["source"], beside)[0] if "source" in entry else entry
        return Tileset(int(entry["firstgid"]), table, _described_tiles(table))

    def _check_sizes(self, layers: list[Tables]) -> None:
        """From what the layers declare, before any of them is unpacked."""
        source = str(self.path)
        check_count(source, "layers", len(layers), _MOST_LAYERS)
        check_count(source, "objects", sum(len(layer.get("objects", [])) for layer in layers), _MOST_OBJECTS)
        sizes = [
            (int(chunk["width"]), int(chunk["height"])) for layer in layers for chunk in self._chunks(layer)
        ]
        for size in sizes:
            check_tiles(source, *size)
        check_count(source, "tiles in all its layers", sum(map(math.prod, sizes)), MOST_TILES_IN_ALL)

    def _chunks(self, layer: Tables) -> list[Tables]:
        if word(layer["type"]) != "tilelayer":
            return []
        return layer.get("chunks", []) if self.infinite else [layer]

    def _filled(self, layer: Layer) -> Layer:
        table = layer.lineage[-1]
        coding = word(table.get("encoding", "")), word(table.get("compression", ""))
        for chunk in self._chunks(table):
            column, row = (int(number(chunk, key)) if self.infinite else 0 for key in "xy")
            tiles = decode_tiles(chunk["data"], *coding, int(chunk["width"]), int(chunk["height"]))
            layer.chunks.append((column, row, tiles))
        layer.things.extend(map(self._thing, table.get("objects", [])))
        return layer

    def _thing(self, own: Tables) -> Thing:
        template, path = self._read(own["template"], self.path) if "template" in own else ({}, self.path)
        inherited = template.get("object", {})
        table = inherited | {key: value for key, value in own.items() if value != ""}
        tile_id = int(table.get("gid", 0))
        tile = None
        if tile_id and "gid" in own:
            tile = self.tile(tile_id & ID_MASK)
        elif tile_id:
            if path not in self._template_tilesets:
                self._template_tilesets[path] = self._tileset(template["tileset"], path)
            tile = self._template_tilesets[path].tile(tile_id & ID_MASK)
        of_tile = tile.table if tile else {}
        table = {key: of_tile[key] for key in ("type", "class") if key in of_tile} | table
        properties = properties_of(of_tile) | properties_of(inherited) | properties_of(own)
        return Thing(table, properties, tile, tile_id & ~ID_MASK)


def _flattened(parent: Tables, lineage: tuple[Tables, ...], offset: Point) -> Iterator[Layer]:
    """The layers of tiles and of objects, still empty."""
    for table in parent.get("layers", []):
        kind = word(table["type"])
        moved = offset[0] + number(table, "offsetx"), offset[1] + number(table, "offsety")
        if kind == "group":
            yield from _flattened(table, (*lineage, table), moved)
        elif kind in ("tilelayer", "objectgroup"):
            yield Layer((*lineage, table), moved)


def load_map(text: str, path: Path) -> Document:
    return Document(parse_tables(text, str(path)), path)
