"""The layers of a Tiled map that a scenario names, as in `--solid LAYER:1,5-9`."""

import re
from collections.abc import Callable, Iterator

from fireteam.core.errors import InputError, suggest
from fireteam.level.readers.tiled import names
from fireteam.level.readers.tiled.document import ID_MASK, Document, Layer

_NO_LAYER = "none"
_WITH_TILES = re.compile(r"(.*):\s*(\d+(?:-\d+)?(?:\s*,\s*\d+(?:-\d+)?)*)\s*", re.DOTALL)

TileTest = Callable[[int], bool]


def layers_called(document: Document, name: str) -> list[Layer]:
    found = [layer for layer in document.layers if names.is_called(layer, name)]
    if not found:
        choices = {layer.name.lower() for layer in document.layers}
        raise InputError(f"{document.path}: it has no layer '{name}'. {suggest(name, sorted(choices))}")
    return found


def chosen_layers(document: Document, choices: tuple[str, ...]) -> Iterator[tuple[Layer, TileTest]]:
    """Each layer named as `LAYER` or `LAYER:1,5-9`, and which of its tiles count."""
    for choice in choices:
        is_a_name = any(names.is_called(layer, choice) for layer in document.layers)
        if choice.lower() == _NO_LAYER and not is_a_name:
            continue
        found = None if is_a_name else _WITH_TILES.fullmatch(choice)
        spans = (
            [[int(end) for end in span.split("-")] for span in found[2].split(",")]
            if found
            else [[1, ID_MASK]]
        )

        def counts(tile_id: int, spans: list[list[int]] = spans) -> bool:
            return any(span[0] <= tile_id <= span[-1] for span in spans)

        for layer in layers_called(document, found[1] if found else choice):
            yield layer, counts
