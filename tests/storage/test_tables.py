"""Learned tables: they open without training, hold their own inputs, and outlive a change of rules."""

import json
import shutil

import pytest

import fireteam
from fireteam import InputError
from tests.storage.files import files_in, naming, without_later_keys

PILLARS = fireteam.load_scenario("deathmatch-4v4", map="pillars", settings={"game.time_limit": 30})
SHORT_GAMES = 8 * 64  # That find the usual maneuver, once for a table.
QUICK = {"test_games": 4, "report": False}


def test_a_table_of_format_1_opens_whole_and_is_only_tested(project, games_played):
    before, table = files_in(project), fireteam.load_table("table.json")
    assert (table.games, games_played) == (100, [])
    opened = fireteam.learn(PILLARS, out="table.json", games=100, test_games=4)
    assert (str(opened.table), opened.games, games_played, files_in(project)) == (str(table), 0, [4], before)


def test_it_carries_on_from_its_statistics_and_is_kept_as_it_was(project, caplog):
    before = files_in(project)
    more = fireteam.learn(PILLARS, out="table.json", games=110, **QUICK)
    assert "the rules are version 1 there, not 2; scenario.game differs" in caplog.text
    assert (more.games, fireteam.load_table("table.json").games) == (10, 110)
    for ending in (".json", ".report.html"):
        assert (project / f"table.earlier-1{ending}").read_bytes() == before[f"table{ending}"]


def test_another_scenario_or_opponent_is_named(tmp_path, caplog):
    out = tmp_path / "table.json"
    fireteam.learn(PILLARS, out=out, games=5, **QUICK)
    fireteam.learn(PILLARS, out=out, games=10, **QUICK)
    assert "other games" not in caplog.text
    longer = fireteam.load_scenario(PILLARS, settings={"game.time_limit": 40})
    fireteam.learn(longer, out=out, games=15, against="desirability", **QUICK)
    assert "time_limit is 30.0 there, not 40.0; against is influence there, not desirability" in caplog.text
    assert fireteam.load_table(tmp_path / "table.earlier-1.json").games == 10


def test_keys_that_were_added_since_disown_no_table(tmp_path, games_played, caplog):
    out = tmp_path / "table.json"
    fireteam.learn(PILLARS, out=out, games=5, **QUICK)
    out.write_text(json.dumps(without_later_keys(json.loads(out.read_text()))))
    fireteam.learn(PILLARS, out=out, **QUICK)
    fireteam.learn(
        fireteam.load_scenario(PILLARS, settings={"opponent": "players"}), out=out, games=9, **QUICK
    )
    assert (games_played, len(json.loads(out.read_text())["lessons"])) == ([SHORT_GAMES, 5, 4, 9, 4], 1)
    assert "other games" not in caplog.text


def test_it_plays_the_games_that_are_asked_for_and_none_once_it_has_them(tmp_path, games_played):
    first = fireteam.learn(PILLARS, out=tmp_path / "table.json", games=40, **QUICK)
    again = fireteam.learn(PILLARS, out=tmp_path / "table.json", report=False)
    assert (games_played, again.evaluation.digest) == ([SHORT_GAMES, 40, 4], first.evaluation.digest)


def test_a_table_needs_no_other_file(project, tmp_path):
    rules = fireteam.load_scenario(PILLARS, map="depot.tmx")
    choices = {"against": project / "rivals.toml", "seed": 7, "exploring": 0.8, **QUICK}
    fireteam.learn(rules, out="whole.json", games=70, **choices)
    fireteam.learn(rules, out="part.json", games=20, **choices)
    assert naming(project, project) == []
    whole, moved = (project / "whole.json").read_bytes(), shutil.move("part.json", tmp_path / "moved.json")
    for file in project.glob("*.*"):
        file.unlink()
    fireteam.learn(moved, out=moved, games=70, report=False)
    assert moved.read_bytes() == whole


def test_its_report_replaces_no_page_of_another_kind(project):
    shutil.copy("rival.squad", "mine.report.html")
    with pytest.raises(InputError, match="it is a squad"):
        fireteam.learn(PILLARS, out="mine.json", games=1)
