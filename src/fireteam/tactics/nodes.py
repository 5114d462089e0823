"""Looking up nodes: those that a squad may use in a scenario, and those that a search draws from."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from fireteam.scenario.model import Scenario
from fireteam.scenario.weapons import node_word
from fireteam.tactics.node import Need, Node, Range
from fireteam.tactics.node_table import EXTRA_SETS, PAPER_NODES, RULE_SETS, WEAPON
from fireteam.tactics.tactical_nodes import MARKER, ROUTE

# The nodes that are the same in every scenario that has them.
NODES = {
    node.name: node
    for node in chain(PAPER_NODES, *EXTRA_SETS.values(), *RULE_SETS.values())
    if not any(blank in node.name for blank in (WEAPON, MARKER, ROUTE))
}
# The language's own words, which a marker cannot have as its name.
_KEYWORDS = {"squad", "agent", "elif", "else", "spot", "near", "from", "patrol"}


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
    nodes = (
        node
        for node in nodes_for(scenario, extra_sets).values()
        if not node.applies or node.applies(scenario)
    )
    return [node for node in nodes if scenario.own_side.count > 1 or Need.ALLIES not in node.needs]


def ranges_for(scenario: Scenario) -> dict[str, Range]:
    """Of each reading, by its name."""
    return {
        name: node.range(scenario, node.operand) for name, node in nodes_for(scenario).items() if node.range
    }


def _expand(row: Node, scenario: Scenario) -> Iterator[Node]:
    if MARKER in row.name or ROUTE in row.name:
        yield from _for_each_landmark(row, scenario)
    elif WEAPON in row.name:
        yield from _for_each_weapon(row, scenario)
    else:
        yield row


def _for_each_landmark(row: Node, scenario: Scenario) -> Iterator[Node]:
    """A marker whose name is taken, such as `home`, is written `marker_home`."""
    plan, is_route = scenario.plan, ROUTE in row.name
    names = [route.name for route in plan.routes] if is_route else [marker.label for marker in plan.markers]
    for index, name in enumerate(names):
        is_taken = name in _KEYWORDS or name in NODES or f"{name}_distance" in NODES
        is_taken |= name.startswith(("get_", "marker_")) or name.endswith(("_ammo", "_distance"))
        word = f"marker_{name}" if is_taken and not is_route else name
        named, meaning = row.name.format(marker=word, route=word), row.meaning.format(marker=name, route=name)
        yield replace(row, name=named, meaning=meaning, operand=index, subject=name)


def _for_each_weapon(row: Node, scenario: Scenario) -> Iterator[Node]:
    for index, (name, weapon) in enumerate(scenario.weapons.items()):
        if weapon.pickup_rounds > 0:
            word, meaning = (
                row.name.format(weapon=node_word(name)),
                row.meaning.format(weapon=name.replace("_", " ")),
            )
            yield replace(row, name=word, meaning=meaning, operand=index, subject=name)
