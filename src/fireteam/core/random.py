"""Counter-based random numbers, the same in kernels and in Python.

A draw is a hash of a seed and a counter. Every product stays below 2**63, so int64 and Python's
own integers agree.
"""

from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import Any, TypeVar, cast

import numpy as np

from fireteam.jit.decorators import kernel
from fireteam.jit.records import Record

Choice = TypeVar("Choice")

_WORD_BITS = 32
_WORD = (1 << _WORD_BITS) - 1
_HIGH_WORD = 2**31 - 1
_TO_FRACTION = 1.0 / (1 << _WORD_BITS)
# Multipliers of a low-bias 32-bit mixer, and the golden ratio, which keeps zero from mapping to zero.
_FIRST_MULTIPLIER = 0x21F0AAAD
_SECOND_MULTIPLIER = 0x735A2D97
_GOLDEN = 0x9E3779B9
_BATCH = 512


class Stream(Record):
    """One owner's private sequence of draws."""

    seed: int
    counter: int


@kernel
def _mix(word: int) -> int:
    word = (word + _GOLDEN) & _WORD
    word = ((word ^ (word >> 16)) * _FIRST_MULTIPLIER) & _WORD
    word = ((word ^ (word >> 15)) * _SECOND_MULTIPLIER) & _WORD
    return word ^ (word >> 15)


@kernel
def _hash(seed: int, counter: int) -> int:
    return _mix(_mix(_mix(counter) ^ (seed & _WORD)) ^ (seed >> _WORD_BITS))


@kernel
def derive(seed: int, label: int) -> int:
    """A new 63-bit seed for each label below 2**31. Also works on NumPy arrays of either."""
    return ((_hash(seed, 2 * label) & _HIGH_WORD) << _WORD_BITS) | _hash(seed, 2 * label + 1)


@kernel
def start_stream(stream: Stream, seed: int) -> None:
    stream.seed = seed
    stream.counter = 0


@kernel
def fraction(stream: Stream) -> float:
    """The next draw, uniform in [0, 1)."""
    stream.counter += 1
    return _hash(stream.seed, stream.counter) * _TO_FRACTION


@kernel
def uniform(stream: Stream, low: float, high: float) -> float:
    return low + (high - low) * fraction(stream)


class Dice:
    """A stream for Python code. It makes its draws in batches, which is several times quicker."""

    def __init__(self, seed: int) -> None:
        batches = (np.arange(first, first + _BATCH, dtype=np.int64) for first in count(1, _BATCH))
        draws = (cast(Any, _hash)(seed, counters) * _TO_FRACTION for counters in batches)
        self.fraction: Callable[[], float] = chain.from_iterable(batch.tolist() for batch in draws).__next__

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def below(self, count: int) -> int:
        return int(self.fraction() * count)

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[int(self.fraction() * len(choices))]


# 11 digits at most: a spreadsheet keeps 15, but from 12 on it shows and saves a number as 1.2E+11.
SEED_MASK = 2**36 - 1
