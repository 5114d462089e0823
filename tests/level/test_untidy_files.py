"""Maps and scenarios as people save them, cut short, and past the limits."""

import base64
import gzip
import tracemalloc
import zlib

import pytest
import zstandard

import fireteam
from fireteam.level.readers.tiled.tiles import decode_tiles
from tests.level.map_files import (
    RAVEN,
    entities,
    entity,
    int_grid,
    json_layer,
    layer,
    ldtk,
    numbers,
    objects,
    read,
    refusal,
    saved,
    tmj,
    tmx,
)

MAPS = {
    "ascii": "1..h\n.#..\n.r.2\n",
    "moving ai": "type octile\nheight 3\nwidth 3\nmap\n...\n.T.\n...\n",
    "raven": RAVEN,
    "tmx": tmx(layer("Forêt walls", {(1, 1): 1}), objects("Items", '<object name="health" x="8" y="8"/>')),
    "ldtk": ldtk(
        int_grid("Collisions", ["...", ".1.", "..."]), entities("Things", entity("Player", 8, 8)), size=3
    ),
    "tmj": tmj(json_layer("Forêt walls", numbers({(1, 1): 1}))),
}
SCENARIO = '''extends = "juggernaut"
[radio]
share = false
[sides."équipe"]
count = 1
loadout = { blaster = "unlimited" }
[level]
legend = { e = "équipe" }
grid = """
1..h
.#e.
.r.2
"""
'''
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "big-endian utf-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: text.replace(" = ", "\t=\t").replace("0 ", "0\t").replace("\n", "\t\n\t"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n\n"),
    "no last newline": str.rstrip,
    "upper case": lambda text: text.upper().replace("\\U", "\\u"),
    "lower case": str.lower,
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("kind", MAPS)
def test_a_map_reads_the_same_however_it_is_saved(tmp_path, kind, saving):
    plain = read(tmp_path, MAPS[kind])
    assert plain.has_walls
    assert (
        read(tmp_path, SAVINGS[saving](MAPS[kind]), "Château d'eau.MAP").fingerprint() == plain.fingerprint()
    )


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_scenario_reads_the_same_however_it_is_saved(tmp_path, saving):
    plain = fireteam.load_scenario(saved(tmp_path, SCENARIO, "plain.toml"))
    untidy = fireteam.load_scenario(saved(tmp_path, SAVINGS[saving](SCENARIO), "mêlée.toml"))
    assert [spawn.label for spawn in plain.plan.spawns] == ["1", "équipe", "2"]
    assert untidy.plan.fingerprint() == plain.plan.fingerprint()
    assert (untidy.sides, untidy.radio) == (plain.sides, plain.radio)


@pytest.mark.parametrize("kind", ["moving ai", "tmx", "tmj", "ldtk"])
def test_a_map_cut_anywhere_is_refused_by_name(tmp_path, kind):
    text = MAPS[kind].rstrip()
    for end in range(0, len(text), 5):
        assert refusal(tmp_path, text[:end]).startswith(str(tmp_path / "level.map"))


def test_a_scenario_cut_inside_its_grid_is_refused(tmp_path):
    with pytest.raises(fireteam.InputError, match=r"cut\.toml: not valid TOML"):
        fireteam.load_scenario(saved(tmp_path, SCENARIO[:-8], "cut.toml"))


@pytest.mark.parametrize("parent", ["", "jugernaut"])
def test_a_scenario_that_extends_nothing_is_named(tmp_path, parent):
    with pytest.raises(fireteam.InputError, match=r"mine\.toml: extends: "):
        fireteam.load_scenario(saved(tmp_path, f'extends = "{parent}"', "mine.toml"))


@pytest.mark.parametrize("data", [b"PK\x03\x04\0", "..\n..".encode("utf-16-le")])
def test_what_is_not_text_is_refused(tmp_path, data):
    assert "level.map: not a text file" in refusal(tmp_path, data)


@pytest.mark.parametrize(
    ("name", "pack"), [("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstandard.compress)]
)
def test_a_bomb_is_refused_without_being_unpacked(tmp_path, name, pack):
    unpacked = 2**24
    data = base64.b64encode(pack(bytes(unpacked))).decode()
    text = tmj(json_layer("Walls", data, encoding="base64", compression=name))
    assert "does not unpack to its 8 x 8 tiles" in refusal(tmp_path, text)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="does not unpack"):
            decode_tiles(data, "base64", name, 8, 8)
        assert tracemalloc.get_traced_memory()[1] < unpacked / 4
    finally:
        tracemalloc.stop()


def tangle(count):
    return [wall for at in range(1, count) for wall in ((at, 0, at, count), (0, at, count, at))]


TOO_MUCH = {
    "more rows of tiles than the limit of 1024": lambda: ".\n" * 1025,
    "it is 1025 x 1 tiles": lambda: "." * 1025,
    "it is 999999999 x 3 tiles": lambda: MAPS["moving ai"].replace("width 3", "width 999999999"),
    "wall segments, and the limit is 50,000": lambda: ("#." * 100 + "\n" + "." * 200 + "\n") * 130,
    "129 items, and the limit is 128": lambda: "h" * 129,
    "257 spawns, and the limit is 256": lambda: "*" * 257,
    "33 doors, and the limit is 32": lambda: RAVEN + "11 20 1 1 9 9 0\n" * 32,
    "129 switches, and the limit is 128": lambda: RAVEN + "12 20 7 6 1 1 5\n" * 127,
    "words or more": lambda: RAVEN + "0 " * 1_000_000,
    "cross or overlap too often": lambda: (
        RAVEN + "".join("0 {} {} {} {} 0 1\n".format(*wall) for wall in tangle(300))
    ),
    "it is 2000 x 2000 tiles": lambda: tmx(size=2000),
    "tiles in all its layers": lambda: tmj(*[json_layer("Walls", "", size=1024)] * 17, size=1024),
    "1,001 layers": lambda: tmx(*[objects("A")] * 1001),
    "50,001 objects": lambda: tmx(objects("A", "<object/>" * 50_001)),
    "300,002 elements": lambda: tmx("<a/>" * 300_000),
    "300,003 elements": lambda: '{"a": [' + "[]," * 300_000 + "[]]}",
    "more points than the limit": lambda: tmx(
        objects("Walls", f'<object><polygon points="{"1,1 " * 200_001}"/></object>')
    ),
    "XML entities": lambda: '<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map>&b;</map>',
    "not a whole Tiled map": lambda: tmx("<group>" * 5000 + "</group>" * 5000),
}


@pytest.mark.parametrize("message", TOO_MUCH)
def test_a_map_past_a_limit_is_refused(tmp_path, message):
    assert message in refusal(tmp_path, TOO_MUCH[message]())


TOO_MUCH_TOML = {
    "values, and the limit": lambda: f"walls = [{'[[1, 2], [3, 4]],' * 80_000}]",
    "characters in its grid": lambda: f"grid = '''{'.' * 3_000_000}'''",
    "cross or overlap too often": lambda: f"walls = {[[[*wall[:2]], [*wall[2:]]] for wall in tangle(300)]}",
}


@pytest.mark.parametrize("message", TOO_MUCH_TOML)
def test_a_scenario_past_a_limit_is_refused(tmp_path, message):
    path = saved(tmp_path, f'extends = "juggernaut"\n[level]\n{TOO_MUCH_TOML[message]()}', "large.toml")
    with pytest.raises(fireteam.InputError, match=rf"large\.toml: .*{message}"):
        fireteam.load_scenario(path)


def test_a_file_over_64_megabytes_is_refused(tmp_path):
    with (tmp_path / "huge.map").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(fireteam.InputError, match="larger than the limit of 64 MB"):
        fireteam.load_scenario("juggernaut", map=tmp_path / "huge.map")


def test_the_largest_grid_is_read(tmp_path):
    plan = read(tmp_path, ("." * 1023 + "#\n") * 1024)
    assert (plan.walls / plan.unit).tolist() == [[1023, 0, 1023, 1024]]
