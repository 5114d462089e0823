"""A few generations of the race for one side, from some good squads and some new ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fireteam.match.seeds import Purpose, common_seeds
from fireteam.scenario.model import Scenario
from fireteam.search.race_breeding import ELITE, RaceBreeding
from fireteam.search.racing import (
    Arena,
    Fitness,
    Ranking,
    first_round,
    race,
    race_cost,
)
from fireteam.search.techniques import Techniques
from fireteam.tactics.squad import Squad, numbered_squad


def sprint_cost(population: int, games: int) -> int:
    """The games in one generation."""
    return race_cost(population, games, ELITE, first_round(games))


@dataclass
class Sprint:
    """`scenario` is told from the side that is bred. After `run`, the other fields say how it went."""

    scenario: Scenario
    nodes: Sequence[str]
    population: int
    games: int
    seed: int
    techniques: Techniques = field(default_factory=Techniques)
    further_levels: Sequence[Scenario] = ()
    played: int = 0
    ticks: int = 0
    squads: list[Squad] = field(default_factory=list)  # Of the last generation.
    children: list[Squad] = field(default_factory=list)  # Of the next, with the elite first.

    def run(self, arena: Arena, fitness: Fitness, heirs: Sequence[Squad], generations: int) -> Ranking:
        """`heirs` take the first places of generation 0. Returns the last generation's ranking."""
        breeding = RaceBreeding(
            self.scenario,
            population=self.population,
            seed=self.seed,
            nodes=self.nodes,
            techniques=self.techniques,
            also=self.further_levels,
        )
        breeding.restore(0, [*map(self._for_every_bot, heirs), *breeding.ask()][: self.population])
        for generation in range(generations):
            self.squads = breeding.ask()
            seeds = common_seeds(self.seed, Purpose.SEARCHING, generation, self.population, self.games)
            ranking = race(arena, fitness, self.squads, seeds, first_round(self.games), ELITE)
            self.played, self.ticks = self.played + ranking.games, self.ticks + ranking.ticks
            breeding.tell(ranking.standing)
        self.children = breeding.ask()
        return ranking

    def _for_every_bot(self, squad: Squad) -> Squad:
        bots = range(self.scenario.own_side.count)
        return numbered_squad(squad.agents[bot % len(squad.agents)].tree for bot in bots)
