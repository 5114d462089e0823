"""Games in progress as a few bytes, for `copy.deepcopy` and `pickle`.

A match is plain memory, nearly all of it zeros. So a copy holds the words that are not zero, whatever
fields they belong to. It leaves out scratch space, and the addresses of code, which hold for one process.
"""

import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_MESSAGES
from fireteam.jit.records import as_numpy, dtype_of
from fireteam.match.lineups import Seating
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.scenario.stage import Stage
from fireteam.scenario.stage_building import build_stage
from fireteam.sim.state import BrainKind, Match

_WORD = np.dtype(np.int64)
_PLUGS = ("plug", "drills", "footwork")
_OWN_BRAINS = (BrainKind.OWN_PYTHON.value, BrainKind.OWN_COMPILED.value)  # Their program is an address.


@dataclass(frozen=True)
class SharedStage:
    """A stage that copies in this process share, and that another process builds again from the scenario."""

    scenario: Scenario
    stage: Stage
    _portable: Scenario = field(init=False, repr=False)

    def __post_init__(self) -> None:
        # Taken now, since the map's file may be edited or gone by the time of pickling.
        object.__setattr__(self, "_portable", self.scenario.self_contained())

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _build_again, (self._portable, _engine_version())


def _build_again(scenario: Scenario, version: str) -> SharedStage:
    if version != _engine_version():
        raise InputError(
            "This game was pickled by a Fireteam with other rules. Load it with that one, or start anew."
        )
    return SharedStage(scenario, build_stage(scenario)[0])


@cache
def _engine_version() -> str:
    """What a packed match's words mean: the rules, and where each field lies."""
    return f"{RULES_VERSION}-{hashlib.sha256(str(dtype_of(Match).descr).encode()).hexdigest()}"


def pack_match(match: Match) -> bytes:
    places = _places_in_use(match)
    return zlib.compress(np.concatenate([np.diff(places, prepend=0), _words(match)[places]]).tobytes())


def unpack_match(packed: bytes, match: Match, seating: Seating) -> None:
    """Make `match` the packed one, played by the first lineup of `seating`."""
    gaps, values = np.frombuffer(zlib.decompress(packed), _WORD).reshape(2, -1)
    words = _words(match)
    words[_places_in_use(match)] = 0
    words[gaps.cumsum()] = values
    seats, lineup = as_numpy(match.minds)["seat"], seating.lineups["seats"][0]
    for name in _PLUGS:
        seats[name] = lineup[name]
    np.copyto(seats["program"], lineup["program"], where=np.isin(lineup["brain"], _OWN_BRAINS))


def _words(match: Match) -> NDArray[np.int64]:
    return np.asarray(match).reshape(1).view(_WORD)


def _places_in_use(match: Match) -> NDArray[np.intp]:
    """Which words to keep. Those left out are not even read, since most have never been touched."""
    words = _words(match)
    base = words.ctypes.data
    holes = sorted((part.ctypes.data - base, part.nbytes) for part in _left_out(match) if part.size)
    starts = [0, *((offset + length) // _WORD.itemsize for offset, length in holes)]
    stops = [*(offset // _WORD.itemsize for offset, _ in holes), len(words)]
    spans = zip(starts, stops, strict=True)
    return np.concatenate([start + np.flatnonzero(words[start:stop] != 0) for start, stop in spans])


def _left_out(match: Match) -> Iterator[NDArray[Any]]:
    """Views of the parts that a copy does without. No two overlap."""
    yield np.asarray(match.router.search)  # Each search starts afresh.
    yield np.asarray(match.world.journal)  # Only a recorder reads it.
    radio = match.world.radio
    ring, oldest = as_numpy(radio.messages), radio.delivered % MAX_MESSAGES
    end = oldest + radio.sent - radio.delivered  # Of the messages in the air, which may wrap round.
    yield from (ring[max(end - MAX_MESSAGES, 0) : oldest], ring[end:])
    seats = as_numpy(match.minds)["seat"]
    yield from (seats[name][bot : bot + 1] for name in _PLUGS for bot in np.flatnonzero(seats[name]))
    yield from (
        seats["program"][bot : bot + 1] for bot in np.flatnonzero(np.isin(seats["brain"], _OWN_BRAINS))
    )
