"""Levels made of polygons and thin walls."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely import Geometry

from fireteam.core.limits import MAX_WALLS
from fireteam.level.floorplan import Floats, FloorPlan, Mask, Point, check_count

_PRECISION = 2.0**-14
MOST_VERTICES = 4 * MAX_WALLS  # Before shapes are merged, which takes time.


def outline(points: Sequence[Point] | Floats, *, closed: bool) -> Geometry:
    """A solid polygon, even from points that cross themselves, or else a thin wall."""
    if closed and len(points) > 2:
        return shapely.make_valid(shapely.Polygon(points))
    return shapely.LineString(points) if len(points) > 1 else shapely.LineString()


def shape_plan(shapes: Iterable[Geometry], width: float, height: float, source: str) -> FloorPlan:
    parts = shapely.get_parts(shapely.get_parts(np.array(list(shapes), object)))
    check_count(source, "wall corners", int(shapely.get_num_coordinates(parts).sum()), MOST_VERTICES)
    bounds = shapely.box(0, 0, width, height)
    dimensions = shapely.get_dimensions(parts)
    solid, thin = (
        shapely.intersection(
            shapely.union_all(parts[dimensions == dimension], grid_size=_PRECISION),
            bounds,
            grid_size=_PRECISION,
        )
        for dimension in (2, 1)
    )
    # Without the points in the middle of straight edges, the walls do not depend on how they were merged.
    rings = shapely.simplify(shapely.normalize(shapely.get_rings(shapely.get_parts(solid))), 0.0)
    shapely.prepare(solid)

    def is_open(x: Floats, y: Floats) -> Mask:
        return np.logical_not(shapely.intersects_xy(solid, x, y))

    return FloorPlan(width, height, _segments([*rings, *shapely.get_parts(thin)]), is_open)


def _segments(lines: list[Geometry]) -> Floats:
    points, owners = shapely.get_coordinates(np.array(lines, object), return_index=True)
    walls: Floats = np.column_stack([points[:-1], points[1:]])[owners[:-1] == owners[1:]]
    return walls
