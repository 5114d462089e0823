"""Levels made of square tiles: our own ASCII grids, and Moving AI's."""

import re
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
from fireteam.level.readers.meanings import COVER, FLOOR, GAP, ITEM, SPAWN, WALL, ZONE, Meaning, parse_meaning
from fireteam.level.readers.options import MapOptions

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
_USUAL_ITEMS = {LEGEND[letter] for letter in "hasrl"}  # A scenario may lack some.
_PLACE = "marker or point of a route"
_CELL_ENDS = "\t,;"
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
    rows = _rows(_without_cells(text.lower(), legend, source), source, first_line=1)
    if not rows:
        raise InputError(f"{source}: it is empty. Draw rows of tiles, with # for wall and . for floor.")
    check_tiles(source, len(rows[0][1]), len(rows))
    fix = "Give it a meaning in level.legend, if this is meant to be a grid of tiles."
    letters = _letters(rows, source, len(rows[0][1]), "".join(legend), fix)
    meanings = {each: _meaning(each, legend[each], options) for each in set("".join(row for _, row in rows))}

    def holding(role: str) -> Mask:
        return np.isin(letters, [each for each in meanings if meanings[each].role == role])

    def labelled(role: str, what: str, most: int) -> list[Marker]:
        places = np.argwhere(holding(role))
        check_count(source, what, len(places), most)
        return [Marker(x + 0.5, y + 0.5, meanings[letters[y, x]].label) for y, x in places.tolist()]

    plan = replace(
        grid_plan(holding(WALL), source),
        cover=grid_obstacles(holding(COVER), source),
        gaps=grid_obstacles(holding(GAP), source),
        spawns=tuple(labelled(SPAWN, "spawns", MAX_SPAWNS)),
        items=tuple(labelled(ITEM, "items", MAX_ITEMS)),
        zone=next(((each.x, each.y) for each in labelled(ZONE, "zones", MAX_SPAWNS)), None),
    )
    return with_grid_places(plan, labelled(_PLACE, "markers and points of routes", _MOST_PLACES), source)


def _meaning(letter: str, text: str, options: MapOptions) -> Meaning:
    # A weapon or a side may be called "cover" or "marker gun", and then the scenario's legend means that.
    is_own = (letter, text) in options.legend and text not in (WALL, FLOOR, ZONE)
    if text in _USUAL_ITEMS or (is_own and text in options.kinds):
        return Meaning(ITEM, text)
    if is_own and text in options.sides:
        return Meaning(SPAWN, text)
    return Meaning(_PLACE, text) if is_place(text) else parse_meaning(text, options, f"level.legend.{letter}")


def _without_cells(text: str, legend: dict[str, str], source: str) -> str:
    """A grid from a spreadsheet has one tile in each cell, and an empty cell is floor."""
    ends = (each for each in _CELL_ENDS if each not in legend and re.search(rf"\S *{each}[ {each}]*\S", text))
    if not (end := next(ends, "")):
        return text.replace("\t", "")
    check_count(source, "cells", text.count(end) + text.count("\n"), 2 * MAX_TILES**2)
    quotes = "" if '"' in legend else '"'
    lines = (line if end in line else line.strip() for line in text.split("\n"))
    rows = [[cell.strip().strip(quotes) for cell in line.split(end)] if line else [] for line in lines]
    if crowded := [(number, cell) for number, row in enumerate(rows, 1) for cell in row if len(cell) > 1]:
        if end == "\t":  # Then they only space the tiles out.
            return text.replace(end, "")
        raise InputError(
            f"{source}, line {crowded[0][0]}: a cell holds {crowded[0][1][:20]!r}. Give each one tile."
        )
    width = max(map(len, rows))
    check_tiles(source, width, sum(map(bool, rows)))
    floor = next((each for each in legend if legend[each] == FLOOR and each != " "), " ")
    return "\n".join("".join(cell or floor for cell in row).ljust(width if row else 0, floor) for row in rows)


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
