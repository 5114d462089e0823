"""Where Tiled's objects and collision shapes lie. A tile is 16 pixels, and expected places are in tiles."""

import numpy as np
import pytest

from tests.level.map_files import (
    box,
    is_open,
    layer,
    objects,
    places,
    read,
    rectangle,
    ring,
    saved,
    stated,
    tileset,
    tmj,
    tmx,
    walls,
)

ACROSS, DOWN, DIAGONAL, HEXAGONAL = 0x80000000, 0x40000000, 0x20000000, 0x10000000


def tile_with(shape):
    return f'<tile id="0"><objectgroup>{shape}</objectgroup></tile>'


CORNER = tile_with('<object x="0" y="0" width="8" height="4"/>')


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        ('width="32" height="16">', box(3, 2, 5, 3)),
        ('width="32" height="16" rotation="90">', box(2, 2, 3, 4)),
        ('width="32" height="16" rotation="-450">', box(3, 0, 4, 2) - {(3, 0, 4, 0)}),
        ('width="80" rotation="36.869898">', {(3, 2, 7, 5)}),
        ('><polygon points="0,0 32,0 0,16"/>', ring((3, 2), (5, 2), (3, 3))),
        ('rotation="180"><polygon points="0,0 32,0 0,16"/>', ring((3, 2), (1, 2), (3, 1))),
        ('><polyline points="0,0 32,0 32,16"/>', {(3, 2, 5, 2), (5, 2, 5, 3)}),
        ("><point/>", set()),
        ('width="32" height="16"><text wrap="1">Mind the gap</text>', set()),
        ('gid="1" width="32" height="16">', box(3, 1, 5, 2)),
        ('gid="1" width="32" height="16" rotation="90">', box(3, 2, 4, 4)),
    ],
)
def test_an_object_turns_clockwise_about_its_position(tmp_path, thing, expected):
    text = tmx(tileset(), objects("Walls", f'<object x="48" y="32" {thing}</object>'))
    assert walls(read(tmp_path, text)) == expected


def test_json_objects(tmp_path):
    corners = [{"x": 0, "y": 0}, {"x": 32, "y": 0}, {"x": 0, "y": 16}]
    things = [{"x": 16, "y": 16, "polygon": corners}, {"x": 16, "y": 64, "polyline": corners[:2]}]
    plan = read(tmp_path, tmj({"type": "objectgroup", "name": "Walls", "objects": things}))
    assert walls(plan) == ring((1, 1), (3, 1), (1, 2)) | {(1, 4, 3, 4)}


def test_an_ellipse_fills_its_rectangle_but_for_the_corners(tmp_path):
    plan = read(
        tmp_path, tmx(objects("Walls", '<object x="16" y="32" width="64" height="32"><ellipse/></object>'))
    )
    x, y = (plan.walls / plan.unit).reshape(-1, 2).T
    assert np.hypot((x - 3) / 2, y - 3) == pytest.approx(np.ones(32), abs=0.001)
    assert not is_open(plan, 4.8, 3)
    assert is_open(plan, 4.8, 2.2)


@pytest.mark.parametrize(
    ("alignment", "expected"),
    [("topleft", box(3, 3, 5, 4)), ("center", box(2, 2.5, 4, 3.5)), ("bottomright", box(1, 2, 3, 3))],
)
def test_a_tileset_sets_the_anchor_of_its_objects(tmp_path, alignment, expected):
    tiles = tileset(attributes=f'firstgid="1" objectalignment="{alignment}"')
    things = objects("Walls", '<object gid="1" x="48" y="48" width="32" height="16"/>')
    assert walls(read(tmp_path, tmx(tiles, things))) == expected


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        (0, box(2, 3, 2.5, 3.25)),
        (HEXAGONAL, box(2, 3, 2.5, 3.25)),
        (ACROSS, box(2.5, 3, 3, 3.25)),
        (DOWN, box(2, 3.75, 2.5, 4)),
        (DIAGONAL, box(2, 3, 2.25, 3.5)),
        (DIAGONAL | ACROSS, box(2.75, 3, 3, 3.5)),
        (DIAGONAL | DOWN, box(2, 3.5, 2.25, 4)),
    ],
)
def test_a_collision_shape_flips_with_its_tile_diagonally_first(tmp_path, flips, expected):
    text = tmx(tileset(CORNER), layer("Ground", {(2, 3): 1 | flips, (5, 5): 2}))
    assert walls(read(tmp_path, text)) == expected


def test_a_tile_object_stretches_and_flips_its_collision_shape(tmp_path):
    things = objects("Props", f'<object gid="{1 | ACROSS}" x="16" y="80" width="32" height="64"/>')
    assert walls(read(tmp_path, tmx(tileset(CORNER), things))) == box(2, 1, 3, 2)


def test_a_tall_tile_stands_on_its_cell_and_moves_by_its_tilesets_offset(tmp_path):
    tiles = tileset('<tileoffset x="4" y="8"/>', CORNER, height=32)
    assert walls(read(tmp_path, tmx(tiles, layer("Ground", {(2, 3): 1})))) == box(2.25, 2.5, 2.75, 2.75)


def test_shaped_and_whole_tiles_merge(tmp_path):
    tiles = tileset(tile_with('<object width="8" height="16"/>'))
    assert walls(read(tmp_path, tmx(tiles, layer("Walls", {(1, 1): 2, (2, 1): 1})))) == box(1, 1, 2.5, 2)


def test_a_point_on_a_tile_is_no_collision_shape(tmp_path):
    tiles = tileset(tile_with('<object x="4" y="4"><point/></object>'))
    assert walls(read(tmp_path, tmx(tiles, layer("Walls", {(1, 1): 1})))) == box(1, 1, 2, 2)


def isometric(folder, *parts):
    return read(folder, tmx(*parts, orientation="isometric", tile_width=32))


def test_an_isometric_map_is_flat_and_measures_objects_in_tile_heights(tmp_path):
    things = objects("Obstacles", '<object x="64" y="16" width="32" height="16"/>')
    plan = isometric(
        tmp_path, layer("Walls", {(1, 2): 1}), things, objects("Spawns", '<object x="24" y="88"/>')
    )
    assert walls(plan) == box(1, 2, 2, 3) | box(4, 1, 6, 2)
    assert places(plan, plan.spawns) == [(1.5, 5.5, "")]


def test_an_isometric_offset_is_on_the_screen(tmp_path):
    assert walls(isometric(tmp_path, layer("Walls", {(1, 2): 1}, 'offsetx="32"'))) == box(2, 1, 3, 2)


def test_an_isometric_collision_shape_is_drawn_on_the_tiles_picture(tmp_path):
    top_half = tile_with('<object x="16" y="0"><polygon points="0,0 16,8 -16,8"/></object>')
    tiles = f'<tileset firstgid="1" tilewidth="32" tileheight="16">{top_half}</tileset>'
    assert walls(isometric(tmp_path, tiles, layer("Ground", {(2, 3): 1}))) == ring((2, 3), (3, 3), (2, 4))


def test_an_isometric_tile_object_hangs_from_the_middle_of_its_foot(tmp_path):
    things = objects("Items", '<object name="health" gid="1" x="48" y="64" width="32" height="16"/>')
    plan = isometric(tmp_path, tileset(), layer("Walls", {}), things)
    assert places(plan, plan.items) == [(2.5, 3.5, "health")]


def test_an_isometric_tilesets_shapes_are_on_its_grid_at_the_foot_of_the_picture(tmp_path):
    left_half = tile_with('<object x="0" y="0" width="8" height="16"/>')
    grid = '<grid orientation="isometric" width="32" height="16"/>'
    tiles = f'<tileset firstgid="1" tilewidth="32" tileheight="48">{grid}{left_half}</tileset>'
    assert walls(isometric(tmp_path, tiles, layer("Ground", {(2, 3): 1, (2, 4): 1}))) == box(2, 3, 2.5, 5)


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ("", box(2, 2, 6, 4)),
        ('tilerendersize="grid"', box(2, 3, 3, 4)),
        ('tilerendersize="grid" fillmode="preserve-aspect-fit"', box(2, 3.25, 3, 3.75)),
    ],
)
def test_a_large_tile_may_be_drawn_at_the_size_of_the_grid(tmp_path, attributes, expected):
    whole = tile_with('<object width="64" height="32"/>')
    tiles = f'<tileset firstgid="1" tilewidth="64" tileheight="32" {attributes}>{whole}</tileset>'
    assert walls(read(tmp_path, tmx(tiles, layer("Ground", {(2, 3): 1})))) == expected


def test_a_capsule_has_round_ends_and_straight_sides(tmp_path):
    plan = read(tmp_path, tmx(objects("Walls", rectangle(1, 1, 3, 7, inside="<capsule/>"))))
    assert walls(plan) > {(1, 2, 1, 6), (3, 2, 3, 6)}
    assert [is_open(plan, *each) for each in ((1.1, 1.1), (2, 1.1), (2.9, 6.9), (2.9, 6))] == [
        True,
        False,
    ] * 2


def test_a_collision_shape_may_come_from_a_template_beside_its_tileset(tmp_path):
    saved(tmp_path, '<template><object width="8" height="16"/></template>', "kit/half.tx")
    saved(tmp_path, tileset(tile_with('<object template="half.tx" x="8"/>'), attributes=""), "kit/stone.tsx")
    text = tmx('<tileset firstgid="1" source="kit/stone.tsx"/>', layer("Ground", {(2, 3): 1}))
    assert walls(read(tmp_path, text)) == box(2.5, 3, 3, 4)


@pytest.mark.parametrize("harmless", [f">{stated('solid', 'false')}", 'class="Trigger">'])
def test_a_shape_that_is_not_solid_blocks_nothing_even_among_walls(tmp_path, harmless):
    tiles = tileset(tile_with(f'<object width="16" height="16" {harmless}</object>'))
    assert walls(read(tmp_path, tmx(tiles, layer("Walls", {(1, 1): 1, (3, 3): 2})))) == box(3, 3, 4, 4)


def test_oblong_tiles_keep_their_shape_unless_they_stand_for_squares(tmp_path):
    pillar = objects("Walls", '<object x="128" y="64" width="32" height="32"/>')
    text = tmx(layer("More walls", {(1, 1): 1}), pillar, layer("Spawns", {(0, 6): 1}), tile_width=32)
    plan = read(tmp_path, text)
    assert (plan.width / plan.height, places(plan, plan.spawns)) == (2, [(1, 6.5, "")])
    assert walls(plan) == box(2, 1, 4, 2) | box(8, 4, 10, 6)
    assert walls(read(tmp_path, text, square_tiles=True)) == box(1, 1, 2, 2) | box(4, 4, 5, 6)


def test_seams_between_shapes_and_at_the_edge_are_closed(tmp_path):
    tiles = tileset(tile_with('<object x="0.25" y="0.25" width="15.5" height="15.5"/>'))
    plan = read(tmp_path, tmx(tiles, layer("Walls", {(3, row): 1 for row in range(3)})))
    assert walls(plan) == {(3.016, 0, 3.016, 2.984), (3.984, 0, 3.984, 2.984), (3.016, 2.984, 3.984, 2.984)}


def test_an_arrow_slit_is_no_seam(tmp_path):
    plan = read(tmp_path, tmx(objects("Walls", rectangle(1, 1, 2, 3), rectangle(1, 3.125, 2, 5))))
    assert walls(plan) == box(1, 1, 2, 3) | box(1, 3.125, 2, 5)


def test_a_line_that_stops_just_short_of_another_is_joined_to_it(tmp_path):
    lines = (f'<object><polyline points="{points}"/></object>' for points in ("16,16 64,16", "32,16.5 32,64"))
    assert (2, 1, 2, 1.031) in walls(read(tmp_path, tmx(objects("Walls", *lines))))
