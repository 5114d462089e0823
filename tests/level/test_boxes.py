"""The summed-area table of walls."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.jit.records import allocate
from fireteam.level.boxes import is_empty, tabulate_walls
from fireteam.level.records import SLICES, WallTable

EXTENT = 500.0
places = st.floats(0, EXTENT) | st.sampled_from([0.0, 125.0, 250.0, EXTENT])
lines = st.tuples(places, places, places, places)


def table_of(*walls):
    table = allocate(WallTable)
    tabulate_walls(table, np.array(walls, float).reshape(-1, 4), EXTENT)
    return table


def gap_between(first, second):
    """Between the boxes of two lines, along the axis on which they are farther apart."""
    one, other = np.reshape(first, (2, 2)), np.reshape(second, (2, 2))
    return np.maximum(one.min(axis=0) - other.max(axis=0), other.min(axis=0) - one.max(axis=0)).max()


def test_a_walk_down_a_corridor_is_settled_if_the_body_fits():
    table = table_of((0, 100, 400, 100), (400, 124, 0, 124))
    assert is_empty(table, 390, 112, 10, 113, 10)
    assert not is_empty(table, 390, 112, 10, 113, 11.5)
    assert not is_empty(table, 200, 112, 200, 130, 0)


@pytest.mark.parametrize("point", [(90, 100), (110, 100), (100, 90), (100, 110)])
def test_the_margin_reaches_out_on_every_side(point):
    table = table_of((99, 99, 101, 101))
    assert [is_empty(table, *point, *point, margin) for margin in (8, 9)] == [True, False]


def test_a_line_may_leave_the_level():
    table = table_of((100, 100, 100, 200))
    assert is_empty(table, 150, 150, 9000, -9000, 0)
    assert not is_empty(table, 150, 150, -9000, 150, 0)


@given(st.lists(lines, max_size=5), lines, st.floats(0, 20))
def test_it_misses_no_wall_and_is_unsure_only_within_a_slice(walls, line, margin):
    gap = min((gap_between(wall, line) for wall in walls), default=np.inf) - margin
    if is_empty(table_of(*walls), *line, margin):
        assert gap > 0
    else:
        assert gap < 1.01 * EXTENT / SLICES
