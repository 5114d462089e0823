import csv
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import fireteam
from fireteam import InputError
from fireteam.players import player_of
from fireteam.studies.cells import Search
from fireteam.studies.plan import plan_study
from fireteam.studies.reading import read_study
from fireteam.studies.worker import play_run
from tests.support import DOORS, EXAMPLE, ROOT, Game, cli_json

FIXTURES = ROOT / "tests" / "fixtures"
SMALL = FIXTURES / "study-format-1.toml"


def study(source, out, **options):
    with ThreadPoolExecutor(2) as pool:
        return fireteam.study(source, out=out, executor=pool, **options)


def cells_of(tmp_path, text):
    (tmp_path / "study.toml").write_bytes(text.encode())
    return plan_study(read_study(tmp_path / "study.toml", {}))


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return study(SMALL, tmp_path_factory.mktemp("study"))


@pytest.fixture
def folder(small, tmp_path):
    return shutil.copytree(small.report.parent, tmp_path / "copy")


def test_any_run_repeats_from_its_row(small):
    rows = list(csv.DictReader((small.report.parent / "runs.csv").read_text().splitlines()))
    assert len({row["seed"] for row in rows}) == len(rows) == small.runs == 8
    row = rows[5]
    settings = {"sides.enemy.health": int(row["grid.sides.enemy.health"])}
    scenario = fireteam.load_scenario(
        "juggernaut-fov90-view200", share=row["grid.share"] == "true", settings=settings
    )
    run = fireteam.evolve(
        scenario, method="paper", population=8, generations=2, games=2, test_games=20, seed=int(row["seed"])
    )
    assert (run.evaluation.digest, run.squad) == (
        row["digest"],
        fireteam.load_squad(small.report.parent / row["squad"]),
    )
    roles = fireteam.roles(scenario, run.squad, games=20, seed=int(row["seed"])).agents
    stored = [each["probability"] for each in small.tables["roles"][5 * 40 : 6 * 40]]
    assert stored == pytest.approx([value for agent in roles for value in agent.values()], abs=1e-4)


def test_each_test_is_between_cells_that_differ_on_one_axis(small):
    rates = [cell["win_rate"] for cell in small.tables["cells"]]
    found = [
        (row["grid.sides.enemy.health"], row["with"], row["difference"]) for row in small.tables["tests"]
    ]
    assert found == [
        ("20", "false", pytest.approx(rates[1] - rates[0])),
        ("60", "false", pytest.approx(rates[3] - rates[2])),
    ]


def test_more_runs_add_to_the_finished_ones(small, folder, tmp_path):
    more = study(SMALL, folder, runs=3)
    assert (more.played, more.digest) == (4, study(SMALL, tmp_path / "whole", runs=3).digest)
    assert study(SMALL, folder).digest == more.digest  # What is not stated stays as it was.
    again = study(SMALL, folder, runs=2)
    assert (again.played, again.digest != more.digest, again.digest) == (0, True, small.digest)


def test_a_line_cut_short_is_played_again_and_a_damaged_one_is_named(small, folder):
    file = folder / "results.jsonl"
    file.write_bytes(file.read_bytes()[:-30])
    mended = study(SMALL, folder)
    assert (mended.played, mended.digest, study(SMALL, folder).played) == (1, small.digest, 0)
    file.write_bytes(file.read_bytes().replace(b'"wins"', b'"w"', 1))
    with pytest.raises(InputError, match="line 2: damaged"):
        study(SMALL, folder)


def test_another_kind_of_folder_is_left_untouched(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(InputError, match="holds no study"):
        study(SMALL, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["report.html"]


def test_a_run_needs_no_disk(tmp_path):
    shutil.copy(DOORS, tmp_path / "level.map")
    (tmp_path / "rush.squad").write_text("squad 1\nagent all: attack")
    ((run,),) = (
        cell.runs
        for cell in cells_of(tmp_path, 'map = "level.map"\nsquad = "rush.squad"\nruns = 1\ntest_games = 5')
    )
    expected = fireteam.evaluate(
        fireteam.load_scenario("juggernaut", map=DOORS), tmp_path / "rush.squad", games=5, seed=run.seed
    )
    shutil.rmtree(tmp_path)
    fireteam.load_scenario("raven")  # Which forgets every map.
    assert play_run(run).digest == expected.digest
    with pytest.raises(InputError, match="other rules"):
        play_run(replace(run, recipe=replace(run.recipe, rules_version=0)))


def test_the_gp_papers_study_is_its_size_and_uses_no_seed_of_the_calibration():
    cells = plan_study(read_study("shared-perception", {}))
    runs = {
        part: [run for cell in cells if cell.part == part for run in cell.runs]
        for part in ("evolved", "generic", "hearing", "arenas", "rooms")
    }
    sizes = [len({run.key for run in each}) for each in runs.values()]
    assert sizes == [16 * 20, 16 * 100, 6 * 20, 12 * 10, 4 * 10]
    assert len({run.key for run in runs["evolved"]} & {run.key for run in runs["arenas"]}) == 4 * 10
    assert len({run.key for run in runs["evolved"]} & {run.key for run in runs["hearing"]}) == 2 * 20
    for run in runs["evolved"]:
        assert (run.recipe.search, run.recipe.test_games) == (Search("paper", 20, 100, 100), 1000)
    assert min(run.seed for each in runs.values() for run in each) > 9003


def test_a_generic_team_has_its_two_groups_biases():
    scenario = fireteam.load_scenario("juggernaut")
    game = Game(scenario, player_of("generic:attack+railgun/health+shotgun", scenario), "desirability")
    biases = game.minds["biases"]
    rows = [[row["health"], row["attack"], row["explore"], *row["weapons"][1:4]] for row in biases[:5]]
    assert rows == [[0.5, 1.5, 1, 0.5, 0.5, 1.5]] * 3 + [[1.5, 0.5, 1, 1.5, 0.5, 0.5]] * 2
    assert biases["attack"][5] not in (0.5, 1, 1.5)


def test_a_grid_over_bundles_wildcards_and_team_settings_as_people_save_it(tmp_path):
    text = """\ufeffScenario = "Deathmatch-4v4"
    SQUAD = "command"

    [Grid]
    "sides.*.skill" = ["novice"]
    \tvariant = [{ name = "late", radio.delay = 2, team.style = "Authoritarian" },
    { name = "plain", share = TRUE }]
    """
    late, plain = (cell.runs[0].recipe for cell in cells_of(tmp_path, text.replace("\n", "\r\n")))
    assert [side.skill for side in late.scenario.sides.values()] == ["novice"] * 2
    found = [
        (each.scenario.radio.delay, each.scenario.radio.share, each.squad.common.style)
        for each in (late, plain)
    ]
    assert found == [(2, False, "authoritarian"), (0, True, "mixed")]
    assert fireteam.check(tmp_path / "study.toml") == {"kind": "study", "cells": 2, "runs": 10}


def test_a_part_overrides_the_top_however_each_spells_a_key(tmp_path):
    shutil.copy(DOORS, tmp_path / "level.map")
    text = """
    squad = "desirability"
    team.biases.attack = 2
    share = true
    level.map = "level.map"
    compare = "radio.share"
    sides.enemy.hearing = 0.5
    "sides.*.hearing" = 0.1
    [parts.a.grid]
    radio.share = [false]
    sides.enemy.hearing = [1]
    [parts.b]
    share = false
    """
    varied, fixed = (cell.runs[0].recipe for cell in cells_of(tmp_path, text))
    assert (varied.scenario.radio.share, fixed.scenario.radio.share) == (False, False)
    assert [side.hearing for side in varied.scenario.sides.values()] == [0.1, 1]
    assert (varied.squad.common.biases, varied.scenario.level.name) == (
        {"attack": 2},
        "level",
    )


def test_a_parts_method_searches_though_the_top_names_a_squad(tmp_path):
    text = """
    scenario = "deathmatch-4v4"
    squad = "command:flank"
    parts.tested = {}
    parts.evolved.method = "paper"
    parts.taught.method = "ssrl"
    """
    recipes = [cell.runs[0].recipe for cell in cells_of(tmp_path, text)]
    found = [
        (each.search and each.search.method, each.squad and each.squad.common.maneuver) for each in recipes
    ]
    assert found == [(None, "flank"), ("paper", None), ("ssrl", "flank")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("generatons = 3", "generatons: unknown key. Did you mean 'generations'"),
        ("", "it is empty"),
        ("search.racng = false", "search.racng: unknown key. Did you mean 'racing'"),
        ('method = "paper"\ntarget_win_rate = 0.5', "no target win rate"),
        ('squad = "influence"\ntest_map = "rooms"', "for what evolves"),
        ("format = 2", "newer than this Fireteam"),
        ('format = "2"', "format: must be a whole number"),
        ('squad = "influence"\n[grid]\ngames = [1, 2]', "games = 1 and games = 2 play the same runs"),
        ("[grid]\nruns = [1, 2]", "play the same runs"),
        ('[grid]\ngames = [1]\nsize = [{ name = "a", games = 2 }]', "which the axis games sets too"),
        ('squad = "influence"\nmethod = "papr"', "There is no method"),
        ("runs = 0", "runs: must be greater"),
        ("[grid]\nshare = true", "grid.share: must be a list"),
        ("[grid]\ngames = [1, 1]", "1 is given twice"),
        ("[grid]\nsides.enemy.helth = [1]", "sides.enemy.helth = 1: .*Did you mean 'health'"),
        ('compare = "shar"\n[grid]\nshare = [true]', "Did you mean 'share'"),
        ('[parts.a]\nmethod = "papr"', "parts.a: There is no method 'papr'"),
        ("population = 2", "population must be"),
        ('method = "ssrl"', "learn needs a score"),
        ('team.style = "mixed"', "Name one as squad"),
        ('squad = "generic:attack/helth"', "Did you mean 'health'"),
        ('squad = "missing.squad"', "cannot read it"),
        (f"runs = 1000\n[grid]\nseed = {list(range(200))}", "limit of 100,000 runs"),
    ],
)
def test_a_faulty_study_is_refused_before_anything_is_played(tmp_path, text, message):
    (tmp_path / "study.toml").write_text(text)
    with pytest.raises(InputError, match=f"study.toml: .*{message}"):
        fireteam.study(tmp_path / "study.toml", out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_command_plays_in_local_processes(small, tmp_path):
    found = cli_json("study", SMALL, "--out", tmp_path)
    assert (found["digest"], found["cells"]) == (small.digest, json.loads(json.dumps(small.tables["cells"])))


@pytest.mark.parametrize("tests", [{"test_map": "rooms"}, {"test_against": "influence"}, {}])
def test_a_run_made_to_order_is_the_one_that_evolve_would_make(tests, tmp_path):
    shutil.copy(EXAMPLE, tmp_path / "own.squad")
    shutil.copy(DOORS, tmp_path / "door.map")
    shared = {"budget": 300, "test_games": 30, "jitter": 20, "fixed": ["sniper", 1], "front": True, **tests}
    own = {"start": "own.squad", "also_maps": "door.map", "also_against": "command", "search.racing": False}
    ((run, *_),) = (
        cell.runs
        for cell in cells_of(
            tmp_path, "".join(f"{key} = {json.dumps(value)}\n" for key, value in (shared | own).items())
        )
    )
    (tmp_path / "door.map").unlink()  # A worker has no shared disk.
    result = play_run(run)
    choices = {
        "start": EXAMPLE,
        "also_maps": DOORS,
        "against": ["desirability", "command"],
        "techniques": {"racing": False},
    }
    same = fireteam.evolve("juggernaut", seed=run.seed, **shared, **choices)
    there = fireteam.load_scenario("juggernaut", map=tests.get("test_map"))
    games = fireteam.evaluate(
        there, same.squad, games=30, seed=run.seed, against=tests.get("test_against", "desirability")
    )
    assert (result.squad, result.digest) == (str(same.squad), games.digest)
    assert result.front == [(each.squad.size, each.evaluation.wins) for each in same.front]


@pytest.mark.parametrize("path", sorted((ROOT / "experiments").glob("*.toml")), ids=lambda path: path.name)
def test_the_experiments_are_valid_studies(path):
    assert fireteam.check(path)["cells"] > 1


def test_check_knows_a_study_with_no_grid_and_the_built_ins(tmp_path):
    (tmp_path / "study.toml").write_text('squad = "influence"\nagainst = "command"')
    sources = tmp_path / "study.toml", "influence-vectors", "command:bait"
    assert [fireteam.check(source)["kind"] for source in sources] == ["study", "study", "team"]


def test_a_level_with_no_items_is_another_cell_than_one_with_items_made_up(tmp_path):
    (tmp_path / "study.toml").write_text("runs = 1\n[grid]\nlevel.items = [[], false]")
    assert fireteam.check(tmp_path / "study.toml")["runs"] == 2
