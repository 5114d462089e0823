"""Where a Tiled map's objects and collision shapes lie. They are placed on the screen, as Tiled draws
them, and then turned into tile coordinates, which makes an isometric map a flat one."""

import math
from collections.abc import Iterator

import numpy as np

from fireteam.core.maths import cosine_and_sine, radians
from fireteam.level.floorplan import Floats, Point
from fireteam.level.readers.layered.drawing import SQUARE, Outline, word
from fireteam.level.readers.shapes import MOST_VERTICES
from fireteam.level.readers.tiled.document import (
    FLIP_ACROSS,
    FLIP_DIAGONAL,
    FLIP_DOWN,
    ID_MASK,
    Document,
    Tile,
)
from fireteam.level.readers.tiled.markup import Tables, number

_ELLIPSE_SIDES = 16
_CIRCLE = np.array(
    [cosine_and_sine(math.pi * (2 * side / _ELLIPSE_SIDES - 1)) for side in range(_ELLIPSE_SIDES)]
)
# The circle's four quarters, each with both of its ends, and the corner of a box that each rounds off.
_QUARTERS = np.array(
    [
        np.roll(_CIRCLE, -first, axis=0)[: _ELLIPSE_SIDES // 4 + 1]
        for first in range(0, _ELLIPSE_SIDES, _ELLIPSE_SIDES // 4)
    ]
)
_FULL_TURN = 360.0


def to_units(document: Document, screen: Floats) -> Floats:
    x, y = screen[:, 0] / document.tile_width, screen[:, 1] / document.tile_height
    width, height = document.cell
    return np.column_stack([x + y, y - x] if document.isometric else [x * width, y * height])


def tile_outlines(document: Document, tile: Tile, flips: int) -> tuple[Outline, ...]:
    """The collision shapes of a tile that is put in the first column and row."""
    if not tile.shapes:
        return ()
    fits_the_grid = word(tile.tileset.get("tilerendersize")) == "grid"
    size = np.array(
        (document.tile_width, document.tile_height) if fits_the_grid else (tile.width, tile.height)
    )
    left = -document.tile_width / 2 if document.isometric else 0.0
    corner = np.array([left, document.tile_height - size[0 if flips & FLIP_DIAGONAL else 1]])
    return tuple(
        Outline(to_units(document, points + corner), closed) for points, closed in _drawn(tile, flips, size)
    )


def object_outlines(document: Document, table: Tables, tile: Tile | None, offset: Point) -> list[Outline]:
    """An object's own outline, and then its tile's collision shapes."""
    aspect = document.tile_width / document.tile_height if document.isometric else None
    position = _to_screen(_position(table), aspect) + offset
    if tile is None:
        points, closed = _own_outline(table)
        outlines = [Outline(_to_screen(points, aspect), closed)]
    else:
        size = np.array([number(table, "width") or tile.width, number(table, "height") or tile.height])
        picture = Outline(SQUARE * size + tile.offset * _scale(tile, size), True)
        corner = -size * _anchor(document, tile)
        shapes = _drawn(tile, int(table["gid"]) & ~ID_MASK, size)
        outlines = [Outline(points + corner, closed) for points, closed in (picture, *shapes)]
    return [
        Outline(to_units(document, _rotated(points, table) + position), closed) for points, closed in outlines
    ]


def _position(table: Tables) -> Floats:
    return np.array([[number(table, "x"), number(table, "y")]])


def _to_screen(points: Floats, aspect: float | None) -> Floats:
    """On an isometric grid, objects are measured along the tiles' own edges, one tile height to a tile."""
    if aspect is None:
        return points
    x, y = points.T
    return np.column_stack([(x - y) * (aspect / 2), (x + y) / 2])


def _anchor(document: Document, tile: Tile) -> Point:
    """The point of a tile object's image, as shares of its size, that its position names."""
    alignment = word(tile.tileset.get("objectalignment", ""))
    if alignment in ("", "unspecified"):
        alignment = "bottom" if document.isometric else "bottomleft"
    across = 0.0 if "left" in alignment else 1.0 if "right" in alignment else 0.5
    return across, 0.0 if "top" in alignment else 1.0 if "bottom" in alignment else 0.5


def _own_outline(table: Tables) -> Outline:
    for key in ("polygon", "polyline"):
        if table.get(key):
            return Outline(_points(table[key]), key == "polygon")
    size = np.array([number(table, "width"), number(table, "height")])
    if table.get("capsule"):
        radius = size.min() / 2
        middles = radius + SQUARE * (size - 2 * radius)
        return Outline((middles[:, np.newaxis] + radius * _QUARTERS).reshape(-1, 2), True)
    return Outline(((_CIRCLE + 1) / 2 if table.get("ellipse") else SQUARE) * size, True)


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


def _scale(tile: Tile, size: Floats) -> Floats:
    scale = size / (max(tile.width, 1.0), max(tile.height, 1.0))
    keeps_its_shape = word(tile.tileset.get("fillmode")) == "preserve_aspect_fit"
    return np.full(2, scale.min()) if keeps_its_shape else np.asarray(scale)


def _drawn(tile: Tile, flips: int, size: Floats) -> Iterator[Outline]:
    """A tile's collision shapes, from the top left of the box of this size in which it is drawn."""
    scale = _scale(tile, size)
    margin = (size - scale * (tile.width, tile.height)) / 2
    for shape in tile.shapes:
        points, closed = _on_the_picture(tile, shape)
        (x, y), (width, height) = (points * scale + margin).T, size
        if flips & FLIP_DIAGONAL:
            x, y, width, height = y, x, height, width
        x, y = width - x if flips & FLIP_ACROSS else x, height - y if flips & FLIP_DOWN else y
        yield Outline(np.column_stack([x, y]) + tile.offset * scale, closed)


def _on_the_picture(tile: Tile, shape: Tables) -> Outline:
    """A tileset with an isometric grid has its shapes on that grid, which lies at the picture's foot."""
    points, closed = _own_outline(shape)
    grid = tile.tileset.get("grid")
    if not (isinstance(grid, dict) and word(grid.get("orientation")) == "isometric"):
        return Outline(_rotated(points, shape) + _position(shape), closed)
    width, height = (max(number(grid, key), 1.0) for key in ("width", "height"))
    position = _to_screen(_position(shape), width / height) + np.array([width / 2, tile.height - height])
    return Outline(_rotated(_to_screen(points, width / height), shape) + position, closed)
