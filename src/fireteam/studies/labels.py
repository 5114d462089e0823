"""A grid's axes and their values, in words."""

import json
from collections.abc import Mapping
from pathlib import PurePath

from pydantic import BaseModel

from fireteam.players import is_named
from fireteam.scenario.levels import LevelTable
from fireteam.scenario.model import Armour, GameTable, HealthPack, Radio
from fireteam.scenario.sides import Side
from fireteam.scenario.weapons import Weapon
from fireteam.search.techniques import Techniques
from fireteam.studies.choices import Choices
from fireteam.studies.grids import Part, Point
from fireteam.teams.settings import Brain

# The model that describes a dotted key, by the key's first word.
_MODELS: dict[str, type[BaseModel]] = {
    "game": GameTable,
    "radio": Radio,
    "level": LevelTable,
    "health_pack": HealthPack,
    "armour": Armour,
    "sides": Side,
    "weapons": Weapon,
    "team": Brain,
    "search": Techniques,
}


def sharing_text(shares: bool) -> str:
    return "sharing" if shares else "not sharing"


def label_text(axis: str, label: str) -> str:
    """A value, with as much of its axis as it needs to stand alone."""
    if label in ("true", "false"):
        is_on = label == "true"
        return sharing_text(is_on) if axis == "share" else f"{_axis_words(axis)} {'on' if is_on else 'off'}"
    return label if label[:1].isalpha() else f"{_axis_words(axis)} {label}"


def labels_text(labels: Mapping[str, str]) -> str:
    return ", ".join(label_text(*each) for each in labels.items())


def _axis_words(axis: str) -> str:
    words = (word for word in axis.split(".") if word not in ("sides", "weapons", "*"))
    return " ".join(words).replace("_", " ")


def key_meaning(key: str) -> str:
    """What the schema says of a dotted key, or "" if it has nothing."""
    table, _, rest = key.partition(".")
    found = _MODELS[table].model_fields.get(rest.rpartition(".")[2]) if rest and table in _MODELS else None
    return (found and found.description) or ""


def dotted_keys(point: Point) -> dict[str, str]:
    """The keys of the scenario, the team and the search that a cell changes, with their values as text."""
    tables = {"": point.settings, "team.": point.team, "search.": point.techniques}
    return {prefix + key: _as_text(value) for prefix, keys in tables.items() for key, value in keys.items()}


def bundles(part: Part, axis: str) -> dict[str, str]:
    """If an axis has named tables of keys, what sets each apart from the others."""
    stated = [(point.labels[axis], _stated(point)) for point in part.points]
    if all(axis in keys for _, keys in stated) or axis in Choices.model_fields:
        return {}
    found = {}
    for label in dict(stated):
        own, *alike = (keys for each, keys in stated if each == label)
        found[label] = ", ".join(
            f"{key} = {value}"
            for key, value in own.items()
            if all(keys.get(key) == value for keys in alike)
            and any(keys.get(key) != value for _, keys in stated)
        )
    return found


def _stated(point: Point) -> dict[str, str]:
    choices = point.choices.model_dump(exclude_unset=True)
    return {key: _as_text(value) for key, value in choices.items()} | dotted_keys(point)


def _as_text(value: object) -> str:
    """A file's folder is left out, since pages get passed around."""
    if isinstance(value, str):
        return value if is_named(value) else PurePath(value).name
    return json.dumps(value, default=str, ensure_ascii=False)
