"""Batches of games on a pool of threads. Which thread plays a game has no effect on it."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NEVER
from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_JOBS
from fireteam.jit.calls import warm_up
from fireteam.jit.records import allocate, as_numpy, boxed, dtype_of
from fireteam.match.allocation import new_match
from fireteam.match.lineups import Matchup, Player, Seating, seat_matchups
from fireteam.match.outcomes import blank_agents, blank_outcomes, fill_rows
from fireteam.match.preparing import prepare
from fireteam.match.remarks import log_remarks
from fireteam.match.seeds import Seeds
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage import Stage
from fireteam.scenario.stage_building import build_stage
from fireteam.sim.play_games import play_games
from fireteam.sim.state import Match, Outcome
from fireteam.teams.loading import built_in
from fireteam.teams.team import DESIRABILITY

# A thread cannot be interrupted within a chunk, so this bounds how long Ctrl-C takes.
_MOST_BOT_TICKS_IN_A_CHUNK = 6_000_000
_CHUNKS_LEFT_FOR_EACH_JOB = 2  # Chunks shrink toward the end, so that the threads finish together.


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
        no_games = np.zeros(0, np.int64), np.zeros(0, dtype_of(Outcome)), blank_agents(scenario, 0)
        warm_up(play_games, boxed(allocate(Match)), boxed(self.stage), *seating, *no_games, NEVER)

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

        def play_chunk(chunk: slice) -> int:
            if not hasattr(self._local, "match"):
                self._local.match = new_match(self.scenario, self.stage)
                self._matches.append(self._local.match)
            self._local.match.is_under_way = False  # A user's brain may have broken off the last game.
            played = np.zeros(chunk.stop - chunk.start, dtype_of(Outcome))
            played["seed"], agents = seeds[chunk], blank_agents(self.scenario, len(played))
            if arrangements is not None:
                played["arrangement"] = arrangements[chunk]
            games = lineup_of_game[chunk], played, agents
            play_games(boxed(self._local.match), boxed(self.stage), *seating, *games, NEVER)
            fill_rows(outcomes[chunk], played, agents)
            return int(chunk.stop)

        # One job stays on this thread, whose CPU time is then the whole of the work.
        # So does a brain in plain Python, which could use no second core and need not be safe for threads.
        is_shared = self._jobs > 1 and not seating.calls_python
        for played in (self._pool.map if is_shared else map)(
            play_chunk, self._chunks(seeds.size, is_shared or bool(on_games))
        ):
            if on_games:
                on_games(played)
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

    def _chunks(self, games: int, is_gradual: bool) -> Iterator[slice]:
        rules = self.stage.rules
        largest = _MOST_BOT_TICKS_IN_A_CHUNK // int(rules.tick_limit * rules.bot_count)
        start = 0
        while start < games:
            fair_share = (games - start) // (_CHUNKS_LEFT_FOR_EACH_JOB * self._jobs if is_gradual else 1)
            stop = start + max(min(fair_share, largest), 1)
            yield slice(start, stop)
            start = stop
