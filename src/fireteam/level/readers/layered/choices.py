"""What a scenario says of a map's parts, which counts before any convention."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from fireteam.core.errors import InputError, nearest, suggest
from fireteam.level.readers.layered.conventions import Verdict, Verdicts, fitted, unknown_item
from fireteam.level.readers.layered.drawing import Drawing, Layer, Piece, folded
from fireteam.level.readers.layered.keys import Addresses, Spans, handles, squashed, with_tiles
from fireteam.level.readers.meanings import (
    ELSEWHERE,
    FLOOR,
    ITEM,
    NOTHING,
    SPAWN,
    WALL,
    ZONE,
    Meaning,
    parse_meaning,
)
from fireteam.level.readers.options import MapOptions

STATED = "level.meaning says so"
_NO_LAYER = "none"


class Table:
    """Meanings by key. Of the keys that name a piece, the narrowest counts."""

    def __init__(self, addresses: Addresses) -> None:
        self._addresses = addresses
        self._entries: dict[str, Meaning] = {}
        self._tiles: dict[str, list[tuple[Spans, Meaning]]] = defaultdict(list)

    def add(self, key: str, meaning: Meaning) -> None:
        if found := with_tiles(key):
            self._tiles[squashed(found[0])].append((found[1], meaning))
        if not found or squashed(key) in self._addresses.every:
            self._entries[squashed(key)] = meaning

    def find(self, layer: Layer, piece: Piece) -> Meaning | None:
        return next(self._matches(layer, piece), None)

    def _matches(self, layer: Layer, piece: Piece) -> Iterator[Meaning]:
        own, groups, kinds = (
            list(map(squashed, keys))
            for keys in (self._addresses.own[layer], self._addresses.of_groups[layer], handles(piece))
        )
        numbers = [each for each in kinds if each.startswith("#")]
        yield from self._at([f"{key}:{each}" for key in own + groups for each in numbers])
        for key in own + groups:
            for spans, meaning in self._tiles.get(key, ()):
                if any(first <= piece.tile <= last for first, last in spans):
                    yield meaning
        yield from self._at([f"{key}:{each}" for key in own + groups for each in kinds])
        yield from self._at([each for each in kinds if each not in self._addresses.every] + own + groups)

    def _at(self, keys: list[str]) -> Iterator[Meaning]:
        return (self._entries[key] for key in keys if key in self._entries)


def apply_table(drawing: Drawing, verdicts: Verdicts, options: MapOptions, addresses: Addresses) -> list[str]:
    """Returns a warning for each key that names nothing here, as it may on another of a game's maps."""
    entries = {key: text for key, text in options.meaning if key != ELSEWHERE}
    if not entries:
        return []
    table = Table(addresses)
    for key, text in entries.items():
        table.add(key, parse_meaning(text, options, f"level.meaning.{key}"))
    for layer in drawing.layers:
        for piece in layer.pieces:
            if meaning := table.find(layer, piece):
                verdicts[piece] = fitted(Verdict(meaning, STATED), piece)
    return list(_strays(drawing, list(entries), addresses))


def _strays(drawing: Drawing, keys: list[str], addresses: Addresses) -> Iterator[str]:
    known: dict[str, str] = {}
    for layer in drawing.layers:
        places = addresses.own[layer] + addresses.of_groups[layer]
        kinds = {each for piece in layer.pieces for each in handles(piece)}
        named = (*places, *kinds, *(f"{place}:{kind}" for place in places for kind in kinds))
        known |= {squashed(each): each for each in named}
    unnumbered = {re.sub(r"\d", "", each) for each in known}
    unused = sorted({each for each in known.keys() - map(squashed, keys) if "#" not in each})
    for key in keys:
        name = squashed((with_tiles(key) or [key])[0])
        if name in known or squashed(key) in known:
            continue
        if re.sub(r"\d", "", name) not in unnumbered and (near := nearest(name, unused)):
            raise InputError(
                f"{drawing.source}: level.meaning: it has no '{key}'. Did you mean '{known[near]}'?"
            )
        yield f"level.meaning names '{key}', which this map does not have."


def apply_layer_options(drawing: Drawing, verdicts: Verdicts, options: MapOptions) -> None:
    """Each of these keys replaces the conventions for its role."""
    replaced = {
        WALL: options.solid + options.floor,
        SPAWN: options.spawn_layer,
        ITEM: options.item_layer,
    }
    before = dict(verdicts)
    for piece, verdict in before.items():
        if replaced.get(verdict.role):
            verdicts[piece] = Verdict(Meaning(NOTHING), f"the scenario names the layers of {verdict.role}s")

    for piece in _chosen(drawing, options.floor):
        verdicts[piece] = _told(piece, FLOOR, "floor")
    for piece in _chosen(drawing, options.solid):
        if not (piece.outline and before[piece].role in (SPAWN, ITEM, ZONE)):
            verdicts[piece] = _told(piece, WALL, "solid")
    for piece in _chosen(drawing, [options.item_layer] if options.item_layer else []):
        is_known = before[piece].role in (ITEM, ZONE)
        verdicts[piece] = (
            before[piece] if is_known else fitted(unknown_item(piece.tags, "level.item_layer says so"), piece)
        )
    for piece in _chosen(drawing, [options.spawn_layer] if options.spawn_layer else []):
        if verdicts[piece].role != ZONE and verdicts[piece].meaning.label not in options.kinds:
            verdicts[piece] = _told(piece, SPAWN, "spawn_layer")


def _told(piece: Piece, role: str, key: str) -> Verdict:
    return fitted(Verdict(Meaning(role), f"level.{key} says so"), piece)


def _chosen(drawing: Drawing, choices: Iterable[str]) -> Iterator[Piece]:
    """Those of each layer or group that is named as `LAYER` or `LAYER:1,5-9`."""
    for choice in choices:
        name, spans = (None if _called(drawing, choice) else with_tiles(choice)) or (choice, [])
        if not (layers := _called(drawing, name)) and choice.lower() != _NO_LAYER:
            names = sorted({layer.name.lower() for layer in drawing.layers})
            raise InputError(f"{drawing.source}: it has no layer '{name}'. {suggest(name, names)}")
        for piece in (piece for layer in layers for piece in layer.pieces):
            if piece.outline or not spans or any(first <= piece.tile <= last for first, last in spans):
                yield piece


def _called(drawing: Drawing, name: str) -> list[Layer]:
    return [each for each in drawing.layers if any(folded(tags.name) == folded(name) for tags in each.trail)]
