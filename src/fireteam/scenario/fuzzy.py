"""Raven's fuzzy weapon choice, worked out once into a table of scores by distance and ammunition."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.scenario.rules import DISTANCE_STEPS, ROUNDS_STEPS

Values = NDArray[np.float64]

STOCKS = ("low", "okay", "loads")
_GRADES = {"poor": 12.5, "good": 50.0, "best": 87.5}
_RULE = re.compile(r"(?:(very|fairly) )?(poor|good|best)(?: if (very|fairly) (low|okay|loads))?")


class Rule(NamedTuple):
    grade: str
    hedge: str | None  # On the rule's whole strength.
    stock_hedge: str | None  # On the ammunition's membership alone.
    stock: str | None


def parse_rule(text: str) -> Rule:
    found = _RULE.fullmatch(" ".join(text.lower().split()))
    if not found:
        raise ValueError(
            f"'{text}' is not a rule. Write poor, good or best, as in 'very best' or 'best if fairly low'"
        )
    return Rule(found[2], found[1], found[3], found[4])


def score_table(
    bands: Sequence[str | Sequence[str]],
    distances: tuple[float, float, float],
    most_rounds: int,
    okay_rounds: float,
    loads_rounds: float,
) -> Values:
    """Scores from 0 to 100. Each of the close, medium and far bands has one rule, or one for each stock."""
    close, medium, far = distances
    distance = (np.arange(DISTANCE_STEPS + 1) * far / DISTANCE_STEPS)[:, np.newaxis]
    rounds = (np.arange(ROUNDS_STEPS + 1) * most_rounds / ROUNDS_STEPS)[np.newaxis, :]
    stocks = _memberships(rounds, 0.0, okay_rounds, loads_rounds)
    strengths = {grade: np.zeros((DISTANCE_STEPS + 1, ROUNDS_STEPS + 1)) for grade in _GRADES}
    for band, in_band in zip(bands, _memberships(distance, close, medium, far), strict=True):
        cells = [(band, np.ones_like(rounds))] if isinstance(band, str) else zip(band, stocks, strict=True)
        for text, in_stock in cells:
            rule = parse_rule(text)
            strength = _hedged(np.minimum(in_band, _hedged(in_stock, rule.stock_hedge)), rule.hedge)
            strengths[rule.grade] = np.maximum(strengths[rule.grade], strength)
    # The sets cover every distance and stock, so some rule always fires.
    weighted = sum(_GRADES[grade] * strength for grade, strength in strengths.items())
    return np.asarray(weighted / sum(strengths.values()))


def _memberships(value: Values, first: float, second: float, third: float) -> tuple[Values, Values, Values]:
    """A left shoulder, a triangle and a right shoulder, which peak at the three points."""
    rising = np.clip((value - first) / (second - first), 0.0, 1.0)
    beyond = np.clip((value - second) / (third - second), 0.0, 1.0)
    return 1.0 - rising, np.minimum(rising, 1.0 - beyond), beyond


def _hedged(membership: Values, hedge: str | None) -> Values:
    if hedge == "very":
        return membership * membership
    return np.sqrt(membership) if hedge == "fairly" else membership
