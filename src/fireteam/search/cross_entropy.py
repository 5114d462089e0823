"""The cross-entropy method, for numbers from 0 to 1 whose worth is known only from noisy games."""

import math
from collections.abc import Sequence

from fireteam.core.random import Dice

_FIRST_DEVIATION, _LEAST_DEVIATION = 0.2, 0.06
_ELITE_SHARE = 0.25
# The elite is partly there by luck, so a generation moves the distribution only some of the way.
_MEAN_STEP, _DEVIATION_STEP = 0.7, 0.15


class CrossEntropy:
    def __init__(self, start: Sequence[float], population: int, seed: int) -> None:
        self._mean, self._deviations = list(start), [_FIRST_DEVIATION] * len(start)
        self._population, self._dice = population, Dice(seed)
        self._means = [self._mean]

    def ask(self) -> list[list[float]]:
        """Points come in mirrored pairs, so that what does not matter hardly drifts."""
        points: list[list[float]] = []
        for _ in range(self._population // 2):
            steps = [deviation * self._normal() for deviation in self._deviations]
            pairs = list(zip(self._mean, steps, strict=True))
            points += ([min(max(at + sign * step, 0.0), 1.0) for at, step in pairs] for sign in (1, -1))
        return points

    def tell(self, points: Sequence[Sequence[float]], fitness: Sequence[float]) -> None:
        """Lower fitness is better."""
        order = sorted(range(len(points)), key=fitness.__getitem__)
        columns = list(
            zip(*(points[at] for at in order[: math.ceil(_ELITE_SHARE * len(points))]), strict=True)
        )
        for place, (column, mean) in enumerate(zip(columns, self._mean, strict=True)):
            deviation = math.sqrt(_mean_of([(each - mean) * (each - mean) for each in column]))
            blended = self._deviations[place] + _DEVIATION_STEP * (deviation - self._deviations[place])
            self._deviations[place] = max(blended, _LEAST_DEVIATION)
        self._mean = [
            mean + _MEAN_STEP * (_mean_of(column) - mean)
            for column, mean in zip(columns, self._mean, strict=True)
        ]
        self._means.append(self._mean)

    @property
    def best(self) -> list[float]:
        """The mean over the last quarter of the generations, which has less luck in it than the last."""
        return [_mean_of(column) for column in zip(*self._means[len(self._means) * 3 // 4 :], strict=True)]

    def _normal(self) -> float:
        """Nearly so. Three even draws have a variance of a quarter, and give the same bits everywhere."""
        return 2.0 * (math.fsum(self._dice.fraction() for _ in range(3)) - 1.5)


def _mean_of(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)
