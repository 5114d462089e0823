"""Levels made of polygons and thin walls."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_WALLS
from fireteam.level.floorplan import Floats, FloorPlan, Mask, Obstacles, Point, check_count
from fireteam.level.readers.grids import grid_plan, runs

Shapes = NDArray[np.object_]

_PRECISION = 2.0**-14
MOST_VERTICES = 4 * MAX_WALLS  # Before shapes are merged, which takes time.
_MOST_NEIGHBOURS = 80 * MAX_WALLS  # Pairs of edges whose bounding boxes meet.
_EDGES_AT_ONCE = 64


def outline(points: Sequence[Point] | Floats, *, closed: bool) -> Geometry:
    """A solid polygon, which may cross itself, or else a thin wall."""
    if closed and len(points) > 2:
        return shapely.Polygon(points)
    return shapely.LineString(points) if len(points) > 1 else shapely.LineString()


def shape_plan(shapes: Iterable[Geometry], width: float, height: float, source: str) -> FloorPlan:
    drawn = list(shapes)
    check_count(source, "wall corners", int(shapely.get_num_coordinates(drawn).sum()), MOST_VERTICES)
    check_crossings(segments_of(drawn), source)
    parts = shapely.get_parts(shapely.get_parts(shapely.make_valid(np.array(drawn, object))))
    bounds = shapely.box(0, 0, width, height)
    dimensions = shapely.get_dimensions(parts)
    solid = _merged_solids(parts[dimensions == 2], bounds)
    thin = _merged(parts[dimensions == 1], bounds)
    return FloorPlan(width, height, segments_of([*_rings(solid), *shapely.get_parts(thin)]), solid)


def add_shapes(own: Obstacles, shapes: Iterable[Geometry], plan: FloorPlan, source: str) -> Obstacles:
    """A scaled plan's cover or gaps, with more shapes that are in the scenario's lengths."""
    drawn = shape_plan(shapes, plan.width, plan.height, source)
    added = shapely.transform(area_of(drawn.solid), lambda points: points / plan.unit)
    both = Obstacles(np.concatenate([own.segments, drawn.walls]), shapely.union(area_of(own.solid), added))
    return both.scaled(1.0, plan.width, plan.height)


def area_of(solid: Mask | Geometry | None) -> Geometry:
    if isinstance(solid, np.ndarray):
        rows, starts, ends = runs(solid).T
        return shapely.union_all(shapely.box(starts, rows, ends, rows + 1))
    return shapely.MultiPolygon() if solid is None else solid


def thin_walls(plan: FloorPlan) -> list[Geometry]:
    """The walls of an unscaled plan that are not the edges of its solids."""
    edges = {tuple(each) for each in segments_of(_rings(area_of(plan.solid))).tolist()}
    is_thin = [
        not isinstance(plan.solid, np.ndarray) and tuple(each) not in edges for each in plan.walls.tolist()
    ]
    return list(np.asarray(shapely.linestrings(plan.walls[np.array(is_thin, bool)].reshape(-1, 2, 2))))


def joined(plan: FloorPlan, solid: Mask | Geometry | None, source: str) -> FloorPlan:
    """The walls of an unscaled plan, with more that is solid."""
    if isinstance(plan.solid, np.ndarray) and isinstance(solid, np.ndarray):
        return grid_plan(plan.solid | solid, source)
    both = shapely.union(area_of(plan.solid), area_of(solid))
    shapely.prepare(both)
    lines = [line for line in thin_walls(plan) if not both.covers(line)]
    return shape_plan([both, *lines], plan.width, plan.height, source)


def _rings(solid: Geometry) -> list[Geometry]:
    """Without the points in the middle of straight edges, the walls do not depend on how they were merged."""
    return list(shapely.simplify(shapely.normalize(shapely.get_rings(shapely.get_parts(solid))), 0.0))


def _merged(shapes: Shapes, bounds: Geometry) -> Geometry:
    return shapely.intersection(shapely.union_all(shapes, grid_size=_PRECISION), bounds, grid_size=_PRECISION)


def _merged_solids(polygons: Shapes, bounds: Geometry) -> Geometry:
    """Merging is slow, so those that touch nothing are only snapped."""
    left, top, right, bottom = (shapely.bounds(polygons) + _PRECISION * np.array([-1, -1, 1, 1])).T
    boxes = shapely.box(left, top, right, bottom)
    is_alone = shapely.contains_properly(bounds, boxes) & (_neighbour_counts(boxes) == 1)
    alone = shapely.set_precision(polygons[is_alone], _PRECISION)
    pieces = shapely.get_parts([_merged(polygons[~is_alone], bounds), *alone])
    return shapely.MultiPolygon(list(pieces[shapely.get_dimensions(pieces) == 2]))


def _neighbour_counts(boxes: Shapes) -> NDArray[np.intp]:
    tree = shapely.STRtree(boxes)
    return np.array([len(tree.query(box)) for box in boxes], np.intp)


def check_crossings(edges: Floats, source: str) -> None:
    """Refuse a tangle before merging it, since a few thousand edges can cross millions of times."""
    lines = np.asarray(shapely.linestrings(edges.reshape(-1, 2, 2)))
    tree = shapely.STRtree(lines)
    neighbours = crossings = 0
    for start in range(0, len(lines), _EDGES_AT_ONCE):
        own, other = tree.query(lines[start : start + _EDGES_AT_ONCE])
        neighbours += len(own)
        if neighbours <= _MOST_NEIGHBOURS:
            later = other > own + start
            first, second = edges[own[later] + start], edges[other[later]]
            crossings += int(np.count_nonzero(_straddles(first, second) & _straddles(second, first)))
        if neighbours > _MOST_NEIGHBOURS or crossings > MAX_WALLS:
            raise InputError(f"{source}: its walls cross or overlap too often. Merge or simplify them.")


def _straddles(edges: Floats, lines: Floats) -> Mask:
    """Whether each edge has an end on either side of its line."""
    x1, y1, x2, y2 = lines.T
    start, end = ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) for x, y in (edges.T[:2], edges.T[2:]))
    return np.asarray(start * end < 0)


def segments_of(lines: list[Geometry]) -> Floats:
    points, owners = shapely.get_coordinates(np.array(lines, object), return_index=True)
    walls: Floats = np.column_stack([points[:-1], points[1:]])[owners[:-1] == owners[1:]]
    return walls
