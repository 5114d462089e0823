"""Who sits where: squads and teams of brains, laid out as the arrays that the engine reads."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.core.records import allocate, dtype_of
from fireteam.doctrine.filling import fill_doctrine
from fireteam.doctrine.records import Doctrine
from fireteam.doctrine.settings import Brain
from fireteam.doctrine.teams import DESIRABILITY, Team
from fireteam.match.state import BrainKind, Lineup
from fireteam.match.thinking import influence_plug
from fireteam.scenario.model import Scenario
from fireteam.tactics.squad import Squad, check_headcount
from fireteam.tactics.tree import Instruction, Tree

Player = Squad | Team  # A squad is in the scenario's own nodes.
Seat = tuple[int, int, int]  # As in the record: the brain, its program and its plug.


class Seating(NamedTuple):
    code: NDArray[Any]
    doctrines: NDArray[Any]
    lineups: NDArray[Any]


def seat_players(scenario: Scenario, players: Sequence[Player], against: Player) -> Seating:
    """All trees' code, all doctrines, and a lineup for each player of the first side."""
    library = _Library(scenario)
    first, *others = scenario.sides
    opponents = [seat for side in others for seat in library.seats(against, side)]
    lineups = np.zeros(len(players), dtype_of(Lineup))
    for seats, player in zip(lineups["seats"], players, strict=True):
        row = library.seats(player, first) + opponents
        seats[: len(row)] = row
    doctrines = np.array(list(library.doctrines.values()), dtype_of(Doctrine))
    return Seating(np.frombuffer(library.code, dtype_of(Instruction)), doctrines, lineups)


def check_fit(player: Player, scenario: Scenario, side: str) -> None:
    count = scenario.sides[side].count
    for squad in [player] if isinstance(player, Squad) else player.tactics.values():
        check_headcount(squad, scenario, side)
    if isinstance(player, Team) and max(player.apart, default=0) > count:
        raise InputError(
            f"{player.source}: agents.{max(player.apart)}: the side '{side}' has only {count} bots."
        )


class _Library:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.code = bytearray()
        self.doctrines: dict[tuple[int, Brain], Doctrine] = {}

    def seats(self, player: Player, side: str) -> list[Seat]:
        check_fit(player, self._scenario, side)
        places = range(self._scenario.sides[side].count)
        if isinstance(player, Squad):
            return [self._tree_seat(_tree_at(player, place)) for place in places]
        return [self._brain_seat(player, place) for place in places]

    def _tree_seat(self, tree: Tree) -> Seat:
        start = len(self.code) // dtype_of(Instruction).itemsize
        self.code += tree.code
        return BrainKind.TACTICS, start, 0

    def _brain_seat(self, team: Team, place: int) -> Seat:
        brain = team.brain_of(place + 1)
        if brain.brain == DESIRABILITY:
            return BrainKind.DESIRABILITY, 0, 0
        if brain.brain in team.tactics:
            return self._tree_seat(_tree_at(team.tactics[brain.brain], place))
        key = id(team), brain
        if key not in self.doctrines:
            self.doctrines[key] = allocate(Doctrine)
            fill_doctrine(self.doctrines[key], team, brain)
        return BrainKind.INFLUENCE, list(self.doctrines).index(key), influence_plug()


def _tree_at(squad: Squad, place: int) -> Tree:
    return squad.agents[place % len(squad.agents)].tree
