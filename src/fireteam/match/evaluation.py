"""A squad's test on fresh games, and the comparison of two such tests."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fireteam.analysis.intervals import paired_difference
from fireteam.core.csv_text import csv_text
from fireteam.core.outputs import CSV, save_output
from fireteam.match.games import COLUMNS, Games
from fireteam.match.lineups import Matchup, Player
from fireteam.match.runner import Runner
from fireteam.match.seeds import fresh_seeds
from fireteam.scenario.rules import RULES_VERSION
from fireteam.sim.state import Result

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
    seating = runner.seat([Matchup(player, against)])
    start = time.process_time()
    outcomes = runner.play_seated(seating, np.zeros(games, np.int64), fresh_seeds(seed, games), on_games)
    return Evaluation(runner.scenario, outcomes, seed, time.process_time() - start, RULES_VERSION)
