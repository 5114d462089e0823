"""Who sits where: squads and teams of brains, laid out as the arrays that the engine reads."""

from collections.abc import Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NONE
from fireteam.brains.user.functions import OwnBrain
from fireteam.core.errors import InputError
from fireteam.core.maths import radians
from fireteam.jit.records import allocate, dtype_of
from fireteam.match.policies import Policy, fitted
from fireteam.scenario.fields import ticks
from fireteam.scenario.model import Scenario
from fireteam.sim import state
from fireteam.sim.plugs.command_brain import command_plug
from fireteam.sim.plugs.drills import drills_plug
from fireteam.sim.plugs.footwork import footwork_plug
from fireteam.sim.plugs.influence_brain import influence_brain_plug
from fireteam.sim.plugs.influence_nodes import influence_nodes_plug
from fireteam.sim.plugs.policy_brain import policy_plug
from fireteam.sim.plugs.recognition import recognition_plug
from fireteam.sim.plugs.user_brain import user_brain_plug
from fireteam.sim.state import BrainKind, Lineup
from fireteam.tactics.instructions import Instruction, Op, pack_instruction
from fireteam.tactics.node import Need, Node
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.squad import Squad, check_headcount, on_level_of
from fireteam.tactics.tree import Agent, Handicap, Tree, branch
from fireteam.teams.fighting import FIGHTING
from fireteam.teams.records import Biases, Doctrine
from fireteam.teams.settings import Brain, Playbook
from fireteam.teams.team import DESIRABILITY, Team
from fireteam.teams.to_records import fill_biases, fill_doctrine

Player = Squad | Team | OwnBrain | Policy  # A squad is in the scenario's own nodes.


class Seat(NamedTuple):
    """As in the record."""

    brain: int
    program: int
    plug: int = 0
    drills: int = 0
    footwork: int = 0
    footwork_doctrine: int = 0
    first_play: int = 0
    play_count: int = 0
    added_noise: float = 0.0
    added_reaction: int = 0
    most_firing: int = 0
    first_action: int = 0
    chooser: int = 0
    asker: int = 0


_INFLUENCE, _DRILLS, _FOOTWORK_NEED = (1 << need for need in (Need.INFLUENCE, Need.DRILLS, Need.FOOTWORK))
_FOOTWORK = Team(Brain(), playbook=Playbook(temperaments={Brain().temperament: FIGHTING}))


class Matchup(NamedTuple):
    """Who plays whom. Its games are told from the player's side."""

    player: Player
    against: Player | None = None  # On every other side. None is the runner's usual opponent.
    side: str = ""  # By default, the scenario's own.
    is_watched: bool = False  # Whether to measure how the player feels.


class Seating(NamedTuple):
    code: NDArray[Any]
    doctrines: NDArray[Any]
    lineups: NDArray[Any]

    @property
    def needs_strengths(self) -> bool:
        seats = self.lineups["seats"]
        has_influence = (seats["brain"] <= BrainKind.INFLUENCE.value) & (seats["chooser"] == 0)
        return bool(seats["plug"][has_influence].any() or seats["footwork"].any())

    @property
    def needs_spots(self) -> bool:
        return bool(self.lineups["seats"]["drills"].any())

    @property
    def has_plugs(self) -> bool:
        return bool(self.lineups["seats"]["plug"].any() or self.needs_spots)

    @property
    def is_built_in(self) -> bool:
        """Whether no user's function or policy plays, which may keep state that a match does not hold."""
        seats = self.lineups["seats"]
        return bool((seats["brain"] <= BrainKind.INFLUENCE.value).all() and not seats["chooser"].any())

    @property
    def calls_python(self) -> bool:
        seats = self.lineups["seats"]
        return bool((seats["brain"] == BrainKind.OWN_PYTHON.value).any() or seats["asker"].any())


def seat_matchups(scenario: Scenario, matchups: Sequence[Matchup], usual_opponent: Player) -> Seating:
    """All trees' code, all doctrines, and a lineup for each matchup."""
    library, usual_side, sides = _Library(scenario), scenario.side_name, list(scenario.sides)
    rows: list[int] = []
    for player, against, side, _ in matchups:
        for name in sides:
            rows += library.seats(player if name == (side or usual_side) else against or usual_opponent, name)
    seating = library.seating([sides.index(matchup.side or usual_side) for matchup in matchups], rows)
    seating.lineups["is_watched"] = [matchup.is_watched for matchup in matchups]
    return seating


def seat_learners(
    scenario: Scenario, sides: Sequence[str], against: Player, actions: Sequence[Tree]
) -> tuple[Seating, list[int]]:
    """One lineup, in which some sides follow the first of some trees. Also where each tree's code begins."""
    library = _Library(scenario)
    programs = [library.add(tree) for tree in actions]
    first, row = library.number(library.tactics_seat(programs[0], actions)), list[int]()
    for name, each in scenario.sides.items():
        row += [first] * each.count if name in sides else library.seats(against, name)
    return library.seating([list(scenario.sides).index(sides[0])], row), programs


def check_fit(player: Player, scenario: Scenario, side: str) -> None:
    if isinstance(player, Policy):
        fitted(player, scenario, side)
    if not isinstance(player, Squad | Team):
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
        self._seats: list[Seat] = []
        self._seated: dict[tuple[int, str], list[int]] = {}
        self._plays: dict[int, int] = {}
        self._tree_seats: dict[str, int] = {}  # By prefix, since related squads have most trees in common.
        self.code = bytearray()
        self.doctrines: dict[tuple[int, int], Doctrine] = {}

    def seating(self, sides: Sequence[int], numbers: Sequence[int]) -> Seating:
        """Each lineup has the side that it is told from, and the number of a seat for each bot."""
        lineups = np.zeros(len(sides), dtype_of(Lineup))
        lineups["side"] = sides
        if sides:
            seats = np.array(self._seats, dtype_of(state.Seat)).take(np.reshape(numbers, (len(sides), -1)))
            for bots in map(self._scenario.bots_of, self._scenario.sides):
                # If one of a side has drills, all do, for its board. With grenades all do, to flee them.
                drills = seats["drills"][:, bots.start : bots.stop]
                drills[:] = drills_plug() if self._scenario.grenade else drills.max(axis=1, keepdims=True)
            lineups["seats"][:, : seats.shape[1]] = seats
        doctrines = np.array(list(self.doctrines.values()), dtype_of(Doctrine))
        return Seating(np.frombuffer(self.code, dtype_of(Instruction)), doctrines, lineups)

    def number(self, seat: Seat) -> int:
        self._seats.append(seat)
        return len(self._seats) - 1

    def seats(self, player: Player, side: str) -> list[int]:
        """The number of a seat for each bot of the side."""
        key = id(player), side
        if key not in self._seated:
            count = self._scenario.sides[side].count
            if isinstance(player, Squad):
                check_headcount(player, self._scenario, side)
                seats = self._squad_seats(player)
            elif isinstance(player, Policy):
                seats = [self.number(self._policy_seat(player, side))]
            else:
                check_fit(player, self._scenario, side)
                seats = [self.number(self._seat(player, place)) for place in range(count)]
            self._seated[key] = seats * (count // len(seats))
        return self._seated[key]

    def _policy_seat(self, policy: Policy, side: str) -> Seat:
        found = fitted(policy, self._scenario, side)
        first, *_ = [self.add(tree) for tree in found.trees]
        seat = self.tactics_seat(first, found.trees)._replace(plug=policy_plug(), first_action=first)
        return seat._replace(**found.addresses)

    def _seat(self, player: Player, place: int) -> Seat:
        if isinstance(player, OwnBrain):
            kind = BrainKind.OWN_COMPILED if player.is_compiled else BrainKind.OWN_PYTHON
            seat = Seat(kind, player.address, user_brain_plug())
            return self._with_footwork(seat._replace(drills=drills_plug())) if self._is_encounter else seat
        if squad := squad_at(player, place):
            seats = self._squad_seats(squad)
            return self._seats[seats[place % len(seats)]]
        brain = cast(Team, player).brain_of(place + 1)
        if brain.brain == DESIRABILITY:
            return Seat(
                BrainKind.DESIRABILITY,
                self._doctrine_number(cast(Team, player), brain) if brain.biases else NONE,
            )
        doctrine, drills = (
            self._doctrine_number(cast(Team, player), brain),
            drills_plug() if self._is_encounter else 0,
        )
        return Seat(BrainKind.INFLUENCE, doctrine, influence_brain_plug(), drills)

    @cached_property
    def _is_encounter(self) -> bool:
        return self._scenario.is_encounter

    @cached_property
    def _nodes(self) -> dict[str, Node]:
        return nodes_for(self._scenario)

    def _squad_seats(self, squad: Squad) -> list[int]:
        """One for each agent, or one for all if it has plays."""
        if squad.plays:
            plays = {"first_play": self._add_plays(squad), "play_count": len(squad.plays)}
            seats = [self.number(self.tactics_seat(0, squad.trees)._replace(drills=drills_plug(), **plays))]
        else:
            seats = [self._tree_seat(agent.tree) for agent in squad.agents]
        return [self._handicapped(seat, squad.handicap) for seat in seats] if any(squad.handicap) else seats

    def _tree_seat(self, tree: Tree) -> int:
        if tree.prefix not in self._tree_seats:
            self._tree_seats[tree.prefix] = self.number(self.tactics_seat(self.add(tree), [tree]))
        return self._tree_seats[tree.prefix]

    def _handicapped(self, number: int, handicap: Handicap) -> int:
        noise, reaction, firing = radians(handicap.aim), ticks(handicap.reaction), int(handicap.firing)
        return self.number(
            self._seats[number]._replace(added_noise=noise, added_reaction=reaction, most_firing=firing)
        )

    def tactics_seat(self, program: int, trees: Sequence[Tree]) -> Seat:
        """For a bot that may come to follow any of these trees."""
        needs = reduce(or_, [tree.ops_and_needs for tree in trees])
        plug = influence_nodes_plug() if needs & _INFLUENCE else 0
        seat = Seat(BrainKind.TACTICS, program, plug, drills_plug() if needs & _DRILLS else 0)
        return self._with_footwork(seat) if needs & _FOOTWORK_NEED else seat

    def _with_footwork(self, seat: Seat) -> Seat:
        doctrine = self._doctrine_number(_FOOTWORK, _FOOTWORK.common)
        return seat._replace(footwork=footwork_plug(), footwork_doctrine=doctrine)

    @property
    def _end(self) -> int:
        return len(self.code) // dtype_of(Instruction).itemsize

    def add(self, tree: Tree) -> int:
        """Returns where its code begins."""
        start = self._end
        self.code += (on_level_of(tree, self._nodes) if tree.uses(Need.LANDMARKS) else tree).code
        return start

    def _add_plays(self, squad: Squad) -> int:
        """Lay them out as sim/casting.py reads them. Returns where the first is."""
        if id(squad) not in self._plays:
            roles = {agent.name: (place, self.add(agent.tree)) for place, agent in enumerate(squad.agents)}
            plays = []
            for play in squad.plays:
                test = (
                    self.add(branch("if", play.condition, branch("attack"), branch("wait")))
                    if play.condition
                    else NONE
                )
                plays.append(pack_instruction(Op.DATA, self._end, test, 0, play.weight))
                for name in play.roles:
                    self.code += pack_instruction(Op.DATA, *roles[name], 0, len(play.roles))
            self._plays[id(squad)] = self._end
            self.code += b"".join(plays)
        return self._plays[id(squad)]

    def _doctrine_number(self, team: Team, brain: Brain) -> int:
        key = id(team), id(brain)
        if key not in self.doctrines:
            doctrine = self.doctrines[key] = allocate(Doctrine)
            fill_doctrine(doctrine, team, brain)
            fill_biases(doctrine.biases, team, brain, self._scenario)
            doctrine.command_plug = command_plug() if doctrine.is_team else 0
            doctrine.recognition_plug = recognition_plug() if doctrine.recognises else 0
        return list(self.doctrines).index(key)


def squad_at(player: Player, place: int) -> Squad | None:
    """The squad that a side's bot, numbered from 0, follows, if it follows one."""
    if not isinstance(player, Squad | Team):
        return None
    return player if isinstance(player, Squad) else player.tactics.get(player.brain_of(place + 1).brain)


def agent_at(player: Player, place: int) -> Agent | None:
    """Its tactics, if they are the same all game. With plays, they are not."""
    squad = squad_at(player, place)
    return squad.agents[place % len(squad.agents)] if squad and not squad.plays else None
