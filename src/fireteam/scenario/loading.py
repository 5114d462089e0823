"""From a preset or a TOML file, with any settings laid over it, to a validated scenario."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from fireteam.core.errors import InputError, suggest
from fireteam.core.files import read_text
from fireteam.core.limits import MAX_TILES, MAX_WALLS
from fireteam.level.floorplan import check_count
from fireteam.level.readers import SHIPPED
from fireteam.scenario.checks import problems
from fireteam.scenario.complaints import complaint
from fireteam.scenario.levels import load_plan
from fireteam.scenario.merging import Tables, extend, lower_keys, set_keys
from fireteam.scenario.model import FORMAT_VERSION, Scenario
from fireteam.scenario.presets import PRESETS, preset_tables

ScenarioLike = Scenario | str | os.PathLike[str]

_MOST_EXTENDED = 16
_MOST_VALUES = 10 * MAX_WALLS
_MOST_GRID_CHARACTERS = 2 * MAX_TILES**2  # With room for indents.

# Strings are matched only so that they are skipped.
_SWITCH = re.compile(r""""(?:\\.|[^"\\\n])*+"?|'[^'\n]*'|\b(true|false)\b""", re.IGNORECASE)


def load_scenario(
    source: ScenarioLike,
    *,
    map: str | os.PathLike[str] | None = None,
    share: bool | None = None,
    settings: Mapping[str, object] | None = None,
) -> Scenario:
    """Load a preset by name, a TOML file, or a changed copy of another scenario.

    `settings` maps dotted keys to values, as in `{"sides.enemy.health": 400}`.
    `map` and `share` are short for the keys `level.map` and `radio.share`.
    """
    changes: dict[str, object] = {} if map is None else {"level.map": os.fspath(map)}
    changes |= settings or {}
    if share is not None:
        changes["radio.share"] = share
    if isinstance(source, Scenario) and not changes:
        return source
    load_plan.cache_clear()  # A map may have been edited since.
    name, tables = _tables_of(source, Path(), _MOST_EXTENDED)
    set_keys(tables, changes)
    _anchor_map(tables, Path())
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


def _tables_of(source: ScenarioLike, folder: Path, depth_left: int) -> tuple[str, Tables]:
    if isinstance(source, Scenario):
        return "scenario", lower_keys(source.model_dump(exclude_defaults=True, warnings=False), "scenario")
    if isinstance(source, str) and source.lower() in PRESETS:
        return source, preset_tables(source.lower())
    path = folder / source
    if not path.suffix and not os.path.lexists(path):
        raise InputError(f"{source}: no such preset or file. {suggest(str(source), PRESETS)}")
    tables = read_toml(path)
    _anchor_map(tables, path.parent)
    if "extends" not in tables:
        return str(path), tables
    parent = tables.pop("extends")
    if not isinstance(parent, str) or not parent or depth_left == 0:
        raise InputError(f"{path}: extends: must name a preset, or a file that does not lead back here.")
    if parent.lower() not in PRESETS and not os.path.lexists(path.parent / parent):
        raise InputError(f"{path}: extends: {parent}: no such preset or file. {suggest(parent, PRESETS)}")
    _, base = _tables_of(parent, path.parent, depth_left - 1)
    extend(base, tables)
    return str(path), base


def read_toml(path: Path) -> Tables:
    text = read_text(path)
    _check_size(text, str(path))
    try:
        tables: Tables = lower_keys(_parse_toml(text), str(path))
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{path}: not valid TOML: {error}.") from None
    except RecursionError:
        raise InputError(f"{path}: its tables or lists are nested too deeply.") from None
    return tables


def _check_size(text: str, source: str) -> None:
    """TOML is slow to parse, so what is plainly past the limits is refused unread."""
    check_count(source, "values", sum(map(text.count, ",=[")), _MOST_VALUES)
    for quotes in ('"""', "'''"):
        between = text.rfind(quotes) - text.find(quotes)
        check_count(source, "characters in its grid", between, _MOST_GRID_CHARACTERS)


def _anchor_map(tables: Tables, folder: Path) -> None:
    """A map's path is relative to the file that names it, and must stay right wherever the scenario goes."""
    level = tables.get("level")
    name = level.get("map") if isinstance(level, dict) else None
    if isinstance(level, dict) and isinstance(name, str):
        level["map"] = (
            name.lower() if name.lower() in SHIPPED else str((folder / name.replace("\\", "/")).absolute())
        )


def _parse_toml(text: str) -> Tables:
    """TOML, but with true and false in any letter case."""
    return tomllib.loads(_SWITCH.sub(lambda found: found[0].lower() if found[1] else found[0], text))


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
    try:
        problem = next(problems(scenario), None)
    except InputError as error:  # From reading the level. A map's message names the map already.
        raise InputError(str(error) if scenario.level.map else f"{name}: {error}") from None
    if problem:
        raise InputError(f"{name}: {': '.join(problem)}".rstrip())
    return scenario
