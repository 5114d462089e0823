"""Results on stdout, and progress on stderr. Users' text never goes through Rich's markup."""

import json
import logging
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fireteam import Games
    from fireteam.training.audit_result import Record

Report = Callable[[int, str], None]

_LINES_IN_A_LOG = 10
_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
_REFRESHES_A_SECOND = 4
# Control characters but for tab and line feed, and those that reorder a line.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def print_result(as_json: bool, figures: Mapping[str, object], text: str) -> None:
    print(json.dumps(figures) if as_json else printable(text))


def printable(text: str) -> str:
    """The text with escapes in place of whatever a terminal would act on, as it might in a user's names."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def print_error(text: str) -> None:
    print(printable(text), file=sys.stderr)


class PrintableLog(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def show_in_browser(page: Path | str, wanted: bool) -> None:
    """Only for a person at a terminal. With no screen, a text browser would take that terminal over."""
    has_screen = sys.platform in ("darwin", "win32") or any(map(os.environ.get, _SCREEN_VARIABLES))
    if wanted and has_screen and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        import webbrowser

        webbrowser.open(page.resolve().as_uri() if isinstance(page, Path) else page)


def win_rate_text(games: "Games | Record") -> str:
    low, high = games.ci95
    counts = f"{games.wins:,} won, {games.losses:,} lost, {games.draws:,} drawn"
    return f"{games.win_rate:6.1%}  (95% interval {low:.1%} to {high:.1%})  {counts}"


def labelled_lines(rows: list[tuple[str, str]]) -> str:
    rows = [(printable(label).replace("\n", " "), text.replace("\n", " ")) for label, text in rows]
    width = max(len(label) for label, _ in rows)
    return "\n".join(f"  {label:<{width}}  {text}" for label, text in rows)


@contextmanager
def progress(unit: str, total: int, *, log: bool = False) -> Iterator[Report]:
    """A bar with the time left on a terminal. Anywhere else, a few lines if `log` is set."""
    if sys.stderr.isatty():
        with _bar(unit, total) as report:
            yield report
        return

    lines_due = 0

    def print_line(done: int, note: str) -> None:
        nonlocal lines_due
        printed, lines_due = lines_due, done * _LINES_IN_A_LOG // total
        if log and lines_due > printed:
            print(f"{unit} {done}/{total}  {note}", file=sys.stderr, flush=True)

    yield print_line


@contextmanager
def _bar(unit: str, total: int) -> Iterator[Report]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (TextColumn(unit), MofNCompleteColumn(), BarColumn(), TimeRemainingColumn())
    bar = Progress(
        *columns,
        TextColumn("left  {task.description}"),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=_REFRESHES_A_SECOND,
    )

    def update(done: int, note: str) -> None:
        # Started by the first report, so that neither compiling nor resuming skews the time left.
        if not bar.tasks:
            bar.add_task(note, total=total, completed=done)
            bar.start()
        bar.update(bar.task_ids[0], completed=done, description=note)

    try:
        yield update
    finally:
        if bar.tasks:
            bar.stop()
