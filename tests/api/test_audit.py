"""Audits, and the measures of how a squad feels."""

import json

import pytest

import fireteam
from fireteam import InputError
from fireteam.match.games import Games
from fireteam.match.lineups import Matchup
from fireteam.match.runner import Runner
from fireteam.match.seeds import fresh_seeds
from fireteam.scenario.opponents import STAND_INS
from tests.support import EXAMPLE, cli_json, firing_range, squad

QUICK = {"budget": 0, "games": 8}


def feel(tactics, agents=1, **changes):
    scenario = firing_range(agents, game__time_limit=10, enemy__health=10_000, **changes)
    with Runner(scenario, squad("wait"), 1) as runner:
        outcomes = runner.play([Matchup(squad(tactics), is_watched=True)], fresh_seeds(0, 1)[None])
    return Games(scenario, outcomes[0]).feel


def test_one_reversal_in_ten_seconds_is_six_a_minute_and_a_halt_between_makes_it_none():
    assert feel("if time < 4: move_to map_center\nelse: move_to home").reversals_per_minute == 6
    assert (
        feel("if time < 4: move_to map_center\nelif time < 5: wait\nelse: move_to home").reversals_per_minute
        == 0
    )


@pytest.mark.parametrize(("gap", "huddling"), [(23, 2 / 3), (25, 0)])
def test_two_of_three_huddle_if_they_stand_within_three_radii(gap, huddling):
    starts = {str(bot): {"start": [100, y]} for bot, y in enumerate((500, 500 + gap, 700), start=1)}
    assert feel("wait", agents=3, squad__agents=starts).huddling == huddling


def test_a_bot_is_idle_only_in_a_fight_in_which_it_does_nothing():
    seen = {"squad__view_distance": 900}
    assert (feel("wait").idling, feel("wait").seconds_to_contact) == (0, None)
    assert feel("wait holding_fire", **seen).idling == 1
    firing = feel("wait", **seen)
    assert (firing.idling < 0.05, firing.most_firing, firing.seconds_to_contact) == (True, 1, 0.25)
    assert firing.fight_seconds == 9.75


def test_an_audit_puts_the_worst_first_and_its_figures_are_those_of_evaluate():
    found = fireteam.audit("juggernaut", EXAMPLE, budget=1500, games=40)
    rates = [record.win_rate for record in found.records.values()]
    assert rates == sorted(rates)
    assert found.worst_win_rate == rates[0] < rates[-1]
    assert {*STAND_INS, "desirability"} < set(found.opponents)
    counter = fireteam.parse_squad(found.counter)
    for against, rate in (
        ("desirability", found.opponents["desirability"]),
        (counter, found.counter_win_rate),
    ):
        assert fireteam.evaluate("juggernaut", EXAMPLE, against=against, games=40).win_rate == rate
    assert found.counter_win_rate < found.opponents["desirability"]
    assert found == fireteam.audit("juggernaut", EXAMPLE, budget=1500, games=40, jobs=1)


@pytest.mark.parametrize(
    ("tactics", "word"),
    [
        ("move_to home holding_fire", "hiding"),
        ("move_to map_center", "huddles"),
        ("scan holding_fire", "is idle"),
    ],
)
def test_it_warns_of_bad_habits(tactics, word):
    assert any(word in each for each in fireteam.audit("juggernaut", squad(tactics), **QUICK).warnings)


def test_it_warns_of_jitter():
    def dither(belief):
        return fireteam.intents.move_to(belief.x + (50 if int(belief.time * 4) % 2 else -50), belief.y)

    assert any("jitters" in each for each in fireteam.audit("juggernaut", dither, budget=0, games=1).warnings)


def test_fight_seldom_doubles_back():
    """Stepping as freely as the influence brain, it would do so over 30 times a minute."""
    scenario = fireteam.load_scenario("deathmatch-4v4", settings={"game.time_limit": 15})
    fight = fireteam.parse_squad("squad 2\nrole all: fight", scenario)
    assert 5 < fireteam.audit(scenario, fight, budget=0, games=4).feel.reversals_per_minute < 28


def test_the_command_writes_its_folder_and_keeps_an_edited_counter(tmp_path):
    found = cli_json("audit", "juggernaut", EXAMPLE, "--budget", 300, "--games", 4, "--out", tmp_path)
    assert {"opponents", "worst_win_rate", "counter", "counter_win_rate", "feel", "warnings"} <= set(found)
    assert json.loads((tmp_path / "audit.json").read_text()) == found
    assert (tmp_path / "counter.squad").read_text() == found["counter"]
    assert "How it is beaten" in (tmp_path / "audit.html").read_text(encoding="utf-8")
    fireteam.audit("juggernaut", EXAMPLE, budget=300, games=4, seed=1, out=tmp_path)
    (tmp_path / "counter.squad").write_text(found["counter"] + "# mine\n")
    with pytest.raises(InputError, match="no audit wrote this"):
        fireteam.audit("juggernaut", EXAMPLE, out=tmp_path, **QUICK)


def test_evolve_ends_with_a_short_audit_that_its_folder_keeps(tmp_path):
    choices = {"budget": 3000, "test_games": 4, "report": False}
    run = fireteam.evolve("juggernaut", out=tmp_path, unseen=True, **choices)
    assert 0 < run.audit.games <= run.games / 10
    assert fireteam.evolve("juggernaut", out=tmp_path, unseen=True, **choices).audit == run.audit
    assert fireteam.evolve("juggernaut", **choices).audit is None
