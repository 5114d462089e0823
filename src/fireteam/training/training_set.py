"""The levels and opponents that a search trains on, and those kept back to test its winner."""

import json
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from fireteam.brains.user.functions import OwnBrain
from fireteam.core.errors import InputError
from fireteam.level.readers import SHIPPED
from fireteam.match.arena import MixedArena
from fireteam.match.evaluation import Evaluation, play_fresh
from fireteam.match.lineups import Matchup, Player, check_fit
from fireteam.match.remarks import no_remarks
from fireteam.match.runner import Runner
from fireteam.match.seeds import fresh_seeds
from fireteam.players import SquadLike, name_of, player_of
from fireteam.scenario.loading import load_scenario, on_plain_level
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.racing import Arena
from fireteam.storage.other_levels import with_level
from fireteam.storage.players import StoredPlayer, identity_of
from fireteam.tactics.squad import Squad
from fireteam.teams.team import DESIRABILITY, INFLUENCE
from fireteam.training.evolution import Pairing

MapLike = str | os.PathLike[str]


def on_level(scenario: Scenario, level: MapLike | Scenario) -> Scenario:
    """The scenario on another level.

    The map is read with the scenario's own level options, unless the two maps are files of different kinds.
    """
    if isinstance(level, Scenario):  # A study's runs carry their levels as scenarios.
        return with_level(scenario, level.level)
    kind = PurePath(level).suffix.lower()
    if not kind or PurePath(scenario.level.map or "").suffix.lower() in ("", kind):
        return load_scenario(scenario, map=level)
    return on_plain_level(scenario, level)


class Opponent(NamedTuple):
    name: str
    player: Player

    @property
    def identity(self) -> object:
        """A key that tells opponents apart.

        A function is its own key, since two closures can have the same text.
        """
        return self.player if isinstance(self.player, OwnBrain) else json.dumps(identity_of(self.player))

    def stored(self) -> StoredPlayer:
        return StoredPlayer.of(self.player, self.name)


def opponent_of(source: SquadLike, scenario: Scenario) -> Opponent:
    player = player_of(source, scenario)
    for side in scenario.other_sides:
        check_fit(player, scenario, side)
    return Opponent(name_of(source), player)


def distinct_opponents(against: SquadLike | Iterable[SquadLike], scenario: Scenario) -> list[Opponent]:
    sources = list(against) if isinstance(against, Iterable) and not isinstance(against, str) else [against]
    if not sources:
        raise InputError("against: name at least one opponent.")
    opponents = (opponent_of(each, scenario) for each in sources)
    return list({each.identity: each for each in opponents}.values())


def opponents_of_a_team(
    against: SquadLike | Iterable[SquadLike] | None, scenario: Scenario
) -> list[Opponent]:
    """Every team beats `desirability`, so where that is the usual opponent, `influence` takes its place."""
    usual = INFLUENCE if scenario.opponent == DESIRABILITY else scenario.opponent
    return distinct_opponents(usual if against is None else against, scenario)


class TrainingSet:
    """The levels and opponents of a search. Each is checked here, before the search starts.

    `held` closes the runners.
    """

    def __init__(
        self, held: ExitStack, levels: Sequence[Scenario], opponents: Sequence[Opponent], jobs: int | None
    ) -> None:
        self._held, self._scenario, self._jobs = held, levels[0], jobs
        self.opponents = list(opponents)
        self.runners = [self._runner(load_scenario(level)) for level in levels]
        self._test_opponent: Opponent | None = None
        self._test_runners: list[Runner] = []

    def arena(self, jitter: float, seed: int) -> Arena:
        if len(self.runners) == len(self.opponents) == 1 and not jitter:
            return self.runners[0]
        return MixedArena(
            self.runners, [each.player for each in self.opponents], jitter, seed, is_for_training=True
        )

    def tested(self, player: Player, games: int, seed: int) -> Evaluation:
        """On fresh games, which are shared out among the levels and opponents."""
        for runner in self.runners:
            runner.seat([Matchup(player, each.player) for each in self.opponents])  # Compiling is not timed.
        start = time.process_time()
        (outcomes,) = self.arena(0, seed).play([Matchup(player)], fresh_seeds(seed, games)[np.newaxis])
        return Evaluation(self._scenario, outcomes, seed, time.process_time() - start, RULES_VERSION)

    def keep_back(self, against: Opponent | None, level: Scenario | None, *, or_choose: bool) -> None:
        """Set the opponent and the level that are kept back for the final test.

        With `or_choose`, a shipped level that fits and is not trained on stands in for one that is None.
        """
        self._test_opponent = against
        if level is not None:
            self._test_runners = [self._runner(load_scenario(level))]
        elif or_choose and (runner := next(self._new_levels(), None)):
            self._test_runners = [runner]

    def pairings(self, squad: Squad, first: Evaluation) -> tuple[Pairing, ...]:
        """Test a squad on every level against every opponent. The result is empty if that is one pairing.

        `first` is its evaluation on the first level against the first opponent, which is not played again.
        """
        runners = self.runners + self._test_runners

        def tested(opponent: Opponent) -> list[Evaluation]:
            return [
                first
                if runner is runners[0] and opponent is self.opponents[0]
                else play_fresh(runner, squad, first.games, first.seed, against=opponent.player)
                for runner in runners
            ]

        rows = [(each, False, tested(each)) for each in self.opponents]
        # Two brains can differ in name alone, as `command` and `influence` do on a side of one bot.
        met = {games[0].digest for _, _, games in rows}
        if self._test_opponent:
            games = tested(self._test_opponent)
            rows.append((self._test_opponent, games[0].digest not in met, games))
        found = tuple(
            Pairing(
                runner.scenario.level.title, opponent.name, self._is_new(runner.scenario), is_new, games[at]
            )
            for at, runner in enumerate(runners)
            for opponent, is_new, games in rows
        )
        return found if len(found) > 1 else ()

    def _new_levels(self) -> Iterator[Runner]:
        for name in SHIPPED:
            with suppress(InputError):  # Such as for bodies that are too wide for it.
                if self._is_new(scenario := on_plain_level(self._scenario, name)):
                    with no_remarks():
                        runner = self._runner(scenario)
                    yield runner

    def _is_new(self, level: Scenario) -> bool:
        return all(level.plan.fingerprint() != each.scenario.plan.fingerprint() for each in self.runners)

    def _runner(self, scenario: Scenario) -> Runner:
        return self._held.enter_context(Runner(scenario, self.opponents[0].player, self._jobs))
