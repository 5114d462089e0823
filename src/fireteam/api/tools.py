"""Starting and checking files, without loading the engine."""

import os
from collections.abc import Mapping
from pathlib import Path

from fireteam.core.files import read_text
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.model import ticks
from fireteam.scenario.writing import scenario_toml
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import check_headcount


def new(scenario: ScenarioLike) -> str:
    """A scenario as commented TOML, to save and edit."""
    return scenario_toml(load_scenario(scenario))


def check(
    source: str | os.PathLike[str],
    scenario: ScenarioLike = "juggernaut",
    *,
    settings: Mapping[str, object] | None = None,
) -> dict[str, object]:
    """Describe a valid scenario, or a `.squad` file that fits `scenario`. Otherwise raise InputError."""
    if Path(source).suffix.lower() == ".squad":
        rules = load_scenario(scenario, settings=settings)
        squad = parse(read_text(Path(source)), nodes_for(rules), str(source))
        check_headcount(squad, rules)
        return {
            "kind": "squad",
            "agents": [agent.name for agent in squad.agents],
            "size": squad.size,
            "simplified_size": simplified(squad, rules).size,
        }
    rules = load_scenario(source, settings=settings)
    return {
        "kind": "scenario",
        "width": rules.level.width,
        "height": rules.level.height,
        "sides": {name: side.count for name, side in rules.sides.items()},
        "weapons": list(rules.weapons),
        "items": len(rules.level.items),
        "tick_limit": ticks(rules.game.time_limit, least=1),
    }
