"""Reading a layered map: which word counts, which layer gives way, and where the game is played."""

import pytest

import fireteam
from fireteam.scenario.stage_building import build_stage
from tests.level.map_files import (
    box,
    is_open,
    layer,
    meanings,
    objects,
    outlines,
    places,
    point,
    read,
    rectangle,
    refusal,
    saved,
    stated,
    tileset,
    tmx,
    walls,
)

ONE, OTHER = {(1, 1): 1}, {(3, 3): 2}
AT_ONE, AT_OTHER = box(1, 1, 2, 2), box(3, 3, 4, 4)
COLUMN = {(4, row): 1 for row in range(1, 7)}
HIDDEN = 'visible="0"'
FLAGGED = tileset(f'<tile id="1">{stated("collision", "true")}</tile>')


def meaning_of(folder, attributes="", inside="", among="Things"):
    plan = read(
        folder, tmx(layer("More walls", {}), objects(among, rectangle(1, 1, 2, 2, attributes, inside)))
    )
    return plan.parts[-1].meaning


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        (('class="Wall" name="health"', stated("cover", "true"), "Spawns"), "cover"),
        (('class="Wall" name="health"', "", "Spawns"), "wall"),
        (('name="health"', "", "Spawns"), "item health"),
        (("", "", "Spawns"), "spawn"),
        (('class="Zombie"', stated("weapon", "shotgun")), "start enemy"),
        (('class="Spawner"', stated("weapon", "shotgun")), "item shotgun"),
    ],
)
def test_a_property_counts_first_then_a_class_then_a_name_and_then_the_layer(tmp_path, thing, expected):
    assert meaning_of(tmp_path, *thing) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *((name, "start squad") for name in ("Hero", "PLAYERSTART", "player_position")),
        *((name, "start enemy") for name in ("big zombie 3", "MobSpawner", "Goblins")),
        *((name, "item shotgun") for name in ("weaponShotgun", "WEAPONSHOTGUN", "pickup-shotgun (2)")),
        *((name, "item health") for name in ("HealthKit", "item_medkit", "first aid")),
        *((name, "wall") for name in ("wall_left_2", "PlayerBlocker", "CollisionBox", "invisible barrier")),
        *((name, "nothing") for name in ("wall torch", "PlayerCamera", "npc_spawn", "Start Room")),
        ("AmmoSpawner", "item ammo"),
        ("Pistol", "item pistol"),
        ("water collision", "gap"),
        ("half wall", "cover"),
    ],
)
def test_the_last_word_of_a_name_says_what_it_is(tmp_path, name, expected):
    assert meaning_of(tmp_path, f'name="{name}"') == expected


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("isSolid", "true", "wall"),
        ("walkable", "false", "wall"),
        ("no_collision", "true", "nothing"),
        ("type", "Wall", "wall"),
    ],
)
def test_other_properties_that_say_solid(tmp_path, name, value, expected):
    assert meaning_of(tmp_path, inside=stated(name, value)) == expected


def test_a_wall_that_is_transparent_is_a_gap(tmp_path):
    assert meaning_of(tmp_path, inside=stated("transparent", "true"), among="Walls") == "gap"


@pytest.mark.parametrize("name", ["Above Player", "Start island", "Behind enemies"])
def test_art_that_mentions_an_actor_is_no_spawn(tmp_path, name):
    assert read(tmp_path, tmx(layer("Walls", {}), layer(name, ONE))).spawns == ()


def test_a_layer_is_nearer_than_its_group(tmp_path):
    room = f'<group name="Spawn points">{objects("Walls", rectangle(1, 1, 2, 2))}</group>'
    plan = read(tmp_path, tmx(room, f'<group name="Walls">{layer("Shadows", OTHER)}</group>'))
    assert (walls(plan), plan.spawns) == (AT_ONE, ())


def among_walls(*names):
    return tmx(
        objects(
            "Obstacles",
            *(rectangle(2 * at + 1, 1, 2 * at + 2, 2, f'name="{name}"') for at, name in enumerate(names)),
        )
    )


def test_actors_and_doors_among_walls_are_not_solid(tmp_path):
    plan = read(tmp_path, among_walls("wall", "hero", "monster", "door"))
    assert (walls(plan), places(plan, plan.spawns)) == (AT_ONE, [(3.5, 1.5, "squad"), (5.5, 1.5, "enemy")])


def test_a_strange_name_is_asked_about_only_in_a_layer_that_names_its_walls(tmp_path):
    assert walls(read(tmp_path, among_walls("gizmo"))) == AT_ONE
    assert walls(read(tmp_path, among_walls("wall", "crate"))) == AT_ONE | box(3, 1, 4, 2)
    assert "--set level.meaning.obstacles:gizmo=wall" in refusal(tmp_path, among_walls("wall", "gizmo"))
    assert (
        walls(read(tmp_path, among_walls("wall", "gizmo"), meaning={"obstacles:gizmo": "nothing"})) == AT_ONE
    )


def test_half_tiles_in_a_collision_layer_let_shots_through(tmp_path):
    tiles = tileset('<tile id="0" type="full"/>', '<tile id="1" type="half"/>')
    plan = read(tmp_path, tmx(tiles, layer("Collisions", ONE | OTHER)))
    assert (walls(plan), outlines(plan, plan.gaps)) == (AT_ONE, AT_OTHER)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([layer("A", ONE | OTHER, inside=stated("collision", "true"))], AT_OTHER),
        ([layer("A", ONE, inside=stated("collision", "true")), layer("B", OTHER)], AT_OTHER),
        ([layer("A", ONE, inside=stated("collision", "true"))], AT_ONE),
        ([layer("A", OTHER, inside=stated("collision", "false")), layer("Walls", ONE)], AT_ONE),
        ([layer("Roofs", OTHER), layer("Walls", ONE)], AT_ONE),
    ],
    ids=["both", "flags in another layer", "no flags in use", "off", "overhead"],
)
def test_a_layers_flag_turns_its_tiles_flags_on_and_off(tmp_path, parts, expected):
    assert walls(read(tmp_path, tmx(FLAGGED, *parts))) == expected


@pytest.mark.parametrize(
    ("hidden", "shown", "expected"),
    [
        ("Walls 2", "Walls", AT_OTHER),
        ("Old collision", "Obstacles", AT_OTHER),
        ("Invisible walls", "Walls", AT_ONE | AT_OTHER),
        ("Collision", "Decor", AT_ONE),
        ("Collision", "Walls", AT_ONE),
    ],
)
def test_a_hidden_layer_gives_way_only_to_its_like(tmp_path, hidden, shown, expected):
    assert walls(read(tmp_path, tmx(layer(hidden, ONE, HIDDEN), layer(shown, OTHER)))) == expected


@pytest.mark.parametrize("name", ["Collision", "Obstacles"])
def test_art_does_not_shut_a_doorway_that_collision_leaves_open(tmp_path, name):
    text = tmx(layer("Walls", COLUMN), objects(name, rectangle(4, 1, 5, 3), rectangle(4, 5, 5, 7)))
    plan = read(tmp_path, text)
    assert (walls(plan), plan.unused_layers) == (box(4, 1, 5, 3) | box(4, 5, 5, 7), ("Walls",))
    assert "--set level.meaning.walls=wall" in plan.warnings[0]
    assert walls(read(tmp_path, text, meaning={"walls": "wall"})) == box(4, 1, 5, 7)


def test_obstacles_beside_walls_add_to_them_and_a_few_on_them_are_asked_about(tmp_path):
    beside = tmx(layer("Walls", COLUMN), objects("Obstacles", rectangle(1, 1, 2, 2)))
    assert walls(read(tmp_path, beside)) == box(4, 1, 5, 7) | AT_ONE
    upon = tmx(layer("Walls", COLUMN), objects("Obstacles", rectangle(4, 1, 5, 2)))
    assert "'walls' (6 tiles): it may be only art" in refusal(tmp_path, upon)


@pytest.mark.parametrize(
    ("teams", "expected"),
    [
        ((0, 1), ["1", "2"]),
        ((2, 1), ["2", "1"]),
        (("red", "blue"), ["enemy", "squad"]),
        (("enemy", "rebels"), ["enemy", "squad"]),
        (("red", "blue", "green"), ["", "", ""]),
    ],
)
def test_a_maps_teams_become_the_sides(tmp_path, teams, expected):
    spawns = objects(
        "Spawns", *(point(at + 1, 1, inside=stated("team", team)) for at, team in enumerate(teams))
    )
    assert [each.label for each in read(tmp_path, tmx(layer("Walls", {}), spawns)).spawns] == expected


def test_the_player_is_the_side_of_that_name_and_a_deathmatchs_starts_are_shared(tmp_path):
    def labels(preset, *things):
        path = saved(tmp_path, tmx(layer("Walls", {}), objects("Things", *things)))
        return [each.label for each in fireteam.load_scenario(preset, map=path).plan.spawns]

    start, zombie = point(1, 1, 'class="PlayerStart"'), point(5, 5, 'name="start"', stated("who", "Zombie"))
    assert labels("guards", start, zombie) == ["player", "guards"]
    assert labels("juggernaut", start, start) == ["", ""]


def test_a_horde_is_thinned_and_the_player_keeps_a_start(tmp_path):
    plan = read(
        tmp_path, tmx(objects("Walls", *[point(5, 5, 'name="zombie"')] * 600, point(1, 1, 'name="player"')))
    )
    assert (len(plan.spawns), plan.spawns[-1].label) == (201, "squad")
    assert plan.warnings == ("Of its 601 spawns, only 201 are used.",)


def loop(kind):
    return objects("Walls", f'<object x="32" y="32"><{kind} points="0,0 64,0 64,64 0,64 0,0"/></object>')


@pytest.mark.parametrize("kind", ["polygon", "polyline"])
def test_the_game_is_on_the_side_of_an_outline_that_its_spawns_are_on(tmp_path, kind):
    def plays_inside(*spawns):
        scenario = fireteam.load_scenario(
            "juggernaut", map=saved(tmp_path, tmx(loop(kind), objects("A", *spawns)))
        )
        placing = build_stage(scenario)[1]
        assert (walls(scenario.plan), placing.warnings) == (box(2, 2, 6, 6), [])
        return {
            48 < x < 144 and 48 < y < 144
            for x, y in (*placing.starts, *((at.x, at.y) for at in placing.items))
        }

    assert plays_inside(point(3, 3, 'class="Player"'), point(5, 5, 'class="Enemy"')) == {True}
    assert plays_inside(point(1, 1, 'class="Player"'), point(7, 7, 'class="Enemy"')) == {False}


def test_with_no_spawns_the_rest_of_the_map_says_or_else_the_user_is_asked(tmp_path):
    ground = layer("Ground", {(x, y): 1 for x in range(2, 6) for y in range(2, 6)})
    for evidence in (ground, objects("A", point(3, 3, 'name="health"'))):
        plan = read(tmp_path, tmx(loop("polyline"), evidence))
        assert (is_open(plan, 1, 1), is_open(plan, 3, 3), meanings(plan)["elsewhere"]) == (
            False,
            True,
            "wall",
        )
        assert "level.meaning.elsewhere=floor" in plan.warnings[0]
    assert "level.meaning.elsewhere=wall to play inside" in refusal(tmp_path, tmx(loop("polyline")))
    assert not is_open(read(tmp_path, tmx(loop("polyline")), meaning={"elsewhere": "wall"}), 1, 1)
    assert is_open(read(tmp_path, tmx(loop("polyline")), meaning={"elsewhere": "floor"}), 1, 1)


def test_an_island_is_no_arena(tmp_path):
    moat = loop("polyline").replace("Walls", "Gaps") + layer("Walls", {})
    assert is_open(read(tmp_path, tmx(moat, objects("A", point(3, 3, 'name="chest"')))), 1, 1)
