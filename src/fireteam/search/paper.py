"""The GP paper's generational search (IV.B)."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from fireteam.core.random import Dice
from fireteam.search.breeding import Breeding, Selection


class PaperSearch(Breeding):
    """The paper's genetic program. The caller owns the loop: `ask` for squads, `tell` their fitness."""

    _ELITE_COPIES = (3, 2)
    _MUTATION_CHANCE = 0.1

    def _selection(self, fitness: Sequence[float]) -> Selection:
        return Roulette(fitness).spin


class Roulette:
    """Picks in proportion to Koza's adjusted fitness, 1 / (1 + fitness)."""

    def __init__(self, fitness: Sequence[float]) -> None:
        zero = min(0.0, *fitness)  # A user's own fitness may go below 0.
        self._edges = list(accumulate(1.0 / (1.0 + (score - zero)) for score in fitness))

    def spin(self, dice: Dice) -> int:
        return bisect_right(self._edges, dice.fraction() * self._edges[-1])
