"""Stand-in players, plays and handicaps, wherever a squad goes."""

import json

import pytest

import fireteam
from fireteam import InputError
from fireteam.match.evaluation import play_fresh
from fireteam.match.runner import Runner
from fireteam.players import player_of
from tests.studies.test_studies import cells_of, study
from tests.support import ROOT, cli_json

YARD, PLAYS = (
    ROOT / "tests" / "fixtures" / name for name in ("scenario-format-2.toml", "squad-format-2.squad")
)
SMALL = {"population": 10, "games": 2, "test_games": 6, "report": False, "jobs": 1}
BARE = "1.........\n....#.....\n....=.....\n.........2"  # It has none of the yard's markers or routes.


def digest(squad, **choices):
    return fireteam.evaluate(YARD, squad, games=6, **choices).digest


def test_a_team_file_can_name_stand_ins(tmp_path):
    for name in ("players", "Player:Camper"):
        (tmp_path / "team.toml").write_text(f'brain = "{name}"')
        assert digest(tmp_path / "team.toml") == digest(name) != digest("player:rusher")
    (tmp_path / "team.toml").write_text('brain = "player:campr"')
    with pytest.raises(InputError, match="player:camper"):
        digest(tmp_path / "team.toml")


@pytest.mark.parametrize("against", [None, "players", "team.toml"])
def test_a_run_against_stand_ins_resumes_from_its_folder_alone(against, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "team.toml").write_text('brain = "players"')
    whole = fireteam.evolve(YARD, generations=3, against=against, **SMALL)
    fireteam.evolve(YARD, out="run", generations=1, against=against, **SMALL)
    fireteam.evolve(YARD, out="run", generations=2, against=against, **SMALL)
    rest = fireteam.evolve("run/scenario.toml", out="run", generations=3, report=False)
    assert (rest.history, rest.evaluation.digest) == (whole.history, whole.evaluation.digest)
    assert rest.evaluation.digest == digest(rest.squad, against=against or "player:rusher")


@pytest.mark.parametrize(
    ("choices", "sets"),
    [
        ({}, ["tactical"]),
        ({"against": "desirability"}, []),
        ({"nodes": []}, []),
        ({"nodes": ["cover"]}, ["cover"]),
    ],
)
def test_runs_and_studies_search_the_tactical_nodes_against_stand_ins(choices, sets, tmp_path):
    fireteam.evolve(YARD, out=tmp_path / "run", generations=1, **choices, **SMALL)
    assert json.loads((tmp_path / "run" / "checkpoint.json").read_text())["settings"]["nodes"] == sets
    keys = "\n".join(
        f"{key} = {json.dumps(value)}" for key, value in {"scenario": str(YARD), **choices}.items()
    )
    (cell,) = cells_of(tmp_path, keys)
    assert list(cell.runs[0].recipe.search.nodes) == sets


def test_check_and_roles_take_plays_and_a_handicap():
    found = cli_json("check", PLAYS, "--scenario", YARD)
    assert (found["agents"], found["plays"]) == (
        ["anchor", "rover"],
        ["pin_and_flank", "dig_in", "last_stand"],
    )
    assert found["handicap"] == {"aim": 1.5, "reaction": 0.1, "firing": 1}
    assert len(fireteam.check("players", YARD)["plays"]) == 6
    assert fireteam.roles(YARD, PLAYS, games=3).names == ["guards 1", "guards 2"]


@pytest.mark.parametrize(
    "choices", [{"front": True, "report": True}, {"target_win_rate": 0.5}, {"fixed": ["rover"]}]
)
def test_a_search_from_plays_keeps_them_and_resumes(choices, tmp_path):
    start, choices = fireteam.load_squad(PLAYS, YARD), SMALL | {"start": PLAYS} | choices
    whole = fireteam.evolve(YARD, generations=2, **choices)
    fireteam.evolve(YARD, out=tmp_path, generations=1, **choices)
    run = fireteam.evolve(YARD, out=tmp_path, generations=2, **choices)
    opened = fireteam.evolve(YARD, out=tmp_path, report=False)
    assert str(whole.squad) == str(run.squad) == str(opened.squad)
    assert digest(tmp_path / "best.squad") == run.evaluation.digest
    for squad in (run.squad, *(each.squad for each in run.front)):
        assert [(play.name, play.roles) for play in squad.plays] == [
            (play.name, play.roles) for play in start.plays
        ]
        assert squad.handicap == start.handicap or "target_win_rate" in choices
        assert all(now >= before for now, before in zip(squad.handicap, start.handicap, strict=True))


def test_other_levels_need_none_of_the_markers_and_starts(tmp_path):
    (bare := tmp_path / "bare.txt").write_text(BARE)
    (other := tmp_path / "other.txt").write_text(BARE.replace("=", "~"))
    choices = SMALL | {"start": PLAYS, "also_maps": [bare], "test_map": other}
    fireteam.evolve(YARD, out=tmp_path / "run", generations=1, **choices)
    run = fireteam.evolve(YARD, out=tmp_path / "run", generations=2, report=False)
    assert [each.level for each in run.pairings] == ["yard", "bare", "other"]
    rusher = player_of("player:rusher", fireteam.load_scenario(YARD))
    for pairing, level in zip(run.pairings[1:], (bare, other), strict=True):
        with Runner(fireteam.load_scenario(YARD, map=level), rusher, 1) as runner:
            assert play_fresh(runner, run.squad, 6, 0).digest == pairing.evaluation.digest


def test_a_study_of_plays_and_stand_ins_goes_on_from_its_folder(tmp_path):
    (tmp_path / "bare.txt").write_text(BARE)
    (tmp_path / "study.toml").write_text(
        f"scenario = {json.dumps(str(YARD))}\ntest_games = 6\n"
        f'[parts.written.grid]\nsquad = [{json.dumps(str(PLAYS))}, "players"]\n'
        f"[parts.evolved]\nstart = {json.dumps(str(PLAYS))}\npopulation = 10\ngenerations = 1\ngames = 2\n"
        'also_against = "players"\ntest_map = "bare.txt"\n'
    )
    first = study(tmp_path / "study.toml", tmp_path / "out", runs=1)
    row = first.tables["runs"][0]
    expected = fireteam.evaluate(YARD, PLAYS, games=6, seed=row["seed"], against="player:rusher")
    assert row["digest"] == expected.digest
    assert study(tmp_path / "out", tmp_path / "out", runs=2).played == 3


def test_learn_plays_the_scenarios_opponent():
    rules = fireteam.load_scenario(
        "deathmatch-4v4", settings={"opponent": "player:kiter", "game.time_limit": 10}
    )
    assert fireteam.learn(rules, games=2, test_games=1).against == "player:kiter"
