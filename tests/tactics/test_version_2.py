"""Reading, printing and simplifying drills, queries, manners, barks, plays and handicaps."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fireteam
from fireteam import InputError, Squad, parse_squad, simplify
from fireteam.core.limits import MAX_BOTS
from fireteam.tactics.instructions import MAX_PLAYS
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.tactical_nodes import bark
from fireteam.tactics.tree import Agent, Handicap, Play, Tree, branch, from_prefix
from tests.encounters import Skirmish, encounter, version_2
from tests.match.random_encounters import random_encounter, random_tactical_squad
from tests.support import squad
from tests.tactics.test_simplifying import choice

SCENARIO = encounter(
    level__markers={"door": [5, 5], "wait": [9, 9]}, level__routes={"yard": ["door", [9, 90]]}
)
WORDS = [
    "role",
    "play",
    "handicap",
    "weight",
    "when",
    "for",
    "from",
    "near",
    "range",
    "spot",
    "patrol",
    "say",
    "unseen",
    "covered",
    "calm",
]
TEXT = """\
squad 2

handicap aim 3, firing 2

role anchor:
    if calm:
        patrol yard crouched
    elif door_distance < 9:
        say "Contact!"
        suppress from spot(covered, range 2 * weapon_range, near between(door, home)) for 2, at_weakest
    else:
        unseen, for 1.5
        call_alpha
        hold door

role "the flanker":
    move_to spot(flanks_enemy) holding_fire

play pincer, weight 3: anchor, "the flanker"
play last_stand, weight 0, when allies_alive < 2 and not calm: anchor
"""


def tree(action):
    return squad(action, scenario=SCENARIO).agents[0].tree


def test_a_squad_with_everything_reads_and_prints():
    parsed = parse_squad(TEXT, SCENARIO)
    assert str(parsed) == TEXT
    assert parsed.handicap == Handicap(aim=3, firing=2)
    assert parsed.plays[0] == Play("pincer", ("anchor", "the flanker"), 3)
    assert parsed.plays[1].condition.prefix == "and < allies_alive 2 not calm"
    assert parsed.agents[0].tree.prefix == (
        "if calm crouched patrol:yard if < door_distance 9 "
        "say:Contact%21 for 2 at_weakest suppress covered range between door home * 2 weapon_range "
        "unseen for 1.5 call_alpha hold door"
    )


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("peek", "peek from spot(covered, sees_enemy, near here)"),
        ("suppress door", "suppress from door"),
        ("hold spot(near door)", "hold door"),
        ("hold spot(near door, apart)", "hold spot(apart, near door)"),
        ("attack, crouched for 2", "crouched\nfor 2\nattack"),
        ("PATROL Yard FOR 2", "patrol yard for 2"),
        ("hold Spot(Range(5),\n  NEAR Door)", "hold spot(range 5, near door)"),
    ],
)
def test_other_ways_to_write_the_same(short, long):
    assert tree(short) == tree(long)


def test_only_a_squad_that_needs_version_2_says_so():
    texts = ("role a: attack", "role a: search", 'role a:\n say "Hi"\n wait', "role a: wait\nplay p: a")
    assert [str(version_2(text, SCENARIO))[:7] for text in texts] == ["squad 1", *["squad 2"] * 3]


@pytest.mark.parametrize("seed", range(40))
def test_any_squad_prints_to_text_that_parses_back(seed):
    scenario = random_encounter(seed % 5)
    original = random_tactical_squad(seed, scenario, has_plays=seed % 3 > 0)
    assert parse_squad(str(original), scenario) == original
    assert all(from_prefix(each.prefix, nodes_for(scenario)) == each for each in original.trees)


@given(st.text(st.characters(codec="utf-8"), min_size=1, max_size=40) | st.sampled_from([*WORDS, "if", "1a"]))
def test_any_text_survives_as_a_bark_a_role_and_a_play(text):
    role = Agent(text, Tree(bark(text), (branch("wait"),)))
    original = Squad((role,), plays=(Play(text, (text, text), 2, branch("calm")),))
    parsed = parse_squad(str(original), SCENARIO)
    assert parsed == original
    assert from_prefix(parsed.agents[0].tree.prefix, nodes_for(SCENARIO)).node.subject == text


def test_agents_of_version_1_may_be_called_any_new_word():
    text = "squad 1\n" + "".join(f"\nagent {name}:\n    attack\n" for name in [*WORDS, "Play", "FOR"])
    assert str(parse_squad(text)) == text


@pytest.mark.parametrize(
    ("name", "word"),
    [
        *((name, name) for name in ("role", "play", "handicap", "weight", "when", "at", "inf", "café")),
        *((name, f"marker_{name}") for name in ("for", "from", "near", "range", "spot", "patrol", "say")),
        *((name, f"marker_{name}") for name in ("if", "else", "and", "agent", "squad", "home", "unseen")),
        *((name, f"marker_{name}") for name in ("zone", "ally", "get_gun", "gun_ammo", "marker_a")),
        ("2nd Floor", "_2nd_floor"),
    ],
)
def test_a_marker_or_a_route_may_have_any_name(name, word):
    scenario = encounter(level__markers={name: [100, 600]}, squad__view_distance=0)
    text = f"role a: hold spot(apart, near {word})\nrole b: hold {word} crouched\n"
    parsed = version_2(f"{text}play p, when {word}_distance < 101: b\nplay q, weight 0: a", scenario)
    assert parse_squad(str(parsed), scenario) == parsed
    game = Skirmish(scenario, parsed).run(1)
    assert (game.intent(0).x, game.intent(0).y, game.intent(0).wishes) == (100, 600, 0)
    scenario = encounter(level__routes={name: [[9, 9], [90, 90]]})
    parsed = version_2(f'role a: patrol "{scenario.plan.routes[0].name}" unseen, for 2', scenario)
    assert parse_squad(str(parsed), scenario) == parsed


def test_a_squad_follows_its_markers_into_another_level():
    other = encounter(level__markers={"attic": [1, 1], "door": [70, 80]})
    game = Skirmish(other, version_2("role a: move_to door", SCENARIO)).run(1)
    assert (game.intent(0).x, game.intent(0).y) == (70, 80)


@given(
    st.integers(0, len(TEXT)),
    st.integers(0, 12),
    st.text('():,#"\\ \n-1=', max_size=3) | st.sampled_from(WORDS),
)
def test_a_damaged_file_parses_or_is_refused_cleanly(start, cut, inserted):
    try:
        parsed = parse_squad(TEXT[:start] + inserted + TEXT[start + cut :], SCENARIO)
    except InputError:
        return
    assert parse_squad(str(parsed), SCENARIO) == parsed


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("attack crouched, crouched", "attack crouched"),
        ("attack for 5, for 1 + 1", "attack for 2"),
        ("hold spot(range 2 * 3, covered, range 9)", "hold spot(range 6, covered)"),
        (choice("calm", choice("searching or enemy_known", "scan", "search")), choice("calm", "search")),
        (choice("fighting", choice("enemy_known")), choice("fighting")),
        (choice("magazine > 1 or luck < 0 or allies_alive > 0"), "wait"),
        (choice("calm", "hold spot(covered, near enemy) for 2"), choice("calm", "explore for 2")),
        (choice("in_cover and enemy_known"), choice("in_cover")),
    ],
)
def test_rewrites(before, after):
    assert simplify(squad(before, scenario=SCENARIO), SCENARIO).agents[0].tree == tree(after)


def test_simplifying_keeps_barks_plays_and_a_call_that_only_a_play_listens_for():
    text = 'role a:\n say "Hi"\n call_alpha\n call_bravo\n wait\nplay p, when heard_alpha: a\nhandicap aim 1'
    assert simplify(version_2(text, SCENARIO), SCENARIO) == version_2(
        text.replace(" call_bravo\n", ""), SCENARIO
    )


def without_barks(tree):
    if tree.node.word == "say":
        return without_barks(tree.children[0])
    return Tree(tree.node, tuple(map(without_barks, tree.children)), tree.value)


@pytest.mark.parametrize("seed", range(10))
def test_neither_simplifying_nor_barks_change_a_game(seed):
    scenario = random_encounter(seed)
    originals = [random_tactical_squad(100 * seed + each, scenario, each % 2 > 0) for each in range(6)]
    simpler = [simplify(each, scenario) for each in originals]
    silent = [
        replace(each, agents=tuple(replace(role, tree=without_barks(role.tree)) for role in each.agents))
        for each in originals
    ]
    assert sum(each.size for each in simpler) < sum(each.size for each in originals)
    with fireteam.Simulator(scenario, jobs=1) as simulator:
        first, *others = (
            [games.digest for games in simulator.play(each, games=2)] for each in (originals, simpler, silent)
        )
    assert others == [first, first]


OVERSIZED = {
    "barks": ("role a:\n" + ' say "a"\n' * 10_001 + " wait\n", "limit of 10,000 nodes"),
    "depth": ("role a:\n" + ' say "a"\n' * 101 + " wait\n", "line 103: nested too deeply"),
    "quotes": ("role a: say" + ' "a"' * 60_001 + "\n", "limit of 10,000 nodes"),
    "bark": (f'role a:\n say "{"a" * 201}"\n wait\n', "line 3: a bark has from 1 to 200"),
    "long bark": (f'role a:\n say "{"a" * 2000}"\n wait\n', "line 3: .* at most 1,000 characters"),
    "manners": ("role a: wait" + " unseen" * 10_001 + "\n", "limit of 10,000 nodes"),
    "wishes": ("role a: hold spot(" + "apart, " * 200 + "apart)\n", "nested too deeply"),
    "roles": ("".join(f"role r{each}: wait\n" for each in range(MAX_BOTS + 1)), "line 34: .* 32 agents"),
    "plays": ("".join(f"play p{each}: a\n" for each in range(MAX_PLAYS + 2)), "32 plays"),
    "cast": ("play p: a" + ", a" * MAX_BOTS + "\n", "line 2: .* at most 32 roles"),
    "huge cast": ("play p: a" + ", a" * 10_001 + "\n", "line 2: .* limit of 10,000 nodes"),
}


@pytest.mark.parametrize("kind", OVERSIZED)
def test_an_oversized_squad_is_refused_before_the_syntax_error_that_follows(kind):
    text, message = OVERSIZED[kind]
    with pytest.raises(InputError, match=message):
        version_2(f"{text}agent broken wait wait", SCENARIO)


def test_a_squad_at_the_limits_is_accepted():
    names = [f"r{each}" for each in range(MAX_BOTS)]
    text = "handicap aim 1\n" + "".join(f'role {name}:\n say "{"a" * 200}"\n wait\n' for name in names)
    text += "".join(f"play p{each}: {', '.join(names)}\n" for each in range(MAX_PLAYS))
    assert not Skirmish(SCENARIO, version_2(text, SCENARIO)).run(30).is_over
