"""The rules that turn intervals into verdicts."""

import pytest

from fireteam.analysis.intervals import unpaired_difference
from fireteam.studies.claims.evidence import gap
from fireteam.studies.claims.verdicts import above, below, each_of, most_of, within


def test_a_direction_is_decided_only_by_an_interval_on_one_side():
    intervals = (1, 2), (-2, -1), (-1, 1), (0, 1), None
    assert [above(each) for each in intervals] == [True, False, None, None, None]
    assert [below(each) for each in intervals] == [False, True, None, None, None]


def test_equivalence_needs_the_whole_interval_inside_the_margin():
    intervals = (11, 14), (6, 16), (4, 14), (0, 20), (16, 20), (0, 4)
    assert [within(each, 5, of=10) for each in intervals] == [True, None, None, None, False, False]


def test_undecided_cases_count_for_neither_side():
    assert [each_of(each) for each in ([True, True], [True, None], [None, False])] == [True, None, False]
    cases = [True, True, None], [True, True, None, False], [True, None, False, False]
    assert [most_of(each) for each in cases] == [True, None, False]


def test_differences_by_hand():
    assert gap((1, 2), (5, 8)) == (3, 7)
    # Wilson's intervals are 0.4905 to 0.7004 for 48 of 80, and 0.6918 to 0.8770 for 56 of 70.
    assert unpaired_difference((48, 80), (56, 70)) == pytest.approx((0.0524, 0.3339), abs=1e-4)
