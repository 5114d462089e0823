"""Gathering what is solid in a Tiled map into walls."""

from dataclasses import replace

import numpy as np
import shapely
from numpy.typing import NDArray

from fireteam.level.floorplan import FloorPlan, Mask, check_count, check_tiles
from fireteam.level.readers.grids import grid_plan, runs
from fireteam.level.readers.shapes import MOST_VERTICES, outline, shape_plan
from fireteam.level.readers.tiled.document import ID_MASK, Document, Layer, Thing
from fireteam.level.readers.tiled.outlines import thing_outlines, tile_outlines, to_tiles

_WHOLE_TILE = [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)]
_CORNERS_OF_A_BOX = 4


class Solids:
    """Whole tiles stay a grid, which is far quicker. Anything else makes it all polygons."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.origin, (self.width, self.height) = _extent(document)
        self._mask = np.zeros((self.height, self.width), bool)
        self._shapes: list[shapely.Geometry] = []
        self._corners = 0

    def tiles_of(self, layer: Layer) -> NDArray[np.uint32]:
        """A layer's tile numbers over the whole level."""
        grid = np.zeros(self._mask.shape, np.uint32)
        for column, row, tiles in layer.chunks:
            rows, columns = np.nonzero(tiles)
            ys, xs = rows + (row - self.origin[1]), columns + (column - self.origin[0])
            within = (xs < self.width) & (ys < self.height)
            grid[ys[within], xs[within]] = tiles[rows[within], columns[within]]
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
    corners = [
        np.argwhere(tiles)[:, ::-1] + np.array([column, row])
        for layer in document.layers
        for column, row, tiles in (layer.chunks if document.infinite else [])
    ]
    drawn = np.concatenate([np.zeros((0, 2), int), *corners])
    if not len(drawn):
        check_tiles(str(document.path), *document.size)
        return (0, 0), document.size
    (left, top), (right, bottom) = drawn.min(axis=0).tolist(), drawn.max(axis=0).tolist()
    check_tiles(str(document.path), right - left + 1, bottom - top + 1)
    return (left, top), (right - left + 1, bottom - top + 1)
