"""Cutting a level's triangles into a floor plan, through the reader of baked Godot scenes."""

import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull

import fireteam
from fireteam import InputError
from fireteam.level.readers.godot import read_scene


def solid(corners):
    """The faces of a convex body, each turned outwards."""
    corners = np.array(corners, float)
    faces = corners[ConvexHull(corners).simplices]
    normals = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    is_inward = (normals * (faces[:, 0] - corners.mean(axis=0))).sum(axis=1) < 0
    faces[is_inward] = faces[is_inward, ::-1]
    return faces.tolist()


def box(x, y, heights):
    return solid(list(product(x, y, heights)))


FLOOR = box((0, 10), (0, 10), (-1, 0))


def scene_text(*bodies, **changes):
    scene = {
        "kind": "fireteam scene",
        "format": 1,
        "metre": 1,
        "corner": [0, 0],
        "size": [10, 10],
        "storey": 0,
    }
    return json.dumps(scene | {"triangles": [face for body in bodies for face in body]} | changes)


def plan_of(*bodies, **changes):
    return read_scene(scene_text(*bodies, **changes), "scene")


def kind_at(plan, x, y):
    kinds = {"wall": plan, "cover": plan.cover, "gap": plan.gaps}
    found = (
        name for name, each in kinds.items() if plan.is_within(each.solid, np.array([x]), np.array([y]))[0]
    )
    return next(found, "floor")


@pytest.mark.parametrize(
    ("heights", "kind"),
    [
        ((0, 3), "wall"),
        ((1.2, 3), "wall"),
        ((0, 1), "cover"),
        ((0, 0.5), "gap"),
        ((0, 0.2), "floor"),
        ((2, 3), "floor"),
    ],
)
def test_a_box_is_what_its_height_makes_it(heights, kind):
    plan = plan_of(FLOOR, box((2, 4), (5, 6), heights))
    assert (kind_at(plan, 3, 5.5), kind_at(plan, 5.5, 3)) == (kind, "floor")


def test_a_hole_in_the_floor_is_a_gap_but_a_seam_is_not():
    plan = plan_of(*(box(x, (0, 10), (-1, 0)) for x in ((0, 3), (3.001, 6), (8, 10))))
    assert [kind_at(plan, x, 5) for x in (3.0005, 7, 9)] == ["floor", "gap", "floor"]


def test_a_ramp_stops_a_body_where_it_passes_the_knee():
    ramp = solid([(x, y, height) for y in (4, 6) for x, height in ((2, 0), (8, 0), (8, 3))])
    assert [kind_at(plan_of(FLOOR, ramp), x, 5) for x in (2.5, 3.2, 4, 6)] == [
        "floor",
        "gap",
        "cover",
        "wall",
    ]


def test_a_room_inside_walls_is_open_and_a_sheet_is_a_wall():
    sides = [((1, 9), (1, 2)), ((1, 9), (8, 9)), ((1, 2), (1, 9)), ((8, 9), (1, 9))]
    sheet = [[(5, 3, 0), (5, 7, 0), (5, 7, 3)], [(5, 3, 0), (5, 7, 3), (5, 3, 3)]]
    plan = plan_of(FLOOR, *(box(x, y, (0, 3)) for x, y in sides), sheet)
    assert (kind_at(plan, 4, 5), plan.solid.area) == ("floor", 8 * 8 - 6 * 6)
    assert sorted([5, 3, 5, 7]) in np.sort(plan.walls).tolist()


def test_each_storey_has_its_own_walls_and_the_widest_is_the_default():
    house = (FLOOR, box((0, 6), (0, 10), (3, 4)), box((1, 2), (1, 2), (0, 3)), box((4, 5), (1, 2), (4, 7)))

    def row(storey):
        return [kind_at(plan_of(*house, storey=storey), x, 1.5) for x in (1.5, 4.5, 8)]

    assert row(0) == row(None) == ["wall", "floor", "floor"]
    assert row(4) == ["floor", "wall", "gap"]
    with pytest.raises(InputError, match=r"under the ground\. The heights with the most floor are 0, 4"):
        row(-1)


SPAN = st.lists(st.integers(0, 10), min_size=2, max_size=2, unique=True).map(sorted)


@given(st.lists(st.tuples(SPAN, SPAN), min_size=1, max_size=6))
def test_boxes_that_touch_and_overlap_cover_just_their_own_tiles(boxes):
    plan = plan_of(FLOOR, *(box(x, y, (0, 3)) for x, y in boxes))
    tiles = np.zeros((10, 10), bool)
    for x, y in boxes:
        tiles[slice(*x), slice(*y)] = True
    assert (plan.is_within(plan.solid, *(np.mgrid[:10, :10] + 0.5).reshape(2, -1)) == tiles.ravel()).all()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (scene_text(FLOOR, format=2), "newer"),
        (scene_text(FLOOR, size=[0, 1]), "size.0"),
        (scene_text(FLOOR, storey=1e99), "storey"),
        (scene_text(FLOOR)[:-9], "not a baked scene"),
    ],
    ids=range(4),
)
def test_a_damaged_scene_is_named(text, complaint, tmp_path):
    (tmp_path / "a.level.json").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=complaint):
        fireteam.load_scenario("guards", map=tmp_path / "a.level.json")
