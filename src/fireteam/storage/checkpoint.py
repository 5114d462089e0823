"""A checkpoint: all that is needed to go on with a run, or to tell it from another."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from fireteam.core.errors import InputError, check_format
from fireteam.core.files import read_text
from fireteam.core.limits import MAX_TREE_DEPTH, MAX_TREE_NODES
from fireteam.scenario.model import Scenario
from fireteam.search.techniques import Techniques
from fireteam.search.trials import Record
from fireteam.tactics.nodes import Type, nodes_for
from fireteam.tactics.squad import Squad, numbered_squad
from fireteam.tactics.tree import from_prefix

FORMAT_VERSION = 1
_LONGEST_SHOWN = 60
_MOST_BYTES = 2**30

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


class Settings(_Model):
    """What makes one run different from another. The number of jobs and of generations does not."""

    rules_version: int
    method: str
    seed: int
    population: int
    games: int
    fitness: str
    against: str
    log_games: bool
    nodes: list[str]
    scenario: Scenario
    level: str  # A hash of its floor plan. The map may move, but not change.
    techniques: Techniques = Field(default_factory=Techniques)
    also_against: list[str] = []
    also_levels: list[str] = []
    jitter: float = 0.0
    start: Team = []
    fixed: list[int] = []  # Places in the squad, from 0.
    target_win_rate: float | None = None

    def differences(self, asked: "Settings") -> Iterator[str]:
        stored, wanted = (
            each.model_dump(mode="json", exclude={"scenario": {"level": {"map"}}}) for each in (self, asked)
        )
        yield from _differences("", stored, wanted)


class Checkpoint(_Model):
    format: int = FORMAT_VERSION
    settings: Settings
    history: list[Generation] = []
    cpu_seconds: float = 0.0
    games_csv_bytes: int = 0  # Anything in the file past this is from a generation that never finished.
    first_best: Team = []
    best: Team = []
    best_index: int = 0
    population: list[Team] = []  # The next to be played. Empty until a generation has finished.
    records: list[Record] = []  # Of the elite, which heads the population.
    champions: list[Team] = []  # The best before each restart.
    restart_generation: int = 0
    recent: list[Team] = []  # The last few generations' best.
    elite_win_rate: float = 0.0  # A running mean.

    @property
    def games(self) -> int:
        return sum(generation.games for generation in self.history)


def read_checkpoint(path: Path) -> Checkpoint:
    text = read_text(path, _MOST_BYTES)
    try:
        tables = json.loads(text)
        check_format(path, tables["format"], FORMAT_VERSION)
        return _checked(Checkpoint.model_validate(tables))
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path}: damaged, or not a Fireteam checkpoint. Choose another folder.") from None


def _checked(checkpoint: Checkpoint) -> Checkpoint:
    if checkpoint.history:
        settings = checkpoint.settings
        squads_of(
            [
                checkpoint.first_best,
                checkpoint.best,
                *checkpoint.population,
                *checkpoint.champions,
                *checkpoint.recent,
            ],
            settings.scenario,
        )
        if not 0 <= checkpoint.best_index < settings.population == len(checkpoint.population):
            raise ValueError("the population is not whole")
        if len(checkpoint.records) > settings.population or any(games < 1 for _, games in checkpoint.records):
            raise ValueError("the records are not the elite's")
    return checkpoint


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


def _differences(key: str, stored: Any, asked: Any) -> Iterator[str]:
    # The order of keys counts: it is the order of sides and of weapons.
    if isinstance(stored, dict) and isinstance(asked, dict) and list(stored) == list(asked):
        for name in stored:
            yield from _differences(f"{key}.{name}".lstrip("."), stored[name], asked[name])
    elif json.dumps(stored) != json.dumps(asked):
        is_short = (
            not isinstance(stored, dict | list)
            and len(f"{stored}{asked}") < _LONGEST_SHOWN
            and "\n" not in f"{stored}{asked}"
        )
        yield (
            f"{key} is {json.dumps(stored)} there, not {json.dumps(asked)}" if is_short else f"{key} differs"
        )
