import pytest

from fireteam.level.floorplan import Door
from tests.level.map_files import RAVEN, box, is_open, places, read, refusal, walls


def test_walls_spawns_and_items_keep_their_places(tmp_path):
    plan = read(tmp_path, RAVEN)
    assert (plan.width, plan.height) == (200, 100)
    assert walls(plan) == {(100, 0, 100, 40), (100, 60, 100, 100)}
    assert places(plan, plan.spawns) == [(30, 50, ""), (170, 50, "")]
    assert places(plan, plan.items) == [
        (20, 80, "health"),
        (40, 80, "railgun"),
        (60, 80, "rocket_launcher"),
        (80, 80, "shotgun"),
    ]


def test_each_door_gets_its_own_switches(tmp_path):
    plan = read(tmp_path, RAVEN + "12 11 10 6 150 20 3\n11 10 160 30 160 0 1 11")
    assert plan.doors == (
        Door((100, 40), (100, 60), ((85, 30, 5), (115, 70, 4))),
        Door((160, 30), (160, 0), ((150, 20, 3),)),
    )


@pytest.mark.parametrize("settings", [{"sides.enemy.radius": 16}, {"level.scale": 2}])
def test_the_map_grows_with_the_body_or_by_its_scale(tmp_path, settings):
    plan = read(tmp_path, RAVEN, settings=settings)
    assert (plan.width, plan.height, plan.spawns[0].x) == (400, 200, 60)
    assert plan.doors == (Door((200, 80), (200, 120), ((170, 60, 10), (230, 140, 8))),)


@pytest.mark.parametrize(("index", "is_room"), [(0, True), (-1, False)])
def test_an_enclosure_is_solid_unless_a_live_node_is_in_it(tmp_path, index, is_room):
    sides = "".join(f"0 {x1} {y1} {x2} {y2} 0 1\n" for x1, y1, x2, y2 in box(10, 10, 25, 25))
    plan = read(tmp_path, RAVEN.replace("Index: 0", f"Index: {index}") + sides)
    assert is_open(plan, 15, 15) == is_room
    assert is_open(plan, 50, 15)


@pytest.mark.parametrize(
    "text",
    [
        RAVEN + "0" + " -1.07374e+008" * 6,
        RAVEN.replace("\n0\n", "\n1\nFrom: 0 To: 0 Cost: 1.5 Flags: 64 ID: 7\n"),
        RAVEN.replace("1\nIndex: 0 PosX: 20 PosY: 20", "0"),
        RAVEN.replace("Index:", "Node").replace("\n", " "),
    ],
    ids=["junk wall", "edges", "no nodes", "other labels on one line"],
)
def test_what_makes_no_difference(tmp_path, text):
    assert read(tmp_path, text).fingerprint() == read(tmp_path, RAVEN).fingerprint()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RAVEN[:20], "ends in the middle of its nodes"),
        (RAVEN[: RAVEN.index("0 100 0 100")], "ends before its walls and spawns"),
        (RAVEN[:-4], "ends in the middle of an entity"),
        (RAVEN[: RAVEN.index("12 9")], "door 7 lists 2 switches, but has 1"),
        (RAVEN + "3 1 2 3", "line 16: 3 is not a type of entity"),
        (RAVEN.replace("170", "nan"), "line 8: expected a number in an entity, but found 'nan'"),
        (RAVEN.replace("170", "1e308"), "line 8: expected a number"),
        (RAVEN.replace("200 100", "200 -5"), "line 4: its size is 200 x -5"),
    ],
)
def test_a_faulty_map_is_refused(tmp_path, text, message):
    assert message in refusal(tmp_path, text)
