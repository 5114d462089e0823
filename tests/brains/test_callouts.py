import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fireteam
from fireteam.bot.intent import GoalKind
from tests.support import Game, firing_range, random_squad, squad

ANSWER = "if heard_alpha:\n scan\nelse:\n wait"
ONCE = "if time == 0:\n {}\n wait\nelse:\n wait"


def pair(*actions, **changes):
    scenario = firing_range(agents=len(actions), radio__share=False, **changes)
    return Game(scenario, squad(*actions, scenario=scenario))


def ticks_of_scanning(game):
    return [tick for tick in range(0, 180, 15) if game.run(15).intent(1).goal == GoalKind.SCAN]


@pytest.mark.parametrize(
    ("call", "radio", "ticks"),
    [
        ("call_alpha", {}, [15, 30, 45, 60]),
        ("call_alpha", {"radio__delay": 0.5}, [45, 60, 75, 90]),
        ("call_alpha", {"radio__cycle": 1}, [60, 75, 90, 105]),
        ("call_alpha", {"radio__loss": 1}, []),
        ("call_bravo", {}, []),
        ("call_bravo\n call_alpha", {}, [15, 30, 45, 60]),
    ],
)
def test_a_signal_goes_over_the_radio_and_is_heard_for_a_second(call, radio, ticks):
    assert ticks_of_scanning(pair(ONCE.format(call), ANSWER, **radio)) == ticks


def test_neither_the_caller_nor_the_enemy_hears_it():
    assert ticks_of_scanning(pair("wait", f"call_alpha\n{ANSWER}")) == []
    assert ticks_of_scanning(Game(firing_range(), "call_alpha\nwait", ANSWER)) == []


def test_allies_gather_where_the_last_mark_was_made():
    marker = (
        "if time == 0:\n mark_rally home\n wait\nelif time == 1:\n mark_rally map_center\n wait\nelse:\n wait"
    )
    game = pair(marker, "if rally_distance > 30:\n move_to rally_point\nelse:\n scan").run(600)
    assert 10 < abs(complex(*game.position(1)) - (500 + 500j)) <= 30
    assert game.intent(1).goal == GoalKind.SCAN


def test_all_agree_on_one_of_two_marks_made_together():
    game = pair("mark_rally home\nwait", "mark_rally map_center\nwait", "wait").run(16)
    assert [game.belief(bot).callouts.rally_x for bot in range(3)] == [500] * 3


def test_an_unknown_place_is_not_marked_and_the_agent_goes_on():
    game = pair("mark_rally between(enemy, home)\ncall_alpha\nscan", "move_to rally_point", ANSWER).run(16)
    assert [game.intent(bot).goal for bot in range(3)] == [GoalKind.SCAN, GoalKind.EXPLORE, GoalKind.SCAN]


def test_a_new_game_remembers_no_call():
    game = pair("mark_rally home\ncall_alpha\nwait", ANSWER, "move_to rally_point").run(60)
    game.start(1)
    assert [game.run(1).intent(bot).goal for bot in (1, 2)] == [GoalKind.WAIT, GoalKind.EXPLORE]


def test_the_influence_nodes_read_what_the_influence_brain_works_out():
    scenario = firing_range(
        agents=2, squad__view_distance=1000, squad__field_of_view=360, enemy__view_distance=1000
    )
    brains = Game(scenario, "influence").place(2, 300, 500, (-1, 0)).run(1)
    me = brains.match.assessment.friends[0]  # Of the second bot, which thought last.
    assert min(me.incoming, me.support) > 0
    terms = {
        "total_influence": me.total,
        "own_condition": 50,
        "enemy_influence": me.incoming,
        "ally_influence": me.support,
    }
    for name, value in terms.items():
        test = f"if {name} > {value - 0.01} and {name} < {value + 0.01}:\n scan\nelse:\n wait"
        assert Game(scenario, test).place(2, 300, 500, (-1, 0)).run(1).intent(1).goal == GoalKind.SCAN, name


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("call_alpha", "line 3: 'call_alpha' is not a goal, so an action must follow"),
        ("attack\ncall_alpha", "line 4: this can never run"),
        ("mark_rally\nattack", "'mark_rally' takes a position"),
        ("call_alpha home\nattack", "'call_alpha' takes nothing after it"),
        ("call_alfa\nattack", "call_alpha"),
    ],
)
def test_mistakes_are_pointed_at(action, words):
    with pytest.raises(fireteam.InputError, match=words):
        squad(action)


def test_simplifying_drops_talk_that_leads_nowhere():
    chain = "call_alpha\nif heard_bravo:\n mark_rally home\n scan\nelse:\n attack", "move_to rally_point"
    assert fireteam.simplify(squad(*chain), "juggernaut") == squad("attack", "explore")
    assert fireteam.simplify(squad(*chain, ANSWER), "juggernaut") == squad(
        "call_alpha\nattack", "explore", ANSWER
    )


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([0, 0.3]))
def test_squads_with_every_node_print_back_and_simplify_to_the_same_games(seed, loss):
    scenario = fireteam.load_scenario("juggernaut", settings={"radio.loss": loss})
    full = random_squad(seed, scenario, ("callouts", "influence"))
    assert fireteam.parse_squad(str(full)) == full
    games = fireteam.compare(scenario, full, fireteam.simplify(full, scenario), games=3, jobs=1)
    assert games.first.digest == games.second.digest
