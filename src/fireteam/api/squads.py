"""Reading and simplifying squads."""

import os
from pathlib import Path

from fireteam.core.errors import InputError, suggest
from fireteam.core.files import read_text
from fireteam.doctrine.settings import Brain
from fireteam.doctrine.teams import BRAINS, COMMAND, Team
from fireteam.match.lineups import Player
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import Scenario
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import Squad

SquadLike = Squad | str | os.PathLike[str]


def parse_squad(text: str, scenario: ScenarioLike = "juggernaut") -> Squad:
    """A squad from `.squad` text. The scenario says which weapons it may name."""
    return parse(text, nodes_for(load_scenario(scenario)), "squad")


def load_squad(path: str | os.PathLike[str], scenario: ScenarioLike = "juggernaut") -> Squad:
    """A squad from a `.squad` file. The scenario says which weapons it may name."""
    return parse(read_text(Path(path)), nodes_for(load_scenario(scenario)), str(path))


def simplify(squad: Squad, scenario: ScenarioLike = "juggernaut") -> Squad:
    """The squad without dead branches and with constants folded. No game of the scenario changes."""
    rules = load_scenario(scenario)
    return simplified(_bound(squad, rules), rules)


def player_of(source: SquadLike, scenario: Scenario) -> Player:
    """A squad, a built-in brain's name or a file, ready to be seated in the scenario."""
    if isinstance(source, Squad):
        return _bound(source, scenario)
    if isinstance(source, Team):
        return source
    if isinstance(source, str) and (source.lower() in BRAINS or source.lower().startswith(f"{COMMAND}:")):
        return _built_in(source.lower())
    if not Path(source).suffix and not os.path.lexists(source):
        raise InputError(f"{source}: no such built-in squad or file. {suggest(str(source), BRAINS)}")
    return load_squad(source, scenario)


def _built_in(name: str) -> Team:
    brain, colon, maneuver = name.partition(":")
    team = Team(
        Brain.model_validate({"brain": brain, **({"maneuver": maneuver} if colon else {})}), source=name
    )
    for _, problem in team.problems():
        raise InputError(f"{name}: {problem}")
    return team


def _bound(squad: Squad, scenario: Scenario) -> Squad:
    """A squad made for another scenario may have the same weapons in other slots."""
    nodes = nodes_for(scenario)
    if all(nodes.get(part.node.name) == part.node for agent in squad.agents for part in agent.tree.walk()):
        return squad
    return parse(str(squad), nodes, squad.source)
