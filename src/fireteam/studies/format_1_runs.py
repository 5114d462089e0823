"""Finding the runs of a study of format 1 that was played on a Tiled map.

Their keys hash the map as the first release read it, so they cannot be worked out if it is read differently
now. The study's table of runs still says which result is whose.
"""

import csv
import logging
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from fireteam.core.files import read_text
from fireteam.storage.study_folder import RunResult
from fireteam.studies.cells import Cell, Run

_log = logging.getLogger("fireteam")


def keyed_by_table(cells: list[Cell], stored: Mapping[str, RunResult], folder: Path) -> list[Cell] | None:
    """The cells with the keys of the listed results, if the table lists just their runs."""
    table = folder / "runs.csv"
    rows = list(csv.DictReader(read_text(table).splitlines())) if table.is_file() else []
    runs = [(cell, run) for cell in cells for run in cell.runs]
    keys = {(str(each.seed), each.digest): key for key, each in stored.items() if each.rules_version == 1}
    found = [keys.get((row.get("seed", ""), row.get("digest", ""))) for row in rows]
    if len(rows) != len(runs) or not all(found) or not all(map(_is_of, rows, runs)):
        return None
    _log.warning(
        "%s was played on its maps as the first release read them. They read differently now.", folder
    )
    listed = iter(found)
    return [
        replace(cell, runs=[replace(run, listed_key=next(listed)) for run in cell.runs]) for cell in cells
    ]


def _is_of(row: dict[str, str], place: tuple[Cell, Run]) -> bool:
    cell, run = place
    wanted = {"part": cell.part, "run": run.number + 1, "games": run.recipe.test_games}
    labels = {f"grid.{axis}": label for axis, label in cell.labels.items()}
    return all(row.get(column) == str(value) for column, value in (wanted | labels).items())
