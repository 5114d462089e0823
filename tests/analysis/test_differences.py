import numpy as np
import pytest

from fireteam.analysis.differences import (
    Difference,
    classify,
    holm,
    mean_interval,
    quantile_interval,
    welch,
    welch_of_shares,
)


def test_welchs_test_by_hand():
    # Only the second group varies, so t = 3 / (2 / sqrt(3)), with 2 degrees of freedom.
    # SciPy warns of a constant group like the first, and a warning fails a test.
    found = welch([1, 1, 1, 1], [2, 4, 6])
    assert (found.p, *found.ci95) == pytest.approx((0.1217, 3 - 4.9683, 3 + 4.9683), abs=1e-4)


def test_a_difference_of_shares_is_cut_to_what_is_possible_and_widened_to_the_least():
    # The difference is 0.7, and its margin 12.706 standard errors of 0.1.
    assert welch_of_shares([0.1, 0.1], [0.7, 0.9]).ci95 == pytest.approx((-0.5706, 1), abs=1e-4)
    assert welch_of_shares([0.1, 0.1], [0.7, 0.9], (-0.8, 0.9)).ci95 == (-0.8, 1)


def test_rounding_error_is_no_spread():
    assert welch([0.3, 0.1 + 0.2], [0.5, 0.5]).p is None


def test_hedges_g_and_a_means_interval_by_hand():
    found = welch([1, 2, 3], [3, 4, 5])
    assert (found.difference, found.effect_size) == pytest.approx((2, 2 * (1 - 3 / 15)))
    assert found.effect_ci95 == pytest.approx((1.6 - 1.8386, 1.6 + 1.8386), abs=1e-3)
    assert mean_interval([1, 2, 3]) == pytest.approx((2 - 4.3027 / 3**0.5, 2 + 4.3027 / 3**0.5), abs=1e-3)


def test_no_test_without_spread_or_with_one_run():
    assert [welch([0, 0], [0, 0]), welch([0.25], [0.5, 1])] == [Difference(0), Difference(0.5)]
    assert welch([0, 0, 0], [0.1, 0.2, 0.3]).p == pytest.approx(0.0742, abs=1e-4)


def test_a_quantiles_interval_covers_it_95_times_in_100():
    draws = np.random.default_rng(0).normal(size=(500, 20))
    lows, highs = np.transpose([quantile_interval(each.tolist(), 0.95) for each in draws])
    assert ((lows > 1.645).mean(), (highs < 1.645).mean()) == pytest.approx((0.025, 0.025), abs=0.015)


def test_holms_correction_by_hand():
    assert holm([0.04, 0.01, None, 0.011, 0.9]) == pytest.approx([0.12, 0.05, None, 0.05, 1])


def test_the_t_test_finds_a_planted_difference_and_none_where_there_is_none():
    draws = np.random.default_rng(0).normal(0.5, 0.1, (400, 2, 20))
    planted, false = (
        np.mean([welch(a.tolist(), (b + gap).tolist()).p < 0.05 for a, b in draws]) for gap in (0.15, 0)
    )
    assert planted > 0.98
    assert 0.02 < false < 0.08


def test_the_tree_finds_a_planted_difference_and_none_where_there_is_none():
    groups = np.random.default_rng(0).integers(0, 3, (12, 2, 20, 32))
    assert np.mean([classify(*pair).accuracy for pair in groups]) == pytest.approx(0.5, abs=0.08)
    first, second = groups[0]
    second[:, 7] += 3
    found = classify(first, second)
    assert (found.folds, found.accuracy, found.tree.feature, found.tree.most) == (10, 1, 7, 2)
    assert [child.counts for child in found.tree.children] == [(20, 0), (0, 20)]


def test_few_runs_get_few_folds():
    found = classify([[0]] * 3, [[1]] * 4)
    assert (found.folds, found.accuracy, classify([[0]], [[1]] * 5)) == (3, 1, None)
