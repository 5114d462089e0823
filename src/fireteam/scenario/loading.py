"""From a preset or a TOML file, with any settings laid over it, to a validated scenario."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from fireteam.core.errors import InputError, suggest
from fireteam.core.files import read_text
from fireteam.scenario.checks import problems
from fireteam.scenario.complaints import complaint
from fireteam.scenario.model import FORMAT_VERSION, Scenario
from fireteam.scenario.presets import PRESETS, preset_tables

ScenarioLike = Scenario | str | os.PathLike[str]
Tables = dict[str, Any]

# Strings are matched only so that they are skipped.
_SWITCH = re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|\b(true|false)\b""", re.IGNORECASE)


def load_scenario(
    source: ScenarioLike, *, share: bool | None = None, settings: Mapping[str, object] | None = None
) -> Scenario:
    """Load a preset by name, a TOML file, or a changed copy of another scenario.

    `settings` maps dotted keys to values, as in `{"sides.enemy.health": 400}`.
    `share` is short for the key `radio.share`.
    """
    name, tables = _tables_of(source)
    changes = dict(settings or {})
    if share is not None:
        changes["radio.share"] = share
    for key, value in changes.items():
        _set(tables, key, _lower_keys(value, key))
    return _validate(tables, name)


def parse_setting(text: str) -> tuple[str, object]:
    """Split `KEY=VALUE`. The value is read as TOML, or else taken as a word."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not key or not equals:
        raise InputError(f"--set {text}: write KEY=VALUE, as in --set sides.enemy.health=400.")
    try:
        return key, _parse_toml(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return key, value


def _tables_of(source: ScenarioLike) -> tuple[str, Tables]:
    if isinstance(source, Scenario):
        return "scenario", source.model_dump(warnings=False)
    if isinstance(source, str) and source.lower() in PRESETS:
        return source, preset_tables(source.lower())
    path = Path(source)
    if not path.suffix and not os.path.lexists(path):
        raise InputError(f"{source}: no such preset or file. {suggest(str(source), PRESETS)}")
    text = read_text(path)
    try:
        return str(path), _lower_keys(_parse_toml(text), str(path))
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{path}: not valid TOML: {error}.") from None
    except RecursionError:
        raise InputError(f"{path}: its tables or lists are nested too deeply.") from None


def _parse_toml(text: str) -> Tables:
    """TOML, but with true and false in any letter case."""
    return tomllib.loads(_SWITCH.sub(lambda found: found[0].lower() if found[1] else found[0], text))


def _lower_keys(value: Any, source: str) -> Any:
    if isinstance(value, list | tuple):
        return [_lower_keys(entry, source) for entry in value]
    if not isinstance(value, Mapping):
        return value
    lowered: Tables = {}
    for key, entry in value.items():
        if key.lower() in lowered:
            raise InputError(f"{source}: '{key}' is given twice. Keys are the same in any letter case.")
        lowered[key.lower()] = _lower_keys(entry, source)
    return lowered


def _set(tables: Tables, key: str, value: object) -> None:
    *path, last = key.lower().split(".")
    table = tables
    for depth, part in enumerate(path):
        if part not in table and depth > 0:
            # The schema allows any name for a side or a weapon, so it would not catch this typo.
            raise InputError(f"{key}: there is no '{part}' in {path[depth - 1]}. {suggest(part, table)}")
        table = table.setdefault(part, {})
        if not isinstance(table, dict):
            raise InputError(f"{key}: '{part}' is not a table. Set its whole value.")
    table[last] = value


def _validate(tables: Tables, name: str) -> Scenario:
    version = tables.get("format")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(
            f"{name}: format {version} is newer than this Fireteam reads ({FORMAT_VERSION}). "
            "Upgrade Fireteam."
        )
    try:
        scenario = Scenario.model_validate(tables)
    except ValidationError as error:
        raise InputError(f"{name}: {complaint(error)}") from None
    for key, problem in problems(scenario):
        raise InputError(f"{name}: {key}: {problem}".rstrip())
    return scenario
