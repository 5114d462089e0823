"""ASCII grids, Moving AI maps, and polygons in a scenario."""

import pytest

import fireteam
from tests.level.map_files import box, is_open, places, read, refusal, ring, saved, walls

GRID = """\
1..h..
.##.s.
.#..z.
*.rl.2
"""
ELL = ring((1, 1), (3, 1), (3, 2), (2, 2), (2, 3), (1, 3))
MOVING_AI = "type octile\nheight 4\nwidth 6\nmap\n.G....\n.@O...\n.T..W.\n..S...\n"


def scenario_plan(folder, level):
    return fireteam.load_scenario(
        saved(folder, f'extends = "juggernaut"\n[level]\n{level}', "mine.toml")
    ).plan


def test_touching_tiles_share_one_outline(tmp_path):
    plan = read(tmp_path, GRID)
    assert walls(plan) == ELL
    assert not is_open(plan, 2.5, 1.5)
    assert is_open(plan, 2.5, 2.5)


def test_markers_stand_in_the_middle_of_their_tiles(tmp_path):
    plan = read(tmp_path, GRID)
    assert places(plan, plan.spawns) == [(0.5, 0.5, "1"), (0.5, 3.5, ""), (5.5, 3.5, "2")]
    assert places(plan, plan.items) == [
        (3.5, 0.5, "health"),
        (4.5, 1.5, "shotgun"),
        (2.5, 3.5, "railgun"),
        (3.5, 3.5, "rocket_launcher"),
    ]
    assert plan.zone == (4.5 * 24, 2.5 * 24)


@pytest.mark.parametrize(
    ("settings", "tile"), [({}, 24), ({"sides.enemy.radius": 10}, 30), ({"level.tile_size": 50}, 50)]
)
def test_a_tile_is_three_of_the_largest_radii_unless_set(tmp_path, settings, tile):
    plan = read(tmp_path, GRID, settings=settings)
    assert (plan.width, plan.height) == (6 * tile, 4 * tile)


def test_a_setting_listed_before_its_map_is_kept():
    settings = {"level.tile_size": 50, "level.map": "rooms"}
    assert fireteam.load_scenario("juggernaut", settings=settings).plan.unit == 50


def test_a_space_between_tiles_is_floor(tmp_path):
    assert walls(read(tmp_path, "###\n# #\n###")) == box(1, 1, 2, 2)


def test_the_legend_adds_and_replaces_tiles(tmp_path):
    plan = read(tmp_path, "e..\n.X.\n..#", legend={"X": "Wall", "#": "railgun", "e": "enemy"})
    assert walls(plan) == box(1, 1, 2, 2)
    assert places(plan, plan.items) == [(2.5, 2.5, "railgun")]
    assert places(plan, plan.spawns) == [(0.5, 0.5, "enemy")]


def test_an_indented_grid_in_a_scenario_reads_like_a_file(tmp_path):
    indented = "".join(f"    {row}\n" for row in GRID.splitlines())
    assert (
        scenario_plan(tmp_path, f'grid = """\n{indented}"""').fingerprint()
        == read(tmp_path, GRID).fingerprint()
    )


def test_a_fault_in_a_scenarios_grid_names_the_file(tmp_path):
    with pytest.raises(fireteam.InputError, match=r"mine\.toml: level\.grid, line 2: '\?' is not a tile"):
        scenario_plan(tmp_path, 'grid = """\n..\n.?\n"""')


def test_a_map_is_found_beside_its_scenario(tmp_path):
    saved(tmp_path, GRID, "maps/yard.txt")
    assert walls(scenario_plan(tmp_path, r"map = 'maps\yard.txt'")) == ELL


def test_a_scenarios_own_places_replace_the_maps(tmp_path):
    plan = read(tmp_path, GRID, starts=[[12, 36], [132, 36]], items=[{"kind": "health", "at": [12, 60]}])
    assert places(plan, plan.spawns) == [(0.5, 1.5, "squad"), (5.5, 1.5, "enemy")]
    assert places(plan, plan.items) == [(0.5, 2.5, "health")]


def test_two_points_are_a_thin_wall_and_more_are_a_solid(tmp_path):
    plan = scenario_plan(tmp_path, "walls = [[[50, 90], [10, 20]], [[100, 100], [200, 100], [100, 300]]]")
    assert walls(plan) == {(10, 20, 50, 90)} | ring((100, 100), (200, 100), (100, 300))
    assert not is_open(plan, 110, 110)
    assert is_open(plan, 190, 290)


def test_overlapping_solids_merge_and_stop_at_the_edge(tmp_path):
    first = [[600, 100], [700, 100], [700, 200], [600, 200]]
    second = [[650, 100], [900, 100], [900, 200], [650, 200]]
    plan = scenario_plan(tmp_path, f"walls = {[first, second]}")
    assert walls(plan) == {(600, 100, 850, 100), (600, 100, 600, 200), (600, 200, 850, 200)}


def test_a_polygon_that_crosses_itself_is_solid_in_both_halves(tmp_path):
    plan = scenario_plan(tmp_path, "walls = [[[10, 10], [30, 30], [30, 10], [10, 30]]]")
    assert walls(plan) == ring((10, 10), (20, 20), (10, 30)) | ring((30, 10), (20, 20), (30, 30))


@pytest.mark.parametrize(
    ("level", "message"),
    [("walls = [[[1, 2]]]", "at least two points"), ('map = "rooms"\nwidth = 5', "give one of")],
)
def test_an_impossible_level_table_is_refused(tmp_path, level, message):
    with pytest.raises(fireteam.InputError, match=message):
        scenario_plan(tmp_path, level)


@pytest.mark.parametrize("name", ["level.map", "level.txt"])
def test_moving_ai_is_told_by_its_content(tmp_path, name):
    plan = read(tmp_path, MOVING_AI, name)
    assert walls(plan) == ELL | box(4, 2, 5, 3)
    assert (plan.width, plan.height, plan.spawns, plan.items) == (6 * 24, 4 * 24, (), ())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "it is empty"),
        ("...\n\n..\n", "line 3: this row has 2 tiles, and it needs 3"),
        ("...\n.x.\n", "line 2: 'x' is not a tile. Give it a meaning in level.legend"),
        (MOVING_AI[:-7], "its height is 4, but it has 3 rows"),
        (MOVING_AI[:-3], "line 8: this row has 4 tiles, and it needs 6"),
        (MOVING_AI.replace("W", "?"), "line 7: '?' is not a tile"),
        (MOVING_AI.replace("width 6", "width six"), "starts with lines for type, height, width and map"),
    ],
)
def test_a_faulty_grid_is_refused_by_file_and_line(tmp_path, text, message):
    said = refusal(tmp_path, text)
    assert message in said
    assert said.startswith(str(tmp_path / "level.map"))


@pytest.mark.parametrize("name", ["pillars", "Rooms", "CORRIDORS"])
def test_a_shipped_level_is_the_same_for_both_sides(name):
    plan = fireteam.load_scenario("juggernaut", map=name).plan
    rows = [[is_open(plan, x + 0.5, y + 0.5) for x in range(31)] for y in range(31)]
    assert rows == rows[::-1]
    assert {(15.5, 28.5, "1"), (15.5, 2.5, "2")} < set(places(plan, plan.spawns))
    assert [item.y / plan.unit for item in plan.items] == [15.5] * 5


def test_a_misspelt_level_gets_a_suggestion():
    with pytest.raises(fireteam.InputError, match="Did you mean 'pillars'"):
        fireteam.load_scenario("juggernaut", map="pilars")


def test_a_grid_that_starts_with_spawns_is_not_taken_for_a_raven_map(tmp_path):
    plan = read(tmp_path, "1  2\n#  #\n")
    assert (plan.width, plan.height, len(plan.spawns)) == (4 * 24, 2 * 24, 2)


@pytest.mark.parametrize("end", "\t,;")
def test_an_empty_cell_of_a_spreadsheet_is_floor(tmp_path, end):
    cells = '|#||\n|||\n1| |"h"|2\n#\n'.replace("|", end)
    assert read(tmp_path, cells).fingerprint() == read(tmp_path, ".#..\n....\n1.h2\n#...").fingerprint()


def test_tabs_that_only_space_a_grid_out_are_ignored(tmp_path):
    assert read(tmp_path, "\t1.\t.#\n\t..\t.2").fingerprint() == read(tmp_path, "1..#\n...2").fingerprint()


def test_a_legends_word_must_mean_something(tmp_path):
    assert "level.legend.x: 'cove' has no meaning. Did you mean 'cover'?" in refusal(
        tmp_path, ".x.", legend={"x": "cove"}
    )
    plan = read(tmp_path, "x.y", legend={"x": "item plasma", "y": "start enemy"})
    assert (plan.items[0].label, plan.spawns[0].label) == ("plasma", "enemy")


@pytest.mark.parametrize("middle", ".#", ids=["open", "walls"])
def test_the_bots_of_a_side_take_its_spawns_in_turn(tmp_path, middle):
    path = saved(tmp_path, f"1.....1\n...{middle}...\n1.....2\n")
    settings = {"sides.squad.count": 3, "sides.squad.agents.3.start": [60, 60], "level.items": []}
    assert fireteam.check(path, settings=settings)["starts"]["squad"] == [[0.5, 0.5], [6.5, 0.5], [2.5, 2.5]]


def test_a_cell_with_several_tiles_is_refused(tmp_path):
    assert "line 2: a cell holds '1.0'" in refusal(tmp_path, "#,#\n1.0,2")
