"""A part of a study: its grid, laid out as cells."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, product
from typing import Any

from pydantic import ValidationError

from fireteam.core.errors import InputError, suggest
from fireteam.scenario.error_messages import complaint
from fireteam.scenario.merging import Tables
from fireteam.scenario.model import Scenario
from fireteam.studies.cells import SSRL
from fireteam.studies.choices import MOST_RUNS, Choices

_SHORT_KEYS = {"radio.share": "share", "level.map": "map", "game.side": "side"}
_NESTED = ("team", "search", *(key for key in Scenario.model_fields if key != "format"))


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


def parts_of(tables: Tables, changes: Mapping[str, object]) -> list[Part]:
    """The parts of a study. A file with no `parts` table is a single part."""
    own = _table(tables.pop("parts", {}), "parts") or {"": {}}
    return [_part(name, tables, _table(part, f"parts.{name}"), changes) for name, part in own.items()]


def _table(value: Any, key: str) -> Tables:
    if not isinstance(value, dict):
        raise InputError(f"{key}: must be a table, as in [{key}].")
    return value


def _flat(tables: Tables, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Flatten nested settings into dotted keys, since TOML reads an unquoted `radio.delay` as a table.

    A loadout stays whole, since it is one value.
    """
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
    """Merge layers of keys, with later layers winning.

    An overriding key also moves to the end, since settings apply in order and a wildcard overwrites others.
    """
    keys: Tables = {}
    for layer in layers:
        if str(layer.get("method", SSRL)).lower() != SSRL:
            keys.pop("squad", None)  # An inherited squad would be tested instead of running this search.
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
