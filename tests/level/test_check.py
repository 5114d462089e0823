"""The `check` function and command, on levels."""

import math

import numpy as np
import pytest
from matplotlib.image import imread

import fireteam
from fireteam.scenario.presets import PRESETS
from fireteam.scenario.stage_building import build_stage
from tests.level.map_files import RAVEN, layer, objects, saved, tmx
from tests.support import cli_json, run_cli

YARD = """\
1...h...2
....#....
....#....
....#....
"""
CELLAR = """\
1.....2#*.
.......#.r
"""
DEPOT = """
extends = "juggernaut"

[level]
legend = { d = "marker door" }
routes = { yard = ["door", [24, 72]] }
grid = '''
1...d...2
...==....
.........
......~..
'''
"""
HALL = ("." * 21 + "\n") * 5
FOREST = tmx(layer("Forest", {(3, 3): 1}))


def check(folder, text, **options):
    return fireteam.check(saved(folder, text), **options)


def test_a_map_is_described_in_its_own_units(tmp_path):
    found = cli_json("check", saved(tmp_path, YARD), "--route", "0,0", "8,0")
    assert found.pop("starts")["enemy"] == [[8.5, 0.5]]
    assert found == {
        "unused_layers": [],
        "kind": "map",
        "width": 9,
        "height": 4,
        "walls": 3,
        "cover": 0,
        "gaps": 0,
        "markers": {},
        "routes": {},
        "doors": 0,
        "spawns": 2,
        "items": 1,
        "route_length": 8,
        "notes": [],
        "warnings": [],
    }


def test_cover_gaps_markers_and_routes_are_listed(tmp_path):
    path = saved(tmp_path, DEPOT, "depot.toml")
    found = cli_json("check", path)
    assert [found[key] for key in ("walls", "cover", "gaps")] == [0, 4, 3]
    assert (found["markers"], found["routes"]) == ({"door": [4.5, 0.5]}, {"yard": [[4.5, 0.5], [1, 3]]})
    words = " ".join(run_cli("check", path).stdout.split())
    assert "cover segments 4 gap segments 3" in words
    assert "markers door (4.5, 0.5) routes yard (2 points)" in words


def test_every_bot_has_its_start(tmp_path):
    # The squad faces the middle, so its rank runs along y, with one tile between bots.
    starts = check(tmp_path, ".......\n" * 3 + ".1...2.\n" + ".......\n" * 3)["starts"]
    assert starts == {"squad": [[1.5, row + 0.5] for row in range(1, 6)], "enemy": [[5.5, 3.5]]}


def test_places_on_an_infinite_map_keep_the_maps_own_coordinates(tmp_path):
    chunk = '<chunk x="-9" y="-9" width="4" height="5">' + ",".join("1" * 20) + "</chunk>"
    ground = f'<layer name="Ground"><data encoding="csv">{chunk}</data></layer>'
    things = '<object name="door" x="-128" y="-112"/>', '<object name="enemy spawn" x="-96" y="-96"/>'
    found = check(
        tmp_path, tmx(ground, objects("Markers", *things), infinite=1), settings={"level.floor": "ground"}
    )
    assert (found["markers"], found["starts"]["enemy"]) == ({"door": [-8, -7]}, [[-6, -6]])


def test_the_picture_shades_cover_and_gaps_each_in_its_own_colour(tmp_path):
    fireteam.check(saved(tmp_path, DEPOT, "depot.toml"), out=tmp_path / "level.png")
    pixels = np.round(imread(tmp_path / "level.png")[..., :3] * 255)
    cover, gap = ((pixels == shade).all(axis=2).sum() for shade in ((0xF3, 0xD9, 0xA4), (0xCF, 0xE8, 0xF7)))
    assert cover / gap == pytest.approx(2, rel=0.1)


def test_a_raven_map_is_measured_in_its_own_units_at_any_scale(tmp_path):
    found = check(tmp_path, RAVEN, settings={"level.scale": 2}, route=((20, 20), (50, 60)))
    assert [found[key] for key in ("width", "height", "doors", "route_length")] == [200, 100, 1, 50]


def test_a_scenario_also_gives_its_sides(tmp_path):
    path = saved(tmp_path, f'extends = "juggernaut"\nlevel.grid = """\n{YARD}"""', "mine.toml")
    found = fireteam.check(path)
    assert (found["kind"], found["width"], found["sides"]) == ("scenario", 9, {"squad": 5, "enemy": 1})


def test_a_shipped_level_needs_nothing_made_up():
    for name in ("pillars", "rooms", "corridors"):
        found = fireteam.check(name)
        assert [found[key] for key in ("spawns", "items", "notes", "warnings")] == [6, 5, [], []]


def test_a_route_goes_round_a_wall_from_the_middle_of_one_tile_to_another(tmp_path):
    without_a_body = 2 * math.hypot(3.5, 2.5) + 1
    assert without_a_body < check(tmp_path, YARD, route=((0, 3), (8, 3)))["route_length"] < without_a_body + 1


def test_a_route_on_an_infinite_map_uses_the_maps_own_tile_numbers(tmp_path):
    chunk = '<chunk x="-9" y="-9" width="4" height="5">' + ",".join("1" * 20) + "</chunk>"
    text = tmx(f'<layer name="Ground"><data encoding="csv">{chunk}</data></layer>', infinite=1)
    found = check(tmp_path, text, settings={"level.floor": "ground"}, route=((-9, -9), (-6, -5)))
    assert found["route_length"] == 5


def test_a_route_starts_in_the_very_middle_of_its_tile(tmp_path):
    snug = {"level.tile_size": 16.5}  # A body is 16 wide.
    assert check(tmp_path, "1...2", settings=snug, route=((0, 0), (4, 0)))["route_length"] == 4


def test_no_route_has_no_length(tmp_path):
    assert check(tmp_path, CELLAR, route=((0, 0), (9, 0)))["route_length"] is None


@pytest.mark.parametrize("end", [(4, 2), (9, 0), (-1, 0), (math.nan, 0), (0, math.inf)])
def test_a_route_must_end_where_a_body_fits(tmp_path, end):
    with pytest.raises(fireteam.InputError, match="route: a body has no room at"):
        check(tmp_path, YARD, route=((0, 0), end))


def test_the_picture_shades_what_is_solid(tmp_path):
    path = saved(tmp_path, "1..2####\n" + "....####\n" * 3, "$中庭$.txt")
    fireteam.check(path, out=tmp_path / "level.png", route=((0, 0), (3, 3)))
    pixels = np.round(imread(tmp_path / "level.png")[..., :3] * 255)
    grey = (pixels == (0xB9, 0xBE, 0xC6)).all(axis=2)
    rows, columns = np.flatnonzero(grey.sum(axis=1) > 100), np.flatnonzero(grey.sum(axis=0) > 100)
    assert len(rows) / len(columns) == pytest.approx(1, abs=0.05)
    assert columns[0] > pixels.shape[1] / 3


@pytest.mark.parametrize("name", ["level.jpg", "missing/level.png"])
def test_the_picture_needs_a_usable_name(tmp_path, name):
    with pytest.raises(fireteam.InputError, match=r"ends in \.png, in a folder that exists"):
        check(tmp_path, YARD, out=tmp_path / name)


def test_unreachable_spawns_and_items_are_warned_of(tmp_path):
    assert check(tmp_path, CELLAR)["warnings"] == [
        "The spawn at (8.5, 0.5) cannot be reached, so it is not used.",
        "The railgun at (9.5, 1.5) cannot be reached from the first side's start.",
    ]


def test_an_item_in_a_wall_is_moved_out_and_an_unknown_one_is_left_out(tmp_path):
    things = objects("Items", '<object name="health" x="56" y="56"/>', '<object name="railgum" x="8" y="8"/>')
    found = check(tmp_path, tmx(layer("Walls", {(3, 3): 1}), things))
    assert found["items"] == 1
    assert found["warnings"][0].startswith("The health at (3.5, 3.5) is in a wall")
    assert (
        "The scenario has no item 'railgum', so those were left out. Did you mean 'railgun'?"
        in found["notes"]
    )


def test_a_short_time_limit_is_warned_of_with_one_that_suits(tmp_path):
    corridor = "1" + "." * 49 + "2"  # 50 tiles of 24, at 60 a second.
    assert check(tmp_path, corridor, settings={"game.time_limit": 79})["warnings"] == [
        "It takes 20 s to walk between the starts, so the time limit of 79 s is short. "
        "Try --set game.time_limit=120."
    ]
    assert check(tmp_path, corridor, settings={"game.time_limit": 81})["warnings"] == []


def test_what_is_made_up_is_noted(tmp_path):
    assert check(tmp_path, HALL)["notes"] == [
        "The level has no spawn for 2 of the sides, so they start far apart.",
        "The level has no items, so 5 were put about equally far from every start.",
    ]
    assert check(tmp_path, HALL, scenario="raven")["spawns"] == 8
    assert check(tmp_path, HALL, settings={"level.items": []})["items"] == 0


def test_an_encounter_gets_items_made_up_only_if_it_has_a_weapon_to_find(tmp_path):
    assert check(tmp_path, HALL, scenario="guards")["items"] == 0
    armoury = {"weapons.shotgun.pickup_rounds": 5}
    assert check(tmp_path, HALL, scenario="guards", settings=armoury)["items"] == 3


def test_what_is_made_up_is_fair_and_in_the_largest_room(tmp_path):
    hall_and_closet = ("." * 41 + "#..\n") * 21
    _, placing = build_stage(fireteam.load_scenario("juggernaut", map=saved(tmp_path, hall_and_closet)))
    first, second = placing.starts
    spots = [(item.x, item.y) for item in placing.items]
    assert math.dist(first, second) > 40 * 24
    assert all(x < 41 * 24 for x, _ in (first, second, *spots))
    assert all(
        abs(math.dist(first, spot) - math.dist(second, spot)) < 0.04 * math.dist(first, second)
        for spot in spots
    )
    assert len(set(spots)) == 5
    assert sorted(item.label for item in placing.items) == [
        "health",
        "health",
        "railgun",
        "rocket_launcher",
        "shotgun",
    ]


@pytest.mark.parametrize(
    "text", ["...#...\n.1...2.\n...#...", "#####\n#1.2#\n#####"], ids=["doorway", "corridor"]
)
def test_a_body_wider_than_every_gap_is_refused_by_name(tmp_path, text):
    with pytest.raises(fireteam.InputError, match=r"sides\.enemy\.radius: a body of radius 13 is too wide"):
        check(tmp_path, text, settings={"level.tile_size": 24, "sides.enemy.radius": 13})


def test_a_level_that_is_all_wall_is_refused(tmp_path):
    with pytest.raises(fireteam.InputError, match="it is all wall"):
        check(tmp_path, "###\n###")


def test_the_command_asks_for_an_option_and_then_works_with_it(tmp_path):
    path = saved(tmp_path, FOREST, "forest.tmx")
    refused = run_cli("check", path)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "'Forest'" in refused.stderr
    assert "Traceback" not in refused.stderr
    done = run_cli("check", path, "--solid", "forest", "--out", tmp_path / "forest.png")
    assert "is a valid map" in done.stdout
    assert "note: The level has no items" in done.stdout
    assert (tmp_path / "forest.png").read_bytes().startswith(b"\x89PNG")


def test_lengths_in_another_unit_get_a_warning():
    in_metres = {"level.tile_size": 1, "sides.*.radius": 0.4, "sides.*.speed": 4}
    (warning,) = fireteam.check("pillars", settings=in_metres)["warnings"]
    assert "level of 31 x 31" in warning
    assert "sides.enemy.view_distance = 700, weapons.rocket_launcher.blast_radius = 20" in warning
    in_pixels = fireteam.check("pillars", "guards", settings={"level.tile_size": 48, "sides.*.radius": 16})
    assert "sides.guards.view_distance" in in_pixels["warnings"][0]


@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_has_a_warning(preset):
    assert fireteam.check(preset)["warnings"] == []
