"""The few figures that a search asks of every squad's games, worked out for many squads at once."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.match.feel import habits_of
from fireteam.scenario.model import Scenario
from fireteam.sim.state import Result


class Gist(NamedTuple):
    games: int
    wins: int
    draws: int
    ticks: int
    own_left: float  # The share of its health that the side had left, and the same for all the others.
    enemy_left: float
    habits: list[float]  # Reversals a minute, huddling and idling, or zeros if the games were not watched.


def gists_of(scenario: Scenario, outcomes: NDArray[Any]) -> list[Gist]:
    """One for each row of outcomes."""
    rows, games = outcomes.shape
    wins, draws = (
        (outcomes["result"] == each.value).sum(axis=1).tolist() for each in (Result.WIN, Result.DRAW)
    )
    own_left, enemy_left = (
        [math.fsum(row) / (games * full) for row in outcomes[column].tolist()]
        for column, full in zip(("health", "enemy_health"), scenario.full_health, strict=True)
    )
    ticks, habits = (
        outcomes["ticks"].sum(axis=1).tolist(),
        np.transpose(habits_of(outcomes["conduct"])).tolist(),
    )
    return list(map(Gist, [games] * rows, wins, draws, ticks, own_left, enemy_left, habits))
