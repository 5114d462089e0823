"""What every search method has in common. `method_table.py` lists them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from fireteam.scenario.model import Scenario
from fireteam.search.fitness import score_fitness, winning_fitness
from fireteam.search.racing import Arena, Fitness, Ranking
from fireteam.search.stored_squads import Prefixes, squads_of
from fireteam.search.techniques import Techniques
from fireteam.search.winner_playoff import Finals
from fireteam.tactics.squad import Squad, prefixes_of, with_trees


@dataclass(frozen=True)
class Task:
    """What a search is asked for."""

    scenario: Scenario
    further_levels: Sequence[Scenario]
    seed: int
    nodes: Sequence[str]
    population: int
    games: int
    techniques: Techniques
    start: Squad | None
    fixed: Sequence[int]
    target_win_rate: float | None

    def squads(self, teams: Sequence[Prefixes]) -> list[Squad]:
        """Rebuild stored squads, with the starting squad's agent names.

        Raises ValueError if one is damaged.
        """
        start = self.start
        squads = squads_of(teams, self.scenario, len(start.agents) if start else self.scenario.own_side.count)
        if start is None:
            return squads
        return [with_trees(start, dict(enumerate(agent.tree for agent in each.agents))) for each in squads]

    def stored(self, squad: Squad) -> Prefixes:
        """The inverse of `squads`, for one squad."""
        return prefixes_of(squad)


class MethodState(BaseModel):
    """All that a method needs to go on after a generation. A checkpoint stores it as JSON."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    population: list[Prefixes] = []  # The next to be played. Empty until a generation has finished.
    best: Prefixes = []  # The best squad of the last generation.


State = TypeVar("State", bound=MethodState)


class SearchMethod(ABC, Generic[State]):
    """A way of searching, which plays one generation at a time.

    Constructing one plays no game, and raises ValueError if the given state is not valid for the method.
    """

    state_type: type[State]
    default_generations: ClassVar[int]
    is_made_to_order: ClassVar[bool] = False  # Whether it takes a start, a target win rate and techniques.
    # Whether it needs a start, and keeps that squad's text. Its winner is not simplified, and has no front.
    keeps_text: ClassVar[bool] = False

    measures_feel: ClassVar[bool] = True  # Whether its games tell a fitness of jitter, huddling and idling.
    usual_jitter_in_radii: ClassVar[float] = 0.0

    def __init__(self, task: Task, state: State, generation: int) -> None:
        self.task, self.state = task, state

    @staticmethod
    @abstractmethod
    def default_sizes(budget: int | None, starts_strong: bool) -> tuple[int, int]:
        """The population, and the games for each of its squads."""

    @staticmethod
    @abstractmethod
    def cost(population: int, games: int, techniques: Techniques) -> int:
        """The games in a generation."""

    @staticmethod
    def default_fitness(scenario: Scenario) -> Fitness:
        return score_fitness if scenario.objective.is_scored else winning_fitness

    @abstractmethod
    def play_generation(self, arena: Arena, fitness: Fitness) -> tuple[list[Squad], Ranking]:
        """Play and rank the population, breed the next, and bring the state up to date."""

    def scoring_arena(self, arena: Arena) -> Arena:
        """The games as the last generation was scored on them."""
        return arena

    def findings(self) -> dict[str, object]:
        """What it has learned beside its winner, as JSON, for the run's result."""
        return {}

    def winner(self, finals: Finals, fitness: Fitness, allowance: int) -> Squad:
        """Choose the search's winner, playing at most `allowance` games to do so."""
        return self.task.squads([self.state.best])[0]

    def allowance(self, played: int, budget: int | None) -> int:
        """How many games to reserve for choosing the winner, if the generations played `played` games."""
        return 0

    def forget_scores(self) -> None:
        """Keep the squads, but not how they did, which says little under other rules or sizes."""
