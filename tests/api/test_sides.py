"""Any side can be the one that a squad plays, and results are told from it."""

import json

import numpy as np
import pytest

import fireteam
from fireteam.match.lineups import Matchup
from fireteam.match.runner import Runner
from fireteam.teams.loading import built_in
from tests.exports.programs import run_script
from tests.support import EXAMPLE, cli_json, firing_range, run_cli, squad

RUSH = squad("attack")
SMALL = {"population": 8, "games": 2, "generations": 2, "test_games": 5}


@pytest.mark.parametrize(
    ("scenario", "first"),
    [
        ("juggernaut", EXAMPLE),
        (fireteam.load_scenario("deathmatch-4v4", settings={"game.score_limit": 5}), "command"),
    ],
)
def test_the_same_games_from_the_other_side_are_their_mirror_image(scenario, first):
    other = list(fireteam.load_scenario(scenario).sides)[1]
    ours = fireteam.evaluate(scenario, first, against=RUSH, games=40)
    theirs = fireteam.evaluate(scenario, RUSH, against=first, side=other, games=40)
    assert len(set(ours["ticks"])) > 10
    assert (theirs["result"] == -ours["result"]).all()
    for one, mirrored in (("ticks", "ticks"), ("health", "enemy_health"), ("enemy_score", "score")):
        assert (theirs[one] == ours[mirrored]).all()


def test_falling_together_favours_the_first_side_whichever_is_asked():
    arms = {
        f"{side}__{key}": value
        for side in ("squad", "enemy")
        for key, value in (("health", 1), ("view_distance", 900), ("loadout", {"railgun": 5}))
    }
    duel = firing_range(game__both_fall="win", **arms)
    results = [
        fireteam.evaluate(duel, squad("wait"), against=squad("wait"), side=side, games=1)
        for side in duel.sides
    ]
    assert [(each.kills, each["result"][0]) for each in results] == [(2, 1), (2, -1)]


def test_one_batch_holds_matchups_from_either_side():
    scenario, hand_coded = fireteam.load_scenario("juggernaut"), built_in("desirability")
    matchups = [Matchup(RUSH), Matchup(hand_coded, RUSH, "enemy")]
    with Runner(scenario, hand_coded, 1) as runner:
        ours, theirs = runner.play(matchups, np.tile(np.arange(20), (2, 1)))
    assert (ours["checksum"] == theirs["checksum"]).all()
    assert (ours["damage_dealt"] == theirs["damage_taken"]).all()


def test_a_search_for_the_other_side_exports_and_reports_for_it(tmp_path):
    run = fireteam.evolve(
        "juggernaut", side="enemy", against=EXAMPLE, nodes="influence", out=tmp_path, **SMALL
    )
    assert len(run.squad.agents) == 1
    assert "the side “enemy” (1 bot) against" in (tmp_path / "report.html").read_text("utf-8")
    (tmp_path / "best.squad").write_text("squad 1\nagent a:\n if enemy_influence > 9: attack\n else: explore")
    fireteam.export(tmp_path / "best.squad", to="python", out=tmp_path / "code", vectors=200)
    assert run_script("python", tmp_path / "code") == (0, ["200 of 200 decisions agree"])
    with pytest.raises(fireteam.InputError, match=r'game\.side is "enemy" there'):
        fireteam.evolve("juggernaut", out=tmp_path)


def test_roles_are_those_of_the_side_that_is_named(tmp_path):
    found = fireteam.roles("juggernaut", RUSH, side="enemy", against=EXAMPLE, games=20)
    assert (found.names, found.leading) == (["enemy"], ["railgun_attacker"])


def test_a_table_is_learned_for_the_other_side():
    weak = fireteam.load_scenario("deathmatch-4v4", settings={"game.score_limit": 10})
    other = list(weak.sides)[1]
    weak = fireteam.load_scenario(weak, settings={f"sides.{other}.health": 5})
    learned = fireteam.learn(weak, side=other, games=5, test_games=5)
    assert (learned.evaluation.losses, "When no enemy known" in str(learned.table)) == (5, True)
    assert str(learned.table).count(" (-") > str(learned.table).count(" (+")


def test_the_commands_take_it(tmp_path):
    result = cli_json("evaluate", "juggernaut", "desirability", "--side", "Enemy", "--games", 50)
    assert result["wins"] == fireteam.evaluate("juggernaut", "desirability", games=50).losses
    (tmp_path / "study.toml").write_text('squad = "desirability"\nruns = 1\ngrid.side = ["squad", "enemy"]')
    cells = cli_json("study", tmp_path / "study.toml", "--out", tmp_path / "out", "--jobs=1")["cells"]
    assert cells[0]["win_rate"] < 0.5 < cells[1]["win_rate"]
    mistake = run_cli("watch", "juggernaut", "desirability", "--side", "enemey")
    assert (mistake.returncode, "Did you mean 'enemy'" in mistake.stderr) == (2, True), json.dumps(
        mistake.stderr
    )
