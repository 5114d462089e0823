"""A run's folder. One process holds it at a time, and every file in it survives a crash."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from fireteam.core.errors import InputError
from fireteam.core.files import append_after, write_atomically
from fireteam.scenario.writing import scenario_toml
from fireteam.storage.checkpoint import Checkpoint, Generation, Settings, read_checkpoint
from fireteam.storage.locks import holding_folder
from fireteam.storage.tables import csv_text, rows_text

BEST_SQUAD = "best.squad"
_CHECKPOINT = "checkpoint.json"
_FRONT = "front.csv"
_FRONT_COLUMNS = ("nodes", "lines", "win_rate", "win_rate_low", "win_rate_high", "draws", "games")
_GAMES = "games.csv"
_GENERATIONS = "generations.csv"
_REPORT = "report.html"
_RESULT = "result.json"
_SCENARIO = "scenario.toml"


class RunFolder:
    def __init__(self, path: Path, checkpoint: Checkpoint) -> None:
        self.path = path
        self.checkpoint = checkpoint

    def begin(self, settings: Settings) -> None:
        """Mark the folder as this run's, and mend whatever a crash left undone. The map may have moved."""
        file, before = self.path / _SCENARIO, scenario_toml(self.checkpoint.settings.scenario)
        self.checkpoint.settings = settings
        self.save()
        if not file.exists() or file.read_bytes() == before.encode():
            write_atomically(file, scenario_toml(settings.scenario))

    def save(self) -> None:
        """The checkpoint goes first, since the table can be made again from it."""
        write_atomically(self.path / _CHECKPOINT, self.checkpoint.model_dump_json(indent=1) + "\n")
        rows = [vars(generation).values() for generation in self.checkpoint.history]
        write_atomically(self.path / _GENERATIONS, csv_text([Generation.model_fields, *rows]))

    def log_games(self, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
        """Add a generation's games. They count once the checkpoint has been saved."""
        kept = self.checkpoint.games_csv_bytes
        data = csv_text(rows if kept else [header, *rows]).encode()
        append_after(self.path / _GAMES, kept, data)
        self.checkpoint.games_csv_bytes += len(data)

    def finish(self, result: dict[str, Any]) -> None:
        """Write the winner and the front. A squad that the user has changed is set aside, not overwritten."""
        before, files = self._last_squads(), _squad_files(result)
        for name in before.keys() | files.keys():
            self._clear(self.path / name, files.get(name), before.get(name))
        for name, text in files.items():
            (self.path / name).parent.mkdir(exist_ok=True)
            write_atomically(self.path / name, text)
        rows = [
            {key: each[key] for key in _FRONT_COLUMNS} | {"file": _front_file(each)}
            for each in result["front"]
        ]
        if rows:
            write_atomically(self.path / _FRONT, rows_text(rows))
        elif len(before) > 1:
            (self.path / _FRONT).unlink(missing_ok=True)
        write_atomically(self.path / _RESULT, json.dumps(result, indent=2) + "\n")

    def _clear(self, path: Path, new: str | None, old: str | None) -> None:
        if not path.exists() or path.read_bytes() == (new or "").encode():
            return
        if path.read_bytes() == (old or "").encode():
            if new is None:
                path.unlink()
        elif new is not None:
            spares = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
            path.rename(next(spare for spare in spares if not spare.exists()))

    def save_report(self, page: str) -> None:
        write_atomically(self.path / _REPORT, page)

    def _last_squads(self) -> dict[str, str]:
        try:
            return _squad_files(json.loads((self.path / _RESULT).read_bytes()))
        except (OSError, ValueError, LookupError, TypeError):
            return {}


def _squad_files(result: dict[str, Any]) -> dict[str, str]:
    files = {BEST_SQUAD: str(result["squad"])}
    return files | {_front_file(each): str(each["squad"]) for each in result.get("front", ())}


def _front_file(entry: dict[str, Any]) -> str:
    return f"front/{int(entry['nodes'])}-nodes.squad"


def scenario_of_run(squad: Path) -> Path | None:
    """The rules of the run that a squad's file is the winner of, or on the front of."""
    folders = [squad.parent, *([squad.parent.parent] if squad.parent.name == "front" else [])]
    runs = (each for each in folders if all((each / name).is_file() for name in (_CHECKPOINT, _SCENARIO)))
    return next((run / _SCENARIO for run in runs), None)


@contextmanager
def open_run_folder(
    path: Path, settings: Settings, generations: int, budget: int | None
) -> Iterator[RunFolder]:
    """Hold a new folder, or one with an earlier part of the same run. Any other is left untouched."""
    _stored_run(path, settings, generations, budget)  # Before the lock, which makes a file.
    with holding_folder(path):
        yield RunFolder(path, _stored_run(path, settings, generations, budget))


def _stored_run(path: Path, settings: Settings, generations: int, budget: int | None) -> Checkpoint:
    if not (path / _CHECKPOINT).exists():
        for name in (BEST_SQUAD, _FRONT, _GAMES, _GENERATIONS, _REPORT, _RESULT, _SCENARIO):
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
    if budget is not None and checkpoint.games > budget:
        raise InputError(
            f"{path}: it has already played {checkpoint.games:,} games. "
            "Raise the budget, or choose another folder."
        )
    games = path / _GAMES
    if checkpoint.games_csv_bytes > (games.stat().st_size if games.exists() else 0):
        raise InputError(f"{games}: missing, or shorter than the run left it. Put it back, or start anew.")
    return checkpoint
