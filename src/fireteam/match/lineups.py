"""Who sits where: squads and built-in brains, laid out as the arrays that the engine reads."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.core.records import dtype_of
from fireteam.match.state import BrainKind, Lineup
from fireteam.scenario.model import Scenario
from fireteam.tactics.squad import Squad, check_headcount
from fireteam.tactics.tree import Instruction

BUILT_IN = {"desirability": BrainKind.DESIRABILITY}
DEFAULT_BRAIN = "desirability"

Player = Squad | str  # A squad in the scenario's own nodes, or a built-in brain's name.


def seat_players(
    scenario: Scenario, players: Sequence[Player], against: Player
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The code of all trees, and a lineup for each player of the first side."""
    lineups = np.zeros(len(players), dtype_of(Lineup))
    brains, code_starts = lineups["seats"]["brain"], lineups["seats"]["code_start"]
    code = bytearray()
    first_bot = 0
    for side_name, side in scenario.sides.items():
        seats = slice(first_bot, first_bot + side.count)
        seated = enumerate(players) if first_bot == 0 else [(slice(None), against)]
        for rows, player in seated:
            if isinstance(player, Squad):
                check_headcount(player, scenario, side_name)
                brains[rows, seats] = BrainKind.TACTICS
                code_starts[rows, seats] = _append_code(code, player)
            else:
                brains[rows, seats] = BUILT_IN[player]
        first_bot = seats.stop
    return np.frombuffer(code, dtype_of(Instruction)), lineups


def _append_code(code: bytearray, squad: Squad) -> list[int]:
    starts = []
    for agent in squad.agents:
        starts.append(len(code) // dtype_of(Instruction).itemsize)
        code += agent.tree.code
    return starts
