import pytest
from hypothesis import given
from hypothesis import strategies as st

import fireteam
from fireteam import simplify
from fireteam.tactics.squad import numbered_squad
from fireteam.tactics.tree import branch, constant
from tests.brains.test_interpreter import beliefs, interpret
from tests.support import random_squad, squad

SCENARIO = fireteam.load_scenario("juggernaut")


def choice(condition, then="attack", otherwise="wait"):
    indented = (f" {block}".replace("\n", "\n ") for block in (then, otherwise))
    return "if {}:\n{}\nelse:\n{}".format(condition, *indented)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (choice("1 + 2 < 2 * 2"), "attack"),
        (choice("armed", "scan", "scan"), "scan"),
        (choice("health > 2 * (3 + 4)"), choice("health > 14")),
        (choice("20 < health * 1 + 0"), choice("health > 20")),
        (choice("not not not armed"), choice("armed", "wait", "attack")),
        (choice("health - health > 0"), "wait"),
        (choice("time / 0 == 1"), "attack"),
        (choice("health < 0 or railgun_ammo > 50 or allies_known > 4"), "wait"),
        (choice("armed and not armed"), "wait"),
        (choice("armed or 1 > 2"), choice("armed")),
        (choice("health < 30 and health < 20"), choice("health < 20")),
        (choice("enemy_known and enemy_in_view"), choice("enemy_in_view")),
        (choice("armed", choice("armed", "attack", "scan")), choice("armed")),
        (choice("health < 20", choice("health < 30", "attack", "scan")), choice("health < 20")),
        (choice("health < 20", "attack", choice("health < 10", "scan")), choice("health < 20")),
        (choice("enemy_known", "attack", choice("enemy_distance < 90", "scan")), choice("enemy_known")),
        (choice("enemy_known", "attack", "move_to behind_enemy"), choice("enemy_known", "attack", "explore")),
        (choice("armed", choice("under_fire")), choice("armed and under_fire")),
        (
            choice("armed", "attack", choice("under_fire", "wait", "attack")),
            choice("armed or not under_fire"),
        ),
        ("move_to between(home, between(home, home))", "move_to home"),
    ],
)
def test_rewrites(before, after):
    assert str(simplify(squad(before), "juggernaut")) == str(squad(after))


@pytest.mark.parametrize(
    "tactics",
    [
        choice("health > 50"),  # The enemy's side can have more.
        choice("health < 20", "scan", choice("health > 20")),  # It can be exactly 20.
        choice("enemy_distance > 5000"),  # It can be unknown.
        choice("1 / time > 1"),
    ],
)
def test_leaves_live_branches_alone(tactics):
    assert simplify(squad(tactics), "juggernaut") == squad(tactics)


@given(st.integers(0, 10**9))
def test_no_game_changes(seed):
    original = random_squad(seed, SCENARIO)
    simpler = simplify(original, SCENARIO)
    assert simpler.size <= original.size
    first, second = (fireteam.evaluate(SCENARIO, each, games=4, seed=seed) for each in (original, simpler))
    assert first.digest == second.digest


def test_no_game_of_an_evolved_population_changes():
    search = fireteam.PaperSearch(SCENARIO)
    for _ in range(15):
        search.tell([-min(each.size, 400) for each in search.ask()])  # Breeds bloat.
    originals = search.ask()
    simpler = [simplify(each, SCENARIO) for each in originals]
    assert sum(each.size for each in simpler) < 0.8 * sum(each.size for each in originals)
    with fireteam.Simulator(SCENARIO) as simulator:
        before, after = (
            [games.digest for games in simulator.play(each, games=5)] for each in (originals, simpler)
        )
    assert before == after


def nested(names, leaves, most):
    def joined(inner):
        return st.builds(branch, st.sampled_from(names), inner, inner)

    return st.recursive(leaves, joined, max_leaves=most)


# Few names and values, so that conditions often repeat, overlap and meet at their bounds.
READINGS = st.sampled_from(["health", "railgun_ammo", "enemy_distance", "allies_known"]).map(
    lambda name: squad(choice(f"{name} > 0")).agents[0].tree.children[0].children[0]
)
NUMBERS = nested("+-*/", READINGS | st.sampled_from([-1.0, 0.0, 1.0, 30.0, 50.0, 1e6]).map(constant), 3)
TESTS = st.builds(branch, st.sampled_from(["<", ">", "=="]), NUMBERS, NUMBERS) | st.sampled_from(
    [branch(name) for name in ("enemy_known", "enemy_in_view", "enemy_facing_me", "armed")]
)
CONDITIONS = nested(["and", "or"], TESTS | st.builds(branch, st.just("not"), TESTS), 3)
GOALS = st.sampled_from([branch("attack"), branch("wait"), branch("move_to", branch("enemy"))])
TREES = st.recursive(GOALS, lambda inner: st.builds(branch, st.just("if"), CONDITIONS, inner, inner))


@given(st.lists(TREES, min_size=3, max_size=3))
def test_no_decision_of_a_tangled_tree_changes(trees):
    for original, agent in zip(trees, simplify(numbered_squad(trees), SCENARIO).agents, strict=True):
        for belief in beliefs()[::12]:
            assert interpret(agent.tree, belief) == interpret(original, belief)


def test_a_wide_condition_stays_within_the_depth_limit():
    def joined(first, end):
        middle = (first + end) // 2
        return (
            f"time != {first}" if end - first == 1 else f"({joined(first, middle)} and {joined(middle, end)})"
        )

    assert simplify(squad(choice(joined(0, 1100))), "juggernaut").agents[0].tree.depth <= 100
