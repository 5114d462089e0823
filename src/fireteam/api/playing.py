"""Playing squads: one on fresh games, two side by side, or a whole generation."""

import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from fireteam.analysis.intervals import paired_difference
from fireteam.api.squads import SquadLike, player_of
from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_GAMES, MAX_GENERATIONS, MAX_SEED
from fireteam.core.outputs import CSV, save_output
from fireteam.doctrine.teams import DESIRABILITY
from fireteam.match.games import COLUMNS, Games
from fireteam.match.lineups import Player, check_fit
from fireteam.match.runner import Runner
from fireteam.match.seeds import fresh_seeds, search_seeds
from fireteam.match.state import Result
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.storage.tables import csv_text

OnGames = Callable[[int], None]

_REPORTED = (
    "games",
    "wins",
    "losses",
    "draws",
    "win_rate",
    "ci95",
    "ticks",
    "kills",
    "cpu_seconds",
    "digest",
    "weapons",
)


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Games):
    """A squad's fresh games: ones that no search ever plays."""

    seed: int
    cpu_seconds: float
    rules_version: int  # Under which they were played.

    def to_dict(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in _REPORTED}

    def save_csv(self, path: str | os.PathLike[str]) -> None:
        """Write a row for each game."""
        save_output(path, CSV, csv_text([COLUMNS]) + csv_text(self.rows()))


@dataclass(frozen=True)
class Comparison:
    """Two squads on the same games."""

    first: Evaluation
    second: Evaluation

    @property
    def difference(self) -> float:
        """The first's win rate less the second's."""
        return (self.first.wins - self.second.wins) / self.first.games

    @property
    def ci95(self) -> tuple[float, float]:
        """The interval of the difference."""
        first, second = (games["result"] == Result.WIN.value for games in (self.first, self.second))
        return paired_difference(int((first & ~second).sum()), int((second & ~first).sum()), self.first.games)

    @property
    def better(self) -> str | None:
        """The word "first" or "second", or None if the interval includes 0."""
        low, high = self.ci95
        if low > 0:
            return "first"
        return "second" if high < 0 else None

    def to_dict(self) -> dict[str, object]:
        return {
            "better": self.better,
            "difference": self.difference,
            "ci95": self.ci95,
            "first": self.first.to_dict(),
            "second": self.second.to_dict(),
        }


def evaluate(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    games: int = 1000,
    seed: int = 0,
    against: SquadLike = DESIRABILITY,
    jobs: int | None = None,
    on_games: OnGames | None = None,
) -> Evaluation:
    """Play a squad as the first side. `on_games` is told how many games are done so far."""
    (evaluation,) = _evaluate_all(scenario, [squad], games, seed, against, jobs, on_games)
    return evaluation


def compare(
    scenario: ScenarioLike,
    first: SquadLike,
    second: SquadLike,
    *,
    games: int = 1000,
    seed: int = 0,
    against: SquadLike = DESIRABILITY,
    jobs: int | None = None,
    on_games: OnGames | None = None,
) -> Comparison:
    """Play two squads on the same seeds. `on_games` counts the games of both."""
    return Comparison(*_evaluate_all(scenario, [first, second], games, seed, against, jobs, on_games))


class Simulator:
    """Plays whole generations for a search loop of your own. Close it, or use it in a `with`."""

    def __init__(
        self, scenario: ScenarioLike, *, against: SquadLike = DESIRABILITY, jobs: int | None = None
    ) -> None:
        rules = load_scenario(scenario)
        self._runner = Runner(rules, player_of(against, rules), jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._runner.close()

    def play(
        self, squads: Iterable[SquadLike], *, games: int = 20, seed: int = 0, generation: int = 0
    ) -> list[Games]:
        """Play each squad on games of its own, drawn from the seed and the generation."""
        scenario = self._runner.scenario
        players = [player_of(squad, scenario) for squad in squads]
        seeds = search_seeds(
            whole_number("seed", seed, 0, MAX_SEED),
            whole_number("generation", generation, 0, MAX_GENERATIONS),
            len(players),
            whole_number("games", games, 1, MAX_GAMES // max(len(players), 1)),
        )
        return [Games(scenario, row) for row in self._runner.play(players, seeds)]


def provenance(games: Evaluation) -> dict[str, object]:
    """What a stored result needs for someone to repeat it."""
    scenario = games.scenario.model_dump(mode="json")
    return {"seed": games.seed, "rules_version": games.rules_version, "scenario": scenario}


def play_fresh(
    runner: Runner,
    player: Player,
    games: int,
    seed: int,
    on_games: OnGames | None = None,
    against: Player | None = None,
) -> Evaluation:
    seating = runner.seat([player], against)
    start = time.process_time()
    outcomes = runner.play_seated(seating, np.zeros(games, np.int64), fresh_seeds(seed, games), on_games)
    return Evaluation(runner.scenario, outcomes, seed, time.process_time() - start, RULES_VERSION)


def _evaluate_all(
    scenario: ScenarioLike,
    squads: list[SquadLike],
    games: int,
    seed: int,
    against: SquadLike,
    jobs: int | None,
    on_games: OnGames | None,
) -> list[Evaluation]:
    rules = load_scenario(scenario)
    games = whole_number("games", games, 1, MAX_GAMES)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    players = [player_of(squad, rules) for squad in squads]
    for player in players:
        check_fit(player, rules, next(iter(rules.sides)))
    evaluations: list[Evaluation] = []

    def count(played: int) -> None:
        if on_games:
            on_games(len(evaluations) * games + played)

    with Runner(rules, player_of(against, rules), jobs) as runner:
        for player in players:
            evaluations.append(play_fresh(runner, player, games, seed, count))  # noqa: PERF401
    return evaluations
