"""The equilibrium of a table of win rates, by arithmetic that gives the same bits on every machine."""

import math
from collections.abc import Sequence
from operator import mul

_ITERATIONS = 400
Table = Sequence[Sequence[float]]


def equilibrium(table: Table, split: int = 0) -> tuple[list[float], list[float]]:
    """The mix of rows that makes its worst column best, and the mix of columns that holds every row lowest.

    With `split`, the columns before it have half of the weight, and the rest have the other half.
    This is regret matching with regrets floored at zero, and later rounds weighing more in the average.
    """
    columns = list(zip(*table, strict=True))
    row_regrets, column_regrets = [0.0] * len(table), [0.0] * len(columns)
    row_sums, column_sums = list(row_regrets), list(column_regrets)
    column_mix = halves(column_regrets, split)
    for iteration in range(1, _ITERATIONS + 1):
        row_regrets = _regrets(row_regrets, [dot(row, column_mix) for row in table])
        row_mix = shares(row_regrets)
        values = [-dot(column, row_mix) for column in columns]
        column_regrets = [
            *_regrets(column_regrets[:split], values[:split]),
            *_regrets(column_regrets[split:], values[split:]),
        ]
        column_mix = halves(column_regrets, split)
        row_sums = [total + iteration * share for total, share in zip(row_sums, row_mix, strict=True)]
        column_sums = [
            total + iteration * share for total, share in zip(column_sums, column_mix, strict=True)
        ]
    return shares(row_sums), shares(column_sums)


def dot(first: Sequence[float], second: Sequence[float]) -> float:
    return math.fsum(map(mul, first, second))


def shares(weights: Sequence[float]) -> list[float]:
    """Even ones, if there is no weight at all."""
    total = math.fsum(weights)
    return [weight / total if total > 0.0 else 1.0 / len(weights) for weight in weights]


def halves(weights: Sequence[float], split: int) -> list[float]:
    """Shares, of which those before `split` have as much as the rest, if there are both."""
    return shares([*shares(weights[:split]), *shares(weights[split:])])


def _regrets(regrets: list[float], values: list[float]) -> list[float]:
    expected = dot(shares(regrets), values)
    return [max(regret + value - expected, 0.0) for regret, value in zip(regrets, values, strict=True)]
