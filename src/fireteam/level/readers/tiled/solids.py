"""Gathering what is solid in a Tiled map into walls."""

from dataclasses import replace

import numpy as np
import shapely
from numpy.typing import NDArray

from fireteam.level.floorplan import FloorPlan, Mask, check_count, check_tiles
from fireteam.level.readers.grids import grid_plan, runs
from fireteam.level.readers.shapes import MOST_VERTICES, outline, shape_plan
from fireteam.level.readers.tiled.document import ID_MASK, Document, Layer, Thing
from fireteam.level.readers.tiled.markup import MOST_TILES_IN_ALL
from fireteam.level.readers.tiled.outlines import has_body, thing_outlines, tile_outlines, to_tiles

_WHOLE_TILE = [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)]
_CORNERS_OF_A_BOX = 4


class Solids:
    """Whole tiles stay a grid, which is far quicker. Anything else makes it all polygons."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.origin, (self.width, self.height) = _extent(document)
        tiles = self.width * self.height * sum(bool(layer.chunks) for layer in document.layers)
        check_count(str(document.path), "tiles in all its layers", tiles, MOST_TILES_IN_ALL)
        self._mask = np.zeros((self.height, self.width), bool)
        self._shapes: list[shapely.Geometry] = []
        self._corners = 0

    def tiles_of(self, layer: Layer) -> NDArray[np.uint32]:
        """A layer's tile numbers over the whole level."""
        grid = np.zeros(self._mask.shape, np.uint32)
        for column, row, tiles in layer.chunks:
            left, top = column - self.origin[0], row - self.origin[1]
            within = tiles[
                max(-top, 0) : max(self.height - top, 0), max(-left, 0) : max(self.width - left, 0)
            ]
            grid[max(top, 0) :, max(left, 0) :][: within.shape[0], : within.shape[1]] = within
        return grid

    def add_cells(self, layer: Layer, cells: Mask) -> None:
        if layer.offset == (0.0, 0.0):
            self._mask |= cells
        else:
            self._add_boxes(cells, to_tiles(self._document, np.array([layer.offset]))[0])

    def add_tile_shapes(self, layer: Layer, cells: Mask, tile_number: int) -> None:
        tile = self._document.tile(tile_number & ID_MASK)
        outlines = list(tile_outlines(self._document, tile, tile_number & ~ID_MASK))
        if any(closed and sorted(map(tuple, points.tolist())) == _WHOLE_TILE for points, closed in outlines):
            self.add_cells(layer, cells)
            return
        self._count(int(cells.sum()) * sum(len(points) for points, _ in outlines))
        for place in np.argwhere(cells)[:, ::-1] + to_tiles(self._document, np.array([layer.offset])):
            self._shapes += [outline(points + place, closed=closed) for points, closed in outlines]

    def add_thing(self, layer: Layer, thing: Thing) -> None:
        if not has_body(thing.table):
            return
        for points, closed in thing_outlines(self._document, thing, layer.offset):
            self._count(len(points))
            self._shapes.append(outline(points - self.origin, closed=closed))

    def plan(self) -> FloorPlan:
        source = str(self._document.path)
        if self._shapes:
            self._add_boxes(self._mask, np.zeros(2))
            plan = shape_plan(self._shapes, self.width, self.height, source)
        else:
            plan = grid_plan(self._mask, source)
        return replace(plan, tiled=True, origin=self.origin)

    def _add_boxes(self, cells: Mask, shift: NDArray[np.float64]) -> None:
        rows, starts, ends = runs(cells).T
        self._count(_CORNERS_OF_A_BOX * len(rows))
        self._shapes.extend(
            shapely.box(starts + shift[0], rows + shift[1], ends + shift[0], rows + 1 + shift[1])
        )

    def _count(self, corners: int) -> None:
        self._corners += corners
        check_count(str(self._document.path), "wall corners or more", self._corners, MOST_VERTICES)


def _extent(document: Document) -> tuple[tuple[int, int], tuple[int, int]]:
    """The first column and row, and the size. An infinite map is as large as what is drawn on it."""
    corners = (_tile_corners(document) or _object_corners(document)) if document.infinite else []
    drawn = np.array(corners or [(0, 0), document.size])
    (left, top), (right, bottom) = drawn.min(axis=0).tolist(), drawn.max(axis=0).tolist()
    check_tiles(str(document.path), right - left, bottom - top)
    return (left, top), (right - left, bottom - top)


def _tile_corners(document: Document) -> list[tuple[int, int]]:
    corners = []
    for layer in document.layers:
        for column, row, tiles in layer.chunks:
            columns, rows = np.flatnonzero(tiles.any(axis=0)), np.flatnonzero(tiles.any(axis=1))
            if len(rows):
                corners += [
                    (column + columns[0], row + rows[0]),
                    (column + columns[-1] + 1, row + rows[-1] + 1),
                ]
    return corners


def _object_corners(document: Document) -> list[tuple[int, int]]:
    corners = []
    for layer in document.layers:
        for thing in layer.things:
            points, _ = next(thing_outlines(document, thing, layer.offset, whole=True))
            for x, y in (np.floor(points.min(axis=0)), np.ceil(points.max(axis=0))):
                corners.append((int(x), int(y)))
    return corners
