"""Tuning a team, and discovering maneuvers."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fireteam
from fireteam import InputError
from fireteam.core.random import Dice
from fireteam.players import player_of
from fireteam.search.cross_entropy import CrossEntropy
from fireteam.search.discovery import LEAST_BUDGET, NICHES
from fireteam.search.invention import random_maneuver, varied
from fireteam.teams.knobs import Knob, with_maneuver
from fireteam.teams.loading import built_in
from fireteam.teams.writing import team_toml
from tests.support import EXAMPLE, cli_json

QUICK = fireteam.load_scenario("deathmatch-4v4", settings={"game.score_limit": 5})


def test_the_cross_entropy_method_finds_a_minimum_under_noise():
    search, dice = CrossEntropy([0.5, 0.5], 24, 0), Dice(1)
    for _ in range(24):
        points = search.ask()
        search.tell(points, [abs(x - 0.9) + abs(y - 0.2) + 0.2 * dice.fraction() for x, y in points])
    assert search.best == pytest.approx([0.9, 0.2], abs=0.04)


def test_a_curved_knob_is_finer_near_its_least():
    knob = Knob(0, 4, is_curved=True)
    assert (knob.value(0.5), knob.share(1), knob.share(99)) == (1, 0.5, 1)


def test_tuning_mends_a_bot_that_always_runs_away(tmp_path):
    (tmp_path / "coward.toml").write_text("temperaments.bold.retreat_below = 1.1")
    found = fireteam.tune(
        QUICK, tmp_path / "coward.toml", out=tmp_path / "tuned.toml", budget=1200, test_games=200
    )
    assert found.comparison.better == "first"
    again = fireteam.evaluate(QUICK, tmp_path / "tuned.toml", against="influence", games=200)
    assert again.digest == found.comparison.first.digest


def test_it_repeats_on_any_job_count_and_tunes_a_controllers_maneuver():
    first, second = (
        fireteam.tune(QUICK, "command:pincer", budget=48, test_games=1, jobs=jobs).text for jobs in (1, 2)
    )
    assert first == second
    assert "[[maneuvers.pincer]]" in first


def test_it_replaces_only_a_team_that_it_wrote(tmp_path):
    out = tmp_path / "team.toml"
    arguments = (
        "tune",
        "deathmatch-4v4",
        "--set=game.score_limit=2",
        "--budget=24",
        "--test-games=2",
        "--out",
        out,
    )
    assert cli_json(*arguments)["team"] == cli_json(*arguments)["team"] == out.read_text()
    out.write_text('# Mine.\nbrain = "command"')
    with pytest.raises(InputError, match="tune did not write"):
        fireteam.tune(QUICK, out=out)


@pytest.mark.parametrize("team", ["desirability", EXAMPLE])
def test_only_the_influence_brains_are_tuned(team):
    with pytest.raises(InputError, match="only-numbers"):
        fireteam.tune("juggernaut", team)


@settings(max_examples=25)
@given(seed=st.integers(0, 2**40))
def test_any_invention_is_written_as_a_file_that_reads_back_the_same(seed, tmp_path_factory):
    dice, file = Dice(seed), tmp_path_factory.mktemp("team") / "team.toml"
    phases = random_maneuver(dice)
    for _ in range(5):
        phases = varied(dice, phases, random_maneuver(dice))
    team = with_maneuver(built_in("command"), "new", phases)
    file.write_text(team_toml(team, "A test."))
    assert player_of(file, QUICK).playbook == team.playbook


def test_discovery_carries_on_from_its_playbook_to_the_same_table(tmp_path):
    def learned(name):
        choices = {"budget": LEAST_BUDGET, "games": 50, "test_games": 2, "report": False}
        scenario = fireteam.load_scenario(QUICK, settings={"game.time_limit": 15})
        return fireteam.learn(scenario, out=tmp_path / f"{name}.json", discover=True, **choices)

    learned("whole")
    text = (tmp_path / "whole.playbook.toml").read_text()
    assert list(player_of(tmp_path / "whole.playbook.toml", QUICK).playbook.maneuvers)[-3:] == list(NICHES)
    (tmp_path / "part.playbook.toml").write_text(text[: text.index("[[maneuvers.when_ahead]]")])
    learned("part")
    assert (tmp_path / "part.json").read_text() == (tmp_path / "whole.json").read_text()
    assert learned("whole").games == 0
    shutil.copy(EXAMPLE, tmp_path / "other.playbook.toml")
    with pytest.raises(InputError, match=r"other\.playbook\.toml"):
        learned("other")
