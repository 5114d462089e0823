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
from fireteam.jit.records import as_numpy, dtype_of
from fireteam.match.lineups import Seating
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.scenario.stage import Stage
from fireteam.scenario.stage_building import build_stage
from fireteam.sim.state import BrainKind, Match

_WORD = np.dtype(np.int64)
_PLUGS = ("plug", "drills", "footwork", "chooser", "asker")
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
    words = _words(match).copy()
    for part in _left_out(match):
        start = (part.ctypes.data - _words(match).ctypes.data) // _WORD.itemsize
        words[start : start + part.nbytes // _WORD.itemsize] = 0
    shots, messages = (pool[places] for pool, places in _in_flight(match))
    words = np.concatenate([words, shots.view(_WORD), messages.view(_WORD)])
    places = np.flatnonzero(words)
    return zlib.compress(np.concatenate([np.diff(places, prepend=0), words[places]]).tobytes())


def unpack_match(packed: bytes, match: Match, seating: Seating) -> None:
    """Make `match` the packed one, played by the first lineup of `seating`. Both are of one scenario."""
    gaps, values = np.frombuffer(zlib.decompress(packed), _WORD).reshape(2, -1)
    own, places, kept = _words(match), gaps.cumsum(), [(part, part.copy()) for part in _own_parts(match)]
    is_own = places < len(own)
    own[np.flatnonzero(own)] = 0
    own[places[is_own]] = values[is_own]
    for part, before in kept:
        part[...] = before
    start = len(own)
    for pool, used in _in_flight(match):
        words = np.zeros(len(used) * pool.itemsize // _WORD.itemsize, _WORD)
        is_here = (places >= start) & (places < start + len(words))
        words[places[is_here] - start] = values[is_here]
        pool[used], start = words.view(pool.dtype), start + len(words)
    seats, lineup = as_numpy(match.minds)["seat"], seating.lineups["seats"][0]
    for name in _PLUGS:
        seats[name] = lineup[name]
    np.copyto(seats["program"], lineup["program"], where=np.isin(lineup["brain"], _OWN_BRAINS))


def _words(match: Match) -> NDArray[np.int64]:
    return np.asarray(match).reshape(1).view(_WORD)


def _in_flight(match: Match) -> Iterator[tuple[NDArray[Any], NDArray[np.intp]]]:
    """The pools of shots and of messages, each with the places that are in use."""
    pool, radio = match.world.pool, match.world.radio
    yield as_numpy(pool.shots), np.arange(pool.used)
    yield as_numpy(radio.messages), np.arange(radio.delivered, radio.sent) % len(radio.messages)


def _own_parts(match: Match) -> Iterator[NDArray[Any]]:
    """Views of scratch space and of where the pools lie, which each match has for itself."""
    whole = np.asarray(match)
    yield from (whole["router"]["search"], whole["world"]["journal"], whole["scratch"])
    yield from (whole["world"]["pool"]["shots"], whole["world"]["radio"]["messages"])


def _left_out(match: Match) -> Iterator[NDArray[Any]]:
    yield from _own_parts(match)
    seats = as_numpy(match.minds)["seat"]
    yield from (seats[name][bot : bot + 1] for name in _PLUGS for bot in np.flatnonzero(seats[name]))
    yield from (
        seats["program"][bot : bot + 1] for bot in np.flatnonzero(np.isin(seats["brain"], _OWN_BRAINS))
    )
