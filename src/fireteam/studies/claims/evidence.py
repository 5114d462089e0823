"""The 95% intervals by which claims on win rates are judged, and the least data that a verdict needs."""

from collections.abc import Iterable

from fireteam.analysis.differences import quantile_interval
from fireteam.analysis.intervals import Interval, hull
from fireteam.studies.findings import Sample, compared, gain_in_games

# The least data that each cell needs. With less, an interval rests more on assumptions than on data.
FEWEST_RUNS, FEWEST_GAMES = 3, 100
PAPER_RUNS = 20  # In each of the GP paper's cells.


def shortfall(samples: Iterable[Sample], fewest_runs: int = FEWEST_RUNS) -> str:
    """Why these cells are too small for any verdict, or "" if they are not."""
    for sample in samples:
        if len(sample.results) < fewest_runs:
            return f"it needs {fewest_runs} runs in each cell"
        if sample.tally[1] < FEWEST_GAMES:
            return f"it needs {FEWEST_GAMES} fresh games in each cell"
    return ""


def gain(first: Sample, second: Sample) -> Interval:
    """The interval of the second cell's mean win rate less the first's.

    It comes from the spread between runs, but is never narrower than the number of games allows.
    """
    return compared(first, second).ci95 or gain_in_games(first, second)


def best_rate(sample: Sample) -> Interval:
    """The win rate that one search in 20 reaches, which is what the GP paper's best team stands for.

    The best run alone would not do: it is one lucky search, and it rises with the number of runs.
    """
    if len(sample.results) < PAPER_RUNS:
        return 0.0, 1.0
    low, high = hull(quantile_interval(sample.rates, 1 - 1 / PAPER_RUNS), sample.best_ci95)
    return max(low, 0.0), min(high, 1.0)


def relative_gain(first: Sample, second: Sample) -> Interval:
    """The interval of second / (first + second), for two cells' mean win rates.

    It sorts in the same order as their ratio, and is defined even when one rate is 0.
    """
    (first_low, first_high), (second_low, second_high) = first.ci95, second.ci95
    return second_low / (second_low + first_high), second_high / (second_high + first_low)


def gap(first: Interval, second: Interval) -> Interval:
    """Every value of the second less the first that the two intervals allow. It errs on the wide side."""
    return second[0] - first[1], second[1] - first[0]
