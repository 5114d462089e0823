"""Run folders: they open without playing, hold their own inputs, and outlive a change of rules."""

import csv
import errno
import json
import shutil
from pathlib import Path

import pytest

import fireteam
from fireteam import InputError
from fireteam.scenario.rules import RULES_VERSION
from fireteam.storage import open_files, run_folder
from tests.storage.files import files_in, naming
from tests.support import cli_json

WEAK = fireteam.load_scenario("juggernaut", settings={"sides.enemy.health": 60})
SMALL = {"population": 8, "games": 2, "test_games": 10, "report": False}


def figures(result):
    return json.loads(
        json.dumps({key: value for key, value in result.items() if key not in ("format", "scenario")})
    )


@pytest.mark.parametrize(
    "stated", [{}, {"generations": 4, "against": ["rival.squad", "rivals.toml", "influence"]}]
)
def test_a_finished_run_of_format_1_opens_whole_and_plays_nothing(project, games_played, stated):
    before = files_in(project)
    run = fireteam.evolve(WEAK, out="finished-run", **stated)
    stored = json.loads(before["finished-run/result.json"]) | {"audit": None, "league": None}
    assert figures(run.to_dict()) == figures(stored)
    assert (run.rules_version, len(run.history), run.pairings[2].evaluation.losses) == (1, 4, 9)
    assert (games_played, files_in(project)) == ([], before)
    with pytest.raises(InputError, match="rules version 1, and only their totals"):
        run.evaluation["ticks"]


def test_it_carries_on_with_its_own_choices_and_keeps_what_it_had(project, caplog):
    before = files_in(project / "finished-run")
    for name in ("rival.squad", "rivals.toml"):
        (project / name).unlink()
    run = fireteam.evolve(WEAK, out="finished-run", generations=6)
    assert "carries on under version" in caplog.text
    assert [row.rules_version for row in run.history] == [1] * 4 + [RULES_VERSION] * 2
    assert {row.games for row in run.history} == {run.history[0].games}
    assert [each.opponent for each in run.pairings[:3]] == ["rival.squad", "rivals.toml", "influence"]
    assert (run.evaluation.games, run.evaluation.seed) == (20, 3)
    assert files_in(project / "finished-run/earlier/rules-1") == before
    assert fireteam.evolve(WEAK, out="finished-run/earlier/rules-1").win_rate == 0.75
    with (project / "finished-run/games.csv").open() as file:
        assert {row["generation"] for row in csv.DictReader(file)} == {"4", "5"}
    assert "first 4 generations were played under earlier rules" in Path(
        "finished-run/report.html"
    ).read_text("utf-8")


def test_an_unfinished_run_of_format_1_carries_on_from_its_population(project):
    stored = json.loads((project / "unfinished-run/checkpoint.json").read_bytes())
    with pytest.raises(InputError, match="level differs"):
        fireteam.evolve(
            fireteam.load_scenario("depot.toml", settings={"level.tile_size": 31}), out="unfinished-run"
        )
    with pytest.raises(InputError, match=r"sides\.enemy\.health is 60"):
        fireteam.evolve(
            fireteam.load_scenario("depot.toml", settings={"sides.enemy.health": 9}), out="unfinished-run"
        )
    run = fireteam.evolve("depot.toml", out="unfinished-run", generations=4, test_games=5, report=False)
    sizes = [sum(len(tree.split()) for tree in team) for team in stored["population"]]
    assert run.history[3].mean_size == sum(sizes) / len(sizes)
    assert naming("/games/depot", project / "unfinished-run") == [
        name
        for name in files_in(project / "unfinished-run")
        if name.startswith("earlier/") and "generations" not in name
    ]


def test_a_run_needs_no_file_outside_its_folder(project, tmp_path):
    shutil.copy("depot.tmx", "annex.tmx")
    (project / "team.toml").write_text(f"brain = {json.dumps(str(project / 'rival.squad'))}")
    choices = {"against": project / "team.toml", "also_maps": ["rooms"], "test_map": "annex.tmx", **SMALL}
    whole = fireteam.evolve("depot.toml", generations=4, **choices)
    fireteam.evolve("depot.toml", out="run", generations=2, **choices | {"report": True})
    assert naming(project, project / "run") == []
    with pytest.raises(InputError, match=r"level differs.*run.scenario\.toml"):
        fireteam.evolve(fireteam.load_scenario("depot.toml", map="pillars"), out="run", generations=4)
    moved = shutil.move(project / "run", tmp_path / "moved")
    for file in project.glob("*.*"):
        file.unlink()
    rest = fireteam.evolve(moved / "scenario.toml", out=moved, generations=4, report=False)
    assert rest.history == whole.history
    assert [each.to_dict() for each in rest.pairings] == [each.to_dict() for each in whole.pairings]
    assert fireteam.export(moved / "best.squad", to="lua", out=tmp_path / "lua", vectors=1).vectors == 1


def test_a_finished_run_opens_and_plays_its_single_games_only_when_asked(tmp_path, games_played):
    first = fireteam.evolve(WEAK, out=tmp_path, generations=3, front=True, unseen=True, **SMALL)
    before = files_in(tmp_path)
    games_played.clear()
    (tmp_path / "best.squad").unlink()
    again = fireteam.evolve(WEAK, out=tmp_path, report=False)
    assert (figures(again.to_dict()), games_played, files_in(tmp_path)) == (
        figures(first.to_dict()),
        [],
        before,
    )
    assert again.pairings[-1].evaluation["ticks"].tolist() == first.pairings[-1].evaluation["ticks"].tolist()
    assert again.front[0].evaluation.digest == first.front[0].evaluation.digest


def test_a_resumed_run_keeps_the_winner_that_it_replaces(tmp_path):
    first = fireteam.evolve(WEAK, out=tmp_path, generations=1, **SMALL)
    second = fireteam.evolve(WEAK, out=tmp_path, generations=8, **SMALL)
    kept = tmp_path / "earlier" / "1-generations"
    assert fireteam.load_squad(kept / "best.squad") == first.squad != second.squad
    assert json.loads((kept / "result.json").read_bytes())["win_rate"] == first.win_rate


def test_a_small_budget_can_be_raised(tmp_path):
    command = (
        "evolve",
        "juggernaut",
        "--out",
        tmp_path,
        "--set=game.time_limit=12",
        "--no-front",
        "--no-unseen",
    )
    cli_json(*command, "--budget=1500", "--test-games=7", "--seed=5", "--nodes=cover")
    more = cli_json(*command, "--budget=12000")
    assert (11_000 < more["games"] <= 12_000, more["evaluation"]["games"], more["seed"]) == (True, 7, 5)


def test_what_cannot_be_stored_is_asked_for_again(tmp_path):
    fireteam.evolve(WEAK, out=tmp_path, generations=1, fitness=lambda squad, games: squad.size, **SMALL)
    with pytest.raises(InputError, match=r"fitness.*Pass it again"):
        fireteam.evolve(WEAK, out=tmp_path, generations=2)
    with pytest.raises(InputError, match="different fitness"):
        fireteam.evolve(WEAK, out=tmp_path, fitness=lambda squad, games: -squad.size, **SMALL)


def test_saving_a_generation_writes_no_more_as_the_run_grows(tmp_path, monkeypatch):
    written, write = [0], run_folder.write_atomically

    def counted(path, content):
        written[-1] += len(content)
        write(path, content)

    monkeypatch.setattr(run_folder, "write_atomically", counted)
    choices = {"fitness": lambda squad, games: squad.size, "on_generation": lambda _: written.append(0)}
    fireteam.evolve(WEAK, out=tmp_path, generations=200, **choices, **SMALL)
    assert sum(written[180:200]) < 1.5 * sum(written[20:40])


def test_a_table_that_a_spreadsheet_has_locked_ends_no_run(tmp_path, monkeypatch):
    locked, really_open, really_replace = set(), Path.open, Path.replace

    def refuse(path):
        if Path(path).name in locked:
            raise PermissionError(13, "in use")

    def lock(row):
        locked.clear()
        locked.update({1: ["generations.csv"], 2: ["generations.csv", "games.csv"]}.get(row.generation, []))

    monkeypatch.setattr(
        Path, "open", lambda path, *how, **keys: refuse(path) or really_open(path, *how, **keys)
    )
    monkeypatch.setattr(Path, "replace", lambda path, to: refuse(to) or really_replace(path, to))
    monkeypatch.setattr(open_files.time, "sleep", lambda _: locked.remove("games.csv"))
    for name, watcher in (("locked", lock), ("free", None)):
        fireteam.evolve(
            WEAK, out=tmp_path / name, generations=5, log_games=True, on_generation=watcher, **SMALL
        )
    for name in ("generations.csv", "games.csv"):
        assert (tmp_path / "locked" / name).read_bytes() == (tmp_path / "free" / name).read_bytes()


def test_a_failure_to_save_the_last_generation_ends_the_run(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def fill_the_disk(row):
        if row.generation == 1:
            monkeypatch.setattr(run_folder, "append_after", full)

    with pytest.raises(OSError, match="No space"):
        fireteam.evolve(WEAK, out=tmp_path, generations=3, on_generation=fill_the_disk, **SMALL)
    monkeypatch.undo()
    assert len(fireteam.evolve(WEAK, out=tmp_path, generations=3, **SMALL).history) == 3
