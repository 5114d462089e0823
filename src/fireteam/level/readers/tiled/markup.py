"""Tiled's XML as the tables that its JSON would hold, so that the rest reads one form."""

import json
import re
from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

Tables = dict[str, Any]

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects"}


def parse_tables(text: str) -> Tables:
    """Keys are in lower case. From XML, numbers stay as text."""
    text = text.strip()
    if not text.startswith("<"):
        return dict(json.loads(text, object_pairs_hook=_lower_keys))
    if re.search(r"<!ENTITY", text, re.IGNORECASE):
        raise ValueError("it defines XML entities, which Tiled never writes")
    # The text is decoded already, so the encoding that it declares no longer holds.
    return _table(ElementTree.fromstring(re.sub(r"^<\?.*?\?>", "", text, flags=re.DOTALL)))


def _lower_keys(pairs: Iterable[tuple[str, Any]]) -> Tables:
    return {key.lower(): value for key, value in pairs}


def _table(element: Element) -> Tables:
    table = _lower_keys(element.attrib.items())
    for child in element:
        tag = child.tag.lower()
        if tag == "properties":
            table[tag] = [{"value": entry.text, **_lower_keys(entry.attrib.items())} for entry in child]
        elif tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in _lower_keys(child.attrib.items())["points"].split())
            table[tag] = [{"x": x, "y": y} for x, y in pairs]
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
