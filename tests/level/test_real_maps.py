"""Other people's maps, which we may not ship. FIRETEAM_MAPS names a folder of them."""

import math
import os
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
import shapely

import fireteam
from fireteam.level.route_length import route_between
from fireteam.scenario.stage_building import build_stage
from tests.level.twin import walls_of
from tests.support import tile

FOLDER = Path(os.environ.get("FIRETEAM_MAPS", "no such folder")).absolute()
# Those that cannot be read without being told, and what to tell them.
SOLID = {
    "isometric_grass_and_water.tmx": "Tile Layer 1:23-24",
    "orthogonal-outside.tmx": "Fringe",
    "sandbox.tmx": "ground",
    "tiled_base64_zlib_infinite.tmx": "Overlay",
    "tiled_base64_zstandard.tmx": "Tile Layer 1",
    "map-with-flippingflags.tmj": "Tile Layer 1",
    "map.json": "none",
}
TOLD = {
    "test.tmx": {"level.meaning": {"water": "gap", "trees": "wall"}},
    "SeparateLevelFiles.ldtk": {"level.ldtk_level": "World_Level_2"},
    "Typical_TopDown_example.ldtk": {"level.ldtk_level": "World_Level_0"},
}

pytestmark = pytest.mark.skipif(
    "FIRETEAM_MAPS" not in os.environ,
    reason="set FIRETEAM_MAPS to a folder of Moving AI, Raven and Tiled maps",
)


def files(*patterns):
    return [
        pytest.param(path, id=path.name) for pattern in patterns for path in sorted(FOLDER.rglob(pattern))
    ]


def test_the_folder_has_every_kind_of_map():
    assert all(files(pattern) for pattern in ("Raven*.map", "*.scen", "*.tmx", "*.tmj"))


@pytest.mark.parametrize(
    "path", files("*.map", "*.tmx", "*.tmj", "map.json", "gigantic.json", "*.ldtk*", "*.obj", "*.pgm")
)
def test_a_map_plays_or_names_the_option_that_it_needs(path):
    settings = {"game.time_limit": 120}
    settings |= TOLD.get(path.name, {})
    if path.name in SOLID:
        with pytest.raises(fireteam.InputError, match="--solid LAYER"):
            fireteam.load_scenario("raven", map=path)
        settings["level.solid"] = SOLID[path.name]
    result = fireteam.evaluate(
        fireteam.load_scenario("raven", map=path, settings=settings), "desirability", games=4
    )
    assert result.ticks == 4 * 120 * 60
    assert sum(use["hits"] for use in result.weapons.values()) > 0


@pytest.mark.parametrize("path", files("*.scen"))
def test_routes_are_near_the_listed_optimum(path):
    scenario = fireteam.load_scenario("juggernaut", map=path.with_suffix(""))
    level, walls = build_stage(scenario)[0].level, walls_of(scenario)
    for line in path.read_text().strip().splitlines()[1:]:
        *places, optimum = line.split()[-5:]
        x, y, to_x, to_y = map(int, places)
        corners = route_between(level, tile(x, y), tile(to_x, to_y))
        assert sum(math.dist(*leg) for leg in pairwise(corners)) / 24 <= 1.05 * float(optimum) + 1, line
        assert not walls.dwithin(shapely.LineString(corners), 0.97 * 8), line


def plan_of(name):
    return fireteam.load_scenario("juggernaut", map=next(FOLDER.rglob(name))).plan


def test_half_tiles_stop_walkers_but_not_shots():
    assert plan_of("gigantic.json").gaps.solid.sum() == 82


def test_zombies_are_actors_and_only_the_objects_called_wall_are_solid():
    plan = plan_of("level1.tmx")
    assert Counter(each.label for each in plan.spawns) == {"enemy": 30, "squad": 1}
    assert [each.key for each in plan.parts if each.meaning == "wall"] == ["obstacles:wall"]


def test_water_and_trees_are_asked_about():
    said = " ".join(plan_of("test.tmx").warnings)
    assert all(f"--set level.meaning.{key}=" in said for key in ("water", "trees"))


def test_unknown_ground_is_no_floor():
    assert max(plan_of("turtlebot3.pgm").in_own_unit([(0, 0)])[0]) > 130
