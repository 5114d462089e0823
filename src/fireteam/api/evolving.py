"""A whole run: search, checkpoint, and test the winner on fresh games."""

import logging
import math
import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from fireteam.api.concluding import conclude
from fireteam.api.evolution import Evolution
from fireteam.api.run_options import CUSTOM, Options, Request, check_same_run
from fireteam.api.running import Run, can_go_on
from fireteam.api.squads import SquadLike
from fireteam.api.stored_results import stored_evolution
from fireteam.api.venues import MapLike, Venues
from fireteam.core.errors import InputError
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.search.trials import Fitness
from fireteam.storage.checkpoint import Checkpoint, Generation, Limits
from fireteam.storage.locks import holding_folder
from fireteam.storage.run_folder import RunFolder, check_games_log, read_run
from fireteam.storage.run_results import EARLIER, REPORT, read_result, restore_squads

_log = logging.getLogger("fireteam")


def evolve(
    scenario: ScenarioLike,
    *,
    out: str | os.PathLike[str] | None = None,
    method: str | None = None,
    population: int | None = None,
    generations: int | None = None,
    games: int | None = None,
    budget: int | None = None,
    time_limit: float | None = None,
    test_games: int | None = None,
    seed: int | None = None,
    against: SquadLike | Sequence[SquadLike] | None = None,
    also_maps: Sequence[MapLike] | None = None,
    jitter: float | None = None,
    start: SquadLike | None = None,
    fixed: Iterable[str | int] | None = None,
    target_win_rate: float | None = None,
    nodes: Iterable[str] | None = None,
    techniques: Mapping[str, bool] | None = None,
    fitness: Fitness | None = None,
    front: bool | None = None,
    unseen: bool | None = None,
    test_against: SquadLike | None = None,
    test_map: MapLike | None = None,
    jobs: int | None = None,
    log_games: bool | None = None,
    report: bool = True,
    on_generation: Callable[[Generation], None] | None = None,
) -> Evolution:
    """Evolve a squad for the first side. docs/search.md says what each choice does.

    It stops at the first of `generations`, a `budget` of games and a `time_limit` in seconds.
    With `out`, each generation is saved in that folder and the same call resumes there. `report` adds a page.
    A choice left as None is the folder's, or else the command's default, but `front` and `unseen` are off.
    `fitness(squad, games)` must depend on its arguments alone. Lower is better.
    """
    options = Options(**{key: value for key, value in locals().items() if key in Options.__annotations__})
    started = time.monotonic()
    if log_games and out is None:
        raise InputError("log_games needs a folder to write in. Pass out.")
    request = Request(load_scenario(scenario), options)
    path = None if out is None else Path(out)
    stored, asked = _stored_and_asked(path, request)
    if path and stored and (opened := _opened(path, stored, asked, request, jobs, report)):
        return opened
    with ExitStack() as held:
        venues = _venues(held, request, asked, jobs)
        folder = None
        if path:
            held.enter_context(holding_folder(path))
            stored, asked = _stored_and_asked(
                path, request
            )  # Another process may have been at work till now.
            folder = RunFolder(path, stored or asked)
        run = Run(asked, venues, request.fitness(asked.settings), folder)
        deadline = started + (math.inf if asked.limits.seconds is None else asked.limits.seconds)
        while can_go_on(run.state):
            generation = run.step()
            if on_generation:
                on_generation(generation)
            if time.monotonic() >= deadline:
                break
        result = conclude(run, venues)
        if folder:
            folder.finish(result.to_dict(), _report(result, venues, asked) if report else None)
        return result


def _stored_and_asked(path: Path | None, request: Request) -> tuple[Checkpoint | None, Checkpoint]:
    stored = read_run(path, request.levels) if path else None
    asked = request.checkpoint(stored)
    if path and stored:
        check_same_run(path, stored, asked)
    return stored, asked


def _opened(
    path: Path, stored: Checkpoint, asked: Checkpoint, request: Request, jobs: int | None, report: bool
) -> Evolution | None:
    """The folder's result, unless more is asked for than it holds."""
    result, version = read_result(path), stored.settings.rules_version
    is_unchanged = request.limits in (Limits(), stored.limits) and request.limits.seconds is None
    if version == RULES_VERSION:
        is_enough = is_unchanged and stored.tests == asked.tests and (not report or (path / REPORT).exists())
    else:
        is_enough = is_unchanged or not can_go_on(stored.model_copy(update={"limits": asked.limits}))
    if not (stored.is_finished and result and is_enough):
        if version == RULES_VERSION:
            check_games_log(path, stored)
        else:
            _log.warning(
                "%s was played under rules version %s. It carries on under version %s, "
                "and is kept as it was in %s.",
                *(path, version, RULES_VERSION, path / EARLIER / f"rules-{version}"),
            )
        return None

    def resumed(held: ExitStack) -> tuple[Run, Venues]:
        venues = _venues(held, request, asked, jobs)
        return Run(stored, venues, request.fitness(asked.settings), None), venues

    def replay() -> Evolution:
        with ExitStack() as held:
            return conclude(*resumed(held))

    if version == RULES_VERSION and asked.settings.fitness == CUSTOM and request.has_own_fitness:
        with ExitStack() as held:
            resumed(held)[0].check_fitness(path)
    _log.info("%s holds this run already, played under rules version %s.", path, version)
    restore_squads(path, result)
    return stored_evolution(result, stored, replay)


def _venues(held: ExitStack, request: Request, asked: Checkpoint, jobs: int | None) -> Venues:
    settings, tests = asked.settings, asked.tests
    levels = [settings.scenario, *settings.further_levels]
    venues = Venues(held, levels, request.opponents(settings), jobs)
    level = settings.on_level(tests.level) if tests.level else None
    venues.keep_back(request.test_opponent(asked), level, or_choose=tests.unseen)
    return venues


def _report(result: Evolution, venues: Venues, asked: Checkpoint) -> str:
    from fireteam.api.reporting import evolution_report  # Matplotlib is slow to load.

    return evolution_report(result, venues.runners[0], venues.opponents[0].name, asked.settings.method)
