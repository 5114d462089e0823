"""A run's folder. One process holds it at a time, and every file in it survives a crash."""

import json
import shutil
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from fireteam.core.csv_text import csv_text
from fireteam.core.errors import InputError, check_format
from fireteam.core.files import append_after, read_text, write_atomically
from fireteam.scenario.model import Scenario
from fireteam.scenario.writing import scenario_toml
from fireteam.storage.checkpoint import FORMAT_VERSION, Checkpoint, Generation, Limits, Settings, Tests
from fireteam.storage.open_files import once_closed, unless_open_elsewhere
from fireteam.storage.run_format_1 import upgraded_checkpoint
from fireteam.storage.run_results import (
    BEST_SQUAD,
    EARLIER,
    FRONT,
    REPORT,
    RESULT,
    SCENARIO,
    StoredResult,
    read_result,
    write_result,
)

_CHECKPOINT = "checkpoint.json"
_GAMES = "games.csv"
_GENERATIONS = "generations.csv"
_HISTORY = "history.jsonl"
_MOST_BYTES = 2**30
_DAMAGE = (ValueError, LookupError, TypeError, RecursionError)


class RunFolder:
    def __init__(self, path: Path, checkpoint: Checkpoint) -> None:
        self.path = path
        self.checkpoint = checkpoint
        self._rows_shown = 0  # How many rows have been written to generations.csv.
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="fireteam-saving")
        self._saving: Future[None] | None = None

    def close(self) -> None:
        with self._writer:
            self._wait()

    def begin(self, settings: Settings, limits: Limits, tests: Tests) -> None:
        """Mark the folder as this run's and as unfinished, and mend whatever a crash left undone."""
        state = self.checkpoint
        has_new_rules = state.settings.rules_version != settings.rules_version
        if has_new_rules:
            self._keep_whole(self.path / EARLIER / f"rules-{state.settings.rules_version}")
            state.games_csv_bytes = 0
        if state.format != FORMAT_VERSION:
            state.format = FORMAT_VERSION
            lines = _history_lines(state.history)
            append_after(self.path / _HISTORY, state.history_bytes, lines)
            state.history_bytes += len(lines)
        state.settings, state.limits, state.tests, state.is_finished = settings, limits, tests, False
        if has_new_rules:
            write_atomically(self.path / SCENARIO, scenario_toml(settings.scenario))
        self._save_checkpoint()
        if not (self.path / SCENARIO).exists():
            write_atomically(self.path / SCENARIO, scenario_toml(settings.scenario))
        self._write_generations()

    def save_generation(self) -> None:
        """Append the last generation to the history, and save the checkpoint.

        The disk can take as long as a generation does, so the next one is played meanwhile.
        """
        self._wait()
        state = self.checkpoint
        kept, line = state.history_bytes, _history_lines(state.history[-1:])
        state.history_bytes += len(line)
        self._saving = self._writer.submit(
            self._write_generation, kept, line, _text_of(state), len(state.history)
        )

    def _write_generation(self, kept: int, line: bytes, checkpoint: str, generations: int) -> None:
        append_after(self.path / _HISTORY, kept, line)
        write_atomically(self.path / _CHECKPOINT, checkpoint)
        file, rows = self.path / _GENERATIONS, self.checkpoint.history[self._rows_shown : generations]
        # Rows that cannot be added now are added with a later one.
        with suppress(PermissionError), file.open("a", encoding="utf-8", newline="") as table:
            table.write(csv_text(vars(row).values() for row in rows))
            self._rows_shown = generations

    def _wait(self) -> None:
        """For the last generation to be saved. Any failure is raised here."""
        saving, self._saving = self._saving, None
        if saving:
            saving.result()

    def log_games(self, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
        """Add a generation's games. They count once the checkpoint has been saved."""
        kept, file = self.checkpoint.games_csv_bytes, self.path / _GAMES
        data = csv_text(rows if kept else [header, *rows]).encode()
        once_closed(file, lambda: append_after(file, kept, data))
        self.checkpoint.games_csv_bytes += len(data)

    def finish(self, result: StoredResult, report: str | None) -> None:
        self._wait()
        self._write_generations()
        write_result(self.path, {"format": FORMAT_VERSION, **result}, report)
        self.checkpoint.is_finished = True
        self._save_checkpoint()

    def _save_checkpoint(self) -> None:
        write_atomically(self.path / _CHECKPOINT, _text_of(self.checkpoint))

    def _write_generations(self) -> None:
        history = self.checkpoint.history
        with unless_open_elsewhere(self.path / _GENERATIONS):
            rows = [Generation.model_fields, *(vars(row).values() for row in history)]
            write_atomically(self.path / _GENERATIONS, csv_text(rows))
        self._rows_shown = len(history)

    def _keep_whole(self, place: Path) -> None:
        """Copy the run as it stands, so that it still opens there. The copy appears in one step."""
        if place.exists():
            return
        partial = place.with_name(f".{place.name}.partial")
        shutil.copytree(self.path, partial, ignore=shutil.ignore_patterns(EARLIER, ".*"), dirs_exist_ok=True)
        partial.rename(place)


def _text_of(checkpoint: Checkpoint) -> str:
    return checkpoint.model_dump_json(indent=1) + "\n"


def _history_lines(rows: Sequence[Generation]) -> bytes:
    return "".join(f"{row.model_dump_json()}\n" for row in rows).encode()


def read_run(folder: Path, levels: Sequence[Scenario]) -> Checkpoint | None:
    """Read a folder's checkpoint, or return None if the folder is free for a run.

    A checkpoint of format 1 holds no levels, so it takes them from `levels`.
    """
    file = folder / _CHECKPOINT
    if not file.exists():
        for name in (BEST_SQUAD, FRONT, _GAMES, _GENERATIONS, _HISTORY, REPORT, RESULT, SCENARIO):
            if (folder / name).exists():
                raise InputError(f"{folder}: it holds no run, but has a {name}. Choose another folder.")
        return None
    try:
        tables = json.loads(read_text(file, _MOST_BYTES))
        check_format(file, tables["format"], FORMAT_VERSION)
        if tables["format"] == 1:
            tables = upgraded_checkpoint(folder, tables, read_result(folder), levels)
        else:
            lines = _start_of(folder / _HISTORY, tables["history_bytes"]).splitlines()
            tables["history"] = list(map(json.loads, lines))
        checkpoint = Checkpoint.model_validate(tables)
    except InputError:
        raise
    except _DAMAGE:
        raise _damaged(file) from None
    try:
        checkpoint.method()
    except _DAMAGE:  # Even an InputError, since the method's words are for one who calls it.
        raise _damaged(file) from None
    return checkpoint


def games_before(folder: Path, generation: int) -> int:
    """The games that a run's saved generations played, up to this one."""
    lines = (folder / _HISTORY).read_bytes().splitlines()[:generation] if generation else []
    return sum(json.loads(line)["games"] for line in lines)


def _damaged(file: Path) -> InputError:
    return InputError(f"{file}: damaged, or not a Fireteam checkpoint. Choose another folder.")


def check_games_log(folder: Path, checkpoint: Checkpoint) -> None:
    _check_length(folder / _GAMES, checkpoint.games_csv_bytes)


def _start_of(file: Path, length: int) -> bytes:
    _check_length(file, length)
    return file.read_bytes()[:length] if length else b""


def _check_length(file: Path, least: int) -> None:
    if least > (file.stat().st_size if file.exists() else 0):
        raise InputError(f"{file}: missing, or shorter than the run left it. Put it back, or start anew.")
