"""A map's reading as a short table, which gives the same level when it is pasted into a scenario."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fireteam.level.readers.layered.choices import Table
from fireteam.level.readers.layered.conventions import Verdict, Verdicts, fitted
from fireteam.level.readers.layered.drawing import Drawing, Layer, Piece
from fireteam.level.readers.layered.keys import Addresses, handles, kind_of, squashed, tiles_text
from fireteam.level.readers.meanings import NOTHING, Meaning

_REST = Verdict(Meaning(NOTHING), "all that is in it is listed apart")
_EMPTY = Verdict(Meaning(NOTHING), "it has no tiles or objects")


class Row(NamedTuple):
    key: str
    verdict: Verdict
    layer: Layer
    pieces: list[Piece]

    @property
    def amount(self) -> str:
        count = sum(piece.count for piece in self.pieces)
        return f"{count:,} {'object' if self.layer.grid is None else 'tile'}{'s' * (count != 1)}"


def rows_of(drawing: Drawing, verdicts: Verdicts, addresses: Addresses) -> list[Row]:
    return [row for layer in drawing.layers for row in _Listing(layer, verdicts, addresses).rows()]


class _Listing:
    """One row for the layer, one for each kind in it, and then narrower ones for the exceptions."""

    def __init__(self, layer: Layer, verdicts: Verdicts, addresses: Addresses) -> None:
        self._layer, self._verdicts, self._key = layer, verdicts, addresses.key(layer)
        self._table = Table(addresses)
        self._pieces: dict[str, list[Piece]] = {self._key: []}
        self._stated: dict[str, Verdict] = {self._key: _REST if layer.pieces else _EMPTY}

    def rows(self) -> Iterator[Row]:
        self._list_kinds()
        self._list_by_handle()
        self._list_by_tile()
        for piece in self._misread():
            self._add(f"{self._key}:#{piece.number}", [piece])
        owners = {piece: key for key, pieces in self._pieces.items() for piece in pieces}
        for key, pieces in self._pieces.items():
            yield Row(key, self._stated[key], self._layer, [each for each in pieces if owners[each] == key])

    def _add(self, key: str, pieces: list[Piece]) -> None:
        counts: Counter[Verdict] = Counter()
        for piece in pieces:
            counts[self._verdicts[piece]] += piece.count
        self._stated[key], self._pieces[key] = counts.most_common(1)[0][0], pieces
        self._table.add(key, self._stated[key].meaning)

    def _is_misread(self, piece: Piece) -> bool:
        listed = fitted(Verdict(self._table.find(self._layer, piece) or _REST.meaning, ""), piece)
        return listed.meaning != self._verdicts[piece].meaning

    def _misread(self) -> list[Piece]:
        return list(filter(self._is_misread, self._layer.pieces))

    def _list_kinds(self) -> None:
        kinds = defaultdict(list)
        for piece in self._layer.pieces:
            kinds["" if kind_of(piece).isdecimal() else squashed(kind_of(piece))].append(piece)
        for kind, pieces in sorted(kinds.items()):
            self._add(f"{self._key}:{kind_of(pieces[0])}" if kind else self._key, pieces)

    def _list_by_handle(self) -> None:
        """By a name or a property that only pieces of one meaning have."""
        bearers = defaultdict(list)
        for piece in self._layer.pieces:
            for handle in handles(piece):
                bearers[squashed(handle)].append(piece)
        is_pure = {
            key: len({self._verdicts[each].meaning for each in own}) == 1 for key, own in bearers.items()
        }
        for piece in self._misread():
            for handle in reversed(handles(piece)):
                if not handle.startswith("#") and is_pure[squashed(handle)] and self._is_misread(piece):
                    self._add(f"{self._key}:{handle}", bearers[squashed(handle)])

    def _list_by_tile(self) -> None:
        alike = defaultdict(list)
        for piece in self._misread():
            if piece.tile:
                alike[self._verdicts[piece].meaning].append(piece)
        for pieces in alike.values():
            self._add(f"{self._key}:{tiles_text({piece.tile for piece in pieces})}", pieces)
