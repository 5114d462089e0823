"""What in a Tiled map counts as low cover, a gap, a marker or a patrol route."""

import pytest

import fireteam
from fireteam.scenario.writing import scenario_toml
from tests.level.map_files import (
    box,
    is_open,
    json_layer,
    layer,
    numbers,
    objects,
    outlines,
    places,
    read,
    refusal,
    routes,
    saved,
    stated,
    tileset,
    tmj,
    tmx,
    walls,
)

ONE, OTHER = {(1, 1): 1}, {(3, 3): 2}
AT_ONE, AT_OTHER, NONE = box(1, 1, 2, 2), box(3, 3, 4, 4), set()
SQUARE = 'x="16" y="16" width="16" height="16"'
HALF_TILE = '<tile id="0"><objectgroup><object x="0" y="0" width="16" height="8"/></objectgroup></tile>'


def plan_of(folder, *parts, **level):
    return read(folder, tmx(layer("Walls", {}), *parts), **level)


def barriers(folder, *parts, **level):
    plan = plan_of(folder, *parts, **level)
    return walls(plan), outlines(plan, plan.cover), outlines(plan, plan.gaps)


def line(attributes, kind="polyline", points="0,0 32,0 32,16"):
    return f'<object {attributes} x="16" y="16"><{kind} points="{points}"/></object>'


@pytest.mark.parametrize(
    "cover",
    [
        *(layer(name, ONE) for name in ("low cover", "LowCover", "Yard half-cover 2")),
        layer("A", ONE, 'class="Cover"'),
        layer("A", ONE, inside=stated("cover", "true")),
        f'<group name="Low cover">{layer("A", ONE)}</group>',
        tileset('<tile id="0" type="cover"/>') + layer("Walls", ONE),
        tileset(f'<tile id="0">{stated("collides", "true")}</tile>') + layer("Low cover", ONE),
        tileset(f'<tile id="0">{stated("gap", "false")}</tile>') + layer("Low cover", ONE),
        tileset(f'<tile id="1">{stated("cover", "false")}</tile>') + layer("Low cover", ONE | OTHER),
        objects("Walls", f'<object class="LowCover" {SQUARE}/>'),
        objects("A", f'<object name="low cover" {SQUARE}/>'),
        objects("Low cover", f'<object name="crate" {SQUARE}/>', '<object x="9" y="9"><point/></object>'),
    ],
    ids=range(13),
)
def test_the_ways_to_say_low_cover(tmp_path, cover):
    assert barriers(tmp_path, cover) == (NONE, AT_ONE, NONE)


@pytest.mark.parametrize(
    "gap",
    [
        layer("Gaps", ONE),
        tileset(f'<tile id="0">{stated("gap", "true")}</tile>') + layer("Ground", ONE | OTHER),
        objects("Low cover", f'<object type="gap" {SQUARE}/>'),
    ],
    ids=range(3),
)
def test_the_ways_to_say_gap(tmp_path, gap):
    assert barriers(tmp_path, gap) == (NONE, NONE, AT_ONE)


@pytest.mark.parametrize("name", ["Cover", "Ground cover", "not low cover", "Water", "Door gaps", "Route 1"])
def test_words_that_may_mean_something_else_change_nothing(tmp_path, name):
    plan = plan_of(tmp_path, layer(name, ONE), objects(name, line('name="a"')))
    assert plan.fingerprint() == plan_of(tmp_path).fingerprint()


def test_a_wall_stays_a_wall(tmp_path):
    assert barriers(tmp_path, layer("Low cover walls", ONE)) == (AT_ONE, NONE, NONE)
    assert barriers(tmp_path, objects("Gaps", f'<object class="wall" {SQUARE}/>')) == (AT_ONE, NONE, NONE)
    assert barriers(tmp_path, layer("Gaps", ONE), solid="gaps") == (AT_ONE, NONE, NONE)


def test_cover_takes_the_collision_shapes_of_its_tiles(tmp_path):
    assert barriers(tmp_path, tileset(HALF_TILE), layer("Low cover", ONE)) == (NONE, box(1, 1, 2, 1.5), NONE)


def test_a_gap_where_there_is_no_floor_is_not_a_wall(tmp_path):
    ground = {(x, y): 1 for x in range(8) for y in range(8) if (x, y) not in (*ONE, *OTHER)}
    parts = layer("Ground", ground), layer("Water", ONE)
    assert barriers(tmp_path, *parts, floor="ground", meaning={"water": "gap"}) == (AT_OTHER, NONE, AT_ONE)


def test_notes_say_what_was_taken_and_what_was_not(tmp_path):
    parts = layer("Cover", ONE), layer("Gaps", OTHER), objects("Markers", f"<object {SQUARE}/>")
    plan = plan_of(tmp_path, *parts)
    assert plan.notes == (
        "Gaps come from: 'Gaps'.",
        "Each marker without a name in the layer 'Markers' was left out.",
    )
    assert "'cover' (1 tile) is not used" in plan.warnings[0]


def test_a_marker_is_the_middle_of_a_named_object(tmp_path):
    plan = plan_of(
        tmp_path,
        objects("Markers", f'<object name="Gap" {SQUARE}/>', '<object name="spawn" x="8" y="8"/>'),
        objects("Walls", '<object class="Marker" name="Back Door" x="64" y="8"><point/></object>'),
    )
    assert places(plan, plan.markers) == [(4, 0.5, "back_door"), (1.5, 1.5, "gap")]
    assert (len(plan.spawns), plan.has_walls) == (1, False)


def test_a_polygon_is_a_loop_and_an_open_line_is_walked_there_and_back(tmp_path):
    plan = plan_of(
        tmp_path,
        objects("Patrol routes", line('name="loop"', "polygon"), line('name="open"')),
        objects("Walls", line('class="route" name="shut"', points="0,0 32,0 32,16 0,0")),
    )
    corners = [(1, 1), (3, 1), (3, 2)]
    assert routes(plan) == {"loop": corners, "open": [*corners, (3, 1)], "shut": corners}
    assert not plan.has_walls


def test_json_says_the_same(tmp_path):
    beat = {"name": "beat", "x": 16, "y": 16, "polyline": [{"x": 0, "y": 0}, {"x": 32, "y": 0}]}
    things = {"type": "objectgroup", "name": "Routes", "objects": [beat]}
    plan = read(tmp_path, tmj(json_layer("Low cover", numbers(ONE)), things), solid="none")
    assert (outlines(plan, plan.cover), routes(plan)) == (AT_ONE, {"beat": [(1, 1), (3, 1)]})


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (f'<object class="marker" name="a" {SQUARE}/>' * 2, "2 markers or routes are called 'a'"),
        ('<object class="marker" name="a" x="-16" y="0"/>', "the marker 'a' is at (-24, 0)"),
        (line('name="a"', points=" ".join(f"{x},0" for x in range(34))), "66 points, there and back"),
    ],
    ids=["twins", "outside", "long"],
)
def test_bad_places_are_refused(tmp_path, thing, message):
    assert message in refusal(tmp_path, tmx(layer("Walls", {}), objects("Routes", thing)))


def test_a_stored_map_keeps_shapes_beside_tiles(tmp_path):
    cover = objects("Low cover", f'<object {SQUARE} rotation="30"/>', line(""))
    text = tmx(layer("Walls", OTHER), layer("Gaps", {(5, 5): 1}), cover, objects("Routes", line('name="a"')))
    scenario = fireteam.load_scenario("juggernaut", map=saved(tmp_path, text))
    plan = fireteam.load_scenario(saved(tmp_path, scenario_toml(scenario.self_contained()), "run.toml")).plan
    assert plan.fingerprint() == scenario.plan.fingerprint()
    assert (is_open(plan, 1.2, 1.7), is_open(plan, 5.5, 5.5)) == (False, False)
