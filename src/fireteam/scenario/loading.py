"""From a preset or a TOML file, with any settings laid over it, to a validated scenario."""

import os
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from fireteam.core.errors import InputError, check_format, suggest
from fireteam.level.readers import PICTURES, SHIPPED
from fireteam.scenario.checks import problems
from fireteam.scenario.error_messages import complaint
from fireteam.scenario.levels import HOW_TO_READ, forget_maps
from fireteam.scenario.merging import Tables, extend, lower_keys, set_keys
from fireteam.scenario.model import FORMAT_VERSION, Scenario, migrated
from fireteam.scenario.presets import PRESETS, preset_tables
from fireteam.scenario.toml import read_toml

ScenarioLike = Scenario | str | os.PathLike[str]

_MOST_EXTENDED = 16
_A_MAP = "this is a map, not a scenario. Name a scenario, such as juggernaut, and give this as its --map."
_NOT_SCENARIOS = {
    ".squad": "this is a squad, not a scenario. The scenario comes first.",
    **dict.fromkeys((".tmx", ".tmj", ".map", ".ldtk", ".ldtkl", ".obj", *PICTURES), _A_MAP),
}


def load_scenario(
    source: ScenarioLike,
    *,
    map: str | os.PathLike[str] | None = None,
    share: bool | None = None,
    side: str | None = None,
    settings: Mapping[str, object] | None = None,
) -> Scenario:
    """Load a preset by name, a TOML file, or a changed copy of another scenario.

    `settings` maps dotted keys to values, as in `{"sides.enemy.health": 400}`.
    `map`, `share` and `side` are short for the keys `level.map`, `radio.share` and `game.side`.
    """
    changes: dict[str, object] = {} if map is None else {"level.map": os.fspath(map)}
    changes |= settings or {}
    if share is not None:
        changes["radio.share"] = share
    if side is not None:
        changes["game.side"] = side
    if isinstance(source, Scenario) and not changes:
        return _checked(source, "scenario")  # It may have been made some other way.
    forget_maps()
    name, tables = _tables_of(source, Path(), _MOST_EXTENDED)
    set_keys(
        tables,
        {
            key: _anchored(value, Path()) if key.lower() == "level.map" else value
            for key, value in changes.items()
        },
    )
    _anchor_map(tables, Path())
    return _validate(tables, name)


def on_plain_level(scenario: Scenario, level: str | os.PathLike[str]) -> Scenario:
    """The scenario on another map, which is read by the defaults and not as its own was."""
    return load_scenario(scenario, map=level, settings={f"level.{key}": False for key in HOW_TO_READ})


def _tables_of(source: ScenarioLike, folder: Path, depth_left: int) -> tuple[str, Tables]:
    if isinstance(source, Scenario):
        return "scenario", lower_keys(source.model_dump(exclude_unset=True, warnings=False), "scenario")
    if isinstance(source, str) and source.lower() in PRESETS:
        return source, preset_tables(source.lower())
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A scenario is a preset's name, a file or a Scenario, not {source!r}.")
    path = folder / source
    if not path.suffix and not os.path.lexists(path):
        nearby = [f"{source}.toml"] if os.path.lexists(f"{path}.toml") else PRESETS
        raise InputError(f"{source}: no such preset or file. {suggest(str(source), nearby)}")
    if mistake := _NOT_SCENARIOS.get(path.suffix.lower()):
        raise InputError(f"{source}: {mistake}")
    tables = read_toml(path)
    _anchor_map(tables, path.parent)
    if "extends" not in tables:
        return str(path), tables
    parent = tables.pop("extends")
    if not isinstance(parent, str) or not parent or depth_left == 0:
        raise InputError(f"{path}: extends: must name a preset, or a file that does not lead back here.")
    if parent.lower() not in PRESETS and not os.path.lexists(path.parent / parent):
        raise InputError(f"{path}: extends: {parent}: no such preset or file. {suggest(parent, PRESETS)}")
    base = migrated(_tables_of(parent, path.parent, depth_left - 1)[1])
    extend(base, tables)
    return str(path), base


def _anchor_map(tables: Tables, folder: Path) -> None:
    level = tables.get("level")
    if isinstance(level, dict) and "map" in level:
        level["map"] = _anchored(level["map"], folder)


def _anchored(name: object, folder: Path) -> object:
    """A map's path is relative to the file that names it, and must stay right wherever the scenario goes."""
    if not isinstance(name, str):
        return name
    return name.lower() if name.lower() in SHIPPED else str((folder / name.replace("\\", "/")).absolute())


def _validate(tables: Tables, name: str) -> Scenario:
    check_format(name, tables.get("format"), FORMAT_VERSION)
    try:
        scenario = Scenario.model_validate(tables)
    except ValidationError as error:
        raise InputError(f"{name}: {complaint(error)}") from None
    return _checked(scenario, name)


def _checked(scenario: Scenario, name: str) -> Scenario:
    try:
        problem = next(problems(scenario), None)
    except InputError as error:  # From reading the level. A map's message names the map already.
        raise InputError(str(error) if scenario.level.map else f"{name}: {error}") from None
    if problem:
        raise InputError(f"{name}: {': '.join(problem)}".rstrip())
    return scenario
