"""Where a Tiled map's objects and collision shapes lie. They are placed on the screen, as Tiled draws
them, and then turned into tile coordinates, which makes an isometric map a flat one."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fireteam.core.maths import cosine_and_sine, radians
from fireteam.level.floorplan import Floats, Point
from fireteam.level.readers.shapes import MOST_VERTICES
from fireteam.level.readers.tiled.document import (
    FLIP_ACROSS,
    FLIP_DIAGONAL,
    FLIP_DOWN,
    Document,
    Thing,
    Tile,
    number,
)
from fireteam.level.readers.tiled.markup import Tables

_ELLIPSE_SIDES = 16
_CIRCLE = np.array(
    [cosine_and_sine(math.pi * (2 * side / _ELLIPSE_SIDES - 1)) for side in range(_ELLIPSE_SIDES)]
)
_SQUARE = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])
_FULL_TURN = 360.0


class Outline(NamedTuple):
    points: Floats
    closed: bool


def to_tiles(document: Document, screen: Floats) -> Floats:
    x, y = screen[:, 0] / document.tile_width, screen[:, 1] / document.tile_height
    return np.column_stack([x + y, y - x] if document.isometric else [x, y])


def collision_shapes(tile: Tile | None) -> list[Tables]:
    group = tile.table.get("objectgroup") if tile else None
    return list(filter(has_body, group.get("objects", []))) if isinstance(group, dict) else []


def has_body(table: Tables) -> bool:
    """Points and text only annotate a map, wherever they are."""
    return not (table.get("point") or table.get("text"))


def tile_outlines(document: Document, tile: Tile, flips: int) -> Iterator[Outline]:
    """The collision shapes of a tile that is put in the first column and row."""
    height = tile.width if flips & FLIP_DIAGONAL else tile.height
    left = -document.tile_width / 2 if document.isometric else 0.0
    corner = np.add(tile.offset, (left, document.tile_height - height))
    for points, closed in _within_tile(tile, flips):
        yield Outline(to_tiles(document, points + corner), closed)


def thing_outlines(
    document: Document, thing: Thing, offset: Point, *, whole: bool = False
) -> Iterator[Outline]:
    """An object's shapes. A tile object gives its collision shapes if it has any, unless `whole` is set."""
    table, tile = thing.table, thing.tile
    position = _to_screen(document, np.array([[number(table, "x"), number(table, "y")]]))[0] + offset
    if tile is None:
        points, closed = _own_outline(table)
        outlines = [Outline(_to_screen(document, points), closed)]
    else:
        size = np.array([number(table, "width") or tile.width, number(table, "height") or tile.height])
        scale = size / (max(tile.width, 1.0), max(tile.height, 1.0))
        corner = tile.offset * scale - size * _anchor(document, tile)
        inner = (
            []
            if whole
            else [Outline(points * scale, closed) for points, closed in _within_tile(tile, thing.flips)]
        )
        outlines = [
            Outline(points + corner, closed) for points, closed in inner or [Outline(_SQUARE * size, True)]
        ]
    for points, closed in outlines:
        yield Outline(to_tiles(document, _rotated(points, table) + position), closed)


def _to_screen(document: Document, points: Floats) -> Floats:
    """On an isometric map, objects are measured along the tiles' own edges, one tile height to a tile."""
    if not document.isometric:
        return points
    x, y = points.T
    return np.column_stack([(x - y) * (document.tile_width / document.tile_height / 2), (x + y) / 2])


def _anchor(document: Document, tile: Tile) -> Point:
    """The point of a tile object's image, as shares of its size, that its position names."""
    alignment = tile.alignment
    if alignment in ("", "unspecified"):
        alignment = "bottom" if document.isometric else "bottomleft"
    across = 0.0 if "left" in alignment else 1.0 if "right" in alignment else 0.5
    return across, 0.0 if "top" in alignment else 1.0 if "bottom" in alignment else 0.5


def _own_outline(table: Tables) -> Outline:
    for key in ("polygon", "polyline"):
        if table.get(key):
            return Outline(_points(table[key]), key == "polygon")
    size = np.array([number(table, "width"), number(table, "height")])
    return Outline(((_CIRCLE + 1) / 2 if table.get("ellipse") else _SQUARE) * size, True)


def _points(listed: str | list[Tables]) -> Floats:
    if isinstance(listed, str):
        if listed.count(",") > MOST_VERTICES:
            raise ValueError(f"a shape has more points than the limit of {MOST_VERTICES:,}")
        listed = [
            dict(zip("xy", pair.split(","), strict=False)) for pair in listed.split(None, MOST_VERTICES)
        ]
    return np.array([(number(at, "x", None), number(at, "y", None)) for at in listed])


def _rotated(points: Floats, table: Tables) -> Floats:
    if not number(table, "rotation"):
        return points
    cosine, sine = cosine_and_sine(radians(math.remainder(number(table, "rotation"), _FULL_TURN)))
    x, y = points.T
    return np.column_stack([x * cosine - y * sine, x * sine + y * cosine])


def _within_tile(tile: Tile, flips: int) -> Iterator[Outline]:
    for shape in collision_shapes(tile):
        points, closed = _own_outline(shape)
        x, y = (_rotated(points, shape) + np.array([number(shape, "x"), number(shape, "y")])).T
        width, height = tile.width, tile.height
        if flips & FLIP_DIAGONAL:
            x, y, width, height = y, x, height, width
        x, y = width - x if flips & FLIP_ACROSS else x, height - y if flips & FLIP_DOWN else y
        yield Outline(np.column_stack([x, y]), closed)
