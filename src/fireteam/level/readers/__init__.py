"""Map files to floor plans, in each file's own unit. A format is told by its content."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from fireteam.core.errors import InputError, suggest
from fireteam.core.files import decode_text, read_bytes
from fireteam.level.floorplan import FloorPlan
from fireteam.level.readers.grids import read_ascii, read_moving_ai
from fireteam.level.readers.options import MapOptions

SHIPPED = ("pillars", "rooms", "corridors")
PICTURES = (".png", ".pgm", ".pbm", ".ppm", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tif", ".tiff")


@dataclass(frozen=True)
class MapFile:
    path: Path
    data: bytes

    @cached_property
    def text(self) -> str:
        return decode_text(self.data, self.path)


class MapFormat(NamedTuple):
    sniff: Callable[[MapFile], object]  # Whether a file is of this format.
    read: Callable[[MapFile, MapOptions], FloorPlan]


def _starting_with(pattern: str, *suffixes: str) -> Callable[[MapFile], object]:
    """A suffix counts too, so that a damaged file is not taken for a grid."""
    return lambda file: (
        file.path.suffix.lower() in suffixes or re.match(pattern, file.text.lstrip(), re.IGNORECASE)
    )


# The readers that need Shapely, which is slow to load, are imported only for their own files.
def _tiled(file: MapFile, options: MapOptions) -> FloorPlan:
    from fireteam.level.readers.tiled import read_tiled

    return read_tiled(file.text, file.path, options)


def _raven(file: MapFile, _: MapOptions) -> FloorPlan:
    from fireteam.level.readers.raven import read_raven

    return read_raven(file.text, str(file.path))


def _godot(file: MapFile, _: MapOptions) -> FloorPlan:
    from fireteam.level.readers.godot import read_scene

    return read_scene(file.text, str(file.path))


def _ldtk(file: MapFile, options: MapOptions) -> FloorPlan:
    from fireteam.level.readers.ldtk import read_ldtk

    return read_ldtk(file.text, file.path, options)


def _mesh(file: MapFile, options: MapOptions) -> FloorPlan:
    from fireteam.level.readers.meshes import read_mesh

    return read_mesh(file.text, str(file.path), options)


def _picture(file: MapFile, options: MapOptions) -> FloorPlan:
    from fireteam.level.readers.pictures import read_picture

    return read_picture(file.data, file.path, options)


def _is_a_picture(file: MapFile) -> object:
    return file.path.suffix.lower() in PICTURES or re.match(rb"\x89PNG|P[25]\s+[#\d]", file.data)


def _is_ldtk(file: MapFile) -> object:
    is_json = file.text.lstrip().startswith("{")
    marks = r'"(layerInstances|worldLayout)"\s*:'
    return file.path.suffix.lower() in (".ldtk", ".ldtkl") or (
        is_json and re.search(marks, file.text, re.IGNORECASE)
    )


# The first that recognises a file reads it.
FORMATS = {
    "image": MapFormat(_is_a_picture, _picture),
    "mesh": MapFormat(lambda file: file.path.suffix.lower() == ".obj", _mesh),
    "LDtk": MapFormat(_is_ldtk, _ldtk),
    "Godot": MapFormat(_starting_with(r'{\s*"kind"\s*:\s*"fireteam scene"'), _godot),
    "Tiled": MapFormat(_starting_with("[<{]", ".tmx", ".tmj", ".json"), _tiled),
    "Moving AI": MapFormat(
        _starting_with(r"(type|height|width)\s"), lambda file, _: read_moving_ai(file.text, str(file.path))
    ),
    "Raven": MapFormat(_starting_with(r"\d+(\s+[^\W\d]+:|(\s+([^\W\d]+:?|-?\d[\d.]*)){8}\s)"), _raven),
    "grid": MapFormat(lambda _: True, lambda file, options: read_ascii(file.text, str(file.path), options)),
}


def read_map(name: str, options: MapOptions) -> FloorPlan:
    file = _open(name)
    return next(each for each in FORMATS.values() if each.sniff(file)).read(file, options)


def _open(name: str) -> MapFile:
    path = Path(name)
    if name.lower() in SHIPPED:
        return MapFile(
            path, (resources.files("fireteam.level") / "maps" / f"{name.lower()}.txt").read_bytes()
        )
    if not (path.suffix or os.path.lexists(path)):
        raise InputError(f"{path.name}: no such level or file. {suggest(path.name, SHIPPED)}")
    return MapFile(path, read_bytes(path))
