"""Maps from the Tiled editor, as XML or JSON. Images are never opened."""

from pathlib import Path
from xml.etree.ElementTree import ParseError

from fireteam.core.errors import InputError
from fireteam.level.floorplan import FloorPlan
from fireteam.level.readers.options import MapOptions
from fireteam.level.readers.tiled.document import load_map
from fireteam.level.readers.tiled.meaning import floor_plan


def read_tiled(text: str, path: Path, options: MapOptions) -> FloorPlan:
    try:
        return floor_plan(load_map(text, path), options)
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{path}: not a whole Tiled map: it has no {error}.") from None
    except (ParseError, ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(f"{path}: not a whole Tiled map: {error}.") from None
