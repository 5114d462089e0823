"""A Tiled map with the tilesets and templates that it refers to."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fireteam.core.errors import InputError
from fireteam.core.files import read_text
from fireteam.level.floorplan import Point, check_count, check_tiles
from fireteam.level.readers.layered.drawing import word
from fireteam.level.readers.layered.evidence import is_passable
from fireteam.level.readers.tiled.markup import Tables, naming_faults, number, parse_tables
from fireteam.level.readers.tiled.project import Project

FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ID_MASK = (1 << 28) - 1

_MOST_TILESETS = 1_000


@dataclass(frozen=True)
class Tile:
    table: Tables  # Its class and properties.
    tileset: Tables
    width: float
    height: float
    shapes: list[Tables]  # Those that stop bodies.

    @property
    def offset(self) -> Point:
        return number(self.tileset.get("tileoffset", {}), "x"), number(
            self.tileset.get("tileoffset", {}), "y"
        )


@dataclass(frozen=True)
class Tileset:
    first_id: int
    table: Tables
    tiles: dict[int, Tables]
    path: Path


def is_on(value: object) -> bool:
    return word(value) in ("1", "true")


def merged(*tables: Tables) -> Tables:
    """An empty field hides nothing, since JSON writes one for whatever was not set."""
    return {key: value for table in tables for key, value in table.items() if value != ""}


class Document:
    def __init__(self, tables: Tables, path: Path, square_tiles: bool) -> None:
        self.tables, self.path = tables, path
        orientation = word(tables["orientation"])
        if orientation not in ("orthogonal", "isometric"):
            raise InputError(
                f"{path}: {orientation} maps cannot be read, only orthogonal and isometric ones."
            )
        self.isometric = orientation == "isometric"
        self.tile_width, self.tile_height = (number(tables, key, None) for key in ("tilewidth", "tileheight"))
        if (shorter := min(self.tile_width, self.tile_height)) < 1:
            raise ValueError("its tiles have no size")
        is_square = self.isometric or square_tiles
        self.cell = (1.0, 1.0) if is_square else (self.tile_width / shorter, self.tile_height / shorter)
        self.infinite = is_on(tables.get("infinite"))
        self.size = int(tables["width"]), int(tables["height"])
        if not self.infinite:
            check_tiles(str(path), *self.size)
        self.project = Project(path)
        self._files: dict[Path, Tables] = {}
        self._template_tilesets: dict[Path, Tileset] = {}
        check_count(str(path), "tilesets", len(tables.get("tilesets", [])), _MOST_TILESETS)
        tilesets = (self._tileset(entry, path) for entry in tables.get("tilesets", []))
        self._tilesets = sorted(tilesets, key=lambda tileset: tileset.first_id)

    def tile(self, tile_id: int) -> Tile:
        if owners := bisect_right(self._tilesets, tile_id, key=lambda tileset: tileset.first_id):
            return self._tile(self._tilesets[owners - 1], tile_id)
        return Tile({}, {}, self.tile_width, self.tile_height, [])

    def sources_of(self, own: Tables) -> tuple[Tile | None, Tables]:
        """The tile and the template that an object takes from."""
        template, path = self._template(own, self.path)
        inherited = template.get("object", {})
        if tile_id := int(own.get("gid", 0)) & ID_MASK:
            return self.tile(tile_id), inherited
        if not (tile_id := int(inherited.get("gid", 0)) & ID_MASK):
            return None, inherited
        if path not in self._template_tilesets:
            self._template_tilesets[path] = self._tileset(template["tileset"], path)
        return self._tile(self._template_tilesets[path], tile_id), inherited

    def _tile(self, tileset: Tileset, tile_id: int) -> Tile:
        table = tileset.tiles.get(tile_id - tileset.first_id, {})
        image = table["image"] if isinstance(table.get("image"), dict) else {}
        width, height = (
            number(
                table,
                key,
                number(table, f"image{key}", number(image, key, number(tileset.table, f"tile{key}"))),
            )
            for key in ("width", "height")
        )
        group = table.get("objectgroup")
        drawn = [
            (self._template(each, tileset.path)[0].get("object", {}), each)
            for each in (group.get("objects", []) if isinstance(group, dict) else [])
        ]
        bodies = [each for each in drawn if not (merged(*each).get("point") or merged(*each).get("text"))]
        shapes = [merged(*each) for each in bodies if not is_passable(self.project.tags_of(*each))]
        if bodies and not shapes:
            table = table | {"properties": {"solid": False}}
        return Tile(table, tileset.table, width, height, shapes)

    def _template(self, own: Tables, beside: Path) -> tuple[Tables, Path]:
        return self._read(own["template"], beside) if own.get("template") else ({}, beside)

    def _read(self, name: Any, beside: Path) -> tuple[Tables, Path]:
        path = beside.parent / str(name).replace("\\", "/")
        if path not in self._files:
            if not path.is_file():
                raise InputError(
                    f"{beside}: it refers to {path}, which is missing. Put it there, or embed it."
                )
            with naming_faults(path, "Tiled tileset or template"):
                self._files[path] = parse_tables(read_text(path), str(path))
        return self._files[path], path

    def _tileset(self, entry: Tables, beside: Path) -> Tileset:
        table, path = self._read(entry["source"], beside) if "source" in entry else (entry, beside)
        return Tileset(int(entry["firstgid"]), table, _described_tiles(table), path)


def _described_tiles(tileset: Tables) -> dict[int, Tables]:
    tiles = tileset.get("tiles", [])
    if isinstance(tiles, list) and "tileproperties" not in tileset:
        return {int(tile["id"]): tile for tile in tiles}
    tiles, properties = dict(tiles), tileset.get("tileproperties", {})  # JSON from before Tiled 1.2.
    return {
        int(key): {**tiles.get(key, {}), "properties": properties.get(key, {})} for key in tiles | properties
    }
