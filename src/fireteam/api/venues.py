"""The levels and opponents that a search trains on, and those kept back to test its winner."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import PurePath
from typing import NamedTuple

from fireteam.api.evolution import Pairing
from fireteam.api.playing import Evaluation, play_fresh
from fireteam.api.squads import SquadLike, name_of, player_of
from fireteam.brains.own.functions import OwnBrain
from fireteam.core.errors import InputError
from fireteam.doctrine.teams import COMMAND, DESIRABILITY, INFLUENCE
from fireteam.level.readers import SHIPPED
from fireteam.match.circuit import Circuit
from fireteam.match.lineups import Player, check_fit
from fireteam.match.runner import Runner
from fireteam.scenario.loading import load_scenario
from fireteam.scenario.model import Scenario
from fireteam.search.trials import Arena
from fireteam.tactics.squad import Squad

MapLike = str | os.PathLike[str]

_HOW_TO_READ = {"solid", "floor", "spawn_layer", "item_layer", "legend", "tile_size", "scale"}


def on_level(rules: Scenario, level: MapLike) -> Scenario:
    """A map file is read as the scenario's own is, unless that is a file of another kind."""
    own, kind = rules.level, PurePath(level).suffix.lower()
    is_alike = bool(kind) and PurePath(own.map or "").suffix.lower() in ("", kind)
    options = own.model_dump(include=_HOW_TO_READ, exclude_defaults=True) if is_alike else {}
    return load_scenario(rules, map=level, settings={f"level.{key}": value for key, value in options.items()})


class Opponent(NamedTuple):
    name: str
    player: Player

    @property
    def identity(self) -> object:
        """Two functions can have one text, as closures do."""
        return self.player if isinstance(self.player, OwnBrain) else str(self.player)


class Venues:
    """Whatever is wrong with one is found here, before the search starts. `held` closes the runners."""

    def __init__(
        self,
        held: ExitStack,
        rules: Scenario,
        against: Sequence[SquadLike],
        maps: Sequence[MapLike],
        jobs: int | None,
    ) -> None:
        if not against:
            raise InputError("against: name at least one opponent.")
        self._held, self._rules, self._jobs = held, rules, jobs
        self.opponents = list({each.identity: each for each in map(self._opponent, against)}.values())
        self.runners = [self._runner(level) for level in (rules, *(on_level(rules, each) for each in maps))]
        self._test_opponents: list[Opponent] = []
        self._test_runners: list[Runner] = []

    @property
    def levels(self) -> list[str]:
        return [runner.scenario.plan.fingerprint() for runner in self.runners]

    def arena(self, jitter: float, seed: int) -> Arena:
        if len(self.runners) == len(self.opponents) == 1 and not jitter:
            return self.runners[0]
        return Circuit(self.runners, [each.player for each in self.opponents], jitter, seed)

    def keep_back(self, against: SquadLike | None, level: MapLike | None, *, or_choose: bool) -> None:
        """In place of one that is not given, choose a built-in that fits and is not trained on."""
        if against is not None:
            self._test_opponents = [self._opponent(against)]
        elif or_choose:
            built_in = map(self._opponent, (INFLUENCE, DESIRABILITY, COMMAND))
            self._test_opponents = [each for each in built_in if self._is_new(each)][:1]
        if level is not None:
            self._test_runners = [self._runner(on_level(self._rules, level))]
        elif or_choose and (runner := next(self._new_levels(), None)):
            self._test_runners = [runner]

    def pairings(self, squad: Squad, first: Evaluation) -> tuple[Pairing, ...]:
        """`first` is on the first level against the first opponent, and has been played already."""
        found: list[Pairing] = []
        for runner in self.runners + self._test_runners:
            level, is_new = runner.scenario.level.title, runner.scenario.plan.fingerprint() not in self.levels
            for opponent in self.opponents + self._test_opponents:
                games = (
                    play_fresh(runner, squad, first.games, first.seed, against=opponent.player)
                    if found
                    else first
                )
                found.append(Pairing(level, opponent.name, is_new, self._is_new(opponent), games))
        return tuple(found) if len(found) > 1 else ()

    def _new_levels(self) -> Iterator[Runner]:
        for name in SHIPPED:
            with suppress(InputError):  # Such as for bodies that are too wide for it.
                scenario = load_scenario(self._rules, map=name)
                if scenario.plan.fingerprint() not in self.levels:
                    yield self._runner(scenario, quiet=True)

    def _is_new(self, opponent: Opponent) -> bool:
        return all(opponent.identity != each.identity for each in self.opponents)

    def _opponent(self, source: SquadLike) -> Opponent:
        player = player_of(source, self._rules)
        for side in list(self._rules.sides)[1:]:
            check_fit(player, self._rules, side)
        return Opponent(name_of(source), player)

    def _runner(self, scenario: Scenario, *, quiet: bool = False) -> Runner:
        return self._held.enter_context(Runner(scenario, self.opponents[0].player, self._jobs, quiet=quiet))
