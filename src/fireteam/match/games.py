"""The outcomes of one squad's games, and the figures that follow from them."""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.analysis.intervals import wilson
from fireteam.core.errors import InputError, suggest
from fireteam.match.feel import Feel, feel_of
from fireteam.match.gist import Gist, gists_of
from fireteam.scenario.model import Scenario
from fireteam.sim.state import Result

COLUMNS = (
    "seed",
    "result",
    "ticks",
    "kills",
    "survivors",
    "health",
    "enemy_health",
    "damage_dealt",
    "damage_taken",
    "score",
    "enemy_score",
)
# Named apart from the columns, so that adding a column changes no digest.
_DIGESTED = (
    *("seed", "result", "ticks", "kills", "survivors", "health", "enemy_health"),
    *("damage_dealt", "damage_taken", "score", "enemy_score", "checksum"),
)
_RESULT_WORDS = {result.value: result.name.lower() for result in Result}
_ROWS_AT_A_TIME = 10_000


@dataclass(frozen=True, eq=False, repr=False)
class Games:
    """Games as the scenario's own side saw them. `games["ticks"]` is a column, with one value a game."""

    scenario: Scenario
    _outcomes: NDArray[Any]

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self._column(column).copy()

    __iter__ = None  # Or Python would ask for the columns 0, 1 and so on.

    def __repr__(self) -> str:
        return f"<{self.games:,} games: {self.wins:,} wins, {self.losses:,} losses, {self.draws:,} draws>"

    def total(self, column: str) -> float:
        """A column's exact sum, which is the same on every machine."""
        return math.fsum(self._column(column).tolist())

    def rows(self) -> Iterator[tuple[object, ...]]:
        """Each game's columns in order, with its result as a word."""
        for start in range(0, self.games, _ROWS_AT_A_TIME):
            for seed, result, *rest in self._outcomes[list(COLUMNS)][
                start : start + _ROWS_AT_A_TIME
            ].tolist():
                yield seed, _RESULT_WORDS[result], *rest

    @property
    def games(self) -> int:
        return len(self._outcomes)

    @property
    def wins(self) -> int:
        return self._count(Result.WIN)

    @property
    def losses(self) -> int:
        return self._count(Result.LOSS)

    @property
    def draws(self) -> int:
        return self._count(Result.DRAW)

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def ci95(self) -> tuple[float, float]:
        """Wilson's interval for the win rate."""
        return wilson(self.wins, self.games)

    @property
    def ticks(self) -> int:
        return int(self._outcomes["ticks"].sum())

    @property
    def kills(self) -> int:
        """Deaths on all sides."""
        return int(self._outcomes["kills"].sum())

    @property
    def weapons(self) -> dict[str, dict[str, float]]:
        """Each weapon's shots, hits and damage, over all games and sides."""
        tallies = self._outcomes["tallies"]
        return {
            name: {figure: tallies[figure][:, index].sum().item() for figure in ("shots", "hits", "damage")}
            for index, name in enumerate(self.scenario.weapons)
        }

    @property
    def feel(self) -> Feel | None:
        """How the side moved, or None if that was not measured. It is in every search but the paper's."""
        return feel_of(self._outcomes) if self._outcomes["conduct"]["samples"].any() else None

    @property
    def agents(self) -> dict[str, NDArray[Any]]:
        """Arrays with a row for each game and a column for each bot of the side.

        The keys are "health" (what is left), "damage_dealt", "damage_taken", "deaths" and "survived".
        """
        agents = self._outcomes["agents"][:, : self.scenario.own_side.count]
        figures = {name: agents[name].copy() for name in agents.dtype.names or ()}
        return {**figures, "survived": figures["health"] > 0}

    @property
    def digest(self) -> str:
        """A hash of every outcome, down to the last bit of where each bot ended up."""
        digest = hashlib.sha256()
        for column in _DIGESTED:
            values = self._outcomes[column]
            digest.update(values.astype(values.dtype.newbyteorder("<")).tobytes())
        return digest.hexdigest()

    @cached_property
    def _gist(self) -> Gist:
        return gists_of(self.scenario, self._outcomes[np.newaxis])[0]

    def _column(self, column: str) -> NDArray[Any]:
        if column not in COLUMNS:
            raise InputError(f"Games have no column '{column}'. {suggest(str(column), COLUMNS)}")
        values: NDArray[Any] = self._outcomes[column]
        return values

    def _count(self, result: Result) -> int:
        return int(np.count_nonzero(self._outcomes["result"] == result.value))


def games_by_row(scenario: Scenario, outcomes: NDArray[Any]) -> list[Games]:
    """Each row's games, with their gists worked out together."""
    played = [Games(scenario, row) for row in outcomes]
    for games, gist in zip(played, gists_of(scenario, outcomes), strict=True):
        vars(games)["_gist"] = gist
    return played


def gist_of(games: Games) -> Gist:
    return games._gist


def typical_seed(games: Games, result: Result) -> int:
    """Of the games that ended so, the one of median length."""
    (alike,) = np.nonzero(games["result"] == result.value)
    by_length = alike[np.argsort(games["ticks"][alike], kind="stable")]
    return int(games["seed"][by_length[len(alike) // 2]])
