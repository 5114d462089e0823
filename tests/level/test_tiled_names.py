"""What in a Tiled map counts as a wall, a spawn or an item, by convention and by option."""

import pytest

from tests.level.map_files import (
    box,
    is_open,
    layer,
    objects,
    places,
    read,
    refusal,
    stated,
    tileset,
    tmx,
    walls,
)

ONE, OTHER = {(1, 1): 1}, {(3, 3): 2}
AT_ONE, AT_OTHER = box(1, 1, 2, 2), box(3, 3, 4, 4)


def marked(folder, *parts, **level):
    plan = read(folder, tmx(layer("Walls", {}), *parts), **level)
    return [spawn.label for spawn in plan.spawns], [item.label for item in plan.items]


@pytest.mark.parametrize(
    "solid",
    [
        *(
            layer(name, ONE)
            for name in ("walls", "COLLISION", "Inner Walls 2", "collisionLayer", "Obstacles")
        ),
        layer("A", ONE, 'class="Solid"'),
        layer("A", ONE, inside=stated("Collides", "TRUE")),
        f'<group name="Walls">{layer("A", ONE)}</group>',
        tileset('<tile id="0" type="WALL"/>') + layer("A", ONE | OTHER),
        tileset(f'<tile id="0">{stated("SOLID", "yes")}</tile>') + layer("A", ONE | OTHER),
        objects(
            "A",
            '<object class="Wall" x="16" y="16" width="16" height="16"/>',
            '<object width="9" height="9"/>',
        ),
    ],
    ids=range(11),
)
def test_the_usual_ways_to_say_solid(tmp_path, solid):
    assert walls(read(tmp_path, tmx(layer("Ground", OTHER), solid))) == AT_ONE


@pytest.mark.parametrize(
    "harmless",
    [
        *(layer(name, OTHER) for name in ("Wallpaper", "Wall shadows", "No Collision", "non-solid")),
        layer("More walls", OTHER, inside=stated("solid", "false")),
        tileset(f'<tile id="1">{stated("solid", "false")}</tile>') + layer("More walls", OTHER),
    ],
    ids=range(6),
)
def test_what_only_looks_solid(tmp_path, harmless):
    assert walls(read(tmp_path, tmx(layer("Walls", ONE), harmless))) == AT_ONE


def test_a_note_says_which_layers_were_taken(tmp_path):
    plan = read(tmp_path, tmx(layer("Ground", OTHER), layer("Walls", ONE)))
    assert plan.notes == ("Walls come from: 'Walls'.",)


def test_an_unclear_map_lists_its_layers_and_the_options(tmp_path):
    ground = {(x, y): 7 if y else 4 for x in range(8) for y in range(4)}
    lines = refusal(
        tmp_path, tmx(layer("Ground", ground), objects("Props", "<object/>", "<object/>"))
    ).splitlines()
    assert lines[1:3] == [
        "    'Ground': tiles on 50% of the map, most often 7, 4",
        "    'Props': 2 objects",
    ]
    assert "--solid LAYER" in lines[3]
    assert "--floor LAYER" in lines[3]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"solid": "FORÊT"}, AT_OTHER | box(5, 5, 6, 6)),
        ({"solid": "fore\u0302t"}, AT_OTHER | box(5, 5, 6, 6)),
        ({"solid": "Outside"}, AT_OTHER | box(5, 5, 6, 6)),
        ({"solid": ["forêt:2", "walls"]}, AT_OTHER | AT_ONE),
        ({"solid": "forêt:1, 8-10"}, box(5, 5, 6, 6)),
        ({"solid": "None"}, set()),
        ({"floor": "forêt:2"}, AT_OTHER),
    ],
)
def test_named_layers_replace_the_conventions(tmp_path, options, expected):
    forest = f'<group name="outside">{layer("Forêt", OTHER | {(5, 5): 9})}</group>'
    plan = read(tmp_path, tmx(layer("Walls", ONE), forest), **options)
    assert walls(plan) == expected


def test_all_outside_the_floor_is_wall(tmp_path):
    plan = read(tmp_path, tmx(layer("Ground", ONE, 'offsetx="8"')), floor="ground")
    assert is_open(plan, 2.25, 1.5)
    assert not is_open(plan, 1.25, 1.5)


@pytest.mark.parametrize("option", ["solid", "floor", "spawn_layer", "item_layer"])
def test_a_misspelt_layer_gets_a_suggestion(tmp_path, option):
    assert "no layer 'Wals'. Did you mean 'walls'?" in refusal(
        tmp_path, tmx(layer("Walls", ONE)), **{option: "Wals"}
    )


def test_a_floor_may_be_of_objects_but_not_empty(tmp_path):
    rooms = objects("Rooms", '<object x="16" y="16" width="32" height="64"/>')
    assert walls(read(tmp_path, tmx(rooms), floor="rooms")) == box(1, 1, 3, 5)
    assert "--floor names no tiles or shapes" in refusal(tmp_path, tmx(objects("Rooms")), floor="rooms")


@pytest.mark.parametrize(
    ("part", "side"),
    [
        (objects("SPAWNS", "<object/>"), ""),
        (objects("A", '<object type="PlayerStart"/>'), "squad"),
        (objects("A", '<object name="Enemy Spawn"/>'), "enemy"),
        (objects("Squad spawns", "<object/>"), "squad"),
        (objects("Spawns", f"<object>{stated('Team', 2)}</object>"), "2"),
        (tileset('<tile id="0" class="spawn"/>') + layer("A", ONE | OTHER), ""),
    ],
    ids=range(6),
)
def test_the_usual_ways_to_say_spawn(tmp_path, part, side):
    assert marked(tmp_path, part) == ([side], [])


@pytest.mark.parametrize(
    ("part", "kind"),
    [
        (objects("A", '<object name="Rocket Launcher"/>'), "rocket_launcher"),
        (objects("A", '<object class="MEDKIT"/>'), "health"),
        (objects("Spawns", '<object name="shotgunSpawn2"/>'), "shotgun"),
        (objects("A", f"<object>{stated('Weapon', 'Railgun')}</object>"), "railgun"),
        (layer("Health", ONE), "health"),
        (objects("Weapon spawns", '<object name="plasma"/>'), "plasma"),
    ],
    ids=range(6),
)
def test_the_usual_ways_to_say_item(tmp_path, part, kind):
    assert marked(tmp_path, part) == ([], [kind])


def test_a_weapons_name_may_end_in_a_number(tmp_path):
    gun = {"weapons.mp5": {"shots_per_second": 9, "damage": 1, "pickup_rounds": 30}}
    assert marked(tmp_path, objects("A", '<object name="MP5"/>'), settings=gun) == ([], ["mp5"])


def test_a_layer_full_of_unknown_items_is_not_past_the_limit(tmp_path):
    things = objects("Items", *['<object name="coin"/>'] * 500, '<object name="health"/>')
    assert marked(tmp_path, things) == ([], ["health", "coin"])


def test_named_layers_of_spawns_and_items_replace_the_conventions(tmp_path):
    usual = objects("Spawns", '<object name="enemy"/>'), objects("Items", '<object name="health"/>')
    named = objects("Départs", '<object name="squad"/>'), objects("Butin", '<object name="railgun"/>')
    found = marked(tmp_path, *usual, *named, spawn_layer="DÉPARTS", item_layer="butin")
    assert found == (["squad"], ["railgun"])


def test_markers_among_walls_stand_at_their_middles_and_are_not_solid(tmp_path):
    spawn = '<object name="spawn" x="16" y="32" width="32" height="16"/>'
    plan = read(
        tmp_path, tmx(objects("Walls", spawn, '<object class="Zone" x="64" y="64" width="32" height="32"/>'))
    )
    assert walls(plan) == set()
    assert places(plan, plan.spawns) == [(2, 2.5, "")]
    assert plan.zone == (5 * 24, 5 * 24)
