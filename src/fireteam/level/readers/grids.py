"""Levels made of square tiles: our own ASCII grids, and Moving AI's."""

import re
from collections.abc import Container
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from fireteam.core.errors import InputError
from fireteam.core.limits import (
    MAX_ITEMS,
    MAX_MARKERS,
    MAX_ROUTE_POINTS,
    MAX_ROUTES,
    MAX_SPAWNS,
    MAX_TILES,
    MAX_WALLS,
)
from fireteam.level.floorplan import Floats, FloorPlan, Marker, Mask, Obstacles, check_count, check_tiles
from fireteam.level.readers.grid_places import is_place, with_grid_places
from fireteam.level.readers.options import COVER, GAP, SPAWN, ZONE, MapOptions

WALL, FLOOR = "wall", "floor"
LEGEND = {
    "#": WALL,
    ".": FLOOR,
    " ": FLOOR,
    "=": COVER,
    "~": GAP,
    "*": SPAWN,
    "z": ZONE,
    "h": "health",
    "a": "armour",
    "s": "shotgun",
    "r": "railgun",
    "l": "rocket_launcher",
    **{digit: digit for digit in "123456789"},  # That side's spawn.
}
_COVER_WORDS = (COVER, "low cover", "low_cover")
_GAP_WORDS = (GAP, "gaps")
_MOST_PLACES = MAX_MARKERS + MAX_ROUTES * MAX_ROUTE_POINTS
_MOVING_AI_OPEN = ".GS"
_MOVING_AI_SOLID = "@OTW"  # Water cannot be entered from the ground.
_MOVING_AI_HEADER = re.compile(r"\s*((?:(?:type|height|width)[ \t]+\S++\s++){1,3})map[ \t]*\n", re.IGNORECASE)


def grid_plan(solid: Mask, source: str) -> FloorPlan:
    """A plan whose walls are the outlines of the solid tiles, in as few segments as they can be."""
    height, width = solid.shape
    across = runs(solid[1:] != solid[:-1])
    down = runs((solid[:, 1:] != solid[:, :-1]).T)
    check_count(source, "wall segments", len(across) + len(down), MAX_WALLS)
    across[:, 0] += 1
    down[:, 0] += 1
    walls = np.concatenate([across[:, [1, 0, 2, 0]], down[:, [0, 1, 0, 2]]])
    return FloorPlan(width, height, walls, solid, tiled=True)


def grid_obstacles(solid: Mask, source: str) -> Obstacles:
    return Obstacles(grid_plan(solid, source).walls, solid) if solid.any() else Obstacles()


def runs(marks: Mask) -> Floats:
    """Rows of (row, first column, end column), one for each unbroken run of marks."""
    steps = np.diff(np.pad(marks, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    rows, starts = np.nonzero(steps == 1)
    return np.column_stack([rows, starts, np.nonzero(steps == -1)[1]]).astype(float)


def read_ascii(text: str, source: str, options: MapOptions) -> FloorPlan:
    legend = LEGEND | dict(options.legend)
    rows = _rows(text.lower().replace("\t", ""), source, first_line=1)
    if not rows:
        raise InputError(f"{source}: it is empty. Draw rows of tiles, with # for wall and . for floor.")
    check_tiles(source, len(rows[0][1]), len(rows))
    fix = "Give it a meaning in level.legend, if this is meant to be a grid of tiles."
    letters = _letters(rows, source, len(rows[0][1]), "".join(legend), fix)

    # A weapon or a side may be called "cover" or "marker gun", and then the scenario's legend means that.
    taken = {letter for letter, meaning in options.legend if meaning in (*options.kinds, *options.sides)}

    def holding(*meanings: str, but: Container[str] = ()) -> Mask:
        return np.isin(letters, [each for each in legend if legend[each] in meanings and each not in but])

    def labelled(tiles: Mask, what: str, most: int) -> list[Marker]:
        check_count(source, what, int(tiles.sum()), most)
        return [Marker(x + 0.5, y + 0.5, legend[letters[y, x]]) for y, x in np.argwhere(tiles).tolist()]

    cover, gaps = holding(*_COVER_WORDS, but=taken), holding(*_GAP_WORDS, but=taken)
    places = holding(*filter(is_place, legend.values()), but=taken)
    others = ~(holding(WALL, FLOOR) | cover | gaps | places)
    markers = labelled(others, "spawns and items", MAX_SPAWNS + MAX_ITEMS)
    plan = replace(
        grid_plan(holding(WALL), source),
        cover=grid_obstacles(cover, source),
        gaps=grid_obstacles(gaps, source),
    )
    plan = with_grid_places(plan, labelled(places, "markers and points of routes", _MOST_PLACES), source)
    return _with_spawns_and_items(plan, markers, options)


def _with_spawns_and_items(plan: FloorPlan, markers: list[Marker], options: MapOptions) -> FloorPlan:
    sides = {SPAWN, *options.sides} - {*options.kinds}
    spawns = [marker for marker in markers if marker.label in sides or marker.label.isdecimal()]
    return replace(
        plan,
        spawns=tuple(replace(spawn, label="") if spawn.label == SPAWN else spawn for spawn in spawns),
        items=tuple(marker for marker in markers if marker not in spawns and marker.label != ZONE),
        zone=next(((marker.x, marker.y) for marker in markers if marker.label == ZONE), None),
    )


def read_moving_ai(text: str, source: str) -> FloorPlan:
    header = _MOVING_AI_HEADER.match(text)
    words = header[1].lower().split() if header else []
    sizes = dict(zip(words[::2], words[1::2], strict=True))
    if not header or not all(re.fullmatch(r"[0-9]{1,9}", sizes.get(key, "")) for key in ("width", "height")):
        raise InputError(f"{source}: a Moving AI map starts with lines for type, height, width and map.")
    width, height = int(sizes["width"]), int(sizes["height"])
    check_tiles(source, width, height)
    rows = _rows(text[header.end() :].upper(), source, first_line=header[0].count("\n") + 1)
    if len(rows) != height:
        raise InputError(f"{source}: its height is {height}, but it has {len(rows)} rows. Is it cut short?")
    known = _MOVING_AI_OPEN + _MOVING_AI_SOLID
    letters = _letters(rows, source, width, known, f"The tiles are {' '.join(known)}")
    return grid_plan(np.isin(letters, list(_MOVING_AI_SOLID)), source)


def _rows(text: str, source: str, first_line: int) -> list[tuple[int, str]]:
    """Each line that is not blank, with its number. A huge file is not split further than the limit."""
    rows = []
    line, place = first_line, 0
    for found in islice(re.finditer(r"\S.*", text), MAX_TILES + 1):
        line += text.count("\n", place, found.start())
        place = found.end()
        rows.append((line, found[0].rstrip()))
    if len(rows) > MAX_TILES:
        raise InputError(f"{source}: it has more rows of tiles than the limit of {MAX_TILES}.")
    return rows


def _letters(rows: list[tuple[int, str]], source: str, width: int, known: str, fix: str) -> NDArray[np.str_]:
    for number, row in rows:
        if len(row) != width:
            raise InputError(
                f"{source}, line {number}: this row has {len(row)} tiles, and it needs {width}. "
                "Spaces at its ends do not count."
            )
        if unknown := set(row) - set(known):
            raise InputError(f"{source}, line {number}: {min(unknown)!r} is not a tile. {fix}")
    return np.array([row for _, row in rows]).view("U1").reshape(len(rows), width)
