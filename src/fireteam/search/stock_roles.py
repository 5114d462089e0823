"""The library of sensible roles from which a search with the tactical nodes starts."""

from collections.abc import Callable
from functools import lru_cache
from importlib import resources

from fireteam.scenario.model import Scenario
from fireteam.tactics.node import Node
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.tree import Tree

_FILE = "stock_roles.squad"
_SIDES = 2


def stock_roles(scenario: Scenario, simplify: Callable[[Tree], Tree]) -> list[Tree]:
    return list(map(simplify, _parsed(tuple(nodes_for(scenario).values()))))


@lru_cache(_SIDES)  # Every sprint of a league asks again.
def _parsed(nodes: tuple[Node, ...]) -> list[Tree]:
    text = (resources.files("fireteam.search") / _FILE).read_text(encoding="utf-8")
    return parse(text, {node.name: node for node in nodes}, _FILE).trees
