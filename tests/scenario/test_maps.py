"""A scenario that is given another map, or that holds its own."""

import pickle

import pytest

import fireteam
from tests.level.map_files import RAVEN, json_layer, layer, numbers, objects, saved, tmj, tmx
from tests.support import cli_json

GRID = "1..%...\n.h.%.r.\n......2\n"
WALLS = {(3, row): 1 for row in range(5)}
SHAPES = objects(
    "Obstacles",
    '<object x="70.3" y="90.7" width="30" height="17"><ellipse/></object>',
    '<object x="9" y="100" rotation="13"><polyline points="0,0 25,3"/></object>',
)
MARKERS = objects("Things", '<object name="spawn" x="9" y="9"/>', '<object name="health" x="110" y="20"/>')
MAPS = {
    "grid.txt": GRID.replace("%", "#").replace(".r.", "zr."),
    "moving-ai.map": "type octile\nheight 4\nwidth 6\nmap\n..@...\n..@.T.\n......\n.W....\n",
    "raven.map": RAVEN,
    "tiled.tmx": tmx(layer("Walls", WALLS), SHAPES, MARKERS),
    "tiled.tmj": tmj(json_layer("Walls", numbers(WALLS))),
}


@pytest.fixture
def yard(tmp_path):
    saved(tmp_path, GRID, "yard.txt")
    text = 'extends = "juggernaut"\nlevel = { map = "yard.txt", tile_size = 50, legend = { "%" = "wall" } }'
    return saved(tmp_path, text, "yard.toml")


def digest(scenario):
    return fireteam.evaluate(scenario, "desirability", games=6).digest


def test_the_map_option_keeps_the_tile_size_and_the_legend(yard, tmp_path):
    copy = saved(tmp_path, GRID, "copy.txt")
    assert cli_json("evaluate", yard, "desirability", "--games", 6, "--map", copy)["digest"] == digest(yard)


def test_a_file_that_extends_another_with_a_new_map_keeps_them_too(yard, tmp_path):
    saved(tmp_path, GRID + "%%.....\n", "longer.txt")
    plan = fireteam.load_scenario(
        saved(tmp_path, 'extends = "yard.toml"\nlevel.map = "longer.txt"', "b.toml")
    ).plan
    assert (plan.width, plan.height) == (350, 200)


def test_false_removes_a_tile_size_that_would_be_kept(yard, tmp_path):
    copy = saved(tmp_path, GRID, "copy.txt")
    assert fireteam.load_scenario(yard, map=copy, settings={"level.tile_size": False}).plan.width == 7 * 24


def test_a_shipped_level_keeps_the_tile_size_but_has_the_usual_legend(yard):
    level = fireteam.load_scenario(yard, map="rooms").level
    assert (level.tile_size, level.legend) == (50, {})


def test_places_on_the_old_map_are_dropped(yard, tmp_path):
    placed = fireteam.load_scenario(yard, settings={"level.starts": [[9, 9], [60, 60]], "level.items": []})
    level = fireteam.load_scenario(placed, map=saved(tmp_path, GRID, "copy.txt")).level
    assert (level.starts, level.items) == (None, None)


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("settings", [{}, {"level.tile_size": 37.3, "level.scale": 1.7}])
def test_a_self_contained_scenario_plays_the_same_games_without_its_map(name, settings, tmp_path):
    file = saved(tmp_path, MAPS[name], name)
    scenario = fireteam.load_scenario("juggernaut", map=file, settings=settings)
    expected, whole = digest(scenario), scenario.self_contained()
    text = fireteam.new(whole)
    file.unlink()
    assert str(tmp_path) not in text
    for each in (saved(tmp_path, text, "whole.toml"), whole):
        assert digest(each) == expected
        assert fireteam.load_scenario(each).level.title == file.stem


def test_a_pickled_game_or_environment_needs_no_map_file(tmp_path):
    file = saved(tmp_path, MAPS["tiled.tmx"], "tiled.tmx")
    scenario = fireteam.load_scenario("juggernaut", map=file)
    game, env = fireteam.Game(scenario, "desirability"), fireteam.batched_env(scenario, worlds=1)
    game.step(30)
    file.unlink()
    fireteam.load_scenario("raven")  # Loading forgets the maps that have been read.
    packed = pickle.dumps((game, env))
    assert str(tmp_path).encode() not in packed
    game_twin, env_twin = pickle.loads(packed)
    for each in (game, game_twin):
        each.step(10_000)
    assert game_twin.outcome.digest == game.outcome.digest
    assert (env_twin.reset(1).observations == env.reset(1).observations).all()
