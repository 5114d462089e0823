"""Which games of a batch can be played as a company, and the memory that a company saves when it forks."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.jit.records import as_numpy, dtype_of, resize
from fireteam.match.lineups import Seating
from fireteam.scenario.stage import Stage
from fireteam.sim.play_batch import MOST_FORKS, MOST_MEMBERS, Holds, Stretch
from fireteam.sim.state import BrainKind, Match

Numbers = NDArray[np.int64]

MOST_BYTES = 2**21  # Past this, saving a game costs more than sharing its start would gain.


class Forks:
    """Room for the saved copies of one match. A new field is saved unless it is named here as unused."""

    def __init__(self, match: Match, stage: Stage) -> None:
        for name in ("members", "ranks"):
            resize(match.company, name, MOST_MEMBERS)
        unused = list(_never_used(np.asarray(match), stage))
        self._whole = _stretches_but(match, unused)
        self._plain = _stretches_but(match, [*unused, *_used_by_plugs(np.asarray(match), stage)])
        size = int(self._whole["length"].sum())
        self.are_worth_it = size <= MOST_BYTES
        self._copies = np.zeros(MOST_FORKS * size * self.are_worth_it, np.uint8)
        for stretches in (self._whole, self._plain):
            before = stretches["length"].cumsum() - stretches["length"]
            stretches["kept_at"] = self._copies.ctypes.data + MOST_FORKS * before

    def stretches_for(self, seating: Seating) -> NDArray[Any]:
        return self._whole if seating.has_plugs else self._plain


def _stretches_but(match: Match, unused: Iterable[NDArray[Any]]) -> NDArray[Any]:
    whole = np.asarray(match)
    gaps = sorted((part.ctypes.data, part.ctypes.data + part.nbytes) for part in unused if part.size)
    edges = np.array([whole.ctypes.data, *chain(*gaps), whole.ctypes.data + whole.nbytes]).reshape(-1, 2)
    fields = [(start, 0, end - start, Holds.FIELDS) for start, end in edges if end > start]
    pools = {
        Holds.SHOTS: as_numpy(match.world.pool.shots),
        Holds.MESSAGES: as_numpy(match.world.radio.messages),
    }
    elements = [(pool.ctypes.data, 0, pool.nbytes, holds) for holds, pool in pools.items()]
    return np.array(fields + elements, dtype_of(Stretch))


def _never_used(match: NDArray[Any], stage: Stage) -> Iterator[NDArray[Any]]:
    """Working space, what outlasts a game, and the slots past those of the stage."""
    yield from (match[name] for name in ("router", "trial_route", "assessment", "buffer", "scratch"))
    yield from (match["led"], match["rival"], match["experience"], match["world"]["journal"])
    bots, items = int(stage.rules.bot_count), int(stage.layout.item_count)
    yield from (match["minds"][bots:], match["world"]["bots"][bots:], match["world"]["items"][items:])
    yield match["boards"][_side_count(stage) :]
    for bot in range(bots):
        belief, route = match["world"]["bots"][bot]["belief"], match["minds"][bot]["pilot"]["route"]
        yield from (
            belief["contacts"][bots:],
            belief["items"][items:],
            route["waypoints"][stage.level.node_count :],
        )


def _used_by_plugs(match: NDArray[Any], stage: Stage) -> Iterator[NDArray[Any]]:
    yield match["boards"][: _side_count(stage)]
    for bot in range(stage.rules.bot_count):
        yield from (
            match["minds"]["influence"][bot : bot + 1],
            match["world"]["bots"][bot]["outbox"]["messages"],
        )


def _side_count(stage: Stage) -> int:
    return int(stage.rules.profiles[stage.rules.bot_count - 1].side) + 1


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
    """A number for each row of seats, which is the same for those that differ in their trees alone."""
    words, kinds = seats.view(np.int64).copy(), dict[bytes, int]()
    words.view(seats.dtype)["program"][seats["brain"] == BrainKind.TACTICS.value] = 0
    return np.array([kinds.setdefault(row.tobytes(), len(kinds)) for row in words], np.int64)
