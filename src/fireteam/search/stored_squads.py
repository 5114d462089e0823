"""A search's squads as a checkpoint holds them."""

from collections.abc import Sequence
from functools import cache, partial

from fireteam.core.limits import MAX_TREE_DEPTH, MAX_TREE_NODES
from fireteam.scenario.model import Scenario
from fireteam.tactics.node import Type
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.squad import Squad, numbered_squad
from fireteam.tactics.tree import from_prefix

Prefixes = list[str]  # Each agent's tree, in Polish notation.


def squads_of(teams: Sequence[Prefixes], scenario: Scenario, agents: int) -> list[Squad]:
    """Rebuild squads from their stored trees.

    Raises ValueError for one that the engine could not run safely.
    """
    nodes = nodes_for(scenario)
    squads, tree_of = [], cache(partial(from_prefix, nodes=nodes))  # Relatives have most trees in common.
    for team in teams:
        trees = list(map(tree_of, team))
        if len(trees) != agents or not all(
            tree.node.type is Type.ACTION and tree.depth <= MAX_TREE_DEPTH and tree.size <= MAX_TREE_NODES
            for tree in trees
        ):
            raise ValueError("not a team for this scenario")
        squads.append(numbered_squad(trees))
    return squads
