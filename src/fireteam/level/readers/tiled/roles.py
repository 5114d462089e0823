"""Which tiles and objects of a Tiled map are low cover, gaps, markers or patrol routes."""

import re
from collections import defaultdict

from fireteam.level.readers.options import COVER, GAP, MapOptions
from fireteam.level.readers.tiled import names
from fireteam.level.readers.tiled.document import Document, Layer, Thing, properties_of, word
from fireteam.level.readers.tiled.layer_choices import TileTest, chosen_layers
from fireteam.level.readers.tiled.markup import Tables
from fireteam.level.readers.tiled.outlines import collision_shapes, has_body

MARKER, ROUTE = "marker", "route"
_WALL_OR_FLOOR = "wall or floor"

# These are narrow on purpose. A layer called "Cover" is often a roof, and "Route 1" a road.
_WORDS = {
    COVER: re.compile(r"(?!(.*_)?(no|non|not)_)(.*_)?(low|half)_?covers?(_?layer)?_?\d*"),
    GAP: re.compile(r"gaps?(_?layer)?_?\d*"),
    MARKER: re.compile(r"markers?(_?layer)?"),
    ROUTE: re.compile(r"((patrol_?)?route|patrol)s?(_?layer)?"),
}
_PROPERTIES = {"cover": COVER, "low_cover": COVER, "gap": GAP, "marker": MARKER, "route": ROUTE}


class Roles:
    """The scenario's choice of layers counts first, then a thing's own word, then its layer's."""

    def __init__(self, document: Document, options: MapOptions) -> None:
        choices = {COVER: options.cover_layer, GAP: options.gap_layer}
        self._replaced = {role for role, layers in choices.items() if layers}
        self._chosen: dict[int, list[tuple[str, TileTest]]] = defaultdict(list)
        for role, layers in (*choices.items(), (_WALL_OR_FLOOR, options.solid + options.floor)):
            for layer, counts in chosen_layers(document, layers):
                self._chosen[id(layer)].append((role, counts))
        self._of_layers = {id(layer): _layer_role(layer) for layer in document.layers}

    def of_tile(self, layer: Layer, tile_id: int, described: Thing | None) -> str | None:
        """COVER, GAP or None. `described` is what the tileset says of the tile, if anything."""
        chosen = next((role for role, counts in self._chosen[id(layer)] if counts(tile_id)), None)
        role = chosen or self._by_convention(layer, described)
        return role if role in (COVER, GAP) else None

    def of_object(self, layer: Layer, thing: Thing) -> str | None:
        chosen = self._chosen[id(layer)] if has_body(thing.table) else []
        role = chosen[0][0] if chosen else self._by_convention(layer, thing)
        return role if role and _can_be(role, thing) else None

    def _by_convention(self, layer: Layer, thing: Thing | None) -> str | None:
        role = self._of_layers[id(layer)]
        if thing:
            # The name of a marker or a route is its own, even if it is "gap" or "north wall".
            name = "" if role in (MARKER, ROUTE) else word(thing.table.get("name", ""))
            implied = _unless_denied(_named_role(name, COVER, GAP) or role, thing.properties)
            role = stated_role(thing.table, thing.properties) or implied
        return None if role in self._replaced else role


def stated_role(table: Tables, properties: dict[str, str]) -> str | None:
    """What the properties or the class of a layer, tile or object say that it is."""
    classes = [word(table[key]) for key in ("class", "type") if table.get(key)]
    verdicts = (
        *(role for name, role in _PROPERTIES.items() if properties.get(name) in names.YES),
        *(COVER if label == COVER else _named_role(label, *_WORDS) for label in classes),
    )
    return next(filter(None, verdicts), None)


def _unless_denied(role: str | None, properties: dict[str, str]) -> str | None:
    is_denied = any(properties.get(name) in names.NO for name, each in _PROPERTIES.items() if each == role)
    is_walkable = role in (COVER, GAP) and names.says_solid({}, properties) is False
    return None if is_denied or is_walkable else role


def _named_role(label: str, *roles: str) -> str | None:
    found = next((role for role in roles if _WORDS[role].fullmatch(label)), None)
    return found or (_WALL_OR_FLOOR if names.is_a_wall_name(label) else None)


def _layer_role(layer: Layer) -> str | None:
    verdicts = (
        stated_role(table, properties_of(table)) or _named_role(word(table.get("name", "")), *_WORDS)
        for table in reversed(layer.lineage)
    )
    return _unless_denied(next(filter(None, verdicts), None), properties_of(layer.lineage[-1]))


def _can_be(role: str, thing: Thing) -> bool:
    if role == ROUTE:
        return bool(thing.table.get("polyline") or thing.table.get("polygon"))
    if role == MARKER:
        return not (thing.table.get("polyline") or thing.table.get("text") or collision_shapes(thing.tile))
    return role in (COVER, GAP) and has_body(thing.table)
