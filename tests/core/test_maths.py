import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.core.maths import cosine_and_sine, rotate, unit


@given(st.floats(-math.pi, math.pi))
def test_series_agrees_with_the_c_library(angle):
    assert cosine_and_sine(angle) == pytest.approx((math.cos(angle), math.sin(angle)), abs=2e-15)


def test_unit_gives_direction_and_length():
    assert unit(3.0, -4.0) == pytest.approx((0.6, -0.8, 5.0))
    assert unit(0.0, 0.0) == (0.0, 0.0, 0.0)


def test_a_positive_angle_turns_east_to_south():
    assert rotate(1.0, 0.0, 0.0, 1.0) == (0.0, 1.0)
