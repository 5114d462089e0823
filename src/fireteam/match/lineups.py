"""Who sits where: squads and teams of brains, laid out as the arrays that the engine reads."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NONE
from fireteam.brains.user.functions import OwnBrain
from fireteam.core.errors import InputError
from fireteam.jit.records import allocate, dtype_of
from fireteam.scenario.model import Scenario
from fireteam.sim.plugs.influence_brain import influence_brain_plug
from fireteam.sim.plugs.influence_nodes import influence_nodes_plug
from fireteam.sim.plugs.user_brain import user_brain_plug
from fireteam.sim.state import BrainKind, Lineup
from fireteam.tactics.instructions import Instruction
from fireteam.tactics.node import Need
from fireteam.tactics.squad import Squad, check_headcount
from fireteam.tactics.tree import Agent, Tree
from fireteam.teams.records import Biases, Doctrine
from fireteam.teams.settings import Brain
from fireteam.teams.team import DESIRABILITY, Team
from fireteam.teams.to_records import fill_biases, fill_doctrine

Player = Squad | Team | OwnBrain  # A squad is in the scenario's own nodes.
Seat = tuple[int, int, int]  # As in the record: the brain, its program and its plug.


class Matchup(NamedTuple):
    """Who plays whom. Its games are told from the player's side."""

    player: Player
    against: Player | None = None  # On every other side. None is the runner's usual opponent.
    side: str = ""  # By default, the scenario's own.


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


def seat_matchups(scenario: Scenario, matchups: Sequence[Matchup], usual_opponent: Player) -> Seating:
    """All trees' code, all doctrines, and a lineup for each matchup."""
    library, usual_side = _Library(scenario), scenario.side_name
    rows = []
    for player, against, side in matchups:
        side, against = side or usual_side, against or usual_opponent
        seats = (library.seats(player if name == side else against, name) for name in scenario.sides)
        rows.append((side, list(chain.from_iterable(seats))))
    return library.seating(rows)


def seat_learners(
    scenario: Scenario, side: str, against: Player, actions: Sequence[Tree]
) -> tuple[Seating, list[int]]:
    """One lineup, in which a side follows the first of some trees. Also where each tree's code begins."""
    library = _Library(scenario)
    choices = [library.tree_seat(tree) for tree in actions]
    row: list[Seat] = []
    for name, each in scenario.sides.items():
        row += choices[:1] * each.count if name == side else library.seats(against, name)
    return library.seating([(side, row)]), [program for _, program, _ in choices]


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
        self._seated: dict[tuple[int, str], list[Seat]] = {}
        self.code = bytearray()
        self.doctrines: dict[tuple[int, int], Doctrine] = {}

    def seating(self, rows: Sequence[tuple[str, list[Seat]]]) -> Seating:
        """Each row has the side that it is told from, and a seat for each bot."""
        lineups = np.zeros(len(rows), dtype_of(Lineup))
        sides = list(self._scenario.sides)
        lineups["side"] = [sides.index(side) for side, _ in rows]
        for seats, (_, row) in zip(lineups["seats"], rows, strict=True):
            seats[: len(row)] = row
        doctrines = np.array(list(self.doctrines.values()), dtype_of(Doctrine))
        return Seating(np.frombuffer(self.code, dtype_of(Instruction)), doctrines, lineups)

    def seats(self, player: Player, side: str) -> list[Seat]:
        key = id(player), side
        if key not in self._seated:
            check_fit(player, self._scenario, side)
            self._seated[key] = [
                self._seat(player, place) for place in range(self._scenario.sides[side].count)
            ]
        return self._seated[key]

    def _seat(self, player: Player, place: int) -> Seat:
        if isinstance(player, OwnBrain):
            kind = BrainKind.OWN_COMPILED if player.is_compiled else BrainKind.OWN_PYTHON
            return kind, player.address, user_brain_plug()
        if agent := agent_at(player, place):
            return self.tree_seat(agent.tree)
        return self._brain_seat(cast(Team, player), place)

    def tree_seat(self, tree: Tree) -> Seat:
        start = len(self.code) // dtype_of(Instruction).itemsize
        self.code += tree.code
        return BrainKind.TACTICS, start, influence_nodes_plug() if tree.uses(Need.INFLUENCE) else 0

    def _brain_seat(self, team: Team, place: int) -> Seat:
        brain = team.brain_of(place + 1)
        if brain.brain != DESIRABILITY:
            return BrainKind.INFLUENCE, self._doctrine_number(team, brain), influence_brain_plug()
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
