from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fireteam
from fireteam.core.random import Dice
from fireteam.search.operators import crossover, intrateam_mutation, swap_mutation
from fireteam.search.random_trees import MAX_DEPTH, MAX_NODES, Grower
from fireteam.tactics.node import Type
from fireteam.tactics.nodes import nodes_to_search
from tests.support import tree

SCENARIO = fireteam.load_scenario("juggernaut")
GROWER = Grower(SCENARIO)
TRIALS = 4000
WIDENINGS = ((Type.ENVIRONMENT, Type.NUMBER), (Type.POSITION, Type.PLACE))


def measure(part, wanted):
    """A tree's size and depth, worked out afresh, once every node is found to fit its place."""
    assert part.node.type is wanted or (part.node.type, wanted) in WIDENINGS
    below = [measure(child, kind) for child, kind in zip(part.children, part.node.children, strict=True)]
    return 1 + sum(size for size, _ in below), 1 + max((depth for _, depth in below), default=0)


def team(dice):
    return tuple(GROWER.agent(dice) for _ in range(5))


def words(*teams):
    return Counter(word for each in teams for part in each for word in part.prefix.split())


def size_of(each):
    return sum(part.size for part in each)


def bred_for_size(seed, rounds):
    """Every chromosome made while always keeping the larger offspring, which presses on the limits."""
    dice = Dice(seed)
    first, second = team(dice), team(dice)
    for _ in range(rounds):
        made = [
            *crossover(dice, first, second),
            intrateam_mutation(dice, first),
            swap_mutation(dice, first, GROWER),
        ]
        yield from made
        first, second = max(made, key=size_of), first


@given(st.integers(0, 10**9))
def test_no_operator_makes_an_ill_typed_or_oversized_tree(seed):
    for chromosome in bred_for_size(seed, 12):
        assert len(chromosome) == 5
        for part in chromosome:
            size, depth = measure(part, Type.ACTION)
            assert (size, depth) == (part.size, part.depth)
            assert size <= MAX_NODES
            assert depth <= MAX_DEPTH


def test_the_limits_are_reached_and_hold():
    parts = {part for chromosome in bred_for_size(0, 300) for part in chromosome}
    sizes, depths = zip(*(measure(part, Type.ACTION) for part in parts), strict=True)
    assert (max(sizes), max(depths)) == (MAX_NODES, MAX_DEPTH)


def test_random_trees_use_all_fifty_nodes():
    dice = Dice(0)
    used = {part.node.name for _ in range(2000) for part in GROWER.agent(dice).walk()}
    assert used == {node.name for node in nodes_to_search(SCENARIO)}


def test_exchanges_lose_no_node():
    dice = Dice(0)
    for _ in range(50):
        mother, father = team(dice), team(dice)
        for agent, children in enumerate(zip(*crossover(dice, mother, father), strict=True)):
            assert words(children) == words([mother[agent], father[agent]])
        assert words(intrateam_mutation(dice, mother)) == words(mother)


def test_the_crossover_mask_is_five_fair_bits():
    dice, mother, father = Dice(0), (tree("attack"),) * 5, (tree("wait"),) * 5
    masks = Counter(crossover(dice, mother, father)[0] for _ in range(TRIALS))
    assert len(masks) == 32
    assert all(count == pytest.approx(TRIALS / 32, rel=0.3) for count in masks.values())


def test_crossover_points_are_even_among_nodes_whose_type_both_parents_have():
    dice = Dice(0)
    mother, father = (tree("if armed: move_to home\nelse: wait"),), (tree("move_to enemy"),)
    children = Counter(crossover(dice, mother, father)[0][0].prefix for _ in range(TRIALS))
    del children[mother[0].prefix]
    assert children == pytest.approx(
        dict.fromkeys(
            [
                "move_to enemy",
                "if armed move_to enemy wait",
                "if armed move_to home move_to enemy",
            ],
            TRIALS / 8,
        )
        | {"if armed move_to enemy wait": TRIALS / 4},  # By the action, or by the position inside it.
        rel=0.15,
    )


def test_intrateam_mutation_picks_any_two_teammates():
    dice = Dice(0)
    original = tuple(tree(goal) for goal in ("attack", "wait", "scan", "explore", "get_health"))
    mutants = Counter(intrateam_mutation(dice, original) for _ in range(TRIALS))
    assert original not in mutants
    assert list(mutants.values()) == pytest.approx([TRIALS / 10] * 10, rel=0.15)


def test_swap_mutation_picks_evenly_among_the_teams_nodes():
    dice = Dice(0)
    original = (tree("wait"), tree("if armed: attack\nelse: scan"))
    mutants = [swap_mutation(dice, original, GROWER) for _ in range(TRIALS)]
    replaced = Counter(
        tuple(new is not old for new, old in zip(each, original, strict=True)) for each in mutants
    )
    assert replaced == pytest.approx({(True, False): TRIALS / 5, (False, True): TRIALS * 4 / 5}, rel=0.1)
