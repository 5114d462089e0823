import numpy as np
import pytest

import fireteam
from fireteam.bot.belief import NONE
from fireteam.bot.messages import Topic
from fireteam.match import recording
from fireteam.match.recording import Recorder
from fireteam.viewer.heat import heat_maps
from tests.support import DOORS, EXAMPLE, RAILGUN, Game, cli_json, firing_range, run_cli

SHORT_MATCH = {"game.score_limit": 8}
CASES = {
    "tactics": ("juggernaut", {}, EXAMPLE, "desirability"),
    "doors": ("raven", {"level.map": str(DOORS), "game.time_limit": 30}, "desirability", "desirability"),
    "radio loss": ("deathmatch-4v4", {**SHORT_MATCH, "radio.loss": 0.3}, "command", "influence"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_recorded_game_ends_as_the_unrecorded_one(case):
    preset, settings, squad, against = CASES[case]
    scenario = fireteam.load_scenario(preset, settings=settings)
    plain = fireteam.evaluate(scenario, squad, against=against, games=1)
    assert (
        fireteam.watch(scenario, squad, against=against, seed=plain["seed"][0]).outcome.digest == plain.digest
    )


def test_every_shot_is_recorded_once():
    slow_shots = SHORT_MATCH | {"weapons.blaster.speed": 300}
    game = Game(fireteam.load_scenario("deathmatch-4v4", settings=slow_shots), "desirability", "desirability")
    recorded = Recorder(game).finish()
    assert (
        np.bincount(recorded.shots["weapon"], minlength=4).tolist()
        == game.outcome["tallies"]["shots"][:4].tolist()
    )
    assert (recorded.landing_ticks == NONE).any()


def test_a_shot_is_recorded_as_far_as_it_flew():
    scenario = firing_range(game__time_limit=2, squad__loadout={"blaster": 1})
    recorded = Recorder(Game(scenario).place(1, 300, 500)).finish()
    ((shot,), (landed,)) = recorded.shots, recorded.landing_ticks
    assert (shot["x"], shot["reach"]) == (100, pytest.approx(200, abs=8))
    assert landed - shot["fired_tick"] == pytest.approx(200 / 5, abs=2)


def test_only_messages_that_arrive_are_recorded():
    def topics(loss):
        scenario = firing_range(agents=2, game__time_limit=1, radio__loss=loss)
        return Recorder(Game(scenario).place(0, 600, 500)).finish().thinks["topics"][0].tolist()

    assert topics(0) == [[0, 1 << Topic.ENEMY_SENSED, 0], [0, 0, 0], [0, 0, 0]]
    assert not np.any(topics(1))


def test_a_game_too_long_to_record_goes_on_and_says_so(monkeypatch):
    whole = fireteam.watch("juggernaut", EXAMPLE)
    monkeypatch.setattr(recording, "MOST_NUMBERS", 50_000)
    cut = fireteam.watch("juggernaut", EXAMPLE)
    assert cut.outcome.digest == whole.outcome.digest
    assert ["The recording was full" in each.html for each in (whole, cut)] == [False, True]


@pytest.mark.parametrize(("word", "result"), [("Win", 1), ("loss", -1)])
def test_a_typical_game_has_the_median_length_of_its_kind(word, result):
    games = fireteam.evaluate("juggernaut", EXAMPLE, games=60, seed=3)
    lengths = np.sort(games["ticks"][games["result"] == result])
    found = fireteam.watch("juggernaut", EXAMPLE, typical=word, games=60, seed=3).outcome
    assert (found["result"][0], found.ticks) == (result, lengths[len(lengths) // 2])


def test_a_result_that_never_happens_is_refused():
    with pytest.raises(fireteam.InputError, match="None of 5 games was a draw"):
        fireteam.watch("juggernaut", EXAMPLE, typical="draw", games=5)


def test_a_5000_tick_replay_is_under_a_megabyte():
    settings = {"game.time_limit": 5000 / 60}
    scenario = fireteam.load_scenario("deathmatch-5v5", map="rooms", settings=settings)
    replay = fireteam.watch(scenario, "command", against="influence")
    assert replay.outcome.ticks == 5000
    assert len(replay.html.encode()) < 1e6


def test_heat_maps_count_each_death_and_only_the_living():
    scenario = firing_range(enemy__view_distance=1000, enemy__loadout={"railgun": "unlimited"})
    game = Game(scenario)
    heat = heat_maps(game, [0, 2, 4])
    assert (heat["games"], heat["deathCount"]) == (3, 3)
    assert game.outcome["tallies"]["hits"][RAILGUN] == 5


def test_the_command_writes_the_page_and_reports_the_game(tmp_path):
    found = cli_json("watch", "juggernaut", EXAMPLE, "--seed", 8, "--out", tmp_path / "game.HTML")
    replay = fireteam.watch("juggernaut", EXAMPLE, seed=8)
    assert (found["seed"], found["digest"]) == (8, replay.outcome.digest)
    assert (tmp_path / "game.HTML").read_text(encoding="utf-8") == replay.html
    assert str(EXAMPLE.parent) not in replay.html
    refused = run_cli("watch", "juggernaut", EXAMPLE, "--out", tmp_path / "game.mp4")
    assert (refused.returncode, ".html or .htm or .gif" in refused.stderr) == (2, True)
