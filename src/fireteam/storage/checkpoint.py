"""A checkpoint: all that is needed to go on with a run, or to tell it from another."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from fireteam.core.limits import MAX_TREE_DEPTH, MAX_TREE_NODES
from fireteam.scenario.levels import LevelTable
from fireteam.scenario.model import Scenario
from fireteam.search.techniques import Techniques
from fireteam.search.trials import Record
from fireteam.storage.differences import differences
from fireteam.storage.players import StoredPlayer
from fireteam.tactics.nodes import Type, nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.squad import Squad, numbered_squad, prefixes_of
from fireteam.tactics.tree import from_prefix

FORMAT_VERSION = 2

Team = list[str]  # Each agent's tree, in Polish notation.


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Generation(_Model):
    """One row of `generations.csv`. Its win rates come from the search's own games, so they flatter."""

    model_config = ConfigDict(frozen=True)

    generation: int
    best_fitness: float
    mean_fitness: float
    best_win_rate: float
    mean_win_rate: float
    mean_draw_rate: float
    best_size: int
    mean_size: float
    games: int
    ticks: int
    rules_version: int


class Settings(_Model):
    """What makes one run different from another. Its levels and opponents need no other file."""

    rules_version: int
    method: str
    seed: int
    population: int
    games: int
    fitness: str
    against: list[StoredPlayer] = Field(min_length=1)
    log_games: bool
    nodes: list[str]
    scenario: Scenario
    techniques: Techniques = Field(default_factory=Techniques)
    also_levels: list[LevelTable] = []
    jitter: float = 0.0
    start: str = ""  # The text of the squad to begin from, with an agent for each bot.
    fixed: list[int] = []  # Places in the squad, from 0.
    target_win_rate: float | None = None

    @property
    def start_squad(self) -> Squad | None:
        return parse(self.start, nodes_for(self.scenario), "start") if self.start else None

    @property
    def further_levels(self) -> list[Scenario]:
        return list(map(self.on_level, self.also_levels))

    def on_level(self, level: LevelTable) -> Scenario:
        return self.scenario.model_copy(update={"level": level})

    def differences(self, asked: "Settings") -> Iterator[str]:
        return differences("", self._identity(), asked._identity())

    def _identity(self) -> dict[str, Any]:
        """Names do not count, nor where a level or a player came from."""
        scenario = self.scenario
        return self.model_dump(mode="json", exclude={"rules_version": True, "scenario": {"level"}}) | {
            "level": scenario.plan.fingerprint(),
            "also_levels": [each.plan.fingerprint() for each in self.further_levels],
            "against": [each.identity(scenario) for each in self.against],
            "start": prefixes_of(squad) if (squad := self.start_squad) else [],
        }


class Limits(_Model):
    """A search stops at the first of these."""

    generations: int | None = None
    budget: int | None = None
    seconds: float | None = None


class Tests(_Model):
    """How the winner is tested."""

    games: int = 1000
    front: bool = False
    unseen: bool = False
    against: StoredPlayer | None = None
    level: LevelTable | None = None


class Checkpoint(_Model):
    format: int = FORMAT_VERSION
    settings: Settings
    limits: Limits = Field(default_factory=Limits)
    tests: Tests = Field(default_factory=Tests)
    is_finished: bool = False  # Whether the folder's result is for all of this.
    history: list[Generation] = Field(default=[], exclude=True)  # It has a file of its own, which only grows.
    games: int = 0
    cpu_seconds: float = 0.0
    # Anything in those two files past these lengths is from a generation that never finished.
    history_bytes: int = 0
    games_csv_bytes: int = 0
    first_best: Team = []
    best: Team = []
    best_index: int = 0
    population: list[Team] = []  # The next to be played. Empty until a generation has finished.
    records: list[Record] = []  # Of the elite, which heads the population.
    champions: list[Team] = []  # The best before each restart.
    restart_generation: int = 0
    recent: list[Team] = []  # The last few generations' best.
    elite_win_rate: float = 0.0  # A running mean.

    def forget_scores(self) -> None:
        """Keep the squads, but not how they did, which says little once the rules have changed."""
        self.records, self.elite_win_rate, self.games_csv_bytes = [], 0.0, 0
        self.restart_generation = len(self.history)

    def check(self) -> None:
        """Raises ValueError if the search could not safely go on from here."""
        if not self.history:
            return
        population = self.settings.population
        teams = [self.first_best, self.best, *self.population, *self.champions, *self.recent]
        squads_of(teams, self.settings.scenario)
        if not 0 <= self.best_index < population == len(self.population):
            raise ValueError("the population is not whole")
        if len(self.records) > population or any(games < 1 for _, games in self.records):
            raise ValueError("the records are not the elite's")


def squads_of(teams: Sequence[Team], scenario: Scenario) -> list[Squad]:
    """Raises ValueError for a team that the engine could not safely run."""
    nodes = nodes_for(scenario)
    squads = []
    for team in teams:
        trees = [from_prefix(prefix, nodes) for prefix in team]
        if len(trees) != scenario.first_side.count or not all(
            tree.node.type is Type.ACTION and tree.depth <= MAX_TREE_DEPTH and tree.size <= MAX_TREE_NODES
            for tree in trees
        ):
            raise ValueError("not a team for this scenario")
        squads.append(numbered_squad(trees))
    return squads
