"""LDtk projects. A tile is 16 pixels, and expected places are in tiles."""

import json

import pytest

from tests.level.map_files import (
    box,
    entities,
    entity,
    int_grid,
    is_open,
    ldtk,
    ldtk_layer,
    ldtk_level,
    outlines,
    places,
    read,
    refusal,
    saved,
    walls,
)

GRID = ["........", ".1.2.3.."]
FIRST, SECOND, THIRD = (box(x, 1, x + 1, 2) for x in (1, 3, 5))


def test_not_every_value_is_a_wall(tmp_path):
    plan = read(tmp_path, ldtk(int_grid("Collisions", GRID), values=["wall", "water", "grass"]))
    assert (walls(plan), outlines(plan, plan.gaps)) == (FIRST, SECOND)


def test_values_without_names_are_asked_about_if_there_are_several(tmp_path):
    assert walls(read(tmp_path, ldtk(int_grid("Collisions", ["........", ".1"])))) == FIRST
    text = ldtk(int_grid("Collisions", GRID))
    assert "level.meaning.collisions=wall" in refusal(tmp_path, text)
    assert (
        walls(read(tmp_path, text, meaning={"collisions": "nothing", "collisions:1,3": "wall"}))
        == FIRST | THIRD
    )


def test_a_grid_of_only_floor_has_walls_round_it(tmp_path):
    plan = read(tmp_path, ldtk(int_grid("Terrain", ["........", ".11", ".11"]), values=["floor"]))
    assert (walls(plan), is_open(plan, 2, 2), is_open(plan, 5, 5)) == (box(1, 1, 3, 3), True, False)


def test_an_entity_hangs_from_its_pivot_and_moves_with_its_layer(tmp_path):
    things = entities(
        "Things",
        entity("Collider", 32, 48, pivot=(0.5, 1), size=(32, 16)),
        entity("Player", 64, 64, pivot=(0, 0)),
        entity("Bat", 80, 96, tags=["enemy"]),
        entity("Pickup", 16, 96, type="Health", targets=[1]),
        __pxTotalOffsetX=16,
    )
    plan = read(tmp_path, ldtk(things))
    assert walls(plan) == box(2, 2, 4, 3)
    assert places(plan, (*plan.spawns, *plan.items)) == [
        (5.5, 4.5, "squad"),
        (6, 6, "enemy"),
        (2, 6, "health"),
    ]


def tiles(name, *placed):
    cells = [{"px": [16 * x, 16 * y], "t": tile} for x, y, tile in placed]
    return ldtk_layer(name, "Tiles", __tilesetDefUid=7, gridTiles=cells)


def test_a_tilesets_tags_are_classes(tmp_path):
    tagged = [{"uid": 7, "enumTags": [{"enumValueId": "Solid", "tileIds": [0]}]}]
    assert walls(read(tmp_path, ldtk(tiles("Art", (1, 1, 0), (3, 1, 1)), tilesets=tagged))) == FIRST


def test_a_finer_grid_of_collision_outranks_the_art(tmp_path):
    fine = int_grid("Collision", ["." * 16, "", "..1"], cell=8)
    assert walls(read(tmp_path, ldtk(tiles("Walls", (1, 1, 0)), fine))) == box(1, 1, 1.5, 1.5)


def test_one_of_several_levels_must_be_chosen_and_may_have_a_file_of_its_own(tmp_path):
    cave = ldtk_level(int_grid("A", GRID), name="Cave")
    saved(tmp_path, json.dumps(cave), "game/Cave.ldtkl")
    apart = cave | {"layerInstances": None, "externalRelPath": "game/Cave.ldtkl"}
    text = ldtk(
        levels=[ldtk_level(int_grid("A", ["........", "...2"])), apart], values=["wall", "wall", "moss"]
    )
    assert "2 levels: Yard, Cave. Choose one, as in --set level.ldtk_level=Yard" in refusal(tmp_path, text)
    assert "Did you mean 'cave'?" in refusal(tmp_path, text, ldtk_level="caev")
    assert walls(read(tmp_path, text, "game.ldtk", ldtk_level="yard")) == SECOND
    assert walls(read(tmp_path, text, "game.ldtk", ldtk_level="Cave")) == FIRST | SECOND
    alone = read(tmp_path, json.dumps(cave), "game/Cave.ldtkl")
    assert walls(alone) == FIRST | SECOND
    assert "'a:moss' (1 tile) is not used" in alone.warnings[0]


def test_levels_in_worlds(tmp_path):
    world = {"identifier": "Earth", "levels": [ldtk_level(int_grid("Walls", ["........", ".1"]))]}
    assert walls(read(tmp_path, json.dumps({"defs": {}, "levels": [], "worlds": [world]}))) == FIRST


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ldtk(ldtk_layer("A", "Tiles", size=99_999)), "it is 99999 x 99999 tiles"),
        (ldtk(*[ldtk_layer("A", "Tiles", size=1024)] * 17), "tiles in all its layers"),
        (ldtk(entities("A"), size=10**6), "Each side must be from 1 to 1024"),
        (ldtk(int_grid("A", GRID) | {"intGridCsv": [1]}), "not a whole LDtk file"),
        (ldtk(entities("A", entity("Wall", "nan", 0))), "not a usable number"),
        (ldtk(entities("A", cell=0)), "its grid has no size"),
    ],
    ids=range(6),
)
def test_a_faulty_or_oversized_file_is_refused(tmp_path, text, message):
    assert message in refusal(tmp_path, text)
