"""Compiled lanes, and the compiler's own `range`, against plain Python."""

import math

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.core.maths import unit
from fireteam.engine.crowd import Crowd
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import WIDTH, greater, least, lesser, load, members, pick, root, spread, store, where
from fireteam.jit.records import Aligned, allocate, dtype_of, reserve, resize
from fireteam.pilot.aiming import aim_lanes, lead_target
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match

# Small whole numbers make ties, where a comparison's edge shows.
NUMBERS = st.integers(-3, 3).map(float) | st.floats(-1e6, 1e6)
EIGHT = st.lists(NUMBERS, min_size=WIDTH, max_size=WIDTH)


def every_operation(numbers, mask, out):
    first, second = load(numbers, 0), load(numbers, WIDTH)
    store(out[0], 0, (first + second) * first - second / (abs(first) + 1))
    store(out[1], 0, (2.0 - first) * (3 / (1.0 + root(abs(second)))))
    store(out[2], 0, where(mask, -first, 7.0))
    store(out[3], 0, lesser(first, second) - 2 * greater(first, 1.0))
    store(out[4], 0, pick(numbers, WIDTH, abs(first)) + spread(second[5]))
    return least(first), first < second, first <= second, first > 1.0, first >= 1


def one_at_a_time(first, second, mask):
    pairs = list(zip(first, second, strict=True))
    rows = [
        [(a + b) * a - b / (abs(a) + 1) for a, b in pairs],
        [(2.0 - a) * (3 / (1.0 + math.sqrt(abs(b)))) for a, b in pairs],
        [-a if mask >> lane & 1 else 7.0 for lane, a in enumerate(first)],
        [min(a, b) - 2 * max(a, 1.0) for a, b in pairs],
        [second[int(abs(a)) % WIDTH] + second[5] for a in first],
    ]
    tests = zip(*((a < b, a <= b, a > 1.0, a >= 1) for a, b in pairs), strict=True)
    return rows, (min(first), *(sum(bit << lane for lane, bit in enumerate(bits)) for bits in tests))


@pytest.mark.parametrize(
    "function", [every_operation, numba.njit(every_operation)], ids=["plain", "compiled"]
)
@given(first=EIGHT, second=EIGHT, mask=st.integers(0, 2**20))
def test_each_lane_gets_the_bits_of_scalar_code(function, first, second, mask):
    out = np.zeros((5, WIDTH))
    scalars = function(np.array(first + second), mask, out)
    assert (out.tolist(), scalars) == one_at_a_time(first, second, mask)


@kernel
def write_down(mask, start, stop, step, out):
    count = 0
    for number in members(mask):
        out[count], count = number, count + 1
    for outer in range(stop):
        for number in range(start, outer):
            out[count], count = number, count + 1
    for number in range(start, stop, step):
        out[count], count = number, count + 1
    return count


@numba.njit
def compiled_loops(mask, start, stop, step, out):
    return write_down(mask, start, stop, step, out)


@given(st.integers(0, 2**62), st.integers(-9, 9), st.integers(-9, 9), st.sampled_from([-3, -1, 1, 2, 8]))
def test_loops_in_a_kernel_count_as_python_does(mask, start, stop, step):
    out = np.zeros(300, int)
    expected = [bit for bit in range(63) if mask >> bit & 1]
    expected += [number for outer in range(stop) for number in range(start, outer)]
    expected += range(start, stop, step)
    for function in (write_down, compiled_loops):
        assert out[: function(mask, start, stop, step, out)].tolist() == expected


@given(EIGHT, EIGHT, EIGHT, EIGHT, st.lists(st.sampled_from([0.0, 0.2]), min_size=WIDTH, max_size=WIDTH))
def test_eight_pilots_aim_as_each_would_alone(across, down, velocity_x, velocity_y, lead):
    columns = across, down, velocity_x, velocity_y, lead
    found = aim_lanes(*(load(np.array(column), 0) for column in columns))
    for lane, own in enumerate(zip(*columns, strict=True)):
        expected = unit(*(lead_target(*own) if own[-1] else own[:2]))
        assert found[2][lane] == expected[2]
        assert expected[2] == 0 or (found[0][lane], found[1][lane]) == expected[:2]


def test_lanes_start_on_cache_lines():
    class Holder(Aligned):
        flag: bool
        number: int
        crowd: Crowd

    assert dtype_of(Holder).fields["crowd"][1] % 64 == 0
    crowds = reserve(Match, 2)["world"]["crowd"]["x"]
    columns = (*crowds, resize(allocate(Stage).level, "neighbours", 3)["x"][1])
    assert [column.ctypes.data % 64 for column in columns] == [0, 0, 0]
