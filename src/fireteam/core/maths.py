"""Maths that gives the same bits everywhere: only + - * / and sqrt, never the C library."""

import math

from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import Number, members, root

_SERIES_TERMS = 14  # Reaches the last bit for angles up to pi.
_MOST_DECAY, _HALVINGS, _DECAY_TERMS = 40.0, 8, 9
_HEALTH_GRID = 1024.0
_DEGREES_IN_HALF_TURN = 180.0


@kernel
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@kernel
def length(x: Number, y: Number) -> Number:
    return root(x * x + y * y)


@kernel
def unit(x: float, y: float) -> tuple[float, float, float]:
    """A vector's direction and its length. The zero vector has the direction (0, 0)."""
    distance = length(x, y)
    if distance == 0.0:
        return 0.0, 0.0, 0.0
    scale = 1.0 / distance
    return x * scale, y * scale, distance


@kernel
def rotate(x: Number, y: Number, cosine: Number, sine: Number) -> tuple[Number, Number]:
    """Turn a vector. With y pointing down, a positive angle turns to the right."""
    return x * cosine - y * sine, x * sine + y * cosine


@kernel
def cosine_and_sine(angle: float) -> tuple[float, float]:
    """Taylor series by Horner's rule, for an angle from -pi to pi."""
    square = angle * angle
    cosine = 1.0
    sine = 1.0
    for term in range(2 * _SERIES_TERMS, 0, -2):
        cosine = 1.0 - cosine * square * (1.0 / (term * (term - 1)))
        sine = 1.0 - sine * square * (1.0 / (term * (term + 1)))
    return cosine, sine * angle


@kernel
def decay(amount: float) -> float:
    """e to the power of minus an amount from 0 to 40, to about 12 digits. Past 40 it changes no more."""
    small, value = min(amount, _MOST_DECAY) / 2.0**_HALVINGS, 1.0
    for term in range(_DECAY_TERMS, 0, -1):
        value = 1.0 - value * small * (1.0 / term)
    for _ in range(_HALVINGS):
        value *= value
    return value


def radians(degrees: float) -> float:
    return degrees * math.pi / _DEGREES_IN_HALF_TURN


@kernel
def snap_health(amount: float) -> float:
    """On a binary grid, sums are exact, so the order of one tick's hits cannot matter."""
    return math.floor(amount * _HEALTH_GRID + 0.5) / _HEALTH_GRID


def power(base: float, exponent: float) -> float:
    """For a positive base and exponent: repeated square roots for the exponent's binary digits."""
    result = 1.0
    for _ in range(int(exponent)):
        result *= base
    rest = exponent - int(exponent)
    while rest > 0.0 and base != 1.0:
        base, rest = math.sqrt(base), 2.0 * rest
        if rest >= 1.0:
            result, rest = result * base, rest - 1.0
    return result


@kernel
def count_of(mask: int) -> int:
    """How many of its bits are set."""
    count = 0
    for _ in members(mask):
        count += 1
    return count
