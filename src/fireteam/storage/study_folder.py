"""A study's folder. Each finished run is one line of results.jsonl, keyed by a hash of its inputs."""

import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from fireteam.core.errors import InputError, check_format
from fireteam.core.files import append_after, write_atomically
from fireteam.scenario.model import Scenario
from fireteam.scenario.writing import scenario_toml
from fireteam.storage.locks import holding_folder
from fireteam.storage.run_results import EARLIER
from fireteam.storage.study_manifest import MANIFEST, Manifest, read_manifest

FORMAT_VERSION = 2
REPORT = "report.html"
SQUADS = "squads"
TABLES = ("runs", "cells", "tests", "trees", "roles", "generations", "fronts", "claims")
_SCENARIOS = "scenarios"
_RESULTS = "results.jsonl"
_KIND = "fireteam study"


class RunResult(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    key: str = Field(pattern="^[0-9a-f]+$")
    seed: int
    rules_version: int = 1  # Format 1 did not say.
    games: int = Field(gt=0)  # The number of fresh games. The next six fields describe those games.
    wins: int
    losses: int
    draws: int
    score: float
    enemy_score: float
    digest: str
    cpu_seconds: float
    # Only a search has these.
    search_games: int = 0
    squad: str = ""  # The text of the winner's .squad file, or of the learned table's JSON.
    best_fitness: list[float] = []
    mean_fitness: list[float] = []
    roles: dict[str, list[float]] = {}  # Each role's probability for each agent.
    front: list[tuple[int, int]] = []  # Nodes, and the wins at that size.

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def agents(self) -> list[dict[str, float]]:
        return [dict(zip(self.roles, row, strict=True)) for row in zip(*self.roles.values(), strict=True)]


class StudyFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.results, self._whole_bytes = _read(path)
        # Whether the header has been written in the current format.
        self._has_header = False
        self._last_written: tuple[Scenario, str] | None = None

    def add(self, result: RunResult) -> None:
        file = self.path / _RESULTS
        if not self._has_header:
            self._write_header()
        line = f"{result.model_dump_json(exclude_defaults=True)}\n".encode()
        append_after(file, self._whole_bytes, line)
        self._whole_bytes += len(line)
        self.results[result.key] = result

    def begin(self, manifest: Manifest) -> None:
        """Claim the folder for this study, first setting aside the report and tables of any other study."""
        old = read_manifest(self.path)
        if (self.path / REPORT).exists() and not (old and old.identity == manifest.identity):
            self._set_aside(self._spare_place(old.rules_version if old else 1))
        if not (self.path / _RESULTS).exists():
            self._write_header()
        if old is None or old.model_dump() != manifest.model_dump():
            write_atomically(self.path / MANIFEST, manifest.model_dump_json(indent=1) + "\n")

    def place_for(self, rules_version: int, digest: str) -> Path:
        """The folder whose report shows this digest, or else one that is free for such a report."""
        shown = (self.path / REPORT, *sorted(self.path.glob(f"{EARLIER}/*/{REPORT}")))
        for report in shown:
            if report.exists() and digest.encode() in report.read_bytes():
                return report.parent
        is_free = not any((self.path / name).exists() for name in (REPORT, MANIFEST))
        return self.path if is_free else self._spare_place(rules_version)

    def save_squad(self, place: Path, name: str, text: str) -> None:
        """Write a squad's file unless it exists, since the user may have edited it."""
        _write_if_missing(place / SQUADS / name, lambda: text)

    def save_scenario(self, key: str, scenario: Scenario) -> None:
        """Save the scenario that a run's winner was made for."""
        _write_if_missing(self.path / _SCENARIOS / f"{key}.toml", lambda: self._toml(scenario))

    def _toml(self, scenario: Scenario) -> str:
        if self._last_written is None or self._last_written[0] is not scenario:  # A cell's runs share one.
            self._last_written = scenario, scenario_toml(scenario)
        return self._last_written[1]

    def _write_header(self) -> None:
        file, header = self.path / _RESULTS, json.dumps({"kind": _KIND, "format": FORMAT_VERSION})
        lines = file.read_bytes()[: self._whole_bytes].partition(b"\n")[2] if file.exists() else b""
        data = f"{header}\n".encode() + lines
        write_atomically(file, data)
        self._whole_bytes, self._has_header = len(data), True

    def _spare_place(self, rules_version: int) -> Path:
        endings = (f"-{number}" if number > 1 else "" for number in count(1))
        places = (self.path / EARLIER / f"rules-{rules_version}{ending}" for ending in endings)
        place = next(each for each in places if not (each / REPORT).exists())
        place.mkdir(parents=True, exist_ok=True)
        return place

    def _set_aside(self, place: Path) -> None:
        """Move the tables and the report to `place`, and copy the squads and the manifest there.

        The report moves last, so that an interrupted move is tried again.
        """
        if (self.path / SQUADS).exists():
            shutil.copytree(
                self.path / SQUADS, place / SQUADS, dirs_exist_ok=True
            )  # The report links to them.
        if (self.path / MANIFEST).exists():
            shutil.copy(self.path / MANIFEST, place)
        for file in (*(f"{table}.csv" for table in TABLES), REPORT):
            if (self.path / file).exists():
                (self.path / file).replace(place / file)


def _write_if_missing(file: Path, text: Callable[[], str]) -> None:
    if not file.exists():
        file.parent.mkdir(exist_ok=True)
        write_atomically(file, text())


def scenario_of_study(squad: Path) -> Path | None:
    """Where the rules of the run that this squad file won belong, or None if it is not in a study."""
    folder = squad.absolute().parent.parent
    if folder.parent.name == EARLIER:
        folder = folder.parent.parent
    if not (squad.absolute().parent.name == SQUADS and (folder / _RESULTS).is_file()):
        return None
    return folder / _SCENARIOS / f"{squad.stem}.toml"


@contextmanager
def open_study_folder(path: Path) -> Iterator[StudyFolder]:
    _read(path)  # Refuse an unsuitable folder before the lock creates a file in it.
    with holding_folder(path):
        yield StudyFolder(path)


def _read(folder: Path) -> tuple[dict[str, RunResult], int]:
    """The results, and the length of their whole lines. A line with no end was cut short by a crash."""
    file = folder / _RESULTS
    if not file.exists():
        for name in (REPORT, SQUADS, MANIFEST, *(f"{table}.csv" for table in TABLES)):
            if (folder / name).exists():
                raise InputError(f"{folder}: it holds no study, but has a {name}. Choose another folder.")
        return {}, 0
    data = file.read_bytes()
    whole = data[: data.rfind(b"\n") + 1]
    header, *lines = whole.splitlines() or [b""]
    results, number = {}, 1
    try:
        check_format(file, json.loads(header)["format"], FORMAT_VERSION)
        for line in lines:
            number += 1
            if line.strip():
                result = RunResult.model_validate_json(line)
                results[result.key] = result
    except InputError:
        raise
    except (ValueError, LookupError, TypeError):
        fix = "Delete that line, and its run is played again." if number > 1 else "Choose another folder."
        raise InputError(f"{file}, line {number}: damaged, or not a study's. {fix}") from None
    return results, len(whole)
