import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fireteam
from fireteam import InputError, Squad, parse_squad
from fireteam.core.limits import MAX_TREE_DEPTH
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.tree import Agent, from_prefix
from tests.support import EXAMPLE, random_squad, squad, tree

SCENARIO = fireteam.load_scenario("juggernaut")
TEXT = EXAMPLE.read_text(encoding="utf-8").replace("agent sniper", "agent tireur_d_élite")


def error_of(text):
    with pytest.raises(InputError) as caught:
        parse_squad(text, SCENARIO)
    return str(caught.value)


@pytest.mark.parametrize(
    ("condition", "prefix"),
    [
        ("armed or under_fire and not enemy_known", "or armed and under_fire not enemy_known"),
        ("(armed or under_fire) and enemy_known", "and or armed under_fire enemy_known"),
        ("health - 1 - 2 * time < -3.5", "< - - health 1 * 2 time -3.5"),
        ("health - (1 - 2) >= enemy_health / 5", "not < - health - 1 2 / enemy_health 5"),
        ("not health != 1e-05", "not not == health 1e-05"),
    ],
)
def test_precedence_both_ways(condition, prefix):
    parsed = squad(f"if {condition}:\n attack\nelse:\n wait")
    assert parsed.agents[0].tree.children[0].prefix == prefix
    assert f"if {condition}:" in str(parsed)


def test_elif_is_an_if_inside_an_else():
    chained = tree("if armed: attack\nelif under_fire: scan\nelse: wait")
    assert chained == tree("if armed:\n attack\nelse:\n if under_fire:\n  scan\n else:\n  wait")


def test_brackets_may_span_lines_and_follow_move_to():
    assert tree("move_to(between(home,  # the start\n   enemy))").prefix == "move_to between home enemy"


@given(st.integers(0, 10**9))
def test_any_squad_prints_to_text_that_parses_back(seed):
    original = random_squad(seed, SCENARIO)
    assert parse_squad(str(original), SCENARIO) == original
    assert all(from_prefix(agent.tree.prefix, nodes_for(SCENARIO)) == agent.tree for agent in original.agents)


@given(
    st.text(st.characters(codec="utf-8")) | st.sampled_from(["if", "ELSE", "1a", "007", '</b>é"', "a\xa0b"])
)
def test_any_name_survives(name):
    original = Squad((Agent(name, tree("attack")),))
    assert parse_squad(str(original), SCENARIO) == original


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("    ", "\t").encode(),
        TEXT.replace("        ", "\t\t").encode(),
        TEXT.replace("    ", "\xa0\xa0").encode(),
        TEXT.replace("\n", " \t\n\n  \n").encode(),
        TEXT.replace("\n", "  # a note\n# another\n").encode(),
        ("\n\n" + TEXT.rstrip()).encode(),
        TEXT.replace("if ", "IF ")
        .replace("elIF", "Elif")
        .replace("get_", "Get_")
        .replace("squad", "SQUAD")
        .encode(),
    ],
    ids=range(11),
)
def test_a_file_reads_the_same_however_it_was_saved(data, tmp_path):
    (tmp_path / "saved.squad").write_bytes(data)
    assert fireteam.load_squad(tmp_path / "saved.squad") == parse_squad(TEXT)


def test_an_error_quotes_and_marks_the_line():
    assert error_of("squad 1\nagent a:\n    if helth > 3:\n        attack\n    else:\n        wait\n") == (
        "squad, line 3: 'helth' is not a known name. Did you mean 'health'?\n"
        "        if helth > 3:\n"
        "           ^"
    )


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        (" get_railgn", 3, "Did you mean 'get_railgun'?"),
        (" move_to behind", 3, "Did you mean 'behind_enemy'?"),
        (" move_to", 3, "'move_to' takes a position"),
        (" attack enemy", 3, "'attack' takes nothing after it"),
        (" move_to between(home)", 3, "takes a position and a position"),
        (" move_to health", 3, "'health' gives a number, but a position or a spot(...) goes here"),
        (" home", 3, "Write 'move_to home'"),
        (" if health: attack\n else: wait", 3, "Compare it"),
        (" if armed > 1: attack\n else: wait", 3, "'armed' gives a condition, but a number goes here"),
        (" if health = 1: attack\n else: wait", 3, "Compare with '=='"),
        (" if health > 1e999: attack\n else: wait", 3, "numbers go up to 1,000,000"),
        (" if constant > 1: attack\n else: wait", 3, "not a known name"),
        (" if armed\n  attack\n else:\n  wait", 3, "expected ':'"),
        (" if (armed:\n  attack\n else:\n  wait", 3, "expected ')'"),
        (" if armed):\n  attack\n else:\n  wait", 3, "expected ':'"),
        (" if armed:\n  attack", 3, "needs an 'else'"),
        (" if armed:\n  attack\n els:\n  wait", 5, "Did you mean 'else'?"),
        (" iff armed:\n  attack\n else:\n  wait", 3, "Did you mean 'if'?"),
        (" if armed:\n attack", 4, "expected an indented action"),
        ("   if armed:\n     attack\n  else:\n     wait", 5, "indent matches no line above"),
        (" attack\n wait", 4, "can never run"),
        (" attack\nagent a:\n wait", 4, "already an agent or a role called a"),
        ("", 2, "expected an indented action"),
    ],
)
def test_errors_name_the_line_and_the_cause(body, line, words):
    message = error_of(f"squad 1\nagent a:\n{body}\n")
    assert message.startswith(f"squad, line {line}: ")
    assert words in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "squad 2"),
        ("agent a: attack", "starts with the line 'squad 2'"),
        ("squad 3\nteam {}", "newer than this Fireteam reads"),
        ("squad 1\n" + "".join(f"agent {number}: wait\n" for number in range(33)), "at most 32 agents"),
        (f"squad 1\nagent a:\n if {'not ' * 5000}armed: wait\n else: scan", "nested too deeply"),
        (
            "squad 1\nagent a:\n if armed: wait\n" + " elif armed: wait\n" * MAX_TREE_DEPTH + " else: scan",
            "deeply",
        ),
    ],
    ids=range(6),
)
def test_whole_file_errors(text, words):
    assert words in error_of(text)


def test_a_tree_may_have_ten_thousand_nodes_and_no_more():
    def joined(count):
        return "armed" if count == 1 else f"({joined(count // 2)} or {joined(count - count // 2)})"

    assert squad(f"if {joined(4999)}: wait\nelse: scan").size == 10_000
    with pytest.raises(InputError, match="10,000 nodes"):
        squad(f"if not {joined(4999)}: wait\nelse: scan")


@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.text('():,#"\\ \n\t-.e1<=é\0', max_size=4))
def test_a_damaged_file_parses_or_is_refused_cleanly(start, cut, inserted):
    try:
        outcome = str(parse_squad(TEXT[:start] + inserted + TEXT[start + cut :], SCENARIO))
    except InputError as error:
        outcome = str(error)
    assert outcome.startswith("squad")


def test_a_squad_follows_its_weapons_into_another_scenario():
    weapons = dict(reversed(SCENARIO.model_dump()["weapons"].items()))
    reordered = fireteam.load_scenario(SCENARIO, settings={"weapons": weapons})
    from_text = fireteam.evaluate(reordered, EXAMPLE, games=20)
    assert fireteam.evaluate(reordered, fireteam.load_squad(EXAMPLE), games=20).digest == from_text.digest
