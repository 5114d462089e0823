"""The rows that `Games` holds: a game's outcome, followed by its agents'."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.jit.records import Array, as_numpy, dtype_of
from fireteam.scenario.model import Scenario
from fireteam.sim.state import AgentOutcome, Outcome


def blank_outcomes(scenario: Scenario, shape: int | tuple[int, ...]) -> NDArray[Any]:
    return np.zeros(shape, _row_type(_largest_side(scenario)))


def blank_agents(scenario: Scenario, games: int) -> NDArray[Any]:
    """Room for the engine to record the agents of some games in, whichever side they are told from."""
    return np.zeros(games * _largest_side(scenario), dtype_of(AgentOutcome))


def fill_rows(
    rows: NDArray[Any], places: NDArray[np.int64], outcomes: Array[Outcome], agents: Array[AgentOutcome]
) -> None:
    """From the engine's two arrays. Copying bytes is much quicker than copying field by field."""
    parts = [as_numpy(each).view(np.uint8).reshape(len(places), -1) for each in (outcomes, agents)]
    rows.view(np.uint8).reshape(len(rows), -1)[places] = np.concatenate(parts, axis=1)


def _largest_side(scenario: Scenario) -> int:
    return max(side.count for side in scenario.sides.values())


@cache
def _row_type(agents: int) -> np.dtype[Any]:
    game = dtype_of(Outcome)
    fields = [(name, game[name]) for name in game.names or ()]
    return np.dtype((np.record, [*fields, ("agents", dtype_of(AgentOutcome), (agents,))]))
