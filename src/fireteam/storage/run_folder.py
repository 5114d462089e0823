"""A run's folder. One process holds it at a time, and every file in it survives a crash."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.core.files import naming_errors, write_atomically
from fireteam.scenario.writing import scenario_toml
from fireteam.storage.checkpoint import Checkpoint, Generation, Settings, read_checkpoint
from fireteam.storage.locks import holding_folder
from fireteam.storage.tables import csv_text

BEST_SQUAD = "best.squad"
_CHECKPOINT = "checkpoint.json"
_GAMES = "games.csv"
_GENERATIONS = "generations.csv"
_REPORT = "report.html"
_RESULT = "result.json"
_SCENARIO = "scenario.toml"


class RunFolder:
    def __init__(self, path: Path, checkpoint: Checkpoint) -> None:
        self.path = path
        self.checkpoint = checkpoint

    def begin(self) -> None:
        """Mark the folder as this run's, and mend whatever a crash left undone."""
        self.save()
        if not (self.path / _SCENARIO).exists():
            write_atomically(self.path / _SCENARIO, scenario_toml(self.checkpoint.settings.scenario))

    def save(self) -> None:
        """The checkpoint goes first, since the table can be made again from it."""
        write_atomically(self.path / _CHECKPOINT, self.checkpoint.model_dump_json(indent=1) + "\n")
        rows = [vars(generation).values() for generation in self.checkpoint.history]
        write_atomically(self.path / _GENERATIONS, csv_text([Generation.model_fields, *rows]))

    def log_games(self, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
        """Add a generation's games. They count once the checkpoint has been saved."""
        path = self.path / _GAMES
        kept = self.checkpoint.games_csv_bytes
        data = csv_text(rows if kept else [header, *rows]).encode()
        with naming_errors(path), path.open("ab") as file:
            file.truncate(kept)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        self.checkpoint.games_csv_bytes += len(data)

    def finish(self, squad: str, result: dict[str, object]) -> None:
        """Write the winner. A `best.squad` that the user has changed is set aside, not overwritten."""
        path = self.path / BEST_SQUAD
        if path.exists() and path.read_bytes() not in (squad.encode(), self._last_squad().encode()):
            spares = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
            path.rename(next(spare for spare in spares if not spare.exists()))
        write_atomically(path, squad)
        write_atomically(self.path / _RESULT, json.dumps(result, indent=2) + "\n")

    def save_report(self, page: str) -> None:
        write_atomically(self.path / _REPORT, page)

    def _last_squad(self) -> str:
        try:
            return str(json.loads((self.path / _RESULT).read_bytes())["squad"])
        except (OSError, ValueError, LookupError, TypeError):
            return ""


@contextmanager
def open_run_folder(path: Path, settings: Settings, generations: int) -> Iterator[RunFolder]:
    """Hold a new folder, or one with an earlier part of the same run. Any other is left untouched."""
    _stored_run(path, settings, generations)  # Before the lock, which makes a file.
    with holding_folder(path):
        yield RunFolder(path, _stored_run(path, settings, generations))


def _stored_run(path: Path, settings: Settings, generations: int) -> Checkpoint:
    if not (path / _CHECKPOINT).exists():
        for name in (BEST_SQUAD, _GAMES, _GENERATIONS, _REPORT, _RESULT, _SCENARIO):
            if (path / name).exists():
                raise InputError(f"{path}: it holds no run, but has a {name}. Choose another folder.")
        return Checkpoint(settings=settings)
    checkpoint = read_checkpoint(path / _CHECKPOINT)
    differences = "; ".join(checkpoint.settings.differences(settings))
    if differences:
        raise InputError(f"{path}: it holds a different run: {differences}. Choose another folder.")
    if len(checkpoint.history) > generations:
        raise InputError(
            f"{path}: it already holds {len(checkpoint.history)} generations. "
            "Ask for at least that many, or choose another folder."
        )
    games = path / _GAMES
    if checkpoint.games_csv_bytes > (games.stat().st_size if games.exists() else 0):
        raise InputError(f"{games}: missing, or shorter than the run left it. Put it back, or start anew.")
    return checkpoint
