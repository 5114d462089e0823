"""Map files to floor plans, in each file's own unit. A format is told by its content."""

import os
import re
from importlib import resources
from pathlib import Path

from fireteam.core.errors import InputError, suggest
from fireteam.core.files import read_text
from fireteam.level.floorplan import FloorPlan
from fireteam.level.readers.grids import read_ascii, read_moving_ai
from fireteam.level.readers.options import MapOptions

SHIPPED = ("pillars", "rooms", "corridors")
_TILED_SUFFIXES = (".tmx", ".tmj", ".json")  # So that a damaged one is not taken for a grid.


def read_map(name: str, options: MapOptions) -> FloorPlan:
    if name.lower() in SHIPPED:
        text = (resources.files("fireteam.level") / "maps" / f"{name.lower()}.txt").read_text(
            encoding="utf-8"
        )
        return read_ascii(text, name, options)
    path = Path(name)
    if not (path.suffix or os.path.lexists(path)):
        raise InputError(f"{path.name}: no such level or file. {suggest(path.name, SHIPPED)}")
    text = read_text(path)
    start = text.lstrip()
    # The readers that need Shapely are loaded only for their own files.
    if start.startswith(("<", "{")) or path.suffix.lower() in _TILED_SUFFIXES:
        from fireteam.level.readers.tiled import read_tiled

        return read_tiled(text, path, options)
    if re.match(r"(type|height|width)\s", start, re.IGNORECASE):
        return read_moving_ai(text, name)
    if re.match(r"\d+\s+([^\W\d]+:?\s+)?-?\d", start):
        from fireteam.level.readers.raven import read_raven

        return read_raven(text, name)
    return read_ascii(text, name, options)
