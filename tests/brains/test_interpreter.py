from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fireteam
from fireteam.bot.intent import GoalKind, Intent
from fireteam.bot.messages import Outbox
from fireteam.bot.trail import Trail
from fireteam.brains.interpreter import Stack, follow_tactics
from fireteam.core.limits import MAX_TREE_DEPTH
from fireteam.jit.records import allocate, dtype_of
from fireteam.tactics.instructions import Instruction
from fireteam.tactics.node import Type
from fireteam.tactics.nodes import nodes_to_search
from fireteam.tactics.tree import Tree, branch, constant
from tests.brains.twin import MEANINGS, View, intent_of, value_of
from tests.support import Game, random_squad, tree

SCENARIO = fireteam.load_scenario("juggernaut")
NODES = {node.name: node for node in nodes_to_search(SCENARIO)}
STAGE = Game(SCENARIO).stage


@cache
def beliefs():
    """Beliefs from all stages of real games."""
    found = []
    for seed in range(6):
        game = Game(SCENARIO, "desirability" if seed % 2 else random_squad(seed), "desirability", seed).run(1)
        while not game.is_over:
            found += [game.belief(bot).copy() for bot in range(5) if game.world.bots[bot].alive]
            game.run(165)
    return found


def interpret(tactics, belief):
    intent = allocate(Intent)
    code = np.frombuffer(tactics.code, dtype_of(Instruction))
    follow_tactics(
        intent, allocate(Outbox), allocate(Trail), code, 0, allocate(Stack), belief, STAGE.rules, STAGE.level
    )
    point = pytest.approx(complex(intent.x, intent.y)) if intent.goal == GoalKind.MOVE_TO else None
    return intent.goal, intent.item_kind, point


def holds(condition, belief):
    return interpret(branch("if", condition, branch("attack"), branch("wait")), belief)[0] == GoalKind.ATTACK


def leaves(kind):
    return [name for name, node in NODES.items() if node.type is kind and not node.children]


def test_there_are_fifty_nodes_in_five_types_and_the_twin_knows_each():
    assert list(Counter(node.type for node in NODES.values()).values()) == [10, 11, 12, 12, 5]
    assert {*MEANINGS, "if", "constant"} == set(NODES)


@pytest.mark.parametrize("name", leaves(Type.CONDITION))
def test_condition(name):
    expected = [bool(MEANINGS[name](View(belief, SCENARIO))) for belief in beliefs()]
    assert set(expected) == {True, False}
    assert [holds(Tree(NODES[name]), belief) for belief in beliefs()] == expected


@pytest.mark.parametrize("name", leaves(Type.ENVIRONMENT))
def test_reading(name):
    reading = Tree(NODES[name])
    values = [float(value_of(reading, View(belief, SCENARIO))) for belief in beliefs()]
    assert len(set(values)) > 2
    for belief, value in zip(beliefs(), values, strict=True):
        above, below = (
            branch(">", reading, constant(value - 1e-6)),
            branch("<", reading, constant(value + 1e-6)),
        )
        assert holds(branch("and", above, below), belief)


@pytest.mark.parametrize("name", leaves(Type.POSITION) + leaves(Type.ACTION))
def test_position_or_goal(name):
    tactics = tree(name if NODES[name].type is Type.ACTION else f"move_to {name}")
    for belief in beliefs():
        assert interpret(tactics, belief) == intent_of(tactics, View(belief, SCENARIO))


@given(st.integers(0, 10**6))
def test_random_trees(seed):
    for agent in random_squad(seed).agents:
        for belief in beliefs()[seed % 40 :: 40]:
            assert interpret(agent.tree, belief) == intent_of(agent.tree, View(belief, SCENARIO))


@pytest.mark.parametrize(
    "condition",
    [
        "7 - 2 - 1 == 4",
        "2 + 3 * 4 == 14",
        "9 / 2 == 4.5",
        "5 / 0 == 1",
        "999999 * 999999 == 1000000",
        "-5 / 1e-299 == -1000000",
        "1 <= 1 and 1 >= 1 and 1 != 2 and not 1 < 1",
        "1 == 1 or 1 == 2 and 1 == 3",
    ],
)
def test_arithmetic(condition):
    assert holds(tree(f"if {condition}:\n attack\nelse:\n wait").children[0], beliefs()[0])


def test_the_deepest_tree_fits_the_stack():
    nested = "between(home, " * (MAX_TREE_DEPTH - 2) + "map_center" + ")" * (MAX_TREE_DEPTH - 2)
    tactics = tree(f"move_to {nested}")
    assert tactics.depth == MAX_TREE_DEPTH
    assert interpret(tactics, beliefs()[0]) == intent_of(tactics, View(beliefs()[0], SCENARIO))
