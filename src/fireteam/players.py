"""Turning whatever a user gives as a squad, such as a name, a file or a function, into a `Player`."""

import os
from pathlib import Path, PurePath

from fireteam.brains.user.functions import BrainFunction, OwnBrain
from fireteam.core.errors import InputError, suggest
from fireteam.core.files import read_text
from fireteam.match.lineups import Player
from fireteam.match.policies import Policy
from fireteam.scenario.model import Scenario
from fireteam.scenario.opponents import OPPONENTS
from fireteam.storage.maneuver_table import ManeuverTable, stored_form
from fireteam.storage.policy_file import load_policy
from fireteam.storage.table_file import read_table
from fireteam.tactics.instructions import Op
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.squad import Squad
from fireteam.tactics.stand_ins import is_stand_in, stand_in
from fireteam.teams.generic import GENERIC, generic_team
from fireteam.teams.loading import built_in, is_built_in, load_team
from fireteam.teams.team import Team

SquadLike = Player | ManeuverTable | BrainFunction | str | os.PathLike[str]


def player_of(source: SquadLike, scenario: Scenario) -> Player:
    """A squad, a built-in brain's name, a file or a function, ready to be seated in the scenario."""
    if isinstance(source, Squad):
        return for_scenario(source, scenario)
    if isinstance(source, Team | OwnBrain | Policy):
        return source
    if isinstance(source, ManeuverTable):
        return stored_form(source).as_team()
    if callable(source):
        return OwnBrain(source)
    if isinstance(source, str) and is_stand_in(source):
        return stand_in(source, scenario)
    if isinstance(source, str) and is_named(source):
        return built_in(source) if is_built_in(source) else generic_team(source, scenario)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A squad is a name, a file, a squad, a policy or a function, not {source!r}.")
    return _player_in(source, scenario)


def _player_in(source: str | os.PathLike[str], scenario: Scenario) -> Player:
    path = Path(source)
    if not path.suffix and not os.path.lexists(path):
        raise InputError(f"{source}: no such built-in squad or file. {suggest(str(source), OPPONENTS)}")
    if path.is_dir():
        raise InputError(f"{source}: this is a folder, not a squad. A run's winner is its best.squad.")
    if path.suffix.lower() == ".policy":
        return load_policy(path)
    if path.suffix.lower() == ".toml":
        return load_team(path, lambda brain: _tactics_of(brain, scenario))
    return read_table(path).as_team() if path.suffix.lower() == ".json" else read_squad(path, scenario)


def usual(against: SquadLike | None, scenario: Scenario) -> SquadLike:
    """The opponent that was named, or else the scenario's."""
    return scenario.opponent if against is None else against


def read_squad(path: Path, scenario: Scenario) -> Squad:
    return parse(read_text(path), nodes_for(scenario), str(path))


def _tactics_of(brain: Path | str, scenario: Scenario) -> Squad:
    return stand_in(brain, scenario) if isinstance(brain, str) else read_squad(brain, scenario)


def is_named(source: str) -> bool:
    """Whether it is a built-in's name rather than a file's."""
    return is_built_in(source) or is_stand_in(source) or source.lower().partition(":")[0] == GENERIC


def name_of(source: SquadLike) -> str:
    """What a page calls it. A file's folder is left out, since pages get passed around."""
    if isinstance(source, ManeuverTable):
        return "learned table"
    if callable(source):
        return OwnBrain(source).source
    name = source.source if isinstance(source, Squad | Team | OwnBrain | Policy) else os.fspath(source)
    return name if is_named(name) else PurePath(name).name


def for_scenario(squad: Squad, scenario: Scenario) -> Squad:
    """The squad in this scenario's nodes. One made for another may have the same weapons in other slots."""
    nodes = nodes_for(scenario)
    used = (part.node for tree in squad.trees for part in tree.walk())
    if all(node.op is Op.SAY or nodes.get(node.name) == node for node in used):
        return squad
    return parse(str(squad), nodes, squad.source)
