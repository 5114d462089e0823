"""The keys by which a scenario names the parts of a map: `layer`, `group/layer`, `layer:kind` and `kind`."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from fireteam.level.readers.layered.drawing import Drawing, Layer, Piece, folded, word
from fireteam.level.readers.meanings import ELSEWHERE

_TILES = re.compile(r"(.*):\s*(\d{1,10}(?:-\d{1,10})?(?:\s*,\s*\d{1,10}(?:-\d{1,10})?)*)\s*", re.DOTALL)
_NAMES_KEPT = 4096

Spans = list[tuple[int, int]]


@lru_cache(maxsize=_NAMES_KEPT)
def squashed(key: str) -> str:
    """Keys are compared in this form, so spaces, punctuation and letter case do not matter."""
    return re.sub(r"[^\w/:#]|_", "", folded(key))


@lru_cache(maxsize=_NAMES_KEPT)
def shown(name: str) -> str:
    """A name in a form that needs no quotes in a shell."""
    return "".join(each if each in "/:#" else word(each) for each in re.split("([/:#])", name))


def with_tiles(key: str) -> tuple[str, Spans] | None:
    """The layer and the spans of tiles of a key such as `Ground:1,5-9`."""
    found = _TILES.fullmatch(key)
    ends = [span.split("-") for span in found[2].split(",")] if found else []
    return (found[1], [(int(each[0]), int(each[-1])) for each in ends]) if found else None


def tiles_text(tiles: set[int]) -> str:
    firsts = sorted(tile for tile in tiles if tile - 1 not in tiles)
    lasts = sorted(tile for tile in tiles if tile + 1 not in tiles)
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))


def kind_of(piece: Piece) -> str:
    """Its class, or else its name without the number that an editor adds to a copy."""
    classes = filter(None, map(shown, piece.tags.classes))
    return next(classes, "") or re.sub(r"[\d_]{1,20}$", "", shown(piece.tags.name))


def handles(piece: Piece) -> list[str]:
    """All that can follow the colon of a key for it, but for its tile. The narrowest comes first."""
    tags = piece.tags
    found = [
        f"#{piece.number}" if piece.outline else "",
        *(f"{name}_{value}" for name, value in sorted(tags.properties)),
        shown(tags.name),
        kind_of(piece),
        *map(shown, tags.classes),
    ]
    return [each for each in dict.fromkeys(found) if each and not each.isdecimal()]


class Addresses:
    """The keys for each layer. Where two have the same path, the second is also `path#2`."""

    def __init__(self, drawing: Drawing) -> None:
        self.own: dict[Layer, list[str]] = {}  # The narrowest comes first.
        self.of_groups: dict[Layer, list[str]] = {}
        seen: Counter[str] = Counter()
        for layer in drawing.layers:
            path, name, *groups = _paths([shown(tags.name) for tags in layer.trail])
            seen[squashed(path)] += 1
            self.own[layer] = list(dict.fromkeys([f"{path}#{seen[squashed(path)]}", path, name]))
            self.of_groups[layer] = groups
        self._bearers = Counter(each for keys in self.own.values() for each in set(map(squashed, keys)))
        self.every = {*self._bearers, *(squashed(key) for keys in self.of_groups.values() for key in keys)}

    def key(self, layer: Layer) -> str:
        """The shortest that names no other layer."""
        keys = reversed(self.own[layer])
        alone = (each for each in keys if self._bearers[squashed(each)] == 1 and each not in ("", ELSEWHERE))
        return next(alone, self.own[layer][0])


def _paths(names: list[str]) -> Iterator[str]:
    for depth in range(len(names), 0, -1):
        yield "/".join(names[:depth])
        yield names[depth - 1]
