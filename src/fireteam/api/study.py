"""Running a study."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path

from fireteam.core.errors import InputError, whole_number
from fireteam.core.limits import MAX_JOBS
from fireteam.match.runner import every_core
from fireteam.studies.study_run import Study, run_study


def study(
    source: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str],
    runs: int | None = None,
    population: int | None = None,
    generations: int | None = None,
    games: int | None = None,
    budget: int | None = None,
    test_games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    on_runs: Callable[[int, int], None] | None = None,
) -> Study:
    """Run a built-in study, a file, or the study in a folder. The sizes and the seed override the file's.

    Those left as None stay as they last were in `out`, if it holds the same file's study.
    Runs are played in `jobs` local processes, on the Dask `scheduler`, or by any `executor`.
    `on_runs` is told how many are done, and how many there are.
    """
    if scheduler and executor:
        raise InputError("Give a scheduler or an executor, not both.")
    jobs = every_core() if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
    sizes = {
        "runs": runs,
        "population": population,
        "generations": generations,
        "games": games,
        "budget": budget,
    }
    options = {**sizes, "test_games": test_games, "seed": seed}
    stated = {key: value for key, value in options.items() if value is not None}
    return run_study(source, Path(out), stated, jobs, scheduler, executor, on_runs)
