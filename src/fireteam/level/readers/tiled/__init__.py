"""Maps from the Tiled editor, as XML or JSON. Images are never opened."""

from pathlib import Path

from fireteam.level.floorplan import FloorPlan
from fireteam.level.readers.options import MapOptions
from fireteam.level.readers.tiled.document import load_map
from fireteam.level.readers.tiled.markup import naming_faults
from fireteam.level.readers.tiled.meaning import floor_plan


def read_tiled(text: str, path: Path, options: MapOptions) -> FloorPlan:
    with naming_faults(path, "map"):
        return floor_plan(load_map(text, path), options)
