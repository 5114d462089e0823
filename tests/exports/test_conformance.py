"""Exported code, run by the real programs, decides as the engine did."""

import shutil
from pathlib import Path

import pytest

import fireteam
from fireteam.core.limits import MAX_TREE_DEPTH
from fireteam.tactics.node import Need, Type
from fireteam.tactics.node_table import EXTRA_SETS
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.squad import Squad, numbered_squad
from fireteam.tactics.tactical_nodes import bark
from fireteam.tactics.tree import Agent, Tree, branch, constant
from tests.exports.programs import LANGUAGES, YARD, gdtoolkit, run_script
from tests.support import EXAMPLE, random_squad, squad

ARENA = Path(__file__).with_name("arena.tmj")
# Walls, armour, a zone, respawning and several enemies, so that every node has something to read.
BATTLE = fireteam.load_scenario(
    "deathmatch-5v5",
    map="pillars",
    settings={"game.end": "zone", "game.time_limit": 60, "game.score_limit": 60, "radio.cycle": 0.5},
)
NEAREST = fireteam.load_scenario(BATTLE, settings={"sides.*.targeting": "nearest"})
NODES = nodes_for(BATTLE)
YARD_NODES = nodes_for(YARD)
ODD_NAMES = ["end", "say \"hi\" \\ 'x'", "Żołnierz 狙撃手 🎯", "class\n\u2028\U000e0001]] */ {{ 1 }}", "End"]
ODD_WEAPON = 'big "gün" %s'


def leaf(name):
    return Tree(NODES[name])


def leaves(kind, *, tactical=False):
    """Those of the set `tactical` are for the yard, and the others for the battle."""
    nodes = (YARD_NODES if tactical else NODES).values()
    return [
        Tree(node)
        for node in nodes
        if node.type is kind and not node.children and (Need.DRILLS in node.needs) == tactical
    ]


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


CONDITIONS = leaves(Type.CONDITION, tactical=True)
ACTIONS = [
    "throw",
    "peek at_weakest",
    "investigate",
    "mark_rally door\nsuppress from spot(sees_enemy, range 7.5) at_threat",
    "play_objective at_allies_target",
    "fight at_nearest, dodging",
    "get_health",
]


def questions(conditions, action, answers=()):
    """It barks which of the conditions hold, as in "calm=1 reloading=0"."""
    if not conditions:
        return Tree(bark(" ".join(answers)), (action,))
    first, *rest = conditions
    arms = (questions(rest, action, (*answers, f"{first.node.name}={holds}")) for holds in (1, 0))
    return branch("if", first, *arms)


def questioning_squad():
    """Every agent answers for a quarter of the tactical conditions at a time, while it fights."""
    actions = [squad(action, scenario=YARD).agents[0].tree for action in ACTIONS]
    trees = []
    for place in range(4):
        tree = questions(CONDITIONS[place::4], actions[place])
        for turn in range(1, 4):
            asking = questions(CONDITIONS[(place + turn) % 4 :: 4], actions[place + turn])
            tree = branch("if", branch(">", leaf("luck"), constant(turn / 4)), asking, tree)
        trees.append(tree)
    return numbered_squad(trees)


def surveying_squad():
    """Two agents go to each tactical position in turn, and two show each reading as a wished range."""
    places = [branch("hold", each) for each in leaves(Type.POSITION, tactical=True)]
    ranges = [
        branch("suppress", branch("range", leaf("map_center"), each))
        for each in leaves(Type.ENVIRONMENT, tactical=True)
    ]
    throw = branch("if", leaf("can_throw"), leaf("throw"), leaf("attack"))
    trees = (places, [*ranges, throw], places[::-1], [throw, *ranges[::-1]])
    return numbered_squad(in_turn(actions, 45) for actions in trees)


PLAYS = r"""squad 2
handicap aim 2, reaction 0.5, firing 1

role anchor:
    if calm: patrol round for 1.01
    elif reloading: take_cover crouched
    elif magazine < 0.3: reload
    elif can_throw:
        say "Grenade!"
        throw
    else: peek from spot(covered, sees_enemy, apart) at_threat, at_allies_target, for 0.6

role "Żołnierz \"end\"":
    say "Overruled"
    for luck
    if calm: patrol end
    else:
        say "]] */ {{ 1 }} \\ %s 🎯\n\u2028\u0000\ufeff"
        call_alpha
        move_to spot(flanks_enemy, range 3, cuts_off, near enemy) unseen, holding_fire

role runner:
    if searching: search for -1
    else: attack at_weakest

role last: hold tür at_nearest, for 5

play pin, weight 3, when allies_alive > 0: anchor, "Żołnierz \"end\"", runner
play "狙撃", when enemy_known and own_condition > 20: runner, anchor, last, "Żołnierz \"end\""
play never, weight 0, when allies_alive > 1: last
play stand, weight 9, when allies_alive < 2 and not enemy_in_view: last, runner
"""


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


# Between them, the yard and these two let every tactical condition hold and fail.
CONTEST = fireteam.load_scenario(
    YARD,
    settings={
        "game.end": "zone",
        "game.defender": "",
        "game.reach_time": 0,
        "game.score_limit": 30,
        "game.time_limit": 24,
        "game.respawn": 2,
    },
)
HUNT = fireteam.load_scenario(
    YARD,
    settings={
        "game.end": "elimination",
        "game.reach_time": 0,
        "game.time_limit": 24,
        "radio.share": False,
        "sides.guards.notice_time": 20,
        "sides.guards.hearing": 1,
    },
)
RAIDERS = """squad 2
agent all:
    if time > 5 and time < 15: move_to home holding_fire
    elif luck < 0.3: attack
    else: move_to objective
"""
QUESTIONED = {"questioning": (YARD, 1000), "contest": (CONTEST, 400), "hunt": (HUNT, 400)}
CASES = {
    "evolved": (
        ARENA.with_name("evolved.squad"),
        fireteam.load_scenario("juggernaut", map=ARENA),
        1000,
    ),
    "hand-written": (EXAMPLE, "juggernaut", 1000),
    "probing": (probing_squad(), BATTLE, 2500),
    **{f"random {seed}": (random_squad(seed, BATTLE, EXTRA_SETS), BATTLE, 400) for seed in range(3)},
    **{name: (questioning_squad(), *case) for name, case in QUESTIONED.items()},
    "surveying": (surveying_squad(), YARD, 1000),
    "plays": (fireteam.parse_squad(PLAYS, YARD), YARD, 1000),
    "random yard": (random_squad(0, YARD, EXTRA_SETS), YARD, 500),
    "visible target": (squad("attack"), BATTLE, 400),
    "nearest target": (squad("attack"), NEAREST, 400),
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
                player,
                to=language,
                out=out,
                scenario=scenario,
                against=fireteam.parse_squad(RAIDERS, scenario)
                if scenario in (YARD, CONTEST, HUNT)
                else None,
                vectors=vectors if first is out else 1,
            )
            if first is not out:
                shutil.copy(first / "vectors.txt", out)
        return folders[case, language]

    return folder_of


def test_the_cases_use_every_node_in_10000_decisions():
    squads = [player for player, scenario, _ in CASES.values() if scenario is BATTLE or scenario is YARD]
    used = {part.node.name for each in squads for tree in each.trees for part in tree.walk()}
    assert {"say" if name.startswith("say:") else name for name in used} == {*NODES, *YARD_NODES}
    assert sum(vectors for *_, vectors in CASES.values()) >= 10_000


def words_in(folder):
    return set((folder / "vectors.txt").read_text(encoding="utf-8").split())


def as_word(text):
    return f'"{text}'.encode().hex()


def test_the_vectors_see_each_tactical_condition_hold_and_fail(exported):
    words = set().union(*(words_in(exported(case, "python")) for case in QUESTIONED))
    barks = (part.node.subject for tree in CASES["hunt"][0].trees for part in tree.walk())
    heard = {answer for text in barks if text and as_word(text) in words for answer in text.split()}
    assert heard == {f"{each.node.name}={holds}" for each in CONDITIONS for holds in (0, 1)}


def test_the_vectors_see_each_play_role_and_route(exported):
    words = words_in(exported("plays", "python"))
    assert {as_word(text) for text in ("pin", "狙撃", "stand", "last", "round", "end", "Grenade!")} <= words
    assert as_word("never") not in words


# Each is a slip that only the part of a decision named beside it can show.
SLIPS = {
    "bark": ("Grenade!", "Grenade?"),
    "route": ('atrol("round")', 'atrol("end")'),
    "kept seconds": ("(1.01)", "(1.04)"),
    "wish": ("apart", "covered"),
    "range": (", 3", ", 4"),
    "manner": ("unseen", "crouched"),
    "play": ('"stand"', '"sit"'),
    "role": ('"last", "runner"', '"runner", "last"'),
}


@pytest.mark.parametrize("runner", ["python", "lua5.1", "mono", "godot"])
def test_the_runner_notices_a_slip_in_any_part_of_a_decision(exported, runner, tmp_path):
    shutil.copytree(exported("plays", LANGUAGES[runner]), tmp_path, dirs_exist_ok=True)
    _, fields, *rows = (tmp_path / "vectors.txt").read_text(encoding="utf-8").splitlines()
    lines = [f"fireteam-vectors 2 {len(rows[::4])}", fields, *rows[::4]]
    (tmp_path / "vectors.txt").write_text("\n".join(lines), encoding="utf-8")
    (path,) = tmp_path.glob("[Tt]actics.*")
    text = path.read_text(encoding="utf-8")
    for part, (right, wrong) in SLIPS.items():
        slipped = text.replace(right, wrong).replace(f".{right.title()}", f".{wrong.title()}")
        path.write_text(slipped, encoding="utf-8")
        assert run_script(runner, tmp_path)[1][0].endswith("another decision"), part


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
