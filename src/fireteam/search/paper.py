"""The GP paper's generational search (IV.B)."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from numbers import Real

from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_SEED
from fireteam.core.random import Dice
from fireteam.match.seeds import breeding_seed
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.search.growing import Grower
from fireteam.search.operators import Chromosome, crossover, intrateam_mutation, swap_mutation
from fireteam.tactics.nodes import EXTRA_SETS
from fireteam.tactics.squad import Squad, numbered_squad

ELITE_COPIES = (3, 2)  # Of the best, and of the next best.
CROSSOVER_CHANCE = 0.8
MUTATION_CHANCE = 0.1
INTRATEAM_SHARE = 0.5  # Of mutations. The paper does not say how its two forms divide.
NEWCOMER_CHANCE = 0.02

LEAST_POPULATION = sum(ELITE_COPIES) + 1
MOST_POPULATION = 10_000


class PaperSearch:
    """The paper's genetic program. The caller owns the loop: `ask` for squads, `tell` their fitness."""

    def __init__(
        self, scenario: ScenarioLike, *, population: int = 100, seed: int = 0, nodes: Iterable[str] = ()
    ) -> None:
        rules = load_scenario(scenario)
        population = whole_number("population", population, LEAST_POPULATION, MOST_POPULATION)
        self._seed = whole_number("seed", seed, 0, MAX_SEED)
        self._agents = rules.first_side.count
        self._grower = Grower(rules, checked_sets(nodes))
        self._generation = 0
        dice = Dice(breeding_seed(self._seed, 0))
        self._teams = [self._newcomer(dice) for _ in range(population)]

    @property
    def generation(self) -> int:
        """The number of the generation that `ask` gives, from 0."""
        return self._generation

    def ask(self) -> list[Squad]:
        """This generation's squads. They stay the same until `tell`."""
        return [numbered_squad(team) for team in self._teams]

    def tell(self, fitness: Iterable[float]) -> None:
        """Breed the next generation from each squad's fitness, in the order asked. Lower is better."""
        scores = checked_fitness(fitness, len(self._teams))
        self._generation += 1
        dice = Dice(breeding_seed(self._seed, self._generation))
        ranking = sorted(range(len(scores)), key=scores.__getitem__)
        elite = [
            self._teams[at] for at, copies in zip(ranking, ELITE_COPIES, strict=False) for _ in range(copies)
        ]
        offspring = self._offspring(dice, Roulette(scores))
        self._teams = elite + [
            self._newcomer(dice) if dice.chance(NEWCOMER_CHANCE) else next(offspring)
            for _ in range(len(scores) - len(elite))
        ]

    def restore(self, generation: int, squads: Sequence[Squad]) -> None:
        """Go on from a saved `generation` and `ask()`. Besides the seed, they are the whole state."""
        self._generation = generation
        self._teams = [tuple(agent.tree for agent in squad.agents) for squad in squads]

    def _newcomer(self, dice: Dice) -> Chromosome:
        return tuple(self._grower.agent(dice) for _ in range(self._agents))

    def _offspring(self, dice: Dice, roulette: "Roulette") -> Iterator[Chromosome]:
        while True:
            pair = self._teams[roulette.spin(dice)], self._teams[roulette.spin(dice)]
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


def checked_fitness(fitness: Iterable[float], count: int) -> list[float]:
    scores = list(fitness)
    if len(scores) != count:
        raise InputError(f"Expected a fitness for each of the {count} squads, but got {len(scores)}.")
    for index, score in enumerate(scores):
        if not isinstance(score, Real) or not math.isfinite(score):
            raise InputError(f"The fitness of squad {index} must be a finite number, not {score!r}.")
    return [float(score) for score in scores]


def checked_sets(names: Iterable[str]) -> list[str]:
    """Extra sets of nodes, in one fixed order."""
    wanted = {name.lower() for name in ([names] if isinstance(names, str) else names)}
    for name in sorted(wanted - EXTRA_SETS.keys()):
        raise InputError(f"There is no set of nodes called '{name}'. {suggest(name, EXTRA_SETS)}")
    return [name for name in EXTRA_SETS if name in wanted]
