"""Closing the slits between walls that were drawn by hand, through which shots would pass."""

import numpy as np
import shapely

from fireteam.level.floorplan import FloorPlan
from fireteam.level.readers.shapes import area_of, shape_plan, thin_walls

_A_ROUNDING = 1e-3  # Of a seam's width.


def without_seams(plan: FloorPlan, width: float, source: str) -> FloorPlan:
    box = shapely.box(0, 0, plan.width, plan.height)
    solid, lines = area_of(plan.solid), thin_walls(plan)
    rim = shapely.difference(shapely.buffer(box, width, join_style="mitre"), box)
    both = shapely.union(_with_possible_seams(solid, rim, width), rim)
    with np.errstate(invalid="ignore"):  # GEOS sets that flag at some mitres, and handles it.
        closed = shapely.buffer(
            shapely.buffer(both, width / 2, join_style="mitre"), -width / 2, join_style="mitre"
        )
    slits = shapely.get_parts(shapely.difference(closed, both))
    slits = slits[shapely.area(slits) > _A_ROUNDING * width * shapely.length(slits)]
    stitches = _stitches(lines, [*shapely.get_parts(solid), box.boundary], width)
    if not (len(slits) or stitches):
        return plan
    return shape_plan(
        [solid, closed if len(slits) else solid, *lines, *stitches], plan.width, plan.height, source
    )


def _with_possible_seams(solid: shapely.Geometry, rim: shapely.Geometry, width: float) -> shapely.Geometry:
    """Closing is slow, and a convex solid that stands alone has nothing to close."""
    parts = shapely.get_parts(solid)
    near = shapely.STRtree([*parts, rim]).query(parts, "dwithin", width)[0]
    is_hollow = shapely.area(shapely.convex_hull(parts)) - shapely.area(parts) > _A_ROUNDING * width**2
    return shapely.MultiPolygon(list(parts[is_hollow | (np.bincount(near, minlength=len(parts)) > 1)]))


def _stitches(
    lines: list[shapely.Geometry], others: list[shapely.Geometry], width: float
) -> list[shapely.Geometry]:
    """From each loose end of a thin wall to whatever it nearly meets."""
    points, counts = np.unique(shapely.get_coordinates(np.array(lines, object)), axis=0, return_counts=True)
    ends, walls = np.asarray(shapely.points(points[counts == 1])), np.array([*lines, *others], object)
    own, near = shapely.STRtree(walls).query(ends, "dwithin", width)
    stitches = shapely.shortest_line(ends[own], walls[near])
    return list(stitches[shapely.length(stitches) > _A_ROUNDING * width])
