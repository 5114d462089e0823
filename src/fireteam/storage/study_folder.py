"""A study's folder. Each finished run is one line of a file, filed under all that decided it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from fireteam.core.errors import InputError, check_format
from fireteam.core.files import append_after, write_atomically
from fireteam.storage.locks import holding_folder

FORMAT_VERSION = 1
REPORT = "report.html"
SQUADS = "squads"
TABLES = ("runs", "cells", "tests", "trees", "roles", "generations", "fronts", "claims")
_RESULTS = "results.jsonl"
_KIND = "fireteam study"


class RunResult(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    key: str = Field(pattern="^[0-9a-f]+$")
    seed: int
    games: int = Field(gt=0)  # The fresh ones, which the next six are about.
    wins: int
    losses: int
    draws: int
    score: float
    enemy_score: float
    digest: str
    cpu_seconds: float
    # Only a search has these.
    search_games: int = 0
    squad: str = ""  # As its file would have it.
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

    def add(self, result: RunResult) -> None:
        file = self.path / _RESULTS
        if self._whole_bytes == 0:
            write_atomically(file, json.dumps({"kind": _KIND, "format": FORMAT_VERSION}) + "\n")
            self._whole_bytes = file.stat().st_size
        line = f"{result.model_dump_json(exclude_defaults=True)}\n".encode()
        append_after(file, self._whole_bytes, line)
        self._whole_bytes += len(line)
        self.results[result.key] = result

    def save_squad(self, name: str, text: str) -> None:
        """One that is there already may have been edited, so it is left."""
        (self.path / SQUADS).mkdir(exist_ok=True)
        if not (self.path / SQUADS / name).exists():
            write_atomically(self.path / SQUADS / name, text)


@contextmanager
def open_study_folder(path: Path) -> Iterator[StudyFolder]:
    _read(path)  # Before the lock, which makes a file.
    with holding_folder(path):
        yield StudyFolder(path)


def _read(folder: Path) -> tuple[dict[str, RunResult], int]:
    """The results, and the length of their whole lines. A line with no end was cut short by a crash."""
    file = folder / _RESULTS
    if not file.exists():
        for name in (REPORT, SQUADS, *(f"{table}.csv" for table in TABLES)):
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
