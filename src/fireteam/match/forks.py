"""Which games of a batch can be played as a company, and the memory that a company saves when it forks."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.jit.records import as_numpy, dtype_of, resize
from fireteam.match.lineups import Seating
from fireteam.scenario.stage import Stage
from fireteam.sim.play_batch import MOST_FORKS, MOST_MEMBERS, Stretch
from fireteam.sim.state import BrainKind, Match

Numbers = NDArray[np.int64]

_MOST_BYTES = 2**21  # Past this, saving a game costs more than sharing its start would gain.


class Forks:
    """Room for the saved copies of one match. A new field is saved unless `_unused` names it."""

    def __init__(self, match: Match, stage: Stage) -> None:
        for name in ("members", "ranks"):
            resize(match.company, name, MOST_MEMBERS)
        addresses, lengths = np.array(list(_in_use(match, stage))).T
        self.are_worth_it = lengths.sum() <= _MOST_BYTES
        self._copies = np.zeros(MOST_FORKS * lengths.sum() if self.are_worth_it else 0, np.uint8)
        self.stretches = np.zeros(len(addresses), dtype_of(Stretch))
        self.stretches["address"], self.stretches["length"] = addresses, lengths
        self.stretches["kept_at"] = self._copies.ctypes.data + MOST_FORKS * (lengths.cumsum() - lengths)


def _in_use(match: Match, stage: Stage) -> Iterator[tuple[int, int]]:
    """Each stretch's address and length."""
    whole = np.asarray(match)
    start = whole.ctypes.data
    for address, length in sorted((part.ctypes.data, part.nbytes) for part in _unused(whole, stage)):
        if address > start:
            yield start, address - start
        start = address + length
    yield start, whole.ctypes.data + whole.nbytes - start
    for pool in (match.world.pool.shots, match.world.radio.messages):
        yield as_numpy(pool).ctypes.data, as_numpy(pool).nbytes


def _unused(match: NDArray[Any], stage: Stage) -> Iterator[NDArray[Any]]:
    """Working space, what outlasts a game, and the slots past those of the stage."""
    yield from (match[name] for name in ("router", "trial_route", "assessment", "buffer", "scratch"))
    yield from (match["led"], match["rival"], match["experience"], match["world"]["journal"])
    bots, items = int(stage.rules.bot_count), int(stage.layout.item_count)
    sides = int(as_numpy(stage.rules.profiles)["side"].max()) + 1
    yield from (match["minds"][bots:], match["world"]["bots"][bots:], match["boards"][sides:])
    yield match["world"]["items"][items:]
    for belief in match["world"]["bots"]["belief"][:bots]:
        yield from (belief["contacts"][bots:], belief["items"][items:])


def groups_of(seating: Seating, bots: int, lineup_of_game: Numbers, *alike: Numbers) -> Numbers:
    """A number for each game, which it shares with those that differ in their trees alone.

    Each of `alike` is something more that they must have in common, such as the seed.
    """
    told = (seating.lineups[name][lineup_of_game] for name in ("side", "is_watched"))
    keys = np.stack([_kinds(seating.lineups["seats"][:, :bots])[lineup_of_game], *told, *alike])
    order, places = np.lexsort(keys), np.arange(len(lineup_of_game))
    is_first = np.append(True, np.diff(keys[:, order]).any(axis=0))
    is_first |= (places - np.maximum.accumulate(places * is_first)) % MOST_MEMBERS == 0
    groups = np.empty_like(order)
    groups[order] = is_first.cumsum()
    return groups


def _kinds(seats: NDArray[Any]) -> Numbers:
    bare, kinds = seats.copy(), dict[bytes, int]()
    bare["program"][bare["brain"] == BrainKind.TACTICS.value] = 0
    return np.array([kinds.setdefault(row.tobytes(), len(kinds)) for row in bare.view(np.uint8)], np.int64)
