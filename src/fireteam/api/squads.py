"""Reading and simplifying squads."""

import os
from pathlib import Path

from fireteam.players import for_scenario, read_squad
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import Squad


def parse_squad(text: str, scenario: ScenarioLike = "juggernaut") -> Squad:
    """A squad from `.squad` text. The scenario says which weapons it may name."""
    return parse(text, nodes_for(load_scenario(scenario)), "squad")


def load_squad(path: str | os.PathLike[str], scenario: ScenarioLike = "juggernaut") -> Squad:
    """A squad from a `.squad` file. The scenario says which weapons it may name."""
    return read_squad(Path(path), load_scenario(scenario))


def simplify(squad: Squad, scenario: ScenarioLike) -> Squad:
    """The squad without dead branches and with constants folded. No game of the scenario changes."""
    scenario = load_scenario(scenario)
    return simplified(for_scenario(squad, scenario), scenario)
