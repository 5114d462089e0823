"""Tiled's file formats: encodings, infinite maps, groups, and the files that a map refers to."""

import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard

from tests.level.map_files import (
    box,
    json_layer,
    layer,
    numbers,
    objects,
    places,
    point,
    read,
    rectangle,
    refusal,
    saved,
    stated,
    tileset,
    tmj,
    tmx,
    walls,
)

TILES = {(1, 2): 1, (2, 2): 300, (3, 2): 0xF0000001}  # The last has every flag set.
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def packed(compression):
    return base64.b64encode(PACKERS[compression](struct.pack("<64I", *numbers(TILES)))).decode()


XML_DATA = {
    "csv": f'<data encoding="csv">{",".join(map(str, numbers(TILES)))}</data>',
    "xml": "<data>"
    + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in numbers(TILES))
    + "</data>",
    **{name: f'<data encoding="base64" compression="{name}">\n {packed(name)}\n</data>' for name in PACKERS},
}


@pytest.mark.parametrize("encoding", XML_DATA)
def test_every_xml_encoding(tmp_path, encoding):
    text = tmx(tileset(), f'<layer name="Walls" width="8" height="8">{XML_DATA[encoding]}</layer>')
    plan = read(tmp_path, text, "level.tmx")
    assert walls(plan) == box(1, 2, 4, 3)
    assert (plan.width, plan.height) == (8 * 24, 8 * 24)


@pytest.mark.parametrize("name", ["level.tmj", "level.json"])
@pytest.mark.parametrize("compression", [None, *PACKERS])
def test_every_json_encoding(tmp_path, name, compression):
    tiles = json_layer("Walls", numbers(TILES))
    if compression is not None:
        tiles |= {"encoding": "base64", "compression": compression, "data": packed(compression)}
    assert walls(read(tmp_path, tmj(tiles), name)) == box(1, 2, 4, 3)


def infinite_xml(layers):
    def chunks(corners):
        return "".join(
            f'<chunk x="{x}" y="{y}" width="8" height="8">{",".join(map(str, numbers(tiles)))}</chunk>'
            for (x, y), tiles in corners.items()
        )

    parts = [
        f'<layer name="{name}"><data encoding="csv">{chunks(each)}</data></layer>'
        for name, each in layers.items()
    ]
    return tmx(*parts, objects("Spawns", '<object x="-24" y="-40"><point/></object>'), infinite=1)


def infinite_json(layers):
    def chunks(corners):
        return [
            {"x": x, "y": y, "width": 8, "height": 8, "data": numbers(tiles)}
            for (x, y), tiles in corners.items()
        ]

    parts = [{"type": "tilelayer", "name": name, "chunks": chunks(each)} for name, each in layers.items()]
    spawns = {"type": "objectgroup", "name": "Spawns", "objects": [{"x": -24, "y": -40, "point": True}]}
    return tmj(*parts, spawns, infinite=True)


@pytest.mark.parametrize("write", [infinite_xml, infinite_json])
def test_an_infinite_map_is_as_large_as_its_tiles(tmp_path, write):
    ground = {(-8, -8): {(6, 5): 1}, (0, 0): {(3, 1): 1}, (-80, 80): {}}  # From -2,-3 to 3,1.
    solid = {(-8, -8): {(7, 7): 1}, (0, -8): {(0, 7): 1}}  # At -1,-1 and 0,-1.
    plan = read(tmp_path, write({"Ground": ground, "Walls": solid, "Empty": {}}))
    assert (plan.origin, plan.width, plan.height) == ((-2, -3), 6 * 24, 5 * 24)
    assert walls(plan) == box(1, 2, 3, 3)
    assert places(plan, plan.spawns) == [(0.5, 0.5, "")]


def test_an_infinite_map_without_tiles_is_as_large_as_its_objects(tmp_path):
    spawns = objects("Spawns", '<object x="-72" y="-24"/>', '<object x="200" y="40"/>')
    solid = objects("Walls", '<object x="-32" y="0" width="16" height="16"/>')
    plan = read(tmp_path, tmx(spawns, solid, infinite=1))
    assert (plan.origin, plan.width, plan.height) == ((-5, -2), 18 * 24, 5 * 24)
    assert walls(plan) == box(3, 2, 4, 3)


def test_the_offsets_of_groups_and_layers_add_up(tmp_path):
    inner = layer("Walls", {(1, 1): 1}, 'offsetx="4"') + layer("Spawns", {(0, 0): 1})
    inner += objects("Items", '<object name="health" x="16" y="64"/>', attributes='offsety="16"')
    plan = read(
        tmp_path, tmx(f'<group offsetx="16" offsety="-8"><group offsety="32">{inner}</group></group>')
    )
    assert walls(plan) == box(2.25, 2.5, 3.25, 3.5)
    assert places(plan, plan.spawns) == [(1.5, 2, "")]
    assert places(plan, plan.items) == [(2, 6.5, "health")]


def test_a_json_group_passes_on_its_name_and_offset(tmp_path):
    group = {"type": "group", "name": "Walls", "offsety": 16, "layers": [json_layer("A", numbers(TILES))]}
    picture = {"type": "imagelayer", "name": "Sky", "image": "missing.png"}
    assert walls(read(tmp_path, tmj(picture, group))) == box(1, 3, 4, 4)


@pytest.mark.parametrize(
    "stone",
    [
        tileset(f'<tile id="2">{stated("solid", "true")}</tile>', attributes=""),
        json.dumps({"tiles": [{"id": 2, "properties": [{"name": "solid", "value": True}]}]}),
        json.dumps({"tileproperties": {"2": {"solid": True}}}),
    ],
    ids=["xml", "json", "old json"],
)
def test_a_tile_belongs_to_the_last_tileset_that_starts_before_it(tmp_path, stone):
    saved(tmp_path, stone, "sets/stone.tsx")
    ground = layer("Ground", {(1, 1): 3, (3, 3): 12, (5, 5): 13})
    text = tmx(tileset(), '<tileset firstgid="10" source="sets/stone.tsx"/>', ground)
    assert walls(read(tmp_path, text)) == box(3, 3, 4, 4)


def test_an_object_takes_from_its_template_what_it_does_not_say_itself(tmp_path):
    saved(tmp_path, '<template><object type="Wall" width="32" height="16"/></template>', "block.tx")
    saved(
        tmp_path,
        json.dumps({"object": {"name": "spawn", "properties": [{"name": "side", "value": 1}]}}),
        "s.tj",
    )
    things = objects(
        "Things",
        '<object template="block.tx" x="16" y="16"/>',
        '<object template="block.tx" x="16" y="48" width="64"/>',
        '<object template="s.tj" x="16" y="96"/>',
        f'<object template="s.tj" x="32" y="96">{stated("side", 2)}</object>',
    )
    plan = read(tmp_path, tmx(things))
    assert walls(plan) == box(1, 1, 3, 2) | box(1, 3, 5, 4)
    assert places(plan, plan.spawns) == [(1, 6, "1"), (2, 6, "2")]


def test_a_templates_tile_comes_from_the_templates_own_tileset(tmp_path):
    saved(tmp_path, tileset('<tile id="0" type="railgun"/>', attributes=""), "kit/guns.tsx")
    saved(
        tmp_path,
        '<template><tileset firstgid="1" source="guns.tsx"/><object gid="1"/></template>',
        "kit/gun.tx",
    )
    things = objects("Things", '<object template="kit/gun.tx" x="32" y="32"/>')
    plan = read(tmp_path, tmx(tileset('<tile id="0" type="health"/>'), things), solid="none")
    assert places(plan, plan.items) == [(2.5, 1.5, "railgun")]


def test_a_damaged_map_is_not_taken_for_a_grid(tmp_path):
    assert "not a whole Tiled map" in refusal(tmp_path, "// Mine\n" + tmj(), "level.tmj")


def test_a_missing_or_broken_tileset_is_named(tmp_path):
    text = tmx('<tileset firstgid="1" source="stone.tsx"/>', layer("Walls", TILES))
    assert "stone.tsx, which is missing" in refusal(tmp_path, text)
    saved(tmp_path, "<tileset", "stone.tsx")
    assert "stone.tsx: not a whole Tiled tileset" in refusal(tmp_path, text)


@pytest.mark.parametrize("compression", PACKERS)
def test_packed_data_that_is_cut_short_is_refused(tmp_path, compression):
    tiles = json_layer("Walls", packed(compression)[:16], encoding="base64", compression=compression)
    assert "a layer's data" in refusal(tmp_path, tmj(tiles))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tmx(orientation="hexagonal"), "hexagonal maps cannot be read"),
        (tmx(tile_width=0), "its tiles have no size"),
        (tileset(), "it has no 'orientation'"),
        (tmj(json_layer("Walls", [1] * 63)), "does not hold its 8 x 8 tiles"),
        (tmj(json_layer("Walls", "AAAA", encoding="base64", compression="lzma")), "'lzma' is not one of"),
        (tmx(objects("Walls", '<object x="nan"/>')), "x is 'nan', which is not a usable number"),
        (tmx(objects("Walls", '<object><polygon points="0,0 5"/></object>')), "it has no 'y'"),
    ],
)
def test_a_faulty_map_is_refused(tmp_path, text, message):
    assert message in refusal(tmp_path, text)


def test_an_infinite_map_reaches_its_walls_but_not_its_stray_objects(tmp_path):
    text = infinite_xml({"Decals": {(0, 0): {(1, 1): 1}}})
    more = objects("Walls", rectangle(8, 2, 9, 4)) + objects("Notes", point(500, 500))
    plan = read(tmp_path, text.replace("</map>", f"{more}</map>"))
    assert (plan.origin, plan.width / 24, plan.height / 24) == ((-2, -3), 11, 7)


def test_an_empty_class_in_a_json_template_does_not_hide_its_tiles(tmp_path):
    saved(
        tmp_path,
        json.dumps({"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "type": "Wall"}]}),
        "s.tsj",
    )
    template = {"tileset": {"firstgid": 1, "source": "s.tsj"}, "object": {"gid": 1, "name": "", "type": ""}}
    saved(tmp_path, json.dumps(template), "t.tj")
    assert walls(read(tmp_path, tmx(objects("Props", '<object template="t.tj" x="16" y="32"/>')))) == box(
        1, 1, 2, 2
    )


TYPES = [
    {"name": "Barrel", "type": "class", "members": [{"name": "collides", "value": True}]},
    {"name": "Body", "type": "class", "members": [{"name": "solid", "value": True}]},
    {"name": "Gang", "type": "enum", "storageType": "int", "values": ["Nobody", "Enemy", "Squad"]},
]


def typed(name, kind, value):
    attributes = f'name="{name}" type="{kind[0]}" propertytype="{kind[1]}"'
    return f"<properties><property {attributes} {value}</property></properties>"


def test_a_project_gives_defaults_and_the_names_of_enums(tmp_path):
    things = objects(
        "Things",
        rectangle(1, 1, 2, 2, 'class="Barrel"'),
        rectangle(3, 1, 4, 2, 'class="Barrel"', stated("collides", "false")),
        rectangle(5, 1, 6, 2, inside=typed("physics", ("class", "Body"), ">")),
        rectangle(1, 5, 2, 6, inside=typed("physics", ("class", "Body"), f">{stated('solid', 'false')}")),
        point(4, 4, 'name="spawn"', typed("team", ("int", "Gang"), 'value="1">')),
    )
    saved(tmp_path, json.dumps({"folders": ["maps"], "propertyTypes": TYPES}), "game.tiled-project")
    plan = read(tmp_path, tmx(things), "maps/level.tmx")
    assert (walls(plan), plan.spawns[0].label) == (box(1, 1, 2, 2) | box(5, 1, 6, 2), "enemy")
    assert "nothing in it says" in refusal(tmp_path, tmx(things), "elsewhere/level.tmx")


def test_a_member_of_a_class_in_json(tmp_path):
    ghost = {"x": 48, "width": 16, "height": 16, "properties": [{"name": "body", "value": {"solid": False}}]}
    things = {
        "type": "objectgroup",
        "name": "Walls",
        "objects": [{"x": 16, "y": 16, "width": 16, "height": 16}, ghost],
    }
    assert walls(read(tmp_path, tmj(things))) == box(1, 1, 2, 2)
