import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fireteam.core.limits import MAX_SEED
from fireteam.core.random import Dice, derive
from fireteam.match.seeds import fresh_seeds, search_seeds


def draws(seed, count=20_000):
    dice = Dice(seed)
    return np.array([dice.fraction() for _ in range(count)])


def test_draws_are_uniform():
    counts, _ = np.histogram(draws(0), bins=20, range=(0, 1))
    assert counts.sum() == 20_000
    assert ((counts - 1000) ** 2 / 1000).sum() < 43.8  # Chi-squared, 19 degrees of freedom, p = 0.001.


def test_neighbouring_draws_and_seeds_are_unrelated():
    first = draws(0)
    for other in (np.roll(first, 1), draws(1), draws(2**32)):
        assert abs(np.corrcoef(first, other)[0, 1]) < 0.025


@given(st.integers(0, MAX_SEED), st.integers(0, 2**31 - 1))
def test_int64_and_python_integers_derive_the_same_seed(seed, label):
    expected = derive(seed, label)
    assert 0 <= expected <= MAX_SEED
    assert derive(np.array([seed], np.int64), np.array([label], np.int64))[0] == expected


def test_a_search_never_plays_a_fresh_game():
    fresh, searched = fresh_seeds(3, 5000), search_seeds(3, 0, 100, 50)
    assert set(fresh % 2) == {0}
    assert set(searched.ravel() % 2) == {1}
    assert len({*fresh, *searched.ravel(), *search_seeds(3, 1, 100, 50).ravel()}) == 15_000


def test_more_fresh_games_keep_the_earlier_ones():
    assert list(fresh_seeds(3, 50)[:10]) == list(fresh_seeds(3, 10))
