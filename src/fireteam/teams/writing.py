"""A team as a team file, with only what sets it apart from the defaults and the shipped playbook."""

from typing import Any

import tomlkit
from pydantic import BaseModel

from fireteam.teams.loading import FORMAT_VERSION
from fireteam.teams.settings import Phase, Thresholds
from fireteam.teams.team import Team, own_playbook


def team_toml(team: Team, heading: str) -> str:
    """For a team whose agents all have the same brain."""
    document, book = tomlkit.document(), own_playbook(team.playbook)
    document.add(tomlkit.comment(heading))
    document.update({"format": FORMAT_VERSION, "brain": team.common.brain} | _changes(team.common))
    shelves = {
        "temperaments": {name: _explained(each) for name, each in book.temperaments.items()},
        "formations": {name: _changes(each) for name, each in book.formations.items()},
        "maneuvers": {name: [_phase(each) for each in phases] for name, phases in book.maneuvers.items()},
    }
    document.update({key: shelf for key, shelf in shelves.items() if shelf})
    return tomlkit.dumps(document)


def _changes(settings: BaseModel) -> dict[str, Any]:
    return {
        key: _plain(value) for key, value in settings.model_dump(mode="json", exclude_defaults=True).items()
    }


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _explained(temperament: Thresholds) -> dict[str, Any]:
    fields = Thresholds.model_fields
    return {
        key: tomlkit.item(_plain(value)).comment(fields[key].description or "") for key, value in temperament
    }


def _inline(keys: dict[str, Any]) -> Any:
    table = tomlkit.inline_table()
    table.update(keys)
    return table


def _phase(phase: Phase) -> dict[str, Any]:
    groups = tomlkit.array()
    groups.extend(_inline(_changes(group)) for group in phase.groups)
    keys: dict[str, Any] = (
        {"phase": phase.phase} | _changes(phase) | {"groups": groups.multiline(len(groups) > 1)}
    )
    return keys | ({"until": _inline(keys["until"])} if phase.until else {})
