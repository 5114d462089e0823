"""The `fireteam` command."""

import atexit
import gc
import io
import logging
import sys
from typing import Annotated

import typer

import fireteam
from fireteam.cli import (
    audit,
    evaluate,
    evolve,
    export,
    learn,
    new_and_check,
    other_games,
    study,
    teams,
    tiers,
    watch_and_play,
)
from fireteam.cli.terminal import PrintableLog, print_error
from fireteam.core.errors import InputError
from fireteam.core.files import remembering_inputs
from fireteam.match.remarks import each_remark_once

_BAD_INPUT = 2
_FAILED = 1
_OBJECTS_BETWEEN_COLLECTIONS = 200_000

# Plain help, since loading Rich would take as long as all the rest of `--help`.
app = typer.Typer(
    add_completion=False, rich_markup_mode=None, no_args_is_help=True, pretty_exceptions_enable=False
)
for _command in (
    evolve.demo,
    new_and_check.new,
    new_and_check.check,
    evolve.evolve,
    learn.learn,
    teams.tune,
    teams.recognise,
    evaluate.evaluate,
    evaluate.compare,
    audit.audit,
    tiers.tiers,
    watch_and_play.watch,
    watch_and_play.play,
    study.roles,
    study.study,
    export.export,
    other_games.serve,
    other_games.bot,
    other_games.doom,
    evaluate.bench,
):
    app.command()(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"fireteam {fireteam.__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Evolve squad tactics for shooter games, and read them."""


def main() -> None:
    # Loading Numba makes a great many lasting objects. Collecting among them, then and at exit, is wasted.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected output is a file that we may read back, and Windows would pick a legacy code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("fireteam")
    handler = logging.StreamHandler()
    handler.setFormatter(PrintableLog())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with remembering_inputs(), each_remark_once():
            app(prog_name="fireteam")
    except InputError as error:
        print_error(f"error: {error}")
        sys.exit(_BAD_INPUT)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print_error(f"error: {place}{error.strerror or error}.")
        sys.exit(_FAILED)
