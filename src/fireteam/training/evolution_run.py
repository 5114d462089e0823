"""One call of `evolve`: opening or resuming its folder, then searching, testing and saving."""

import logging
import math
import os
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.scenario.model import Scenario
from fireteam.scenario.rules import RULES_VERSION
from fireteam.storage.checkpoint import Checkpoint, Generation, Limits
from fireteam.storage.locks import holding_folder
from fireteam.storage.run_folder import RunFolder, check_games_log, read_run
from fireteam.storage.run_results import EARLIER, REPORT, read_result, restore_squads
from fireteam.training.evolution import Evolution
from fireteam.training.final_test import conclude
from fireteam.training.growing import grown
from fireteam.training.options import CUSTOM, Options, Request, check_same_run
from fireteam.training.search_loop import SearchLoop, can_go_on
from fireteam.training.stored_results import stored_evolution
from fireteam.training.training_set import TrainingSet

_log = logging.getLogger("fireteam")


def run_evolution(
    scenario: Scenario,
    options: Options,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    report: bool = False,
    on_generation: Callable[[Generation], None] | None = None,
) -> Evolution:
    started = time.monotonic()
    path = None if out is None else Path(out)
    if options.log_games and out is None:
        raise InputError("log_games needs a folder to write in. Pass out.")
    request = Request(scenario, options)
    stored, asked = _stored_and_asked(path, request)
    if path and stored and (opened := _opened(path, stored, asked, request, jobs, report)):
        return opened
    with ExitStack() as held:
        training_set = _training_set(held, request, asked, jobs)
        folder = None
        if path:
            held.enter_context(holding_folder(path))
            # Read again, since another process may have been at work until now.
            stored, asked = _stored_and_asked(path, request)
            folder = held.enter_context(closing(RunFolder(path, stored or asked)))
        run = SearchLoop(asked, training_set, request.fitness(asked.settings), folder)
        deadline = started + (math.inf if asked.limits.seconds is None else asked.limits.seconds)
        while can_go_on(run.state, run.method):
            generation = run.step()
            if on_generation:
                on_generation(generation)
            if time.monotonic() >= deadline:
                break
        result = conclude(run, training_set)
        if folder:
            folder.finish(result.to_dict(), _report(result, training_set, asked) if report else None)
        return result


def _stored_and_asked(path: Path | None, request: Request) -> tuple[Checkpoint | None, Checkpoint]:
    stored = read_run(path, request.levels) if path else None
    if stored and request.leaves_sizes_to_its_limits:
        stored = grown(stored, request.limits.budget)
    asked = request.checkpoint(stored)
    if path and stored:
        check_same_run(path, stored, asked)
    return stored, asked


def _opened(
    path: Path, stored: Checkpoint, asked: Checkpoint, request: Request, jobs: int | None, report: bool
) -> Evolution | None:
    """The folder's stored result, or None if the run is unfinished or the request asks for more."""
    result, version = read_result(path), stored.settings.rules_version
    is_unchanged = request.limits in (Limits(), stored.limits) and request.limits.seconds is None
    if version == RULES_VERSION:
        is_enough = is_unchanged and stored.tests == asked.tests and (not report or (path / REPORT).exists())
    else:
        is_enough = is_unchanged or not can_go_on(
            stored.model_copy(update={"limits": asked.limits}), stored.method()
        )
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

    def resumed(held: ExitStack) -> tuple[SearchLoop, TrainingSet]:
        training_set = _training_set(held, request, asked, jobs)
        return SearchLoop(stored, training_set, request.fitness(asked.settings), None), training_set

    def replay() -> Evolution:
        with ExitStack() as held:
            return conclude(*resumed(held))

    if version == RULES_VERSION and asked.settings.fitness == CUSTOM and request.has_own_fitness:
        with ExitStack() as held:
            resumed(held)[0].check_fitness(path)
    _log.info("%s holds this run already, played under rules version %s.", path, version)
    restore_squads(path, result)
    return stored_evolution(result, stored, replay)


def _training_set(held: ExitStack, request: Request, asked: Checkpoint, jobs: int | None) -> TrainingSet:
    settings, tests = asked.settings, asked.tests
    levels = [settings.scenario, *settings.further_levels]
    training_set = TrainingSet(held, levels, request.opponents(settings), jobs)
    level = settings.on_level(tests.level) if tests.level else None
    training_set.keep_back(request.test_opponent(asked), level, or_choose=tests.unseen)
    return training_set


def _report(result: Evolution, training_set: TrainingSet, asked: Checkpoint) -> str:
    from fireteam.training.reports import evolution_report  # Matplotlib is slow to load.

    return evolution_report(
        result,
        training_set.runners[0],
        training_set.opponents[0].name,
        asked.settings.method,
        asked.settings.target_win_rate,
    )
