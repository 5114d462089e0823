"""`level.meaning`: saying what a map's parts are, and being told how they were read."""

import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fireteam
from tests.level.map_files import (
    box,
    layer,
    meanings,
    objects,
    outlines,
    places,
    read,
    rectangle,
    refusal,
    saved,
    stated,
    tileset,
    tmx,
    walls,
)
from tests.support import run_cli

POND = tmx(
    layer("Ground", {(0, 0): 1}),
    layer("Walls", {(1, 1): 1}),
    objects("Water", rectangle(3, 3, 5, 5)),
    objects("Lights", rectangle(6, 6, 7, 7)),
)
THINGS = tmx(
    tileset('<tile id="6" type="Mud"/>'),
    layer("Walls", {}),
    '<group name="East Wing">',
    layer("Ground", {(1, 6): 5, (3, 6): 6, (5, 6): 7}),
    objects(
        "Stuff",
        rectangle(1, 1, 2, 2, 'id="4" class="Gizmo" name="left"'),
        rectangle(3, 1, 4, 2, 'id="9" class="Gizmo" name="right"', stated("height", 2)),
        rectangle(5, 1, 6, 2, 'id="12" name="Widget 2"'),
    ),
    "</group>",
)
LEFT, RIGHT, WIDGET, *TILES = (box(x, y, x + 1, y + 1) for y in (1, 6) for x in (1, 3, 5))


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ({"Stuff": "wall"}, [LEFT, RIGHT, WIDGET]),
        ({"east wing": "wall", "East_Wing/Stuff": "nothing"}, TILES),
        ({"gizmo": "wall"}, [LEFT, RIGHT]),
        ({"stuff:gizmo": "wall", "stuff:left": "floor"}, [RIGHT]),
        ({"stuff": "wall", "widget": "nothing"}, [LEFT, RIGHT]),
        ({"stuff:height 2": "wall"}, [RIGHT]),
        ({"stuff:#12": "wall"}, [WIDGET]),
        ({"ground:5-6": "wall"}, TILES[:2]),
        ({"mud": "wall"}, TILES[2:]),
    ],
)
def test_the_narrowest_key_counts(tmp_path, table, expected):
    assert walls(read(tmp_path, THINGS, meaning=table)) == set().union(*expected)


def test_every_meaning(tmp_path):
    table = {"ground:5": "low cover", "ground:6": "gap", "mud": "Railgun", "left": "start enemy"}
    plan = read(tmp_path, THINGS, meaning=table | {"right": "marker", "widget": "marker Back Door"})
    assert (outlines(plan, plan.cover), outlines(plan, plan.gaps)) == tuple(TILES[:2])
    assert places(plan, (*plan.items, *plan.spawns, *plan.markers)) == [
        (5.5, 6.5, "railgun"),
        (1.5, 1.5, "enemy"),
        (5.5, 1.5, "back_door"),
        (3.5, 1.5, "right"),
    ]
    island = read(tmp_path, THINGS, meaning={"left": "floor", "elsewhere": "gap"})
    assert outlines(island, island.gaps) == LEFT


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"water": "gab"}, "level.meaning.water: 'gab' has no meaning. Did you mean 'gap'?"),
        ({"water": "start enmy"}, "no side 'enmy'. Did you mean 'enemy'?"),
        ({"watre": "gap"}, "it has no 'watre'. Did you mean 'water'?"),
        ({"elsewhere": "spawn"}, "it must be wall, gap or floor"),
    ],
)
def test_a_slip_is_refused(tmp_path, table, message):
    assert message in refusal(tmp_path, POND, meaning=table)


def test_a_key_for_another_of_the_games_maps_only_warns(tmp_path):
    plan = read(tmp_path, POND, meaning={"water": "gap", "lava": "gap", "walls 2": "wall"})
    assert [each.split("'")[1] for each in plan.warnings] == ["lava", "walls 2"]


def test_check_lists_all_and_its_table_can_be_pasted(tmp_path):
    path = saved(tmp_path, POND, "pond.tmx")
    found = json.loads(run_cli("check", path, "--json").stdout)
    assert found["unused_layers"] == ["Ground", "Water", "Lights"]
    assert found["meaning"] == {"ground": "nothing", "walls": "wall", "water": "nothing", "lights": "nothing"}
    (warning,) = found["warnings"]
    assert "--set level.meaning.water=wall, or =gap" in warning

    table = run_cli("check", path, "--set", "level.meaning.water=gap").stdout.split("\n\n")[1]
    assert tomllib.loads(table)["level"]["meaning"] == found["meaning"] | {"water": "gap"}
    again = fireteam.check(
        saved(tmp_path, f'extends = "raven"\n[level]\nmap = "pond.tmx"\n{table}', "mine.toml")
    )
    assert (again["walls"], again["gaps"], again["warnings"]) == (4, 4, [])


def test_a_name_stays_text_in_the_table(tmp_path):
    path = saved(
        tmp_path,
        tmx(
            layer("x&quot;&#10;[a] = $(y) walls", {(1, 1): 1}), layer("Old walls", {(3, 3): 1}, 'visible="0"')
        ),
    )
    table = run_cli("check", path).stdout.split("\n\n")[1]
    assert tomllib.loads(table) == {"level": {"meaning": {"x_a_y_walls": "wall", "old_walls": "nothing"}}}


STUDY = 'scenario = "mine.toml"\nruns = 2\ntest_games = 2\ngrid.squad = ["desirability", "influence"]'
PLAYING = [
    "evaluate mine.toml desirability --games 2",
    "compare mine.toml desirability influence --games 2",
    "evolve mine.toml --population 6 --generations 1 --games 2 --test-games 2 --out run",
    "watch mine.toml desirability --out replay.html --no-open",
    "audit mine.toml desirability --budget 1000",
    "recognise mine.toml influence --games 1",
    "study study.toml --out study --jobs 1",
]


@pytest.mark.parametrize("command", PLAYING, ids=lambda command: command.split()[0])
def test_a_command_that_plays_gives_checks_warnings_once(tmp_path, command):
    saved(tmp_path, POND, "pond.tmx")
    saved(tmp_path, STUDY, "study.toml")
    path = saved(tmp_path, 'extends = "juggernaut"\ngame.time_limit = 2\nlevel.map = "pond.tmx"', "mine.toml")
    warnings, done = fireteam.check(path)["warnings"], run_cli(*command.split(), cwd=tmp_path)
    assert (done.returncode, [done.stderr.count(each) for each in warnings]) == (0, [1, 1]), done.stderr


_NAMES = [
    "Walls",
    "walls",
    "Collision",
    "Old walls",
    "Obstacles",
    "Spawns",
    "Enemies",
    "Items",
    "Gaps",
    "Art",
    "",
    "A:1",
]
_LABELS = [
    "",
    'name="wall"',
    'name="player"',
    'class="Zombie"',
    'name="health"',
    'class="Crate" name="water"',
    'name="7"',
]
_PROPERTIES = [
    "",
    "",
    stated("solid", "false"),
    stated("solid", "true"),
    stated("team", 0),
    stated("team", 1),
]
_TILESET = tileset(
    '<tile id="1" type="half"/>',
    f'<tile id="2">{stated("solid", "true")}</tile>',
    '<tile id="3"><objectgroup><object x="0" y="0" width="6" height="12"/></objectgroup></tile>',
)
_FLIPPED = 1 << 31
_CELLS = st.tuples(st.integers(0, 7), st.integers(0, 7))
_OBJECTS = st.tuples(
    _CELLS, st.sampled_from([0, 0.5, 1]), st.sampled_from(_LABELS), st.sampled_from(_PROPERTIES)
)
_LAYERS = st.lists(
    st.tuples(
        st.sampled_from(_NAMES),
        st.sampled_from(["", 'visible="0"']),
        st.dictionaries(_CELLS, st.integers(1, 5), max_size=8) | st.lists(_OBJECTS, max_size=6),
    ),
    min_size=2,
    max_size=5,
)
_EXAMPLES = settings(max_examples=120, derandomize=True, deadline=None)


def drawn(layers, *, mirrored=False):
    def thing(cell, size, label, properties):
        x = 8 - cell[0] - size if mirrored else cell[0]
        return rectangle(x, cell[1], x + size, cell[1] + size, label, properties)

    def text(name, hidden, held):
        if isinstance(held, list):
            return objects(name, *(thing(*each) for each in held), attributes=hidden)
        return layer(
            name, {(7 - x, y): tile | _FLIPPED for (x, y), tile in held.items()} if mirrored else held, hidden
        )

    return tmx(_TILESET, *(text(*each) for each in layers))


def plan_or_none(folder, text, **level):
    try:
        return read(folder, text, **level)
    except fireteam.InputError:
        return None


@_EXAMPLES
@given(_LAYERS, st.randoms())
def test_the_order_of_layers_changes_nothing(tmp_path_factory, layers, dice):
    folder = tmp_path_factory.getbasetemp()
    first, second = (plan_or_none(folder, drawn(each)) for each in (layers, dice.sample(layers, len(layers))))
    assert (first and first.fingerprint()) == (second and second.fingerprint())


@_EXAMPLES
@given(_LAYERS)
def test_a_mirrored_map_is_the_mirror_of_its_level(tmp_path_factory, layers):
    def contents(mirrored):
        def x(value):
            return 8 - value if mirrored else value

        if not (plan := plan_or_none(tmp_path_factory.getbasetemp(), drawn(layers, mirrored=mirrored))):
            return None
        lines = [
            {frozenset({(x(a), b), (x(c), d)}) for a, b, c, d in each}
            for each in (walls(plan), outlines(plan, plan.gaps))
        ]
        known = [each for each in plan.items if each.label == "health"]
        return lines, sorted((x(a), b, label) for a, b, label in places(plan, (*plan.spawns, *known)))

    assert contents(mirrored=False) == contents(mirrored=True)


@_EXAMPLES
@given(_LAYERS)
def test_the_printed_table_gives_the_same_level_by_itself(tmp_path_factory, layers):
    folder = tmp_path_factory.getbasetemp()
    if plan := plan_or_none(folder, drawn(layers)):
        again = read(folder, drawn(layers), meaning=meanings(plan), solid="none")
        assert (again.fingerprint(), again.warnings) == (plan.fingerprint(), ())
