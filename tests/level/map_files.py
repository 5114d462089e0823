"""Small map files for the readers' tests, and their plans in each file's own unit."""

import json

import numpy as np
import pytest

import fireteam

TILE = 16  # Pixels.

# One node, no edges, a 200 x 100 level, and a wall with a door in it.
RAVEN = """1
Index: 0 PosX: 20 PosY: 20
0
200 100
0 100 0 100 40 -1 0
0 100 60 100 100 -1 0
5 1 30 50 7 -1
5 2 170 50 7 -1
4 3 20 80 7 50 0
6 4 40 80 7 0
7 5 60 80 7 0
8 6 80 80 7 0
11 7 100 40 100 60 2 8 9
12 8 7 6 85 30 5
12 9 7 6 115 70 4
"""


def saved(folder, text, name="level.map"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def read(folder, text, name="level.map", settings=None, **level):
    settings = {f"level.{key}": value for key, value in level.items()} | (settings or {})
    return fireteam.load_scenario("juggernaut", map=saved(folder, text, name), settings=settings).plan


def refusal(folder, text, name="level.map", **level):
    with pytest.raises(fireteam.InputError) as caught:
        read(folder, text, name, **level)
    return str(caught.value)


def walls(plan):
    return {tuple(wall) for wall in np.round(plan.walls / plan.unit, 3).tolist()}


def outlines(plan, obstacles):
    return {tuple(segment) for segment in np.round(obstacles.segments / plan.unit, 3).tolist()}


def routes(plan):
    return {route.name: [(x / plan.unit, y / plan.unit) for x, y in route.points] for route in plan.routes}


def ring(*corners):
    """The walls around a polygon, each with its lesser end first."""
    pairs = zip(corners, [*corners[1:], corners[0]], strict=True)
    return {(*min(pair), *max(pair)) for pair in pairs}


def box(left, top, right, bottom):
    return ring((left, top), (right, top), (right, bottom), (left, bottom))


def places(plan, markers):
    return [(marker.x / plan.unit, marker.y / plan.unit, marker.label) for marker in markers]


def is_open(plan, x, y):
    return bool(plan.is_open(np.array([x * plan.unit]), np.array([y * plan.unit]))[0])


def tmx(*parts, size=8, orientation="orthogonal", tile_width=TILE, infinite=0):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map orientation="{orientation}" width="{size}" height="{size}" tilewidth="{tile_width}" '
        f'tileheight="{TILE}" infinite="{infinite}">\n' + "\n".join(parts) + "\n</map>\n"
    )


def tmj(*layers, size=8, **more):
    sizes = {"width": size, "height": size, "tilewidth": TILE, "tileheight": TILE}
    return json.dumps({"orientation": "orthogonal", **sizes, "layers": layers, **more}, indent=1)


def numbers(tiles, size=8):
    """A layer's tile numbers, from those that are not 0 by (column, row)."""
    return [tiles.get((column, row), 0) for row in range(size) for column in range(size)]


def layer(name, tiles, attributes="", inside=""):
    data = ",".join(map(str, numbers(tiles)))
    return (
        f'<layer name="{name}" width="8" height="8" {attributes}>{inside}'
        f'<data encoding="csv">\n{data}\n</data></layer>'
    )


def json_layer(name, data, size=8, **more):
    return {"type": "tilelayer", "name": name, "width": size, "height": size, "data": data, **more}


def objects(name, *things, attributes=""):
    return f'<objectgroup name="{name}" {attributes}>\n' + "\n".join(things) + "\n</objectgroup>"


def tileset(*tiles, attributes='firstgid="1"', height=TILE):
    return (
        f'<tileset {attributes} tilewidth="{TILE}" tileheight="{height}">'
        f'<image source="missing.png" width="64" height="64"/>{"".join(tiles)}</tileset>'
    )


def stated(name, value):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


def rectangle(left, top, right, bottom, attributes="", inside=""):
    """An object, with its sides in tiles."""
    size = f'width="{(right - left) * TILE}" height="{(bottom - top) * TILE}"'
    return f'<object x="{left * TILE}" y="{top * TILE}" {size} {attributes}>{inside}</object>'


def point(x, y, attributes="", inside=""):
    return f'<object x="{x * TILE}" y="{y * TILE}" {attributes}>{inside}<point/></object>'


def meanings(plan):
    return {part.key: part.meaning for part in plan.parts}


def ldtk_level(*layers, size=8, name="Yard"):
    return {"identifier": name, "pxWid": size * TILE, "pxHei": size * TILE, "layerInstances": layers}


def ldtk(*layers, size=8, values=(), levels=None, **definitions):
    named = [{"value": value, "identifier": name} for value, name in enumerate(values, start=1)]
    definitions = {"layers": [{"uid": 1, "intGridValues": named}], **definitions}
    levels = [ldtk_level(*layers, size=size)] if levels is None else levels
    return json.dumps({"defs": definitions, "levels": levels, "worldLayout": "Free"}, indent=1)


def ldtk_layer(name, kind, size=8, cell=TILE, **more):
    return {"__identifier": name, "__type": kind, "__cWid": size, "__cHei": size, "__gridSize": cell, **more}


def int_grid(name, rows, **more):
    """Rows that are not given, and the ends of short ones, are empty."""
    size = more.pop("size", max(len(rows), *map(len, rows)))
    cells = "".join(row.ljust(size, ".") for row in rows).ljust(size**2, ".").replace(".", "0")
    return ldtk_layer(name, "IntGrid", size, layerDefUid=1, intGridCsv=list(map(int, cells)), **more)


def entities(name, *things, **more):
    return ldtk_layer(name, "Entities", entityInstances=things, **more)


def entity(name, x, y, pivot=(0.5, 0.5), size=(TILE, TILE), tags=(), **fields):
    stated = [{"__identifier": key, "__value": value} for key, value in fields.items()]
    place = {"px": [x, y], "__pivot": pivot, "width": size[0], "height": size[1]}
    return {"__identifier": name, "__tags": tags, "fieldInstances": stated, **place}
