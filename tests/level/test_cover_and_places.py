"""Low cover, gaps, markers and patrol routes in grids and in a scenario's own keys."""

from dataclasses import replace

import numpy as np
import pytest

import fireteam
from fireteam.core.limits import MAX_MARKERS, MAX_ROUTE_POINTS, MAX_ROUTES, MAX_TILES, MAX_WALLS
from fireteam.level.floorplan import FloorPlan, Obstacles, check_limits
from fireteam.scenario.writing import scenario_toml
from tests.level.map_files import box, is_open, outlines, places, read, refusal, ring, routes, saved, walls

DEPOT = """\
1......b
.#.==.~.
d.a....2
"""
LEGEND = {"d": "marker Back Door", "a": "route yard 2", "b": "route yard 10"}


def arena(**level):
    tables = {"width": 100, "height": 80, "starts": [[5, 5], [95, 75]], "items": []} | level
    return fireteam.load_scenario("juggernaut", settings={f"level.{key}": tables[key] for key in tables})


def test_a_grid_keeps_walls_cover_and_gaps_apart(tmp_path):
    plan = read(tmp_path, DEPOT, legend=LEGEND)
    assert walls(plan) == box(1, 1, 2, 2)
    assert outlines(plan, plan.cover) == box(3, 1, 5, 2)
    assert outlines(plan, plan.gaps) == box(6, 1, 7, 2)
    assert (plan.barriers[::4, 0] / plan.unit).tolist() == [1, 3, 6]
    assert [column for column in range(8) if not is_open(plan, column + 0.5, 1.5)] == [1, 3, 4, 6]
    assert plan.items == ()


@pytest.mark.parametrize(("row", "expected"), [("1.=.2", True), ("1.~.2", True), ("1...2", False)])
def test_cover_or_a_gap_alone_is_something_to_walk_round(tmp_path, row, expected):
    assert read(tmp_path, row).has_walls is expected


def test_a_legend_names_markers_and_numbers_the_points_of_routes(tmp_path):
    plan = read(tmp_path, DEPOT, legend=LEGEND | {"x": "marker unused"})
    assert places(plan, plan.markers) == [(0.5, 2.5, "back_door")]
    assert routes(plan) == {"yard": [(2.5, 2.5), (7.5, 0.5)]}


def test_a_legend_gives_other_tiles_for_cover_and_gaps_and_other_meanings_to_the_usual_ones(tmp_path):
    plan = read(tmp_path, ".....\n.cw=.\n.....", legend={"C": "Low Cover", "w": "gap", "=": "wall"})
    assert outlines(plan, plan.cover) == box(1, 1, 2, 2)
    assert outlines(plan, plan.gaps) == box(2, 1, 3, 2)
    assert walls(plan) == box(3, 1, 4, 2)


@pytest.mark.parametrize("name", ["cover", "gap", "marker gun"])
def test_a_weapon_keeps_its_name_in_a_legend(tmp_path, name):
    text = f"""
        extends = "juggernaut"
        weapons."{name}" = {{ damage = 1, shots_per_second = 1, pickup_rounds = 5 }}
        level = {{ legend = {{ c = "{name}" }}, grid = "1c...\\n.=.~.\\n....2" }}
    """
    plan = fireteam.load_scenario(saved(tmp_path, text, "mine.toml")).plan
    assert places(plan, plan.items) == [(1.5, 0.5, name)]
    assert (outlines(plan, plan.cover), outlines(plan, plan.gaps)) == (box(1, 1, 2, 2), box(3, 1, 4, 2))


@pytest.mark.parametrize(
    ("row", "legend", "message"),
    [
        ("aa", {"a": "marker door"}, "2 markers or routes are called 'door'"),
        ("abc", {"a": "marker x", "b": "route x 1", "c": "route x 2"}, "2 markers or routes are called 'x'"),
        ("aa", {"a": "route yard 1"}, "more than one tile is 'route yard 1'"),
        ("a.", {"a": "route yard 1"}, "the route 'yard' needs at least two points"),
        ("a.", {"a": "route yard"}, "'route yard' is not complete"),
        ("a.", {"a": "marker"}, "'marker' is not complete"),
        ("a.", {"a": "marker ?"}, "'?' cannot name a marker or a route"),
    ],
)
def test_a_grid_with_unclear_places_is_refused(tmp_path, row, legend, message):
    assert message in refusal(tmp_path, row, legend=legend)


def test_a_scenario_draws_cover_and_gaps_like_walls():
    plan = arena(cover=[[[10, 10], [30, 10], [10, 30]]], gaps=[[[50, 20], [50, 60]]]).plan
    assert walls(plan) == set()
    assert outlines(plan, plan.cover) == ring((10, 10), (30, 10), (10, 30))
    assert outlines(plan, plan.gaps) == {(50, 20, 50, 60)}
    assert (is_open(plan, 15, 15), is_open(plan, 25, 25)) == (False, True)


def test_a_scenario_adds_cover_to_a_maps_own_in_its_own_lengths(tmp_path):
    plan = read(tmp_path, "1....\n.=...\n....2", tile_size=20, cover=[[[60, 20], [80, 20], [80, 40]]])
    assert outlines(plan, plan.cover) == box(1, 1, 2, 2) | ring((3, 1), (4, 1), (4, 2))
    assert [is_open(plan, x, 1.25) for x in (1.5, 2.5, 3.75)] == [False, True, False]


def test_a_scenarios_places_add_to_a_maps_and_replace_them_by_name(tmp_path):
    stated = {"markers": {"2nd": [30, 10]}, "routes": {"Hall": ["Back Door", [50, 10], "2nd"]}}
    plan = read(tmp_path, DEPOT, legend=LEGEND, tile_size=20, **stated)
    assert places(plan, plan.markers) == [(1.5, 0.5, "_2nd"), (0.5, 2.5, "back_door")]
    assert routes(plan) == {"hall": [(0.5, 2.5), (2.5, 0.5), (1.5, 0.5)], "yard": [(2.5, 2.5), (7.5, 0.5)]}
    stated = {"markers": {"back door": [30, 10]}, "routes": {"yard": ["back_door", [50, 10]]}}
    plan = read(tmp_path, DEPOT, legend=LEGEND, tile_size=20, **stated)
    assert places(plan, plan.markers) == [(1.5, 0.5, "back_door")]
    assert routes(plan) == {"yard": [(1.5, 0.5), (2.5, 0.5)]}


def test_a_new_map_drops_the_places_of_the_last():
    scenario = arena(markers={"door": [1, 1]}, cover=[[[10, 10], [30, 10]]])
    plan = fireteam.load_scenario(scenario, map="rooms").plan
    assert (plan.markers, len(plan.cover.segments)) == ((), 0)


LINE = [[1, 1], [2, 2]]


@pytest.mark.parametrize(
    ("level", "message"),
    [
        ({"cover": [[[1, 1]]]}, "each of its pieces of cover needs at least two points"),
        ({"gaps": [[]]}, "each of its gaps needs at least two points"),
        ({"markers": {"door": [101, 5]}}, r"the marker 'door' is at \(101, 5\) .* outside the level"),
        ({"routes": {"yard": [[1, 1], [1, 81]]}}, "point 2 of the route 'yard' is at"),
        ({"markers": {"a b": [1, 1], "a-b": [2, 2]}}, "2 markers or routes are called 'a_b'"),
        ({"markers": {"yard": [1, 1]}, "routes": {"yard": LINE}}, "2 markers or routes are called 'yard'"),
        ({"markers": {"door": [1, 1]}, "routes": {"yard": ["dor"]}}, "no marker 'dor'. Did you mean 'door'"),
        ({"routes": {"yard": [[1, 1], [2]]}}, r"must be a marker's name or an \[x, y\]"),
        ({"routes": {"yard": []}}, "needs at least two points"),
        ({"markers": {f"m{n}": [1, 1] for n in range(MAX_MARKERS + 1)}}, "65 markers, and the limit is 64"),
        ({"routes": {f"r{n}": LINE for n in range(MAX_ROUTES + 1)}}, "17 routes, and the limit is 16"),
        ({"routes": {"yard": [[1, 1]] * (MAX_ROUTE_POINTS + 1)}}, "65 points in the route 'yard'"),
    ],
)
def test_a_scenario_with_bad_places_is_refused(level, message):
    with pytest.raises(fireteam.InputError, match=message):
        _ = arena(**level).plan


def test_the_limit_on_walls_counts_cover_and_gaps():
    plan = FloorPlan(9, 9, np.ones((MAX_WALLS - 1, 4)), cover=Obstacles(np.ones((1, 4))))
    check_limits("level", plan)
    with pytest.raises(fireteam.InputError, match="50,001 wall segments"):
        check_limits("level", replace(plan, gaps=plan.cover))


def test_each_addition_changes_the_fingerprint_but_the_order_of_names_does_not():
    pair = {"a": [1, 1], "b": [2, 2]}
    levels = [{}, {"walls": [LINE]}, {"cover": [LINE]}, {"gaps": [LINE]}, {"routes": {"a": LINE}}]
    levels += [{"markers": pair}, {"markers": {"a": [1, 1], "c": [2, 2]}}]
    prints = [arena(**level).plan.fingerprint() for level in levels]
    assert len(set(prints)) == len(levels)
    assert arena(markers=dict(reversed(pair.items())), name="other").plan.fingerprint() in prints


def test_a_stored_map_keeps_everything_through_a_file(tmp_path):
    settings = {"level.legend": LEGEND, "level.gaps": [LINE], "level.routes": {"hall": ["back door", [5, 5]]}}
    scenario = fireteam.load_scenario("juggernaut", map=saved(tmp_path, DEPOT), settings=settings)
    plan = fireteam.load_scenario(saved(tmp_path, scenario_toml(scenario.self_contained()), "run.toml")).plan
    assert plan.fingerprint() == scenario.plan.fingerprint()
    assert (is_open(plan, 3.5, 1.5), is_open(plan, 6.5, 1.5)) == (False, False)


def test_the_largest_grid_can_be_stored_with_its_cover_and_gaps(tmp_path):
    text = "1#=~2".ljust(MAX_TILES, ".") + ("\n" + "." * MAX_TILES) * (MAX_TILES - 1)
    scenario = fireteam.load_scenario("juggernaut", map=saved(tmp_path, text))
    stored = fireteam.load_scenario(saved(tmp_path, scenario_toml(scenario.self_contained()), "run.toml"))
    assert stored.plan.fingerprint() == scenario.plan.fingerprint()


def test_a_stored_map_writes_nothing_that_it_does_not_use():
    stored = fireteam.load_scenario("juggernaut", map="rooms").self_contained().level.plan
    assert not {"cover", "gaps", "markers", "routes"} & set(stored.model_dump())
