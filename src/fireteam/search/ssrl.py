"""Score statistic reinforcement learning (IV paper, 2.2): which maneuver pays in which situation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

from fireteam.core.maths import power

ALPHA = 0.002
BETA = 0.1
DOUBT = 2.5
_DEVIATIONS_IN_A_RANGE = 6  # Between the extremes of many tries.
# Of every maneuver, before what the enemy plays counts. The best of fewer would be best by luck.
_FEWEST_TRIES = 100

# In the order of the engine's numbers for them.
SITUATION_NAMES = (
    "no enemy known",
    *(
        f"{balance}, {team}, weakest enemy {enemy}"
        for balance, team, enemy in product(
            ("behind", "even", "ahead"), ("together", "scattered"), ("alone", "supported")
        )
    ),
)


@dataclass(frozen=True)
class Statistic:
    """One maneuver's score ratios in one situation: own score less the enemy's, over a span."""

    count: int = 0
    mean: float = 0.0
    minimum: float = 0.0
    maximum: float = 0.0

    def merged(self, other: "Statistic") -> "Statistic":
        if self.count == 0 or other.count == 0:
            return self if self.count else other
        count = self.count + other.count
        mean = (self.mean * self.count + other.mean * other.count) / count
        return Statistic(count, mean, min(self.minimum, other.minimum), max(self.maximum, other.maximum))


Cells = dict[str, dict[str, Statistic]]  # By situation, then maneuver.


def score_evaluation(
    statistic: Statistic, most_tests: int, alpha: float, beta: float, *, is_wary: bool = False
) -> float:
    """A maneuver's value in a situation, by the paper's equation 3.

    Its last factor shrinks a seldom tried maneuver's value toward 0, which favours it if that is negative.
    With `is_wary`, a negative value grows instead, so that few tries always count against a maneuver.
    """
    if statistic.count == 0:
        return -math.inf
    value = statistic.mean + alpha * (statistic.maximum + statistic.minimum)
    trust = power(statistic.count / most_tests, beta)
    return value / trust if is_wary and value < 0 else value * trust


@dataclass
class ScoreStatistics:
    """`ask` gives the best maneuver for each situation, and `tell` takes in what came of trying some."""

    maneuvers: Sequence[str]
    alpha: float = ALPHA
    beta: float = BETA
    doubt: float = DOUBT  # The standard errors by which a maneuver must beat the usual one.
    usual: str = ""  # The maneuver that did best over whole games.
    cells: Cells = field(default_factory=dict)
    recognised: Sequence[str] = ()  # The enemy's maneuvers that are told apart, if any are.

    @property
    def situations(self) -> dict[str, str]:
        """In the engine's order, each with the plain situation that it is a case of."""
        cases = {
            f"{plain}, enemy plays {name}": plain for name in self.recognised for plain in SITUATION_NAMES
        }
        return {plain: plain for plain in SITUATION_NAMES} | cases

    def is_known(self, situation: str) -> bool:
        """Whether it has a choice of its own, and not that of its plain situation."""
        tries = min(self.statistic(situation, name).count for name in self.maneuvers)
        return situation in SITUATION_NAMES or tries >= _FEWEST_TRIES

    def statistic(self, situation: str, maneuver: str) -> Statistic:
        return self.cells.get(situation, {}).get(maneuver, Statistic())

    def evaluations(self, situation: str) -> dict[str, float]:
        row = {maneuver: self.statistic(situation, maneuver) for maneuver in self.maneuvers}
        most_tests = max(statistic.count for statistic in row.values())
        terms, is_wary = (most_tests, self.alpha, self.beta), self.doubt > 0
        return {name: score_evaluation(row[name], *terms, is_wary=is_wary) for name in row}

    def best(self, situation: str) -> str:
        """The paper's choice among the maneuvers that clearly beat the usual one here, or else that one.

        With no doubt, or no usual one, it is the paper's choice among all. The first is chosen on a tie.
        """
        evaluations = self.evaluations(situation)
        if not (self.doubt and self.usual):
            return max(evaluations, key=evaluations.__getitem__)
        plain = self.situations.get(situation, situation)
        usual = self.usual if situation == plain else self.best(plain)
        rivals = (name for name in self.maneuvers if self._beats(situation, name, usual))
        return max(rivals, key=evaluations.__getitem__, default=usual)

    def _beats(self, situation: str, maneuver: str, other: str) -> bool:
        one, two = self.statistic(situation, maneuver), self.statistic(situation, other)
        if not one.count or not two.count:
            return False
        both = one.merged(two)
        deviation = (both.maximum - both.minimum) / _DEVIATIONS_IN_A_RANGE
        return one.mean - two.mean > self.doubt * deviation * math.sqrt(1 / one.count + 1 / two.count)

    def ask(self) -> tuple[str, ...]:
        return tuple(
            self.best(each if self.is_known(each) else plain) for each, plain in self.situations.items()
        )

    def tell(self, situation: str, maneuver: str, ratios: Statistic) -> None:
        """A plain situation counts all of its cases too."""
        for each in dict.fromkeys((situation, self.situations.get(situation, situation))):
            self.cells.setdefault(each, {})[maneuver] = self.statistic(each, maneuver).merged(ratios)
