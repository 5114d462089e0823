"""The library of sensible roles from which a search with the tactical nodes starts."""

from collections.abc import Callable
from importlib import resources

from fireteam.scenario.model import Scenario
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.tree import Tree

_FILE = "stock_roles.squad"


def stock_roles(scenario: Scenario, simplify: Callable[[Tree], Tree]) -> list[Tree]:
    text = (resources.files("fireteam.search") / _FILE).read_text(encoding="utf-8")
    return [simplify(role.tree) for role in parse(text, nodes_for(scenario), _FILE).agents]
