"""A whole study: play the runs that its folder lacks, then write its tables and its report."""

import logging
import os
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, as_completed
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from fireteam.api.planning import plan_study
from fireteam.api.working import games_in, play_run, seconds_for_a_game
from fireteam.core.errors import InputError, whole_number
from fireteam.core.files import write_atomically
from fireteam.core.limits import MAX_JOBS
from fireteam.match.runner import every_core
from fireteam.storage.study_folder import REPORT, RunResult, StudyFolder, open_study_folder
from fireteam.storage.tables import Row, rows_text
from fireteam.studies.cells import SSRL, Cell, Run
from fireteam.studies.claims import claims_of
from fireteam.studies.executors import dask_cluster, local_processes
from fireteam.studies.findings import Findings, findings_of
from fireteam.studies.reading import StudyFile, read_study
from fireteam.studies.tidy import squad_file, tables_of
from fireteam.viewer.study_report import study_report

_MOST_TIMED = 24  # Cells. Past this, each stands for some of its neighbours.
_UNITS = (("hours", 3600), ("minutes", 60), ("seconds", 1))

_log = logging.getLogger("fireteam")


@dataclass(frozen=True)
class Study:
    """`tables` has the rows of each CSV file, by its name. `played` counts the runs that this call added."""

    digest: str  # Of every run's fresh games.
    runs: int
    played: int
    cpu_seconds: float  # Of all of them.
    tables: dict[str, list[Row]]
    report: Path

    def to_dict(self) -> dict[str, object]:
        figures = {key: getattr(self, key) for key in ("digest", "runs", "played", "cpu_seconds")}
        return figures | {name: self.tables[name] for name in ("cells", "tests", "claims")}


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
    """Run a built-in study or a file. The sizes and the seed override the file's.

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
    file = _read(source, {**sizes, "test_games": test_games, "seed": seed})
    cells = plan_study(file)
    wanted = {run.key: run for cell in cells for run in cell.runs}
    with open_study_folder(Path(out)) as folder:
        # By number, so that a study which is cut short has as many runs in each cell.
        due = sorted(
            (run for key, run in wanted.items() if key not in folder.results), key=lambda run: run.number
        )
        if due:
            with _executor(executor, scheduler, min(jobs, len(due))) as (chosen, workers):
                _announce(cells, due, len(wanted), workers)
                with closing(_results(chosen, due)) as results:
                    for done, result in enumerate(results, len(wanted) - len(due) + 1):
                        folder.add(result)
                        if on_runs:
                            on_runs(done, len(wanted))
        findings = findings_of(file, cells, folder.results)
        tables = _publish(findings, folder)
    return Study(findings.digest, len(wanted), len(due), findings.cpu_seconds, tables, folder.path / REPORT)


def _read(source: str | os.PathLike[str], options: dict[str, int | None]) -> StudyFile:
    """Where nothing evolves, `games` counts the fresh games too, as it does for `evaluate`."""
    changes = {key: value for key, value in options.items() if value is not None}
    file = read_study(source, changes)
    choices = [point.choices for part in file.parts for point in part.points]
    if "games" in changes and all(each.squad or each.method == SSRL for each in choices):
        return read_study(source, {"test_games": changes["games"]} | changes)
    return file


@contextmanager
def _executor(given: Executor | None, scheduler: str | None, jobs: int) -> Iterator[tuple[Executor, int]]:
    """With its number of workers, or 0 if that is not known."""
    if given:
        yield given, 0
    elif scheduler:
        with dask_cluster(scheduler) as cluster:
            yield cluster
    else:
        with local_processes(jobs) as pool:
            yield pool, jobs


def _announce(cells: list[Cell], due: list[Run], total: int, workers: int) -> None:
    """Timing some games also compiles the engine here, for local workers to load."""
    keys = {run.key for run in due}
    games = []
    for cell in cells:
        if own := [run for run in cell.runs if run.key in keys]:
            games.append((own[0].recipe, sum(games_in(run.recipe) for run in own)))
            keys -= {run.key for run in own}
    stride = -(-len(games) // _MOST_TIMED)
    seconds = sum(
        seconds_for_a_game(games[first][0]) * sum(count for _, count in games[first : first + stride])
        for first in range(0, len(games), stride)
    )
    shared = f", or {_duration(seconds / workers)} on {workers} workers" if workers > 1 else ""
    _log.info(
        "%s of %s runs to play. Estimated time: %s on one core%s.",
        f"{len(due):,}",
        f"{total:,}",
        _duration(seconds),
        shared,
    )


def _duration(seconds: float) -> str:
    unit, length = next((each for each in _UNITS if seconds >= 2 * each[1]), _UNITS[-1])
    return f"{max(round(seconds / length), 2)} {unit}"


def _results(executor: Executor, runs: list[Run]) -> Generator[RunResult, None, None]:
    futures = [executor.submit(play_run, run) for run in runs]
    try:
        for future in as_completed(futures):
            yield future.result()
    except (BrokenExecutor, CancelledError) as error:
        raise OSError(f"a worker or the scheduler was lost ({type(error).__name__})") from error
    finally:
        for future in futures:
            future.cancel()


def _publish(findings: Findings, folder: StudyFolder) -> dict[str, list[Row]]:
    claims = claims_of(findings)
    tables = tables_of(findings, claims)
    for name, rows in tables.items():
        if rows:
            write_atomically(folder.path / f"{name}.csv", rows_text(rows))
        else:  # One left by another study in this folder would mislead.
            (folder.path / f"{name}.csv").unlink(missing_ok=True)
    for result in findings.results.values():
        if result.squad:
            folder.save_squad(squad_file(result), result.squad)
    write_atomically(folder.path / REPORT, study_report(findings, claims))
    return tables
