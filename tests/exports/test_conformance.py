"""Exported code, run by the real programs, decides as the engine did."""

import shutil

import pytest

import fireteam
from fireteam.core.limits import MAX_TREE_DEPTH
from fireteam.tactics.node import Type
from fireteam.tactics.node_table import EXTRA_SETS
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.squad import Squad, numbered_squad
from fireteam.tactics.tree import Agent, Tree, branch, constant
from tests.exports.programs import LANGUAGES, gdtoolkit, run_script
from tests.support import EXAMPLE, ROOT, random_squad, squad

ARENA = ROOT / "examples" / "godot" / "arena.tmj"
# Walls, armour, a zone, respawning and several enemies, so that every node has something to read.
BATTLE = fireteam.load_scenario(
    "deathmatch-5v5",
    map="pillars",
    settings={"game.end": "zone", "game.time_limit": 60, "game.score_limit": 60, "radio.cycle": 0.5},
)
NEAREST = fireteam.load_scenario(BATTLE, settings={"sides.*.targeting": "nearest"})
NODES = nodes_for(BATTLE)
ODD_NAMES = ["end", "say \"hi\" \\ 'x'", "Żołnierz 狙撃手 🎯", "class\n\u2028\U000e0001]] */ {{ 1 }}", "End"]
ODD_WEAPON = 'big "gün" %s'


def leaf(name):
    return Tree(NODES[name])


def leaves(kind):
    return [Tree(node) for node in NODES.values() if node.type is kind and not node.children]


def in_turn(actions, seconds):
    """Each of the actions for a second, over and over."""
    tree = actions[0]
    for second in reversed(range(seconds)):
        tree = branch(
            "if", branch("<", leaf("time"), constant(second + 1)), actions[second % len(actions)], tree
        )
    return tree


def measuring(reading):
    """Shows a reading to about one part in 30, by which of the goals it picks."""
    goals = leaves(Type.ACTION)
    tree = goals[0]
    for step, bound in enumerate([0.0, *(1.4**power for power in range(-4, 24))]):
        tree = branch("if", branch(">", reading, constant(bound)), goals[step % len(goals)], tree)
    return tree


def probing_squad():
    """Each node decides what some agent does at some time, while three agents keep a fight going."""
    attack = leaf("attack")
    tests = [*leaves(Type.CONDITION), branch("==", leaf("allies_known"), constant(4))]
    conditions = [branch("if", each, attack, leaf("explore")) for each in tests]
    places = [branch("move_to", each) for each in leaves(Type.POSITION)]
    places.append(branch("move_to", branch("between", leaf("enemy"), leaf("nearest_ally"))))
    calling = [
        Tree(NODES["call_alpha"], (attack,)),
        attack,
        Tree(NODES["mark_rally"], (leaf("behind_enemy"), Tree(NODES["call_bravo"], (attack,)))),
        *[attack] * 3,
    ]
    readings = list(map(measuring, leaves(Type.ENVIRONMENT)))
    trees = (calling, conditions, places, readings, readings[::-1])
    return numbered_squad(in_turn(actions, 60) for actions in trees)


def deepest_squad():
    number, condition, place, action = leaf("health"), leaf("armed"), leaf("home"), leaf("attack")
    for step in range(MAX_TREE_DEPTH - 3):
        number = branch("+-*/"[step % 4], constant(-1.5), number)
        condition = branch(("and", "or")[step % 2], leaf("enemy_known"), condition)
        place = branch("between", leaf("map_center"), place)
        action = branch("if", branch(">", leaf("time"), constant(step / 10)), action, leaf("scan"))
    tests = [branch(">", number, constant(0)), condition, branch("not", condition)]
    choices = [branch("if", test, leaf("attack"), leaf("explore")) for test in tests]
    return numbered_squad([*choices, branch("move_to", place), action])


def odd_case():
    weapon = {"shots_per_second": 2, "damage": 5, "pickup_rounds": 10}
    items = [{"kind": ODD_WEAPON, "at": [425, 700]}]
    rules = fireteam.load_scenario(
        "juggernaut", settings={f"weapons.{ODD_WEAPON}": weapon, "level.items": items}
    )
    tactics = "if big_gün_s_ammo * 1000000 * 5 - 999999 != 1: get_big_gün_s\nelse: attack"
    tree = squad(tactics, scenario=rules).agents[0].tree
    return Squad(tuple(Agent(name, tree) for name in ODD_NAMES)), rules


CASES = {
    "evolved": (
        ROOT / "examples" / "godot" / "evolved.squad",
        fireteam.load_scenario("juggernaut", map=ARENA),
        2000,
    ),
    "hand-written": (EXAMPLE, "juggernaut", 1000),
    "probing": (probing_squad(), BATTLE, 4000),
    **{f"random {seed}": (random_squad(seed, BATTLE, EXTRA_SETS), BATTLE, 1000) for seed in range(3)},
    "visible target": (squad("attack"), BATTLE, 1000),
    "nearest target": (squad("attack"), NEAREST, 1000),
    "deepest": (deepest_squad(), BATTLE, 200),
    "odd names": (*odd_case(), 200),
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """A case in a language. The slow part, its vectors, is the same in all of them."""
    folders = {}

    def folder_of(case, language):
        player, scenario, vectors = CASES[case]
        if (case, language) not in folders:
            out = folders[case, language] = tmp_path_factory.mktemp(language)
            first = next(folder for (name, _), folder in folders.items() if name == case)
            fireteam.export(
                player, to=language, out=out, scenario=scenario, vectors=vectors if first is out else 1
            )
            if first is not out:
                shutil.copy(first / "vectors.txt", out)
        return folders[case, language]

    return folder_of


def test_the_cases_use_every_node_in_10000_decisions():
    squads = [player for player, scenario, _ in CASES.values() if scenario is BATTLE]
    assert {part.node.name for each in squads for agent in each.agents for part in agent.tree.walk()} == set(
        NODES
    )
    assert sum(vectors for *_, vectors in CASES.values()) >= 10_000


@pytest.mark.parametrize("runner", LANGUAGES)
@pytest.mark.parametrize("case", CASES)
def test_every_decision_agrees(exported, case, runner):
    count = CASES[case][-1]
    assert run_script(runner, exported(case, LANGUAGES[runner])) == (
        0,
        [f"{count} of {count} decisions agree"],
    )


@pytest.mark.parametrize("case", CASES)
def test_gdscript_passes_gdtoolkit(exported, case):
    folder = exported(case, "gdscript")
    gdtoolkit("linter", folder if case == "evolved" else folder / "tactics.gd")


@pytest.mark.parametrize("runner", LANGUAGES)
@pytest.mark.parametrize("fault", ["tactics", "cut short"])
def test_the_runner_notices(exported, runner, fault, tmp_path):
    shutil.copytree(exported("hand-written", LANGUAGES[runner]), tmp_path, dirs_exist_ok=True)
    (path,) = tmp_path.glob("[Tt]actics.*" if fault == "tactics" else "vectors.txt")
    text = path.read_text(encoding="utf-8")
    text = text.replace("> 150", "> 15") if fault == "tactics" else text[: text.rindex("\n", 0, -1) + 1]
    path.write_text(text, encoding="utf-8")
    status, lines = run_script(runner, tmp_path)
    assert status == 1
    assert lines[0].endswith("another decision" if fault == "tactics" else "999 of 1000 decisions agree")


@pytest.mark.parametrize("runner", LANGUAGES)
@pytest.mark.parametrize(("targeting", "other"), [("visible", "nearest"), ("nearest", "visible")])
def test_the_runner_notices_the_other_way_of_targeting(exported, runner, targeting, other, tmp_path):
    shutil.copytree(exported(f"{targeting} target", LANGUAGES[runner]), tmp_path, dirs_exist_ok=True)
    (path,) = tmp_path.glob("[Tt]actics.*")
    path.write_text(
        path.read_text(encoding="utf-8").replace(f'"{targeting}"', f'"{other}"'), encoding="utf-8"
    )
    assert run_script(runner, tmp_path)[0] == 1
