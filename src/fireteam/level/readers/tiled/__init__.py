"""Maps from the Tiled editor, as XML or JSON. Images are never opened."""

from pathlib import Path

from fireteam.level.floorplan import FloorPlan
from fireteam.level.readers.layered import plan_of
from fireteam.level.readers.options import MapOptions
from fireteam.level.readers.tiled.document import Document
from fireteam.level.readers.tiled.layers import drawing_of
from fireteam.level.readers.tiled.markup import naming_faults, parse_tables


def read_tiled(text: str, path: Path, options: MapOptions) -> FloorPlan:
    with naming_faults(path, "Tiled map"):
        drawing = drawing_of(Document(parse_tables(text, str(path)), path, options.square_tiles))
    return plan_of(drawing, options)
