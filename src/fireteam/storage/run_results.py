"""What a finished run leaves in its folder: the winner, the front and their figures."""

import json
import shutil
from itertools import count
from pathlib import Path
from typing import Any

from fireteam.core.csv_text import rows_text
from fireteam.core.files import write_atomically
from fireteam.storage.open_files import unless_open_elsewhere

BEST_SQUAD = "best.squad"
EARLIER = "earlier"
FRONT = "front.csv"
REPORT = "report.html"
RESULT = "result.json"
SCENARIO = "scenario.toml"
_FRONT_COLUMNS = ("nodes", "lines", "win_rate", "win_rate_low", "win_rate_high", "draws", "games")

StoredResult = dict[str, Any]  # As `Evolution.to_dict` gives it.


def read_result(folder: Path) -> StoredResult | None:
    """Read a run's result, or return None if it is missing or damaged. The checkpoint can rebuild it."""
    try:
        result: StoredResult = json.loads((folder / RESULT).read_bytes())
        _outcome(result)
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return result


def write_result(folder: Path, result: StoredResult, report: str | None) -> None:
    """Write a run's result. A different earlier result is kept, and so is any squad that the user edited."""
    old = read_result(folder)
    if old and old["rules_version"] == result["rules_version"] and _outcome(old) != _outcome(result):
        _keep(folder, old)
    before, files = _squad_files(old) if old else {}, _squad_files(result)
    for name in before.keys() | files.keys():
        _clear(folder / name, files.get(name), before.get(name))
    if report is not None:
        write_atomically(folder / REPORT, report)
    elif old and _outcome(old) != _outcome(result):
        (folder / REPORT).unlink(missing_ok=True)  # It is about the old winner, and was kept with that.
    _write_files(folder, result)


def restore_squads(folder: Path, result: StoredResult) -> None:
    """Write any of the result's squad files that are missing."""
    for name, text in _squad_files(result).items():
        if not (folder / name).exists():
            (folder / name).parent.mkdir(exist_ok=True)
            write_atomically(folder / name, text)


def scenario_of_run(squad: Path) -> Path | None:
    """The scenario file of the run that has this squad file as its winner or on its front, if any."""
    folders = [squad.parent, *([squad.parent.parent] if squad.parent.name == "front" else [])]
    runs = (each for each in folders if all((each / name).is_file() for name in (RESULT, SCENARIO)))
    return next((run / SCENARIO for run in runs), None)


def _write_files(folder: Path, result: StoredResult) -> None:
    restore_squads(folder, result)
    rows = [
        {key: each[key] for key in _FRONT_COLUMNS} | {"file": _front_file(each)} for each in result["front"]
    ]
    with unless_open_elsewhere(folder / FRONT):
        if rows:
            write_atomically(folder / FRONT, rows_text(rows))
        else:
            (folder / FRONT).unlink(missing_ok=True)
    write_atomically(folder / RESULT, json.dumps(result, indent=2) + "\n")


def _keep(folder: Path, result: StoredResult) -> None:
    name = f"{result['generations']}-generations"
    places = (folder / EARLIER / (f"{name}-{number}" if number > 1 else name) for number in count(1))
    place = next(each for each in places if read_result(each) in (None, result))
    place.mkdir(parents=True, exist_ok=True)
    for file in (folder / SCENARIO, folder / REPORT):
        if file.exists() and not (place / file.name).exists():
            shutil.copy(file, place)
    _write_files(place, result)


def _outcome(result: StoredResult) -> object:
    """The parts of a result that tell it from another. CPU times are left out."""
    digest, pairings = result["evaluation"]["digest"], result["pairings"]
    return result["rules_version"], result["generations"], digest, pairings, _squad_files(result)


def _clear(path: Path, new: str | None, old: str | None) -> None:
    if not path.exists() or path.read_bytes() == (new or "").encode():
        return
    if path.read_bytes() == (old or "").encode():
        path.unlink()
    elif new is not None:
        spares = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
        path.rename(next(spare for spare in spares if not spare.exists()))


def _squad_files(result: StoredResult) -> dict[str, str]:
    files = {BEST_SQUAD: str(result["squad"])}
    return files | {_front_file(each): str(each["squad"]) for each in result["front"]}


def _front_file(entry: dict[str, Any]) -> str:
    return f"front/{int(entry['nodes'])}-nodes.squad"
