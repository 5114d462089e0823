"""`.obj` files, in metres with y up."""

import pytest

import fireteam
from tests.level.map_files import box, is_open, outlines, read, refusal, saved, walls
from tests.level.test_untidy_files import SAVINGS


def floor(left, top, right, bottom, height=0, far_height=None):
    far = height if far_height is None else far_height
    return [[(left, height, top), (left, height, bottom), (right, far, bottom), (right, far, top)]]


def block(left, top, right, bottom, height, base=0):
    (lid,) = floor(left, top, right, bottom, base + height)
    foot = [(x, base, z) for x, _, z in lid]
    return [lid, foot[::-1], *([foot[at - 1], foot[at], lid[at], lid[at - 1]] for at in range(4))]


def obj(faces, corner="{}"):
    lines = [f"v {x} {y} {z}" for face in faces for x, y, z in face]
    lines += [
        "f " + " ".join(corner.format(4 * at + each) for each in (1, 2, 3, 4)) for at in range(len(faces))
    ]
    return "# Forêt\nmtllib missing.mtl\n" + "\n".join(lines) + "\n"


def mesh(folder, faces, **level):
    return read(folder, obj(faces), "level.obj", **level)


def rounded(segments):
    return {tuple(round(value, 1) for value in each) for each in segments}


ROOM = floor(0, 0, 10, 10) + block(2, 2, 3, 6, 3) + block(6, 6, 7, 7, 1)
RING = floor(0, 0, 10, 3) + floor(0, 7, 10, 10) + floor(0, 3, 3, 7) + floor(7, 3, 10, 7)


def test_geometry_gives_walls_and_cover_by_their_height(tmp_path):
    plan = mesh(tmp_path, ROOM)
    assert (walls(plan), outlines(plan, plan.cover)) == (box(2, 2, 3, 6), box(6, 6, 7, 7))
    assert plan.unit == pytest.approx(8 / 0.35)


@pytest.mark.parametrize("saving", SAVINGS)
def test_it_reads_the_same_however_it_is_saved(tmp_path, saving):
    plain = mesh(tmp_path, ROOM).fingerprint()
    assert read(tmp_path, SAVINGS[saving](obj(ROOM, "{0}/1/{0}")), "Château.OBJ").fingerprint() == plain


def test_a_roof_as_wide_as_the_floor_is_asked_about(tmp_path):
    house = ROOM + block(0, 0, 10, 10, 0.5, base=3) + block(4, 4, 5, 5, 2, base=3.5)
    assert "storeys at the heights 0, 3.5. Choose one, as in --set level.storey=0" in refusal(
        tmp_path, obj(house), "a.obj"
    )
    assert walls(mesh(tmp_path, house, storey=0)) == box(2, 2, 3, 6)
    assert walls(mesh(tmp_path, house, storey=3.5)) == box(4, 4, 5, 5)


def test_z_up_and_centimetres_are_asked_about(tmp_path):
    unreal = [[(200 * x, -200 * z, 100 * y) for x, y, z in face] for face in ROOM]
    assert "--set level.up=z" in refusal(tmp_path, obj(unreal), "a.obj")
    assert "--set level.scale=0.2286" in refusal(tmp_path, obj(unreal), "a.obj", up="z")
    plan = mesh(tmp_path, unreal, up="Z", scale=0.25)
    assert (walls(plan), outlines(plan, plan.cover)) == (
        box(400, 400, 600, 1200),
        box(1200, 1200, 1400, 1400),
    )


def test_ground_that_slopes_away_gets_a_warning(tmp_path):
    assert "slopes away" in mesh(tmp_path, ROOM + floor(10, 0, 16, 10, 0, 2)).warnings[0]


@pytest.mark.parametrize("order", [1, -1], ids=["facing up", "facing down"])
def test_a_navigation_mesh_is_widened_by_a_bodys_radius(tmp_path, order):
    plan = mesh(tmp_path, [face[::order] for face in RING])
    assert plan.origin == pytest.approx((-0.35, -0.35))
    assert rounded(walls(plan)) == box(3.7, 3.7, 7, 7)


def test_a_thin_wall_in_a_navigation_mesh_does_not_vanish(tmp_path):
    halves = floor(0, 0, 4.8, 8) + floor(5.2, 0, 10, 8) + floor(0, 8, 10, 10)
    found = fireteam.check(saved(tmp_path, obj(halves), "a.obj"), route=((3, 1), (7, 1)))
    assert found["route_length"] > 14


def test_a_navigation_mesh_is_followed_up_its_ramps_but_not_over_itself(tmp_path):
    ramp, landing, bridge = floor(10, 0, 20, 3, 0, 4), floor(20, 0, 23, 6.5, 4), floor(4, 3.5, 20, 6.5, 4)
    lower = floor(0, 0, 10, 10) + floor(0, 10, 10, 25)
    plan = mesh(tmp_path, lower + ramp + landing + bridge)
    assert [is_open(plan, *each) for each in ((5, 20), (15, 1), (22, 5), (15, 5))] == [
        True,
        True,
        True,
        False,
    ]
    upper = mesh(tmp_path, lower + ramp + landing + bridge, storey=4)
    assert is_open(upper, 15 - upper.origin[0], 5)
    assert "no floor at the height 9" in refusal(tmp_path, obj(lower), "a.obj", storey=9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("v 0 0 0\n", "it has no faces"),
        (obj(RING) + "f 1 2 99", "a vertex or a face is faulty"),
        (obj(RING) + "f 1 2", "a vertex or a face is faulty"),
        (obj(RING).replace("v 0 0 0", "v 0 nan 0"), "a vertex or a face is faulty"),
        (obj(RING).replace("v 0 0 0", "v 0 0"), "a vertex or a face is faulty"),
        (obj(RING) + "f -1 -2 -3\nv 0 0 0", "count their corners backwards"),
        (obj(RING) + "f 1 2 3\n" * 100_000, "100,004 faces"),
        (obj(RING) + "f 1 2 3\n" * 20_000, "triangles in a navigation mesh"),
    ],
    ids=range(8),
)
def test_a_faulty_or_oversized_file_is_refused(tmp_path, text, message):
    assert message in refusal(tmp_path, text, "level.obj")
