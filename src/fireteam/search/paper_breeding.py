"""The GP paper's generational search (IV.B)."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from fireteam.core.random import Dice
from fireteam.search.breeding import Breeding
from fireteam.search.operators import Chromosome, crossover, intrateam_mutation, swap_mutation

ELITE_COPIES = (3, 2)  # How many copies of the best and of the second best team survive.
CROSSOVER_CHANCE = 0.8
MUTATION_CHANCE = 0.1
INTRATEAM_SHARE = 0.5  # Of mutations. The paper does not say how its two forms divide.
NEWCOMER_CHANCE = 0.02


class PaperSearch(Breeding):
    """The paper's genetic program. The caller owns the loop: `ask` for squads, `tell` their fitness."""

    def _founders(self, dice: Dice, count: int) -> list[Chromosome]:
        return [self._newcomer(dice) for _ in range(count)]

    def _bred(self, dice: Dice, fitness: Sequence[float]) -> list[Chromosome]:
        ranking = sorted(range(len(fitness)), key=fitness.__getitem__)
        places = zip(ranking, ELITE_COPIES, strict=False)
        elite = [self._teams[at] for at, copies in places for _ in range(copies)]
        offspring = self._offspring(dice, Roulette(fitness))
        return elite + [
            self._newcomer(dice) if dice.chance(NEWCOMER_CHANCE) else next(offspring)
            for _ in range(len(fitness) - len(elite))
        ]

    def _newcomer(self, dice: Dice) -> Chromosome:
        return tuple(self._grower.agent(dice) for _ in range(self._agents))

    def _offspring(self, dice: Dice, wheel: "Roulette") -> Iterator[Chromosome]:
        while True:
            pair = self._teams[wheel.spin(dice)], self._teams[wheel.spin(dice)]
            for child in crossover(dice, *pair) if dice.chance(CROSSOVER_CHANCE) else pair:
                if not dice.chance(MUTATION_CHANCE):
                    yield child
                elif dice.chance(INTRATEAM_SHARE):
                    yield intrateam_mutation(dice, child)
                else:
                    yield swap_mutation(dice, child, self._grower)


class Roulette:
    """Picks in proportion to Koza's adjusted fitness, 1 / (1 + fitness)."""

    def __init__(self, fitness: Sequence[float]) -> None:
        zero = min(0.0, *fitness)  # A user's own fitness may go below 0.
        self._edges = list(accumulate(1.0 / (1.0 + (score - zero)) for score in fitness))

    def spin(self, dice: Dice) -> int:
        return bisect_right(self._edges, dice.fraction() * self._edges[-1])
