"""The `new` and `check` commands."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import labelled_lines, print_result, printable

_LABELS = {"walls": "wall segments", "cover": "cover segments", "gaps": "gap segments"}
_SHOWN_ONLY_IN_USE = ("cover", "gaps", "markers", "routes", "unused_layers")
_SHOWN_APART = ("kind", "choices", "starts", "meaning", "reasons")
_WIDEST_ENTRY = 50
_REMARKS = {"notes": "note", "warnings": "warning"}


def new(
    preset: Annotated[
        str, Argument(metavar="PRESET", help="The scenario or study to start from, such as juggernaut.")
    ],
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
) -> None:
    """Print a commented scenario or study to save and edit."""
    is_changed = level or solid or floor or settings or side or share is not None
    source = (
        options.scenario_from(preset, level, solid, floor, share, side, settings) if is_changed else preset
    )
    print(printable(fireteam.new(source)), end="")


def check(
    file: Annotated[
        str, Argument(metavar="FILE", help="A scenario, a map, a study, or any file that is a SQUAD.")
    ],
    out: Annotated[Path | None, Option(metavar="PNG", help="Draw the level as it was understood.")] = None,
    route: Annotated[
        tuple[str, str] | None, Option(metavar="X,Y X,Y", help="Measure a route, in the map's own units.")
    ] = None,
    scenario: Annotated[
        str | None,
        Option(
            help="Whose rules a map or a squad must fit.",
            show_default="juggernaut, or for a squad as in export",
        ),
    ] = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Validate and describe a scenario, map, squad or study."""
    ends = route and (_point(route[0]), _point(route[1]))
    found = fireteam.check(
        file, scenario, settings=options.settings_from(solid, floor, settings), out=out, route=ends
    )
    rows = [
        (_LABELS.get(key, key.replace("_", " ")), _in_words(value))
        for key, value in found.items()
        if key not in (*_SHOWN_APART, *_REMARKS) and (value or key not in _SHOWN_ONLY_IN_USE)
    ]
    choices = found.get("choices")
    rows += [(f"when {when}", what) for when, what in choices.items()] if isinstance(choices, dict) else []
    lines = [f"{file} is a valid {found['kind']}.", labelled_lines(rows)]
    lines += _meaning_table(found.get("meaning"), found.get("reasons"))
    for key, label in _REMARKS.items():
        remarks = found.get(key)
        lines += [f"{label}: {remark}" for remark in remarks] if isinstance(remarks, list) else []
    print_result(as_json, found, "\n".join(lines))


def _meaning_table(meanings: object, reasons: object) -> list[str]:
    if not (isinstance(meanings, dict) and isinstance(reasons, dict)):
        return []
    quoted = partial(json.dumps, ensure_ascii=False)  # TOML reads such strings too.
    entries = {key: f"{quoted(key)} = {quoted(meaning)}" for key, meaning in meanings.items()}
    width = min(max(map(len, entries.values())), _WIDEST_ENTRY)
    rows = [f"{entry:<{width}}  # {reasons[key]}" for key, entry in entries.items()]
    return ["", "[level.meaning]  # How it was read. Paste this into a scenario to change it.", *rows, ""]


def _point(text: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise fireteam.InputError(f"--route {text}: write each end as X,Y, as in --route 3,4 20,7.") from None
    return x, y


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} ({_in_brief(entry)})" for name, entry in value.items())
    if isinstance(value, list):
        return ", ".join(value)
    return "there is no way" if value is None else f"{value:g}"


def _in_brief(entry: object) -> str:
    """A side's count of bots, a marker's x and y, or how many points a route has."""
    if not isinstance(entry, list):
        return str(entry)
    return f"{len(entry)} points" if isinstance(entry[0], list) else f"{entry[0]:g}, {entry[1]:g}"
