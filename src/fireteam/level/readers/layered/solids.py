"""Gathering pieces into walls, cover or gaps."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from fireteam.level.floorplan import FloorPlan, Mask, Point, check_count
from fireteam.level.readers.grids import grid_plan, runs
from fireteam.level.readers.layered.drawing import Layer, Outline, Piece
from fireteam.level.readers.seams import without_seams
from fireteam.level.readers.shapes import MOST_VERTICES, area_of, outline, shape_plan

_WIDEST_SEAM = 1 / 16  # Of a tile. Hand-drawn shapes miss each other by a pixel or two.
_CORNERS_OF_A_BOX = 4

Chosen = Iterable[tuple[Layer, list[Piece]]]


class Frame(NamedTuple):
    """The part of a drawing that is the level."""

    source: str
    origin: Point
    width: float
    height: float


def solid_plan(frame: Frame, chosen: Chosen, *, as_floor: bool = False) -> FloorPlan:
    """Whole tiles stay a grid, which is far quicker. Anything else makes it all polygons."""
    mask = np.zeros((int(frame.height), int(frame.width)), bool)
    shapes: list[shapely.Geometry] = []
    for layer, pieces in chosen:
        if _is_aligned(layer, frame):
            whole = [piece for piece in pieces if as_floor or _fills_its_cell(piece, layer)]
            _paint(mask, layer.cells_of(whole), np.subtract(layer.corner, frame.origin).astype(int).tolist())
            pieces = [] if as_floor else [piece for piece in pieces if not _fills_its_cell(piece, layer)]
        shapes += shapes_of(layer, pieces, frame.source, as_floor=as_floor)
        _check_corners(frame.source, int(shapely.get_num_coordinates(shapes).sum()) - len(shapes))
    if not shapes and mask.shape == (frame.height, frame.width):
        return grid_plan(mask, frame.source)
    moved = shapely.transform(np.array(shapes, object), lambda points: points - frame.origin)
    boxes = _boxes(mask, (0.0, 0.0), (1.0, 1.0), frame.source)
    plan = shape_plan([*moved, *boxes], frame.width, frame.height, frame.source)
    return without_seams(plan, _WIDEST_SEAM, frame.source)


def check_corners(source: str, solids: Iterable[Piece]) -> None:
    """Before any work is spent on them."""
    _check_corners(
        source, sum(len(each.points) for piece in solids if piece.outline for each in _outlines(piece, False))
    )


def all_but(frame: Frame, plans: list[FloorPlan]) -> FloorPlan:
    """A plan that is solid wherever none of these is."""
    masks = [plan.solid for plan in plans if isinstance(plan.solid, np.ndarray)]
    if len(masks) == len(plans):
        return grid_plan(~np.logical_or.reduce(masks), frame.source)
    taken = shapely.union_all([area_of(plan.solid) for plan in plans])
    rest = shapely.difference(shapely.box(0, 0, frame.width, frame.height), taken)
    return shape_plan([rest], frame.width, frame.height, frame.source)


def shapes_of(
    layer: Layer, pieces: list[Piece], source: str, *, as_floor: bool = False
) -> list[shapely.Geometry]:
    """What the pieces take up. As floor, a tile is whole, and a line encloses it."""
    if layer.grid is None:
        outlines = (each for piece in pieces for each in _outlines(piece, as_floor))
        return [outline(points, closed=closed or as_floor) for points, closed in outlines]
    shaped = [] if as_floor else [piece for piece in pieces if not _fills_its_cell(piece, layer)]
    _check_corners(source, sum(piece.count * len(each.points) for piece in shaped for each in piece.shapes))
    whole = layer.cells_of(list(set(pieces).difference(shaped)))
    shapes = _boxes(whole, layer.corner, layer.cell, source)
    for piece in shaped:
        for corner in layer.middles_of([piece]) - np.divide(layer.cell, 2):
            shapes += [outline(points + corner, closed=closed) for points, closed in piece.shapes]
    return shapes


def _outlines(piece: Piece, as_floor: bool) -> tuple[Outline, ...]:
    assert piece.outline
    return (piece.outline,) if as_floor or not piece.shapes else piece.shapes


def _is_aligned(layer: Layer, frame: Frame) -> bool:
    lengths = (*np.subtract(layer.corner, frame.origin), frame.width, frame.height)
    return layer.grid is not None and layer.cell == (1, 1) and all(each % 1 == 0 for each in lengths)


def _fills_its_cell(piece: Piece, layer: Layer) -> bool:
    corners = [[x, y] for x in (0, layer.cell[0]) for y in (0, layer.cell[1])]
    return not piece.shapes or any(
        closed and sorted(points.tolist()) == corners for points, closed in piece.shapes
    )


def _paint(mask: Mask, cells: Mask, corner: list[int]) -> None:
    (left, top), (height, width) = corner, mask.shape
    within = cells[max(-top, 0) : max(height - top, 0), max(-left, 0) : max(width - left, 0)]
    mask[max(top, 0) :, max(left, 0) :][: within.shape[0], : within.shape[1]] |= within


def _boxes(cells: Mask, corner: Point, cell: Point, source: str) -> list[shapely.Geometry]:
    rows, starts, ends = runs(cells).T
    _check_corners(source, _CORNERS_OF_A_BOX * len(rows))
    (x, y), (width, height) = corner, cell
    return list(shapely.box(x + starts * width, y + rows * height, x + ends * width, y + (rows + 1) * height))


def _check_corners(source: str, corners: int) -> None:
    check_count(source, "wall corners or more", corners, MOST_VERTICES)
