"""A study's own copy of its file, its options, and the scenarios and players that the file names."""

import hashlib
import json
from pathlib import Path, PureWindowsPath
from typing import Any

from pydantic import BaseModel, ConfigDict

from fireteam.core.errors import InputError, check_format
from fireteam.core.files import read_text
from fireteam.scenario.loading import load_scenario
from fireteam.scenario.model import Scenario
from fireteam.storage.format_1 import NODE_SETS
from fireteam.storage.players import StoredPlayer

MANIFEST = "study.json"
FORMAT_VERSION = 2
_HASH_LENGTH = 16
_MOST_BYTES = 2**30


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format: int = FORMAT_VERSION
    name: str  # The name of the study's file.
    built_in: str | None
    tables: dict[str, Any]
    options: dict[str, int]
    rules_version: int
    scenarios: dict[str, Scenario]  # Each once, by its hash.
    levels: dict[str, list[str]]  # Lists of scenario hashes, by a hash of the study keys that select them.
    players: dict[str, StoredPlayer]  # By a hash of the name in the file.
    every_set: tuple[str, ...] = NODE_SETS  # What nodes = "all" meant when the study began.

    def levels_at(self, key: str) -> list[Scenario]:
        return [load_scenario(self.scenarios[each]) for each in self.levels[key]]

    @property
    def identity(self) -> dict[str, Any]:
        """What makes it this study, whatever its number of runs and however its scenarios were hashed."""
        levels = {
            key: [scenario_hash(self.scenarios[each]) for each in hashes if each in self.scenarios]
            for key, hashes in self.levels.items()
        }
        return self.model_dump(exclude={"options": {"runs"}, "scenarios": True}) | {"levels": levels}


def short_hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:_HASH_LENGTH]


def scenario_hash(scenario: Scenario) -> str:
    """Defaults are left out, so that a key which is added later changes no hash."""
    return short_hash(scenario.model_dump_json(exclude_defaults=True))


def without_roots(value: Any) -> Any:
    """A copy of the value in which each absolute path has a hash in place of its folders.

    The hash keeps apart files of the same name in different folders.
    """
    if isinstance(value, dict):
        return {key: without_roots(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(without_roots, value))
    if isinstance(value, str) and (path := PureWindowsPath(value)).root:  # This parses both kinds of slash.
        return f"{short_hash(str(path.parent))}/{path.name}"
    return value


def read_manifest(folder: Path) -> Manifest | None:
    file = folder / MANIFEST
    if not file.exists():
        return None
    try:
        tables = json.loads(read_text(file, _MOST_BYTES))
        check_format(file, tables["format"], FORMAT_VERSION)
        return Manifest.model_validate(tables)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(
            f"{file}: damaged, or not a study's. Move it away, or choose another folder."
        ) from None
