"""One thread's part in a batch. It claims a game at a time, and takes its like along as a company."""

from enum import IntEnum
from typing import Any, NamedTuple

from fireteam.bot.belief import NEVER
from fireteam.bot.messages import Message
from fireteam.engine.world import Shot
from fireteam.jit.calls import call_at
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.memory import UNCLAIMED, claim, copy_bytes
from fireteam.jit.records import Array, Record, dtype_of
from fireteam.scenario.stage import Stage
from fireteam.sim.company import drop, member_at
from fireteam.sim.state import AgentOutcome, Company, Lineup, Match, Outcome
from fireteam.tactics.instructions import Instruction
from fireteam.teams.records import Doctrine

MOST_FORKS = 8  # A fork goes on with its smaller half, so no more than this many ever wait.
MOST_MEMBERS = 2**MOST_FORKS
_SHOT_BYTES, _MESSAGE_BYTES = dtype_of(Shot).itemsize, dtype_of(Message).itemsize


class Holds(IntEnum):
    FIELDS = 0
    SHOTS = 1  # Of these two pools, only the start is in use.
    MESSAGES = 2


class Stretch(Record):
    """A part of a match's memory, and where the forks keep their copies of it, one after another."""

    address: int
    kept_at: int
    length: int
    holds: int


class Batch(NamedTuple):
    """The games are in order of their groups. Those of one group can be a company."""

    lineup_of_game: Array[int]
    groups: Array[int]
    owners: Array[int]  # The thread that has claimed each.
    outcomes: Array[Outcome]
    agents: Array[AgentOutcome]


@entry_point
def play_batch(
    engine: int,
    matches: Array[Match],
    stages: Array[Stage],
    code: Array[Instruction],
    doctrines: Array[Doctrine],
    lineups: Array[Lineup],
    lineup_of_game: Any,
    groups: Array[int],
    owners: Array[int],
    outcomes: Any,
    agents: Any,
    stretches: Array[Stretch],
    thread: int,
    start: int,
) -> None:
    """Play whatever is unclaimed, going round from the game `start`. `engine` is `play_games`' address."""
    batch, match, bots = (
        Batch(lineup_of_game, groups, owners, outcomes, agents),
        matches[0],
        stages[0].rules.bot_count,
    )
    for step in range(len(outcomes)):
        game = (start + step) % len(outcomes)
        if owners[game] != UNCLAIMED or not claim(owners, game, thread):
            continue
        _gather(match, batch, lineups, game, bots)
        waiting, share = 0, len(agents) // len(outcomes)
        while waiting >= 0:
            if _finds_a_leader(match, owners, thread, bots):
                game = member_at(match.company, match.company.first).game
                own, its_agents = slice(game, game + 1), agents[game * share : (game + 1) * share]
                row, outcome = lineup_of_game[own], outcomes[own]
                call_at(engine, (matches, stages, code, doctrines, lineups, row, outcome, its_agents, NEVER))
                if match.is_under_way:
                    _fork(match, stretches, waiting)
                    waiting += 1
                    continue
                _share_outcome(match.company, batch, game, thread)
            waiting -= 1
            if waiting >= 0:
                _restore(match, stretches, waiting)


@kernel
def _gather(match: Match, batch: Batch, lineups: Array[Lineup], leader: int, bots: int) -> None:
    company, first = match.company, leader
    match.is_under_way = False  # A user's brain may have broken off the last game.
    company.first = company.end = 0
    _enlist(company, lineups[batch.lineup_of_game[leader]], leader, bots)
    while first > 0 and batch.groups[first - 1] == batch.groups[leader]:
        first -= 1
    for game in range(first, len(batch.groups)):
        if batch.groups[game] != batch.groups[leader]:
            return
        if batch.owners[game] == UNCLAIMED:
            _enlist(company, lineups[batch.lineup_of_game[game]], game, bots)


@kernel
def _enlist(company: Company, lineup: Lineup, game: int, bots: int) -> None:
    member = company.members[company.end]
    member.game, company.ranks[company.end] = game, company.end
    for index in range(bots):
        member.programs[index] = lineup.seats[index].program
    company.end += 1


@kernel
def _finds_a_leader(match: Match, owners: Array[int], thread: int, bots: int) -> bool:
    """Drop the games that other threads have taken meanwhile, and seat the first that is left."""
    company = match.company
    for place in range(company.end - 1, company.first - 1, -1):
        if owners[member_at(company, place).game] not in (UNCLAIMED, thread):
            drop(company, place)
    while company.first < company.end and not claim(owners, member_at(company, company.first).game, thread):
        drop(company, company.first)
    for index in range(bots if company.first < company.end else 0):
        seat = match.minds[index].seat
        if seat.play_count == 0:  # Otherwise the play has given it a role, which is the same for all.
            seat.program = member_at(company, company.first).programs[index]
    return company.first < company.end


@kernel
def _fork(match: Match, stretches: Array[Stretch], waiting: int) -> None:
    """Save the game for the larger of the company and its dissenters, and go on with the smaller."""
    company = match.company
    larger, smaller = (company.first, company.end), (company.end, company.end + company.dissenters)
    if company.dissenters > company.end - company.first:
        larger, smaller = smaller, larger
    company.first, company.end = larger
    for index in range(len(stretches)):
        stretch = stretches[index]
        copy_bytes(stretch.kept_at + waiting * stretch.length, stretch.address, _in_use(match, stretch))
    company.first, company.end = smaller


@kernel
def _restore(match: Match, stretches: Array[Stretch], waiting: int) -> None:
    """The fields come first, so they say how much of each pool there is."""
    for index in range(len(stretches)):
        stretch = stretches[index]
        copy_bytes(stretch.address, stretch.kept_at + waiting * stretch.length, _in_use(match, stretch))


@kernel
def _in_use(match: Match, stretch: Stretch) -> int:
    if stretch.holds == Holds.SHOTS:
        return match.world.pool.used * _SHOT_BYTES
    if stretch.holds == Holds.MESSAGES:
        return min(match.world.radio.sent * _MESSAGE_BYTES, stretch.length)
    return stretch.length


@kernel
def _share_outcome(company: Company, batch: Batch, played: int, thread: int) -> None:
    share = len(batch.agents) // len(batch.outcomes)
    for place in range(company.first + 1, company.end):
        game = member_at(company, place).game
        if claim(batch.owners, game, thread):
            batch.outcomes[game] = batch.outcomes[played]
            for agent in range(share):
                batch.agents[game * share + agent] = batch.agents[played * share + agent]
