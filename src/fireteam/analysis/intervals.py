"""95% intervals for win rates, and for the difference between two."""

import math

Z = 1.959963984540054  # The normal distribution's 97.5th percentile.

Interval = tuple[float, float]


def wilson(successes: int, trials: int) -> tuple[float, float]:
    rate = successes / trials
    middle = rate + Z**2 / (2 * trials)
    margin = Z * math.sqrt(rate * (1 - rate) / trials + Z**2 / (4 * trials**2))
    scale = 1 + Z**2 / trials
    low = 0.0 if successes == 0 else (middle - margin) / scale
    high = 1.0 if successes == trials else (middle + margin) / scale
    return low, high


def unpaired_difference(first: tuple[int, int], second: tuple[int, int]) -> Interval:
    """Newcombe's interval for the second rate less the first. Each is given as its successes and trials."""
    before, after = first[0] / first[1], second[0] / second[1]
    (low_before, high_before), (low_after, high_after) = wilson(*first), wilson(*second)
    return (
        after - before - math.hypot(after - low_after, high_before - before),
        after - before + math.hypot(high_after - after, before - low_before),
    )


def hull(first: Interval, second: Interval) -> Interval:
    return min(first[0], second[0]), max(first[1], second[1])


def possible_difference(interval: Interval) -> Interval:
    """The part of an interval that a difference of two shares can take.

    The true difference is never in the part that is cut off, so the interval covers it exactly as often.
    """
    return max(interval[0], -1.0), min(interval[1], 1.0)


def paired_difference(only_first: int, only_second: int, pairs: int) -> tuple[float, float]:
    """Bonett and Price's interval for the first rate less the second, from the pairs that disagree."""
    first = (only_first + 1) / (pairs + 2)
    second = (only_second + 1) / (pairs + 2)
    margin = Z * math.sqrt((first + second - (first - second) ** 2) / (pairs + 2))
    return possible_difference((first - second - margin, first - second + margin))
