"""From 95% intervals to verdicts.

A claim names a range. It holds if the interval lies inside that range, fails if the interval lies outside it,
and is otherwise undecided. So more data can settle a claim, but too little cannot refute one.
"""

from collections.abc import Iterable

from fireteam.analysis.intervals import Interval

Verdict = bool | None  # None is undecided.


def above(interval: Interval | None, level: float = 0.0) -> Verdict:
    if interval is None or interval[0] <= level <= interval[1]:
        return None
    return interval[0] > level


def below(interval: Interval | None, level: float = 0.0) -> Verdict:
    is_above = above(interval, level)
    return None if is_above is None else not is_above


def within(interval: Interval | None, margin: float, of: float = 0.0) -> Verdict:
    """An equivalence test: two one-sided tests, each at 2.5%."""
    return each_of([above(interval, of - margin), below(interval, of + margin)])


def each_of(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    if False in found:
        return False
    return None if None in found else True


def most_of(verdicts: list[Verdict]) -> Verdict:
    """Whether most of the verdicts hold, or None if the undecided ones could change the majority."""
    if 2 * verdicts.count(True) > len(verdicts):
        return True
    return False if 2 * verdicts.count(False) >= len(verdicts) else None
