"""What the genetic programs have in common: a population of teams behind ask and tell."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from numbers import Real
from typing import ClassVar

from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_SEED
from fireteam.core.random import Dice
from fireteam.match.seeds import breeding_seed
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.search.growing import Grower
from fireteam.search.operators import Chromosome, crossover, intrateam_mutation, swap_mutation
from fireteam.tactics.nodes import EXTRA_SETS
from fireteam.tactics.squad import Squad, numbered_squad

CROSSOVER_CHANCE = 0.8
INTRATEAM_SHARE = 0.5  # Of mutations. The GP paper does not say how its two forms divide.
NEWCOMER_CHANCE = 0.02
MOST_POPULATION = 10_000

Selection = Callable[[Dice], int]


class Breeding(ABC):
    _ELITE_COPIES: ClassVar[tuple[int, ...]]  # Of the best, of the next best, and so on.
    _MUTATION_CHANCE: ClassVar[float]

    def __init__(
        self, scenario: ScenarioLike, *, population: int = 100, seed: int = 0, nodes: Iterable[str] = ()
    ) -> None:
        rules = load_scenario(scenario)
        population = self.checked_population(population)
        self._seed = whole_number("seed", seed, 0, MAX_SEED)
        self._agents = rules.first_side.count
        self._grower = Grower(rules, checked_sets(nodes))
        self._generation = 0
        dice = Dice(breeding_seed(self._seed, 0))
        self._teams = [self._newcomer(dice) for _ in range(population)]

    @classmethod
    def checked_population(cls, population: int) -> int:
        return whole_number("population", population, sum(cls._ELITE_COPIES) + 1, MOST_POPULATION)

    @abstractmethod
    def _selection(self, fitness: Sequence[float]) -> Selection:
        """A way to pick one parent."""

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
        places = zip(ranking, self._ELITE_COPIES, strict=False)
        elite = [self._teams[at] for at, copies in places for _ in range(copies)]
        offspring = self._offspring(dice, self._selection(scores))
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

    def _offspring(self, dice: Dice, pick: Selection) -> Iterator[Chromosome]:
        while True:
            pair = self._teams[pick(dice)], self._teams[pick(dice)]
            for child in crossover(dice, *pair) if dice.chance(CROSSOVER_CHANCE) else pair:
                if not dice.chance(self._MUTATION_CHANCE):
                    yield child
                elif dice.chance(INTRATEAM_SHARE):
                    yield intrateam_mutation(dice, child)
                else:
                    yield swap_mutation(dice, child, self._grower)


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
