"""Reading and simplifying squads."""

import os
from pathlib import Path, PurePath

from fireteam.api.tables import ManeuverTable, stored_form
from fireteam.brains.own.functions import BrainFunction, OwnBrain
from fireteam.core.errors import InputError, suggest
from fireteam.core.files import read_text
from fireteam.doctrine.generic import GENERIC, generic_team
from fireteam.doctrine.loading import built_in, is_built_in, load_team
from fireteam.doctrine.teams import BRAINS, Team
from fireteam.match.lineups import Player
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import Scenario
from fireteam.storage.maneuver_table import read_table
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import Squad

SquadLike = Player | ManeuverTable | BrainFunction | str | os.PathLike[str]


def parse_squad(text: str, scenario: ScenarioLike = "juggernaut") -> Squad:
    """A squad from `.squad` text. The scenario says which weapons it may name."""
    return parse(text, nodes_for(load_scenario(scenario)), "squad")


def load_squad(path: str | os.PathLike[str], scenario: ScenarioLike = "juggernaut") -> Squad:
    """A squad from a `.squad` file. The scenario says which weapons it may name."""
    return parse(read_text(Path(path)), nodes_for(load_scenario(scenario)), str(path))


def simplify(squad: Squad, scenario: ScenarioLike) -> Squad:
    """The squad without dead branches and with constants folded. No game of the scenario changes."""
    rules = load_scenario(scenario)
    return simplified(_bound(squad, rules), rules)


def player_of(source: SquadLike, scenario: Scenario) -> Player:
    """A squad, a built-in brain's name, a file or a function, ready to be seated in the scenario."""
    if isinstance(source, Squad):
        return _bound(source, scenario)
    if isinstance(source, Team | OwnBrain):
        return source
    if isinstance(source, ManeuverTable):
        return stored_form(source).as_team()
    if callable(source):
        return OwnBrain(source)
    if isinstance(source, str) and is_named(source):
        return built_in(source) if is_built_in(source) else generic_team(source, scenario)
    path = Path(source)
    if not path.suffix and not os.path.lexists(path):
        raise InputError(f"{source}: no such built-in squad or file. {suggest(str(source), BRAINS)}")
    if path.is_dir():
        raise InputError(f"{source}: this is a folder, not a squad. A run's winner is its best.squad.")
    if path.suffix.lower() == ".toml":
        return load_team(path, lambda file: load_squad(file, scenario))
    return read_table(path).as_team() if path.suffix.lower() == ".json" else load_squad(path, scenario)


def is_named(source: str) -> bool:
    """Whether it is a built-in's name rather than a file's."""
    return is_built_in(source) or source.lower().partition(":")[0] == GENERIC


def name_of(source: SquadLike) -> str:
    """What a page calls it. A file's folder is left out, since pages get passed around."""
    if isinstance(source, ManeuverTable):
        return "learned table"
    if callable(source):
        return OwnBrain(source).source
    name = source.source if isinstance(source, Squad | Team | OwnBrain) else os.fspath(source)
    return name if is_named(name) else PurePath(name).name


def _bound(squad: Squad, scenario: Scenario) -> Squad:
    """A squad made for another scenario may have the same weapons in other slots."""
    nodes = nodes_for(scenario)
    if all(nodes.get(part.node.name) == part.node for agent in squad.agents for part in agent.tree.walk()):
        return squad
    return parse(str(squad), nodes, squad.source)
