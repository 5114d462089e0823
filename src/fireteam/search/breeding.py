"""What the genetic programs have in common: a population of teams behind ask and tell."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from numbers import Real

from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import MAX_GENERATIONS, MAX_SEED
from fireteam.core.random import Dice
from fireteam.match.seeds import breeding_seed
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.search.operators import Chromosome
from fireteam.search.random_trees import Grower
from fireteam.tactics.node_table import EXTRA_SETS
from fireteam.tactics.squad import Squad, numbered_squad

LEAST_POPULATION, MOST_POPULATION = 6, 10_000


class Breeding(ABC):
    def __init__(
        self,
        scenario: ScenarioLike,
        *,
        population: int = 100,
        seed: int = 0,
        nodes: Iterable[str] = (),
        also: Iterable[ScenarioLike] = (),
    ) -> None:
        """`also` holds the same scenario on further levels, whose items the squads may use too."""
        scenario = load_scenario(scenario)
        population = checked_population(population)
        self._seed = whole_number("seed", seed, 0, MAX_SEED)
        self._agents = scenario.own_side.count
        self._grower = Grower(scenario, checked_sets(nodes), map(load_scenario, also))
        self._generation = 0
        self._teams = self._founders(self._dice(), population)

    @abstractmethod
    def _founders(self, dice: Dice, count: int) -> list[Chromosome]:
        """Generation 0."""

    @abstractmethod
    def _bred(self, dice: Dice, fitness: Sequence[float]) -> list[Chromosome]:
        """The next generation."""

    @property
    def generation(self) -> int:
        """The number of the generation that `ask` gives, from 0."""
        return self._generation

    def ask(self) -> list[Squad]:
        """This generation's squads. They stay the same until `tell`."""
        return [self._squad(team) for team in self._teams]

    def tell(self, fitness: Iterable[float]) -> None:
        """Breed the next generation from each squad's fitness, in the order asked. Lower is better."""
        scores = checked_fitness(fitness, len(self._teams))
        self._generation += 1
        self._teams = self._bred(self._dice(), scores)

    def restore(self, generation: int, squads: Sequence[Squad]) -> None:
        """Go on from a saved `generation` and `ask()`. Besides the seed, they are the whole state."""
        agents = len(self._squad(self._teams[0]).agents)
        if len(squads) != len(self._teams) or any(len(squad.agents) != agents for squad in squads):
            raise InputError(f"Expected {len(self._teams)} squads of {agents} agents, as `ask` gives.")
        self._generation = whole_number("generation", generation, 0, MAX_GENERATIONS)
        self._teams = [self._chromosome(squad) for squad in squads]

    def _dice(self) -> Dice:
        return Dice(breeding_seed(self._seed, self._generation))

    def _squad(self, team: Chromosome) -> Squad:
        return numbered_squad(team)

    def _chromosome(self, squad: Squad) -> Chromosome:
        return tuple(agent.tree for agent in squad.agents)


def checked_population(population: int) -> int:
    return whole_number("population", population, LEAST_POPULATION, MOST_POPULATION)


def checked_fitness(fitness: Iterable[float], count: int) -> list[float]:
    scores = list(fitness)
    if len(scores) != count:
        raise InputError(f"Expected a fitness for each of the {count} squads, but got {len(scores)}.")
    for index, score in enumerate(scores):
        if not isinstance(score, (float, Real)) or not math.isfinite(score):
            raise InputError(f"The fitness of squad {index} must be a finite number, not {score!r}.")
    return list(map(float, scores))


def checked_sets(names: Iterable[str]) -> list[str]:
    """Extra sets of nodes, in one fixed order."""
    wanted = {name.lower() for name in ([names] if isinstance(names, str) else names)}
    for name in sorted(wanted - {*EXTRA_SETS, "all"}):
        raise InputError(f"There is no set of nodes called '{name}'. {suggest(name, EXTRA_SETS)}")
    return [name for name in EXTRA_SETS if wanted & {name, "all"}]
