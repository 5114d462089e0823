"""Oversized squads. Each has a syntax error as well, which only parsing the whole text would come upon."""

import pytest

from fireteam import InputError, parse_squad
from fireteam.core.limits import MAX_BOTS, MAX_TREE_NODES

BROKEN = "agent broken wait wait\n"


def condition(nodes):
    """One of exactly so many nodes, and shallow."""
    if nodes <= 3:
        return ("armed", "not armed", "health > -1e+3")[nodes - 1]
    return f"({condition(nodes // 2)} and {condition(nodes - 1 - nodes // 2)})"


def agent(name, nodes):
    return f"agent {name}:  # and or not\n    if {condition(nodes - 3)}:\n        wait\n    else: wait\n"


OVERSIZED = {
    "agents": ("".join(agent(number, 4) for number in range(MAX_BOTS + 1)), "line 130: .* at most 32 agents"),
    "nodes": (agent("a", MAX_TREE_NODES + 1), "line 5: .* limit of 10,000 nodes"),
    "brackets": (f"agent a: move_to {'(' * 70_000}", "line 2: .* limit of 10,000 nodes"),
    "depth": (f"agent a:\n if {'not ' * 200}armed: wait\n else: wait\n", "line 3: nested too deeply"),
    "lines": ("#\n" * 700_000, "at most 640,000 lines"),
    "word": (f"agent a: {'w' * 2000}\n", "line 2: .* at most 1,000 characters"),
    "name": (f'agent "{"w" * 2000}": wait\n', "line 2: .* at most 1,000 characters"),
}


@pytest.mark.parametrize("kind", OVERSIZED)
def test_an_oversized_squad_is_refused_without_parsing_it_all(kind):
    text, message = OVERSIZED[kind]
    with pytest.raises(InputError, match=message):
        parse_squad(f"squad 1\n{text}{BROKEN}")


def test_a_squad_at_the_limits_is_accepted():
    names = ['"agent # 1"', "1.5", "w" * 1000, *range(MAX_BOTS - 4)]
    squad = parse_squad(
        "squad 1\n" + agent("big", MAX_TREE_NODES) + "".join(agent(name, 9) for name in names)
    )
    assert len(squad.agents) == MAX_BOTS
    assert len(list(squad.agents[0].tree.walk())) == MAX_TREE_NODES
