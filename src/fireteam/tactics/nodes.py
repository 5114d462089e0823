"""Looking up nodes: those that a squad may use in a scenario, and those that a search draws from."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from fireteam.scenario.model import Scenario
from fireteam.scenario.weapons import node_word
from fireteam.tactics.node import Need, Node, Range
from fireteam.tactics.node_table import EXTRA_SETS, PAPER_NODES, RULE_SETS, WEAPON

# The nodes that are the same in every scenario that has them.
NODES = {
    node.name: node
    for node in chain(PAPER_NODES, *EXTRA_SETS.values(), *RULE_SETS.values())
    if WEAPON not in node.name
}


def nodes_for(scenario: Scenario, extra_sets: Iterable[str] = tuple(EXTRA_SETS)) -> dict[str, Node]:
    """The nodes that a squad may use in a scenario, by name."""
    objective = scenario.objective
    in_play = {
        "armour": scenario.armour is not None,
        "score": objective.is_scored,
        "zone": objective.has_place,
    }
    sets = [
        PAPER_NODES,
        *(EXTRA_SETS[name] for name in extra_sets),
        *(RULE_SETS[name] for name in in_play if in_play[name]),
    ]
    return {node.name: node for rows in sets for row in rows for node in _expand(row, scenario)}


def nodes_to_search(scenario: Scenario, extra_sets: Iterable[str] = ()) -> list[Node]:
    """In the GP paper's game, and with no extra sets, there are 50. A side of one has no use for allies."""
    nodes = nodes_for(scenario, extra_sets).values()
    return [node for node in nodes if scenario.own_side.count > 1 or Need.ALLIES not in node.needs]


def ranges_for(scenario: Scenario) -> dict[str, Range]:
    """Of each reading, by its name."""
    return {
        name: node.range(scenario, node.operand) for name, node in nodes_for(scenario).items() if node.range
    }


def _expand(row: Node, scenario: Scenario) -> Iterator[Node]:
    if WEAPON not in row.name:
        yield row
        return
    for index, (name, weapon) in enumerate(scenario.weapons.items()):
        if weapon.pickup_rounds > 0:
            word, meaning = (
                row.name.format(weapon=node_word(name)),
                row.meaning.format(weapon=name.replace("_", " ")),
            )
            yield replace(row, name=word, meaning=meaning, operand=index, subject=name)
