"""Tiled's XML as the tables that its JSON would hold, so that the rest reads one form."""

import json
import math
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, ParseError

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_TILES
from fireteam.level.floorplan import check_count
from fireteam.level.readers.layered.drawing import MOST_TILES_IN_ALL

Tables = dict[str, Any]

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}

_FARTHEST = 1e9
_MOST_TILE_ELEMENTS = 2 * MAX_TILES**2  # In the old encoding that has an element for each tile.
_MOST_ELEMENTS = 300_000
_MOST_FIELDS = 1_000_000


@contextmanager
def naming_faults(path: Path, what: str) -> Iterator[None]:
    """Tables are used as if they were well formed, and whatever that raises is the file's fault."""
    try:
        yield
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{path}: not a whole {what}: it has no {error}.") from None
    except (
        ParseError,
        ValueError,
        TypeError,
        AttributeError,
        IndexError,
        ZeroDivisionError,
        OverflowError,
        RecursionError,
    ) as error:
        raise InputError(f"{path}: not a whole {what}: {error}.") from None


def number(table: Tables, key: str, default: float | None = 0.0) -> float:
    given = table[key] if default is None else table.get(key, default)
    try:
        value = float(given)
    except (TypeError, ValueError):
        value = math.nan
    if not math.fabs(value) < _FARTHEST:
        raise ValueError(f"{key} is {reprlib.repr(given)}, which is not a usable number")
    return value


def parse_tables(text: str, source: str) -> Tables:
    """Keys are in lower case. From XML, numbers and lists of points stay as text."""
    text = text.strip()
    if not text.startswith("<"):
        _check_json_size(text, source)
        return dict(json.loads(text, object_pairs_hook=_lower_keys))
    _check_xml_size(text, source)
    if "<!ENTITY" in text:
        raise ValueError("it defines XML entities, which Tiled never writes")
    # The text is decoded already, so the encoding that it declares no longer holds.
    return _table(ElementTree.fromstring(text.partition("?>")[2] if text.startswith("<?") else text))


def _check_json_size(text: str, source: str) -> None:
    """Parsing takes far more time and memory than the text does, so its punctuation is counted first."""
    check_count(source, "elements", text.count("{") + text.count("["), _MOST_ELEMENTS)
    check_count(source, "fields", text.count('"') // 2, _MOST_FIELDS)
    check_count(source, "numbers", text.count(","), MOST_TILES_IN_ALL + _MOST_FIELDS)


def _check_xml_size(text: str, source: str) -> None:
    tiles = text.count("<tile gid=") + text.count("<tile/>")
    check_count(source, "tiles in the XML layer format", tiles, _MOST_TILE_ELEMENTS)
    check_count(source, "elements", text.count("<") - text.count("</") - tiles, _MOST_ELEMENTS)
    check_count(source, "fields", text.count("=") - tiles, _MOST_FIELDS)


def _lower_keys(pairs: Iterable[tuple[str, Any]]) -> Tables:
    return {key.lower(): value for key, value in pairs}


def _table(element: Element) -> Tables:
    table = _lower_keys(element.attrib.items())
    for child in element:
        tag = child.tag.lower()
        if tag == "properties":
            table[tag] = list(map(_property, child))
        elif tag in ("polygon", "polyline"):
            table[tag] = _lower_keys(child.attrib.items())["points"]
        elif tag == "data":
            table |= _data(child)
        elif element.tag.lower() in ("tile", "template"):
            table[tag] = _table(child)
        elif tag in _LAYER_TYPES:
            table.setdefault("layers", []).append({**_table(child), "type": _LAYER_TYPES[tag]})
        elif tag in _LISTS:
            table.setdefault(_LISTS[tag], []).append(_table(child))
        else:
            table[tag] = _table(child) or True
    return table


def _property(element: Element) -> Tables:
    table = _table(element)
    is_a_class = table.get("type", "").lower() == "class"
    return {"value": table.get("properties", []) if is_a_class else element.text or ""} | table


def _data(element: Element) -> Tables:
    table = _lower_keys(element.attrib.items())
    chunks = [child for child in element if child.tag.lower() == "chunk"]
    if chunks:
        table["chunks"] = [_data(chunk) for chunk in chunks]
    elif len(element):
        table["data"] = [_lower_keys(tile.attrib.items()).get("gid", 0) for tile in element]
    else:
        table["data"] = element.text or ""
    return table
