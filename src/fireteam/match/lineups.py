"""Who sits where: squads and teams of brains, laid out as the arrays that the engine reads."""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from fireteam.brains.own.functions import OwnBrain
from fireteam.core.belief import NONE
from fireteam.core.errors import InputError
from fireteam.core.records import allocate, dtype_of
from fireteam.doctrine.filling import fill_biases, fill_doctrine
from fireteam.doctrine.records import Biases, Doctrine
from fireteam.doctrine.settings import Brain
from fireteam.doctrine.teams import DESIRABILITY, Team
from fireteam.match.asking import asking_plug
from fireteam.match.state import BrainKind, Lineup
from fireteam.match.thinking import influence_plug
from fireteam.match.weighing import weighing_plug
from fireteam.scenario.model import Scenario
from fireteam.tactics.nodes import Op
from fireteam.tactics.squad import Squad, check_headcount
from fireteam.tactics.tree import Agent, Instruction, Tree

Player = Squad | Team | OwnBrain  # A squad is in the scenario's own nodes.
Seat = tuple[int, int, int]  # As in the record: the brain, its program and its plug.


class Seating(NamedTuple):
    code: NDArray[Any]
    doctrines: NDArray[Any]
    lineups: NDArray[Any]

    @property
    def needs_strengths(self) -> bool:
        seats = self.lineups["seats"]
        return bool(seats["plug"][seats["brain"] <= BrainKind.INFLUENCE.value].any())

    @property
    def calls_python(self) -> bool:
        return bool((self.lineups["seats"]["brain"] == BrainKind.OWN_PYTHON.value).any())


def seat_players(scenario: Scenario, players: Sequence[Player], against: Player) -> Seating:
    """All trees' code, all doctrines, and a lineup for each player of the first side."""
    library = _Library(scenario)
    first, *others = scenario.sides
    opponents = [seat for side in others for seat in library.seats(against, side)]
    return library.seating([library.seats(player, first) + opponents for player in players])


def seat_learners(
    scenario: Scenario, side: str, against: Player, actions: Sequence[Tree]
) -> tuple[Seating, list[int]]:
    """One lineup, in which a side follows the first of some trees. Also where each tree's code begins."""
    library = _Library(scenario)
    choices = [library.tree_seat(tree) for tree in actions]
    row: list[Seat] = []
    for name, each in scenario.sides.items():
        row += choices[:1] * each.count if name == side else library.seats(against, name)
    return library.seating([row]), [program for _, program, _ in choices]


def check_fit(player: Player, scenario: Scenario, side: str) -> None:
    if isinstance(player, OwnBrain):
        return
    count = scenario.sides[side].count
    for squad in [player] if isinstance(player, Squad) else player.tactics.values():
        check_headcount(squad, scenario, side)
    if isinstance(player, Team) and max(player.apart, default=0) > count:
        raise InputError(
            f"{player.source}: agents.{max(player.apart)}: the side '{side}' has only {count} bots."
        )
    for brain in () if isinstance(player, Squad) else (player.common, *player.apart.values()):
        if brain.biases:
            fill_biases(allocate(Biases), cast(Team, player), brain, scenario)


class _Library:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.code = bytearray()
        self.doctrines: dict[tuple[int, int], Doctrine] = {}

    def seating(self, rows: Sequence[list[Seat]]) -> Seating:
        lineups = np.zeros(len(rows), dtype_of(Lineup))
        for seats, row in zip(lineups["seats"], rows, strict=True):
            seats[: len(row)] = row
        doctrines = np.array(list(self.doctrines.values()), dtype_of(Doctrine))
        return Seating(np.frombuffer(self.code, dtype_of(Instruction)), doctrines, lineups)

    def seats(self, player: Player, side: str) -> list[Seat]:
        check_fit(player, self._scenario, side)
        places = range(self._scenario.sides[side].count)
        return [self._seat(player, place) for place in places]

    def _seat(self, player: Player, place: int) -> Seat:
        if isinstance(player, OwnBrain):
            kind = BrainKind.OWN_COMPILED if player.is_compiled else BrainKind.OWN_PYTHON
            return kind, player.address, asking_plug()
        if agent := agent_at(player, place):
            return self.tree_seat(agent.tree)
        return self._brain_seat(cast(Team, player), place)

    def tree_seat(self, tree: Tree) -> Seat:
        start = len(self.code) // dtype_of(Instruction).itemsize
        self.code += tree.code
        return BrainKind.TACTICS, start, weighing_plug() if tree.uses(Op.INFLUENCE) else 0

    def _brain_seat(self, team: Team, place: int) -> Seat:
        brain = team.brain_of(place + 1)
        if brain.brain != DESIRABILITY:
            return BrainKind.INFLUENCE, self._doctrine_number(team, brain), influence_plug()
        return BrainKind.DESIRABILITY, self._doctrine_number(team, brain) if brain.biases else NONE, 0

    def _doctrine_number(self, team: Team, brain: Brain) -> int:
        key = id(team), id(brain)
        if key not in self.doctrines:
            doctrine = self.doctrines[key] = allocate(Doctrine)
            fill_doctrine(doctrine, team, brain)
            fill_biases(doctrine.biases, team, brain, self._scenario)
        return list(self.doctrines).index(key)


def agent_at(player: Player, place: int) -> Agent | None:
    """The tactics of a side's bot, numbered from 0, if that is what it follows."""
    if isinstance(player, OwnBrain):
        return None
    squad = player if isinstance(player, Squad) else player.tactics.get(player.brain_of(place + 1).brain)
    return squad.agents[place % len(squad.agents)] if squad else None
