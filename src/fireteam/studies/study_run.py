"""One call of `study`: playing the runs that its folder lacks, then writing its tables and its report."""

import logging
import os
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import BrokenExecutor, CancelledError, Executor, as_completed
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from fireteam.core.csv_text import Row, rows_text
from fireteam.core.errors import InputError
from fireteam.core.files import write_atomically
from fireteam.core.shipped import as_in_the_first_release
from fireteam.scenario.rules import RULES_VERSION
from fireteam.storage.open_files import unless_open_elsewhere
from fireteam.storage.run_results import EARLIER
from fireteam.storage.study_folder import REPORT, RunResult, StudyFolder, open_study_folder
from fireteam.storage.study_manifest import Manifest, read_manifest, without_roots
from fireteam.studies.cells import SSRL, Cell, Run
from fireteam.studies.claims import claims_of
from fireteam.studies.dask_cluster import dask_cluster
from fireteam.studies.estimate import announce_remarks, announce_time
from fireteam.studies.executors import local_processes
from fireteam.studies.findings import Findings, findings_of
from fireteam.studies.format_1_runs import keyed_by_table
from fireteam.studies.plan import plan_study
from fireteam.studies.reading import STUDIES, StudyFile, read_study, study_of
from fireteam.studies.report import study_report
from fireteam.studies.sources import Sources
from fireteam.studies.tidy import squad_file, tables_of
from fireteam.studies.worker import play_run

_Play = Callable[[list[Run]], Generator[RunResult, None, None]]

_DIGEST_SHOWN = 16  # How many characters of the digest a report shows. They identify the report.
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
    rules_version: int  # Under which its runs were played.

    def to_dict(self) -> dict[str, object]:
        figures = {
            key: getattr(self, key) for key in ("digest", "runs", "played", "cpu_seconds", "rules_version")
        }
        return figures | {name: self.tables[name] for name in ("cells", "tests", "claims")}


def run_study(
    source: str | os.PathLike[str],
    out: Path,
    stated: dict[str, int],
    jobs: int,
    scheduler: str | None,
    executor: Executor | None,
    on_runs: Callable[[int, int], None] | None,
) -> Study:
    file, sources = _read(source, stated, read_manifest(out))
    cells = plan_study(file, sources)
    with open_study_folder(out) as folder:
        file, cells = finished_study(source, file, cells, folder.results, out) or (file, cells)
        wanted = {run.key: run for cell in cells for run in cell.runs}
        # By number, so that a study which is cut short has as many runs in each cell.
        due = sorted(
            (run for key, run in wanted.items() if key not in folder.results), key=lambda run: run.number
        )
        version = cells[0].runs[0].recipe.rules_version
        _announce_rules(folder, version, bool(due))
        if version == RULES_VERSION:
            folder.begin(sources.manifest(file))
        if due:
            announce_remarks(due)
            with _workers(executor, scheduler, min(jobs, len(due))) as (play, workers):
                announce_time(cells, due, len(wanted), workers)
                with closing(play(due)) as results:
                    for done, result in enumerate(results, len(wanted) - len(due) + 1):
                        folder.add(result)
                        if on_runs:
                            on_runs(done, len(wanted))
        findings = findings_of(file, cells, folder.results)
        tables, report = _publish(findings, wanted, folder)
    return Study(findings.digest, len(wanted), len(due), findings.cpu_seconds, tables, report, version)


def finished_study(
    source: str | os.PathLike[str],
    file: StudyFile,
    cells: list[Cell],
    stored: Mapping[str, RunResult],
    folder: Path | None = None,
) -> tuple[StudyFile, list[Cell]] | None:
    """The study under the newest rules for which all of its runs are stored, if there are any such."""
    for version in sorted({result.rules_version for result in stored.values()}, reverse=True):
        if version == 1:
            with suppress(InputError), as_in_the_first_release():  # It may use what that release lacked.
                file = read_study(source, file.changes)
                sources = Sources(file.folder)
                cells = [cell.under(1) for cell in plan_study(file, sources)]
                if _are_stored(cells, stored):  # Here, since keys are worked out when first asked for.
                    return file, cells
                if folder and sources.has_layered_maps and (listed := keyed_by_table(cells, stored, folder)):
                    return file, listed
        elif _are_stored(filed := [cell.under(version) for cell in cells], stored):
            return file, filed
    return None


def _are_stored(cells: list[Cell], stored: Mapping[str, RunResult]) -> bool:
    return all(run.key in stored for cell in cells for run in cell.runs)


def _read(
    source: str | os.PathLike[str], stated: dict[str, int], last: Manifest | None
) -> tuple[StudyFile, Sources]:
    """Read a study from its name, file or folder. Options that are not stated keep their stored values.

    `last` is the manifest of the study that the output folder holds, if any.
    """
    stored = None
    if Path(source).is_dir() and str(source).lower() not in STUDIES:
        if (stored := read_manifest(Path(source))) is None:
            raise InputError(f"{source}: this folder holds no copy of a study. Name the study's file.")
        file = study_of(stored.tables, Path(stored.name), stored.built_in, stated)
    else:
        file = read_study(source, stated)
    last = stored or last
    same = last if last and last.tables == without_roots(file.tables) else None
    kept = same.options if same else {}
    choices = [point.choices for part in file.parts for point in part.points]
    # Where nothing evolves, `games` counts the fresh games too, as it does for `evaluate`.
    if "games" in stated and all(each.squad or each.method == SSRL for each in choices):
        stated = {"test_games": stated["games"]} | stated
    if inherited := [f"{key} = {value}" for key, value in kept.items() if key not in stated]:
        _log.info("As before in this folder: %s.", ", ".join(inherited))
    study = study_of(file.tables, Path(file.name), file.built_in, kept | stated)
    return replace(study, every_set=same.every_set) if same else study, Sources(file.folder, stored)


def _announce_rules(folder: StudyFolder, version: int, has_runs_due: bool) -> None:
    versions = {result.rules_version for result in folder.results.values()}
    if version != RULES_VERSION:
        _log.info("%s holds this study already, played under rules version %s.", folder.path, version)
    elif has_runs_due and versions and version not in versions:
        _log.warning(
            "%s holds runs of rules version %s, which cannot be mixed with those of version %s, so every run "
            "is played anew. The earlier results stay, and their report moves to %s.",
            *(folder.path, max(versions), version, folder.path / EARLIER),
        )


@contextmanager
def _workers(given: Executor | None, scheduler: str | None, jobs: int) -> Iterator[tuple[_Play, int]]:
    """Yield a function that plays runs, and its number of workers, or 0 if that is not known."""
    if given:
        yield partial(_results, given), 0
    elif scheduler:
        with dask_cluster(scheduler) as cluster:
            yield partial(cluster.results, play_run), cluster.threads
    else:
        with local_processes(jobs) as pool:
            yield partial(_results, pool), jobs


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


def _publish(
    findings: Findings, runs: dict[str, Run], folder: StudyFolder
) -> tuple[dict[str, list[Row]], Path]:
    """Write the squads, tables and report, and return the tables and the report's path.

    Results from an earlier rules version never replace an existing report.
    """
    claims = claims_of(findings)
    tables = tables_of(findings, claims)
    is_current = findings.rules_version == RULES_VERSION
    place = (
        folder.path
        if is_current
        else folder.place_for(findings.rules_version, findings.digest[:_DIGEST_SHOWN])
    )
    for result in findings.results.values():
        if result.squad:
            folder.save_squad(place, squad_file(result), result.squad)
        if result.squad and is_current:
            folder.save_scenario(result.key, runs[result.key].recipe.scenario)
    if is_current or not (place / REPORT).exists():
        for name, rows in tables.items():
            with unless_open_elsewhere(file := place / f"{name}.csv"):
                if rows:
                    write_atomically(file, rows_text(rows))
                else:  # One left by another study in this folder would mislead.
                    file.unlink(missing_ok=True)
        write_atomically(place / REPORT, study_report(findings, claims))
    return tables, place / REPORT
