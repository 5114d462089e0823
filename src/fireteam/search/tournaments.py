"""A keener search than the paper's: parents win tournaments, and half of the children mutate."""

from collections.abc import Sequence

from fireteam.core.random import Dice
from fireteam.search.breeding import Breeding, Selection

ELITE = 5
_TOURNAMENT_SIZE = 7


class TournamentSearch(Breeding):
    """Only the order of the fitness values counts."""

    _ELITE_COPIES = (1,) * ELITE
    _MUTATION_CHANCE = 0.5

    def _selection(self, fitness: Sequence[float]) -> Selection:
        def pick(dice: Dice) -> int:
            return min((dice.below(len(fitness)) for _ in range(_TOURNAMENT_SIZE)), key=fitness.__getitem__)

        return pick
