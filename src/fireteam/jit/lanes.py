"""Eight numbers that are worked on at once, and masks, which are plain integers with a bit for each.

Each lane gets the very bits that scalar code would give. This file says what the operations mean, and is what
runs with the JIT off. `_numba/lane_intrinsics.py` turns them into the CPU's vector instructions.
"""

import math
from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from fireteam.jit.records import Array, as_numpy

WIDTH = 8
_BITS = 1 << np.arange(WIDTH)


class Lanes:
    """Eight numbers. Comparing them gives a mask, and a plain number stands for itself in every lane."""

    __array_ufunc__ = None  # This makes a NumPy number on the left of an operator defer to this class.

    def __init__(self, values: NDArray[np.float64]) -> None:
        self.values = values

    def __getitem__(self, lane: int) -> float:
        return float(self.values[lane])

    def __add__(self, other: "Lanes | float") -> "Lanes":
        return Lanes(self.values + _values(other))

    def __sub__(self, other: "Lanes | float") -> "Lanes":
        return Lanes(self.values - _values(other))

    def __rsub__(self, other: float) -> "Lanes":
        return Lanes(other - self.values)

    def __mul__(self, other: "Lanes | float") -> "Lanes":
        return Lanes(self.values * _values(other))

    def __truediv__(self, other: "Lanes | float") -> "Lanes":
        return Lanes(self.values / _values(other))

    def __rtruediv__(self, other: float) -> "Lanes":
        return Lanes(other / self.values)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Lanes":
        return Lanes(-self.values)

    def __abs__(self) -> "Lanes":
        return Lanes(np.abs(self.values))

    def __lt__(self, other: "Lanes | float") -> int:
        return int(_BITS @ (self.values < _values(other)))

    def __le__(self, other: "Lanes | float") -> int:
        return int(_BITS @ (self.values <= _values(other)))

    def __gt__(self, other: "Lanes | float") -> int:
        return int(_BITS @ (self.values > _values(other)))

    def __ge__(self, other: "Lanes | float") -> int:
        return int(_BITS @ (self.values >= _values(other)))


Number = TypeVar("Number", float, Lanes)  # For a formula that serves one bot or eight.


def _values(number: Lanes | float) -> NDArray[np.float64]:
    return number.values if isinstance(number, Lanes) else np.full(WIDTH, number, np.float64)


def spread(value: float) -> Lanes:
    return Lanes(_values(value))


def load(column: Array[float], first: int) -> Lanes:
    """Read eight values from `first` on. The column's length and `first` must be multiples of the width."""
    return Lanes(as_numpy(column)[first : first + WIDTH].copy())


def store(column: Array[float], first: int, lanes: Lanes) -> None:
    as_numpy(column)[first : first + WIDTH] = lanes.values


def where(mask: int, chosen: Lanes | float, otherwise: Lanes | float) -> Lanes:
    """Take `chosen` in the lanes whose mask bit is set, and `otherwise` in the rest.

    Higher bits are ignored.
    """
    return Lanes(np.where(_BITS & mask, _values(chosen), _values(otherwise)))


def lesser(first: Lanes, second: Lanes | float) -> Lanes:
    return where(first > second, second, first)


def greater(first: Lanes, second: Lanes | float) -> Lanes:
    return where(first < second, second, first)


def least(lanes: Lanes) -> float:
    return float(lanes.values.min())


def root(number: Number) -> Number:
    return Lanes(np.sqrt(number.values)) if isinstance(number, Lanes) else math.sqrt(number)


def pick(column: Array[float], first: int, places: Lanes) -> Lanes:
    """Give each lane the value `column[first + place % WIDTH]`, where `place` is that lane of `places`."""
    return Lanes(load(column, first).values[places.values.astype(np.int64) % WIDTH])


def members(mask: int) -> Iterator[int]:
    """The indices of a mask's set bits, from the lowest."""
    return (bit for bit in range(int(mask).bit_length()) if (mask >> bit) & 1)
