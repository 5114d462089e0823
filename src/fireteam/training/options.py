"""From `evolve`'s arguments to a run's settings. What is not stated comes from the run's folder."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fireteam.core.errors import InputError, amount, whole_number
from fireteam.core.limits import MAX_BUDGET, MAX_GAMES, MAX_GENERATIONS, MAX_SEED
from fireteam.players import SquadLike, player_of
from fireteam.scenario.fields import LARGEST
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.method_table import (
    METHODS,
    NUMBERS,
    RACE,
    check_method,
    schedule_for,
    starts_strong,
    usual_jitter,
    usual_method,
)
from fireteam.search.racing import Fitness
from fireteam.search.techniques import Techniques, checked_techniques
from fireteam.storage.checkpoint import Checkpoint, Limits, Settings, Tests
from fireteam.storage.players import StoredPlayer
from fireteam.storage.run_results import SCENARIO
from fireteam.tactics.squad import Squad
from fireteam.training.distilling import distilled
from fireteam.training.node_sets import MEANINGS_OF_ALL, named_sets, usual_sets
from fireteam.training.start_squad import starting_point
from fireteam.training.training_set import MapLike, Opponent, distinct_opponents, on_level, opponent_of

BUILT_IN, CUSTOM = "built in", "custom"


@dataclass(frozen=True)
class Options:
    """`evolve`'s arguments of these names, with None for each that is not stated."""

    method: str | None = None
    population: int | None = None
    generations: int | None = None
    games: int | None = None
    budget: int | None = None
    time_limit: float | None = None
    test_games: int | None = None
    seed: int | None = None
    against: SquadLike | Sequence[SquadLike] | None = None
    also_maps: Sequence[MapLike] | None = None
    jitter: float | None = None
    start: SquadLike | None = None
    fixed: Iterable[str | int] | None = None
    only_numbers: bool = False
    target_win_rate: float | None = None
    nodes: Iterable[str] | None = None
    techniques: Mapping[str, bool] | None = None
    fitness: Fitness | None = None
    front: bool | None = None
    unseen: bool | None = None
    test_against: SquadLike | None = None
    test_map: MapLike | None = None
    log_games: bool | None = None


class Request:
    """The options, checked, and with their files read."""

    def __init__(self, scenario: Scenario, options: Options) -> None:
        self._options = options
        maps = [options.also_maps] if isinstance(options.also_maps, str | os.PathLike) else options.also_maps
        self.levels = [scenario, *(on_level(scenario, each) for each in maps or ())]
        self.limits = _limits(options)
        nodes = options.nodes
        self._nodes = nodes if nodes is None or isinstance(nodes, str) else tuple(nodes)  # It is read twice.
        self._opponents = None if options.against is None else distinct_opponents(options.against, scenario)
        against = options.test_against
        self._test_opponent = None if against is None else opponent_of(against, scenario)

    def checkpoint(self, stored: Checkpoint | None) -> Checkpoint:
        """A checkpoint with no generations for the requested run. Unstated options come from `stored`."""
        limits = stored.limits if stored and self.limits == Limits() else self.limits
        settings = self._settings(stored.settings if stored else None, limits.budget)
        tests = self._tests(stored.tests if stored else Tests())
        tests.front = tests.front and not settings.keeps_text
        return Checkpoint(settings=settings, limits=limits, tests=tests)

    @property
    def leaves_sizes_to_its_limits(self) -> bool:
        return self.limits != Limits() and self._options.population is None and self._options.games is None

    @property
    def has_own_fitness(self) -> bool:
        return self._options.fitness is not None

    def opponents(self, settings: Settings) -> list[Opponent]:
        return self._opponents or [_restored(each, settings.scenario) for each in settings.against]

    def test_opponent(self, state: Checkpoint) -> Opponent | None:
        stored = state.tests.against
        return self._test_opponent or (_restored(stored, state.settings.scenario) if stored else None)

    def fitness(self, settings: Settings) -> Fitness:
        if self._options.fitness is None and settings.fitness == CUSTOM:
            raise InputError("fitness: this run has one of its own, which cannot be stored. Pass it again.")
        return self._options.fitness or METHODS[settings.method].default_fitness(settings.scenario)

    def _settings(self, stored: Settings | None, budget: int | None) -> Settings:
        options, scenario = self._options, self.levels[0]
        keys = (dict(stored) if stored else _defaults(scenario)) | self._stated()
        keys["nodes"] = self._node_sets(stored, keys["against"])
        if not (stored or options.method or options.only_numbers):
            orders = options.start, options.target_win_rate, options.techniques or None
            is_made_to_order = any(each is not None for each in orders)
            keys["method"] = usual_method([each.name for each in keys["against"]], is_made_to_order)
        if options.start is not None or options.fixed is not None:
            keys |= self._start(stored, keys)
        sizes = keys["method"], keys["population"], keys["games"], budget, keys["techniques"]
        keys |= schedule_for(*sizes, starts_strong=starts_strong(keys["start"], keys["nodes"]))._asdict()
        check_method(keys["method"], keys["start"] or None, keys["target_win_rate"], options.techniques)
        if not stored and options.jitter is None:
            keys["jitter"] = usual_jitter(keys["method"], scenario)
        if options.fitness is not None:
            keys["fitness"] = (
                BUILT_IN if options.fitness is METHODS[keys["method"]].default_fitness(scenario) else CUSTOM
            )
        return Settings.model_validate(
            keys | {"scenario": scenario.self_contained(), "rules_version": RULES_VERSION}
        )

    def _node_sets(self, stored: Settings | None, against: Sequence[StoredPlayer]) -> list[str]:
        if self._nodes is None:
            return stored.nodes if stored else usual_sets(each.name for each in against)
        if stored and tuple(stored.nodes) in MEANINGS_OF_ALL:
            return named_sets(self._nodes, every_set=stored.nodes)
        return named_sets(self._nodes)

    def _stated(self) -> dict[str, Any]:
        checks = {
            **dict.fromkeys(
                ("method", "population", "games"), lambda value: value
            ),  # A schedule checks these.
            "seed": lambda value: whole_number("seed", value, 0, MAX_SEED),
            "jitter": lambda value: amount("jitter", value, LARGEST),
            "target_win_rate": lambda value: amount("target_win_rate", value, 1),
            "techniques": checked_techniques,
            "log_games": bool,
        }
        given = {key: value for key, value in vars(self._options).items() if value is not None}
        stated: dict[str, Any] = {key: check(given[key]) for key, check in checks.items() if key in given}
        if self._options.only_numbers and stated.setdefault("method", NUMBERS).lower() != NUMBERS:
            raise InputError("Tuning only the numbers is a method of its own, so name no other.")
        if self._opponents:
            stated["against"] = [each.stored() for each in self._opponents]
        if "also_maps" in given:
            stated["also_levels"] = [each.self_contained().level for each in self.levels[1:]]
        return stated

    def _start(self, stored: Settings | None, keys: dict[str, Any]) -> dict[str, Any]:
        source, fixed, scenario = self._options.start, self._options.fixed, self.levels[0]
        if source is None and stored:
            source = stored.start_squad
        keeps_text = METHODS.get(keys["method"].lower(), METHODS[RACE]).keeps_text
        if self._options.start is not None and not keeps_text:
            source = player_of(self._options.start, scenario)
            if not isinstance(source, Squad):
                against = (self._opponents or [_restored(keys["against"][0], scenario)])[0]
                source = distilled(source, scenario, against.player, keys["seed"])
        squad, places = starting_point(source, () if fixed is None else fixed, scenario, keeps_text)
        start = {"start": str(squad or "")}
        return start if fixed is None else start | {"fixed": places}

    def _tests(self, stored: Tests) -> Tests:
        options = self._options
        games, level = options.test_games, options.test_map
        stated = {
            "games": None if games is None else whole_number("test_games", games, 1, MAX_GAMES),
            "front": options.front,
            "unseen": options.unseen,
            "against": self._test_opponent and self._test_opponent.stored(),
            "level": None if level is None else on_level(self.levels[0], level).self_contained().level,
        }
        return stored.model_copy(update={key: value for key, value in stated.items() if value is not None})


def check_same_run(folder: Path, stored: Checkpoint, asked: Checkpoint) -> None:
    if stored.settings.rules_version > RULES_VERSION:
        raise InputError(f"{folder}: its run is of newer rules than this Fireteam has. Upgrade Fireteam.")
    if differences := list(stored.settings.differences(asked.settings)):
        own = any(each.startswith(("scenario", "level")) for each in differences)
        fix = f"Name {folder / SCENARIO} as the scenario, or choose" if own else "Choose"
        raise InputError(
            f"{folder}: it holds a different run: {'; '.join(differences)}. {fix} another folder."
        )
    generations, budget = asked.limits.generations, asked.limits.budget
    if generations is not None and len(stored.history) > generations:
        raise InputError(
            f"{folder}: it already holds {len(stored.history)} generations. "
            "Ask for at least that many, or choose another folder."
        )
    if budget is not None and stored.games > budget:
        raise InputError(
            f"{folder}: it has already played {stored.games:,} games. "
            "Raise the budget, or choose another folder."
        )


def _defaults(scenario: Scenario) -> dict[str, Any]:
    return {
        **dict.fromkeys(("population", "games", "target_win_rate")),
        "start": "",
        "method": RACE,
        "seed": 0,
        "techniques": Techniques(),
        "fitness": BUILT_IN,
        "log_games": False,
        "against": [opponent_of(scenario.opponent, scenario).stored()],
    }


def _limits(options: Options) -> Limits:
    generations, budget, seconds = options.generations, options.budget, options.time_limit
    return Limits(
        generations=None
        if generations is None
        else whole_number("generations", generations, 1, MAX_GENERATIONS),
        budget=None if budget is None else whole_number("budget", budget, 1, MAX_BUDGET),
        seconds=None if seconds is None else amount("time_limit", seconds),
    )


def _restored(stored: StoredPlayer, scenario: Scenario) -> Opponent:
    return opponent_of(stored.player(scenario), scenario)._replace(name=stored.name)
