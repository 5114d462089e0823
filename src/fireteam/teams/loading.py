"""Teams by name, and from the TOML files that give each agent a brain."""

from collections.abc import Callable
from pathlib import Path

from pydantic import Field, ValidationError

from fireteam.core.errors import InputError, check_format, suggest
from fireteam.core.limits import MAX_BOTS
from fireteam.scenario.error_messages import complaint
from fireteam.scenario.fields import Count
from fireteam.scenario.merging import Tables
from fireteam.scenario.opponents import OPPONENTS
from fireteam.scenario.toml import read_toml
from fireteam.tactics.squad import Squad
from fireteam.tactics.stand_ins import is_stand_in
from fireteam.teams.settings import Brain, Playbook
from fireteam.teams.team import BRAINS, COMMAND, Team, shipped_playbook, with_shipped

FORMAT_VERSION = 2
_AGENT_NUMBERS = [str(number) for number in range(1, MAX_BOTS + 1)]


class TeamFile(Brain, Playbook):
    format: Count = Field(default=FORMAT_VERSION, ge=1)
    agents: dict[str, Brain] = Field(default={})


def is_built_in(name: str) -> bool:
    return name.lower() in BRAINS or name.lower().startswith(f"{COMMAND}:")


def built_in(name: str) -> Team:
    brain, colon, maneuver = name.lower().partition(":")
    team = Team(Brain(brain=brain, maneuver=maneuver) if colon else Brain(brain=brain), source=name)
    for _, problem in team.problems():
        raise InputError(f"{name}: {problem}")
    return team


def is_team_file(tables: Tables) -> bool:
    return bool(tables.keys() & (TeamFile.model_fields.keys() - {"format"}))


def load_team(path: Path, load_squad: Callable[[Path | str], Squad]) -> Team:
    """`load_squad` is given the path of a .squad file, or the name of a stand-in player."""
    if not (tables := read_toml(path)):
        raise InputError(f'{path}: it is empty. The shortest team file is: brain = "influence"')
    stored = _validated(tables, path)
    common = Brain(**{key: getattr(stored, key) for key in Brain.model_fields})
    for number in stored.agents.keys() - set(_AGENT_NUMBERS):
        raise InputError(f"{path}: agents.{number}: agents are numbered from 1 to {MAX_BOTS}.")
    apart = {
        int(number): common.model_copy(update=brain.model_dump(exclude_unset=True))
        for number, brain in stored.agents.items()
    }
    files = {brain.brain for brain in (common, *apart.values())} - set(BRAINS)
    for name in files:
        if Path(name).suffix.lower() != ".squad" and not is_stand_in(name):
            raise InputError(
                f"{path}: brain: '{name}' is not a brain or a .squad file. {suggest(name, OPPONENTS)}"
            )
    tactics = {
        name: load_squad(name if is_stand_in(name) else path.parent / name.replace("\\", "/"))
        for name in sorted(files)
    }
    team = Team(common, apart, with_shipped(stored), tactics, source=str(path))
    for key, problem in team.problems():
        raise InputError(f"{path}: {key}: {problem}")
    return team


def _validated(tables: Tables, path: Path) -> TeamFile:
    check_format(path, tables.get("format"), FORMAT_VERSION)
    shipped, own = shipped_playbook().temperaments, tables.get("temperaments")
    for name, changes in own.items() if isinstance(own, dict) else ():
        if isinstance(changes, dict):  # What it leaves out is as in its namesake, or in the default.
            changes |= dict(shipped.get(name, shipped[Brain().temperament])) | changes
    try:
        return TeamFile.model_validate(tables)
    except ValidationError as error:
        raise InputError(f"{path}: {complaint(error, TeamFile)}") from None
