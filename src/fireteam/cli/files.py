"""The `new` and `check` commands."""

from typing import Annotated

from typer import Argument, Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import labelled_lines, print_result


def new(
    preset: Annotated[
        str, Argument(metavar="PRESET", help="The scenario to start from, such as juggernaut.")
    ],
    share: options.Share = None,
    settings: options.Settings = None,
) -> None:
    """Print a commented scenario to save and edit."""
    print(fireteam.new(options.scenario_from(preset, share, settings)), end="")


def check(
    file: Annotated[str, Argument(metavar="FILE", help="A scenario or a .squad file.")],
    scenario: Annotated[str, Option(help="Whose weapons and headcount a squad must fit.")] = "juggernaut",
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Validate a scenario or a squad, and say what was understood."""
    found = fireteam.check(file, scenario, settings=options.settings_from(settings))
    rows = [(key.replace("_", " "), _in_words(value)) for key, value in found.items() if key != "kind"]
    print_result(as_json, found, f"{file} is a valid {found['kind']}.\n{labelled_lines(rows)}")


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} ({count})" for name, count in value.items())
    if isinstance(value, list):
        return ", ".join(value)
    return f"{value:g}"
