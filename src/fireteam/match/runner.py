"""Batches of games on a pool of threads. Which thread plays a game has no effect on it."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NEVER
from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_JOBS
from fireteam.jit.calls import address_of, warm_up
from fireteam.jit.memory import UNCLAIMED
from fireteam.jit.records import allocate, as_numpy, boxed, dtype_of
from fireteam.match.allocation import new_match
from fireteam.match.forks import Forks, Numbers, groups_of
from fireteam.match.lineups import Matchup, Player, Seating, seat_matchups
from fireteam.match.outcomes import blank_agents, blank_outcomes, fill_rows
from fireteam.match.preparing import prepare
from fireteam.match.remarks import log_remarks
from fireteam.match.seeds import Seeds
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage import Stage
from fireteam.scenario.stage_building import build_stage
from fireteam.sim.play_batch import Batch, play_batch
from fireteam.sim.play_games import play_games
from fireteam.sim.state import Match, Outcome
from fireteam.teams.loading import built_in
from fireteam.teams.team import DESIRABILITY

# Threads cannot be interrupted within a block of games, so this bounds how long Ctrl-C takes.
_MOST_BOT_TICKS_FOR_EACH_JOB = 6_000_000


def every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ready_stage(scenario: Scenario) -> Stage:
    """The stage, with whatever was made up or looks wrong in it logged."""
    stage, placing = build_stage(scenario)
    log_remarks(placing)
    return stage


class Runner:
    """Plays games of one scenario. The engine is compiled by the time it is made."""

    def __init__(self, scenario: Scenario, against: Player, jobs: int | None) -> None:
        self.scenario = scenario
        self.against = against
        self._jobs = every_core() if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
        self.stage, self.placing = build_stage(scenario)
        log_remarks(self.placing)
        self._matches: list[Match] = []
        self._local = threading.local()
        self._pool = ThreadPoolExecutor(self._jobs, thread_name_prefix="fireteam")
        seating = self.seat([Matchup(built_in(DESIRABILITY))])  # Which compiles whatever the opponent needs.
        games = np.zeros(0, np.int64), np.zeros(0, dtype_of(Outcome)), blank_agents(scenario, 0)
        self._engine = address_of(
            play_games, boxed(allocate(Match)), boxed(self.stage), *seating, *games, NEVER
        )
        warm_up(self._play_part, seating, self._batch(*[games[0]] * 4), 1, 0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def play(self, matchups: Sequence[Matchup], seeds: Seeds) -> NDArray[Any]:
        """Play each matchup on its own row of seeds. Returns outcomes in the same shape."""
        lineup_of_game = np.repeat(np.arange(len(matchups), dtype=np.int64), seeds.shape[1])
        return self.play_seated(self.seat(matchups), lineup_of_game, seeds.ravel()).reshape(seeds.shape)

    def play_seated(
        self,
        seating: Seating,
        lineup_of_game: NDArray[np.int64],
        seeds: Seeds,
        on_games: Callable[[int], None] | None = None,
        arrangements: NDArray[np.int64] | None = None,
    ) -> NDArray[Any]:
        """Play one game for each seed, on the stage's own arrangement unless each is given one."""
        outcomes = blank_outcomes(self.scenario, seeds.size)
        arrangements = np.zeros_like(seeds) if arrangements is None else arrangements
        groups = self._groups(seating, lineup_of_game, seeds, arrangements)
        order = np.argsort(groups, kind="stable")
        # One job stays on this thread, whose CPU time is then the whole of the work.
        # So does a brain in plain Python, which could use no second core and need not be safe for threads.
        jobs, block = (1, 1) if seating.calls_python else (self._jobs, self._jobs * self._games_for_each_job)
        for start in range(0, seeds.size, block):
            games = order[start : start + block]
            batch = self._batch(lineup_of_game[games], groups[games], seeds[games], arrangements[games])
            parts = range(1, jobs + 1), (len(games) * job // jobs for job in range(jobs))
            list((self._pool.map if jobs > 1 else map)(partial(self._play_part, seating, batch), *parts))
            fill_rows(outcomes, games, batch.outcomes, batch.agents)
            if on_games:
                on_games(start + len(games))
        return outcomes

    @property
    def opponents(self) -> list[Player]:
        return [self.against]

    @property
    def points_in_a_score(self) -> int:
        return int(self.stage.rules.points_in_a_score)

    def take_experience(self) -> list[NDArray[Any]]:
        """What learning controllers have met with on each thread, since this was last called."""
        taken = [as_numpy(match.experience).copy() for match in self._matches]
        for match in self._matches:
            as_numpy(match.experience)[:] = 0
        return taken

    def seat(self, matchups: Sequence[Matchup]) -> Seating:
        """This does whatever compiling and measuring the players need."""
        seating = seat_matchups(self.scenario, matchups, self.against)
        prepare(self.stage, self.scenario, seating)
        return seating

    @cached_property
    def _games_for_each_job(self) -> int:
        rules = self.stage.rules
        return max(_MOST_BOT_TICKS_FOR_EACH_JOB // int(rules.tick_limit * rules.bot_count), 1)

    @property
    def _desk(self) -> tuple[Match, Forks]:
        """This thread's own."""
        if not hasattr(self._local, "desk"):
            match = new_match(self.scenario, self.stage)
            self._local.desk = match, Forks(match, self.stage)
            self._matches.append(match)
        desk: tuple[Match, Forks] = self._local.desk
        return desk

    def _groups(self, seating: Seating, lineups: Numbers, seeds: Seeds, arrangements: Numbers) -> Numbers:
        if len(seating.lineups) > 1 and seating.is_built_in and self._desk[1].are_worth_it:
            return groups_of(seating, int(self.stage.rules.bot_count), lineups, seeds, arrangements)
        return np.arange(seeds.size)

    def _batch(self, lineups: Numbers, groups: Numbers, seeds: Seeds, arrangements: Numbers) -> Batch:
        played = np.zeros(len(seeds), dtype_of(Outcome))
        played["seed"], played["arrangement"] = seeds, arrangements
        owners = np.full_like(groups, UNCLAIMED)
        return Batch(lineups, groups, owners, played, blank_agents(self.scenario, len(played)))

    def _play_part(self, seating: Seating, batch: Batch, thread: int, start: int) -> None:
        match, forks = self._desk
        given: Any = (
            boxed(match),
            boxed(self.stage),
            *seating,
            *batch,
            forks.stretches_for(seating),
            thread,
            start,
        )
        play_batch(self._engine, *given)
