"""A study's TOML file, as parts, each with its grid's cells."""

import json
import math
import os
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import resources
from itertools import chain, product
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from fireteam.core.errors import InputError, suggest
from fireteam.core.limits import MAX_BUDGET, MAX_GAMES, MAX_GENERATIONS, MAX_SEED
from fireteam.scenario.complaints import complaint
from fireteam.scenario.fields import Amount, Count, Names, Switch, Table, Word
from fireteam.scenario.loading import read_toml
from fireteam.scenario.merging import Tables
from fireteam.scenario.model import Scenario
from fireteam.studies.cells import SSRL

FORMAT_VERSION = 1
STUDIES = ("shared-perception", "influence-vectors")
MOST_RUNS = 100_000  # In a whole study.

_Games = Annotated[Count, Field(ge=1, le=MAX_GAMES)]
_SHORT_KEYS = {"radio.share": "share", "level.map": "map"}
_NESTED = ("team", "search", *(key for key in Scenario.model_fields if key != "format"))


class Choices(Table):
    """These may stand at the top of the file, in a part, or in a grid as a list of values."""

    scenario: str = Field(default="juggernaut", description="A preset or a file.")
    map: str | None = Field(default=None, description="A map file, or a shipped level.")
    share: Switch | None = Field(default=None, description="Shared perception, overriding the scenario.")
    against: str = Field(default="desirability", description="The SQUAD that plays the other sides.")
    squad: str | None = Field(
        default=None, description='A SQUAD to test with no search or for SSRL to teach, or "generic".'
    )
    method: Word = Field(default="race", description='One of `evolve`\'s, or "ssrl" to learn a table.')
    population: Count | None = Field(default=None, description="The method's own, if not given.")
    generations: Count | None = Field(
        default=None,
        ge=1,
        le=MAX_GENERATIONS,
        description="Of each search. The method's own, if it has no budget.",
    )
    budget: Count | None = Field(
        default=None, ge=1, le=MAX_BUDGET, description="Games in all, for each search."
    )
    games: _Games | None = Field(
        default=None, description="For each team in a generation, or for SSRL in all."
    )
    nodes: Names = Field(default=(), description="More sets of nodes to search with.")
    start: str | None = Field(default=None, description="A squad for the search to improve.")
    fixed: tuple[str | Count, ...] = Field(default=(), description="Its agents that stay as they are.")
    target_win_rate: Annotated[Amount, Field(le=1)] | None = Field(
        default=None, description="To aim the search at."
    )
    also_against: Names = Field(default=(), description="More opponents to train against.")
    also_maps: Names = Field(default=(), description="More levels to train on.")
    jitter: Amount = Field(default=0, description="How far starts and items move in training.")
    test_against: str | None = Field(
        default=None, description="Who a search's winner is tested against instead."
    )
    test_map: str | None = Field(default=None, description="Where it is tested instead.")
    front: Switch = Field(default=False, description="Whether to find its front of size against win rate.")
    test_games: _Games = Field(default=1000, description="Fresh games on which each run is tested.")
    runs: Count = Field(
        default=5, ge=1, le=MOST_RUNS, description="In each cell, each with a seed of its own."
    )
    seed: Count = Field(default=0, ge=0, le=MAX_SEED, description="From which those seeds are drawn.")


@dataclass(frozen=True)
class Point:
    """One cell of a grid, as its file has it."""

    labels: dict[str, str]  # For each axis.
    choices: Choices
    settings: dict[str, Any]  # Of the scenario, by dotted key.
    team: dict[str, Any]  # Of the squad's brains.
    techniques: dict[str, Any]


@dataclass(frozen=True)
class Part:
    name: str
    axes: list[str]
    compare: str | None  # The axis whose later values are each tested against its first.
    points: list[Point]


@dataclass(frozen=True)
class StudyFile:
    name: str  # In error messages.
    title: str
    folder: Path  # That its paths are relative to.
    parts: list[Part]
    built_in: str | None


def built_in_text(name: str) -> str:
    return (resources.files("fireteam.studies") / "files" / f"{name}.toml").read_text(encoding="utf-8")


def is_study_file(tables: Tables) -> bool:
    return bool(tables.keys() & {"grid", "parts", "title", "scenario", "runs"})


def read_study(source: str | os.PathLike[str], changes: Mapping[str, object]) -> StudyFile:
    """`changes` are keys of `Choices`, which override the file's everywhere."""
    path = Path(source)
    built_in = source.lower() if isinstance(source, str) and source.lower() in STUDIES else None
    if not (built_in or path.suffix or os.path.lexists(path)):
        raise InputError(f"{source}: no such study or file. {suggest(str(source), STUDIES)}")
    tables = tomllib.loads(built_in_text(built_in)) if built_in else read_toml(path)
    if not tables:
        raise InputError(f"{source}: it is empty. `fireteam new {STUDIES[0]}` prints a study to start from.")
    version, title = tables.pop("format", FORMAT_VERSION), str(tables.pop("title", path.stem))
    if type(version) is not int or version < 1:
        raise InputError(f"{source}: format: must be a whole number, as in format = {FORMAT_VERSION}.")
    if version > FORMAT_VERSION:
        raise InputError(f"{source}: its format is newer than this Fireteam reads. Upgrade Fireteam.")
    try:
        own = _table(tables.pop("parts", {}), "parts") or {"": {}}
        parts = [_part(name, tables, _table(part, f"parts.{name}"), changes) for name, part in own.items()]
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    return StudyFile(str(source), title, path.parent, parts, built_in)


def _table(value: Any, key: str) -> Tables:
    if not isinstance(value, dict):
        raise InputError(f"{key}: must be a table, as in [{key}].")
    return value


def _flat(tables: Tables, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted `radio.delay` as a table. A loadout is one value, not a table of settings."""
    for key, value in tables.items():
        if isinstance(value, dict) and key != "loadout" and f"{prefix}{key}".split(".")[0] in _NESTED:
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield _SHORT_KEYS.get(f"{prefix}{key}", f"{prefix}{key}"), value


def _part(name: str, common: Tables, own: Tables, changes: Mapping[str, object]) -> Part:
    where = f"parts.{name}." if name else ""
    top, fixed = dict(_flat(common)), dict(_flat(own))
    top_grid = dict(_flat(_table(top.pop("grid", {}), "grid")))
    own_grid = dict(_flat(_table(fixed.pop("grid", {}), f"{where}grid")))
    # A part's own value for a key takes the place of a common axis.
    grid = {axis: values for axis, values in top_grid.items() if axis not in fixed} | own_grid
    axes = {axis: _axis(axis, values, f"{where}grid.{axis}") for axis, values in grid.items()}
    _check_axes(axes, changes, f"{where}grid")
    compare = _compared(fixed.pop("compare", None), top.pop("compare", None), list(axes), fixed, where)
    points = []
    for values in product(*axes.values()):
        labels = dict(zip(axes, values, strict=True))
        inherited, varied = (
            [axes[axis][label] for axis, label in labels.items() if (axis in own_grid) == is_own]
            for is_own in (False, True)
        )
        points.append(_point(labels, _layered([top, *inherited, fixed, *varied, dict(changes)]), where))
    return Part(name, list(axes), compare, points)


def _check_axes(axes: dict[str, dict[str, Tables]], changes: Mapping[str, object], where: str) -> None:
    if math.prod(map(len, axes.values())) > MOST_RUNS:
        raise InputError(f"{where}: it has more than the limit of {MOST_RUNS:,} cells.")
    owners: dict[str, str] = {}
    for axis, values in axes.items():
        for key in chain(*values.values()):
            if key in changes:
                raise InputError(f"{where}.{axis}: it varies {key}, which so cannot also be an option.")
            if owners.setdefault(key, axis) != axis:
                raise InputError(f"{where}.{axis}: it sets {key}, which the axis {owners[key]} sets too.")


def _compared(own: object, common: object, axes: list[str], fixed: Tables, where: str) -> str | None:
    name = str(own or common or "").lower()
    name = _SHORT_KEYS.get(name, name)
    if not name or (not own and name in fixed):
        return axes[-1] if axes else None
    if name not in axes:
        raise InputError(f"{where}compare: '{name}' is not in the grid. {suggest(name, axes)}")
    return name


def _layered(layers: list[Tables]) -> Tables:
    """A later layer's keys come last as well as winning, since a wildcard overwrites those before it."""
    keys: Tables = {}
    for layer in layers:
        if str(layer.get("method", SSRL)).lower() != SSRL:
            keys.pop("squad", None)  # It would stop the search that this layer asks for.
        keys = {key: value for key, value in keys.items() if key not in layer} | layer
    return keys


def _axis(axis: str, values: Any, key: str) -> dict[str, Tables]:
    """For each value's label, the keys that it sets. A table with a name may set several."""
    if not isinstance(values, list) or not values:
        raise InputError(f"{key}: must be a list of the values to try, as in [1, 2].")
    found: dict[str, Tables] = {}
    for value in values:
        is_bundle = isinstance(value, dict) and "name" in value
        label = value["name"] if is_bundle else value
        label = label if isinstance(label, str) else json.dumps(label, default=str)
        if label in found:
            raise InputError(f"{key}: {label} is given twice.")
        found[label] = (
            {name: each for name, each in _flat(value) if name != "name"} if is_bundle else {axis: value}
        )
    return found


def _point(labels: dict[str, str], keys: Tables, where: str) -> Point:
    settings = {key: value for key, value in keys.items() if "." in key}
    team, techniques = (
        {key.removeprefix(table): settings.pop(key) for key in list(settings) if key.startswith(table)}
        for table in ("team.", "search.")
    )
    try:
        choices = Choices.model_validate({key: value for key, value in keys.items() if "." not in key})
    except ValidationError as error:
        raise InputError(f"{where}{complaint(error, Choices)}") from None
    return Point(labels, choices, settings, team, techniques)
