"""What a checkpoint holds: all that is needed to go on with a run, or to tell it from another."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from fireteam.scenario.levels import LevelTable
from fireteam.scenario.model import Scenario
from fireteam.search.method import SearchMethod, Task
from fireteam.search.method_table import METHODS
from fireteam.search.stored_squads import Prefixes
from fireteam.search.techniques import Techniques
from fireteam.storage.differences import differences
from fireteam.storage.other_levels import with_level
from fireteam.storage.players import StoredPlayer
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.squad import Squad, as_written, identity_of_squad

FORMAT_VERSION = 2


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
    start: str = ""  # The text of the squad to begin from, as `starting_point` gives it.
    fixed: list[int] = []  # Places in the squad, from 0.
    target_win_rate: float | None = None

    @property
    def keeps_text(self) -> bool:
        return METHODS[self.method].keeps_text

    @property
    def start_squad(self) -> Squad | None:
        return self.squad_from(self.start, "start") if self.start else None

    def squad_from(self, text: str, source_name: str) -> Squad:
        squad = parse(text, nodes_for(self.scenario), source_name)
        return as_written(squad, text) if self.keeps_text else squad

    @property
    def further_levels(self) -> list[Scenario]:
        return list(map(self.on_level, self.also_levels))

    @property
    def task(self) -> Task:
        same = ("scenario", "further_levels", "seed", "nodes", "population", "games", "techniques", "fixed")
        asked = {name: getattr(self, name) for name in same}
        return Task(**asked, start=self.start_squad, target_win_rate=self.target_win_rate)

    def on_level(self, level: LevelTable) -> Scenario:
        return with_level(self.scenario, level)

    def differences(self, asked: "Settings") -> Iterator[str]:
        return differences("", self._identity(), asked._identity())

    def _identity(self) -> dict[str, Any]:
        """The settings by which runs are compared, without names or the paths of levels and players."""
        scenario, squad = self.scenario, self.start_squad
        return self.model_dump(
            mode="json", exclude={"rules_version": True, "scenario": {"level", "opponent"}}
        ) | {
            "level": scenario.plan.fingerprint(),
            "also_levels": [each.plan.fingerprint() for each in self.further_levels],
            "made_up_items": [each.makes_up_items for each in (scenario, *self.further_levels)],
            "against": [each.identity(scenario) for each in self.against],
            "start": [self.start] if self.keeps_text else identity_of_squad(squad) if squad else [],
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
    is_finished: bool = False  # Whether the folder's result reflects these settings, limits and tests.
    history: list[Generation] = Field(default=[], exclude=True)  # It has a file of its own, which only grows.
    games: int = 0
    cpu_seconds: float = 0.0
    # The valid lengths of history.jsonl and games.csv. Anything past them is from an unfinished generation.
    history_bytes: int = 0
    games_csv_bytes: int = 0
    first_best: Prefixes = []
    best_seeds: list[int] = []  # The seeds of the games that scored the last generation's best squad.
    search: dict[str, Any] = {}  # The method's own state.

    def method(self) -> SearchMethod[Any]:
        """The search, as this checkpoint left it. Raises ValueError if it could not safely go on."""
        kind, task = METHODS[self.settings.method], self.settings.task
        method = kind(task, kind.state_type.model_validate(self.search), len(self.history))
        if self.history:
            method.task.squads([self.first_best, method.state.best])
        return method
