"""Whether two groups of runs differ: in their win rates by t-test, and in their roles by decision tree."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev, variance
from typing import Any

import numpy as np
from scipy import stats

from fireteam.analysis.intervals import Interval, Z, hull, possible_difference, wilson

_UPPER_TAIL = 0.975
_MOST_FOLDS = 10
_FEWEST_IN_A_LEAF = 2  # As in C4.5.


@dataclass(frozen=True)
class Difference:
    """The second group's mean less the first's, with its test.

    The other fields are None unless each group has two runs or more, and at least one group varies.
    """

    difference: float
    ci95: tuple[float, float] | None = None
    p: float | None = None
    effect_size: float | None = None  # Hedges' g.
    effect_ci95: tuple[float, float] | None = None


@dataclass(frozen=True)
class Branch:
    counts: tuple[int, int]  # How many runs of each group reach this branch.
    feature: int | None = None  # None for a leaf.
    most: int = 0  # Runs whose feature is at most this go to the first child.
    children: tuple["Branch", ...] = ()


@dataclass(frozen=True)
class Classification:
    tree: Branch  # Grown on all the runs.
    folds: int
    accuracy: float  # On runs that each fold's tree did not see.
    ci95: tuple[float, float]


def mean_interval(values: Sequence[float]) -> tuple[float, float]:
    """Student's 95% interval for the mean of two values or more."""
    margin = float(stats.t.ppf(_UPPER_TAIL, len(values) - 1)) * stdev(values) / math.sqrt(len(values))
    return fmean(values) - margin, fmean(values) + margin


def quantile_interval(values: Sequence[float], share: float) -> tuple[float, float]:
    """The 95% interval for the `share` quantile of a normal population, from two values or more."""
    root = math.sqrt(len(values))
    factors = stats.nct(len(values) - 1, stats.norm.ppf(share) * root).ppf([1 - _UPPER_TAIL, _UPPER_TAIL])
    low, high = (fmean(values) + float(factor) * stdev(values) / root for factor in factors)
    return low, high


def welch(first: Sequence[float], second: Sequence[float]) -> Difference:
    """Welch's two-sided t-test, which does not assume equal variances."""
    groups = first, second
    difference = fmean(second) - fmean(first)
    if min(map(len, groups)) < 2 or not any(map(_varies, groups)):
        return Difference(difference)
    with warnings.catch_warnings():
        # SciPy distrusts the variance of a group that hardly varies. Beside the other's it does not matter.
        warnings.filterwarnings("ignore", "Precision loss occurred", RuntimeWarning)
        test = stats.ttest_ind(second, first, equal_var=False)
    low, high = test.confidence_interval()
    return Difference(difference, (float(low), float(high)), float(test.pvalue), *_hedges_g(first, second))


def welch_of_shares(
    first: Sequence[float], second: Sequence[float], least: Interval | None = None
) -> Difference:
    """Welch's test for values from 0 to 1. Its interval takes in `least`, and stays within -1 to 1."""
    test = welch(first, second)
    if test.ci95 is None:
        return test
    return replace(test, ci95=possible_difference(hull(test.ci95, least or test.ci95)))


def _varies(values: Sequence[float]) -> bool:
    """Whether the values differ by more than rounding error."""
    return not math.isclose(min(values), max(values))


def _hedges_g(first: Sequence[float], second: Sequence[float]) -> tuple[float, tuple[float, float]]:
    """The difference in pooled standard deviations, corrected for small groups, and its interval."""
    count = len(first) + len(second)
    pooled = math.sqrt(sum(variance(group) * (len(group) - 1) for group in (first, second)) / (count - 2))
    effect = (fmean(second) - fmean(first)) / pooled * (1 - 3 / (4 * count - 9))
    reach = Z * math.sqrt(count / (len(first) * len(second)) + effect**2 / (2 * count))
    return effect, (effect - reach, effect + reach)


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Apply Holm's correction for multiple tests. A test that could not be made (None) still counts."""
    corrected: list[float | None] = [None] * len(p_values)
    floor = 0.0
    for rank, (p, place) in enumerate(
        sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    ):
        corrected[place] = floor = max(floor, min((len(p_values) - rank) * p, 1.0))
    return corrected


def classify(first: Sequence[Sequence[int]], second: Sequence[Sequence[int]]) -> Classification | None:
    """Tell two groups of team vectors apart (GP paper, VI). None without two runs in each."""
    from sklearn.model_selection import StratifiedKFold, cross_val_predict  # Slow to load.
    from sklearn.tree import DecisionTreeClassifier

    folds = min(_MOST_FOLDS, len(first), len(second))
    if folds < 2:
        return None
    vectors, labels = np.array([*first, *second]), np.repeat([0, 1], [len(first), len(second)])
    fewest = min(_FEWEST_IN_A_LEAF, folds - 1)
    model = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=fewest, random_state=0)
    guesses = cross_val_predict(
        model, vectors, labels, cv=StratifiedKFold(folds, shuffle=True, random_state=0)
    )
    right = int((guesses == labels).sum())
    tree = _branch(model.fit(vectors, labels).tree_, 0)
    return Classification(tree, folds, right / len(labels), wilson(right, len(labels)))


def _branch(tree: Any, node: int) -> Branch:
    first, second = (round(share * tree.n_node_samples[node]) for share in tree.value[node, 0])
    children = tree.children_left[node], tree.children_right[node]
    if children[0] == children[1]:
        return Branch((first, second))
    below = tuple(_branch(tree, child) for child in children)
    return Branch((first, second), int(tree.feature[node]), math.floor(tree.threshold[node]), below)
