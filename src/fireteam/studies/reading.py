"""Reading a study's TOML file."""

import os
import tomllib
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from fireteam.core.errors import InputError, check_format, suggest
from fireteam.core.shipped import shipped_text
from fireteam.scenario.merging import Tables
from fireteam.scenario.toml import read_toml
from fireteam.studies.choices import Choices
from fireteam.studies.grids import Part, parts_of
from fireteam.training.node_sets import MEANINGS_OF_ALL

FORMAT_VERSION = 1
STUDIES = ("shared-perception", "influence-vectors")


@dataclass(frozen=True)
class StudyFile:
    name: str  # In error messages.
    title: str
    folder: Path  # The folder that the file's paths are relative to.
    parts: list[Part]
    built_in: str | None
    tables: Tables  # The whole file.
    changes: dict[str, int]  # The options that override it.
    every_set: tuple[str, ...] = MEANINGS_OF_ALL[-1]  # What nodes = "all" means in it.


def built_in_text(name: str) -> str:
    return shipped_text(f"studies/files/{name}.toml")


def is_study_file(tables: Tables) -> bool:
    """Whether a TOML file is a study, rather than a scenario or a team file.

    A key such as `map` or `seed` marks a study only if no key marks the file as one of those.
    """
    keys = tables.keys()
    return bool(keys & {"grid", "parts", "title", "scenario", "runs"}) or (
        bool(keys & Choices.model_fields.keys()) and not keys & {"extends", "game", "brain", "agents"}
    )


def read_study(source: str | os.PathLike[str], changes: Mapping[str, int]) -> StudyFile:
    """`changes` are keys of `Choices`, which override the file's everywhere."""
    path = Path(source)
    built_in = source.lower() if isinstance(source, str) and source.lower() in STUDIES else None
    if not (built_in or path.suffix or os.path.lexists(path)):
        raise InputError(f"{source}: no such study or file. {suggest(str(source), STUDIES)}")
    tables = tomllib.loads(built_in_text(built_in)) if built_in else read_toml(path)
    return study_of(tables, path, built_in, changes)


def study_of(whole: Tables, path: Path, built_in: str | None, changes: Mapping[str, int]) -> StudyFile:
    if not (tables := deepcopy(whole)):
        raise InputError(f"{path}: it is empty. `fireteam new {STUDIES[0]}` prints a study to start from.")
    version, title = tables.pop("format", FORMAT_VERSION), str(tables.pop("title", path.stem))
    if type(version) is not int or version < 1:
        raise InputError(f"{path}: format: must be a whole number, as in format = {FORMAT_VERSION}.")
    check_format(path, version, FORMAT_VERSION)
    try:
        parts = parts_of(tables, changes)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return StudyFile(str(path), title, path.parent, parts, built_in, whole, dict(changes))
