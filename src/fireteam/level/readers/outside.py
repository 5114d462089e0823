"""Telling the inside of a level's outermost walls from the margin round them."""

from typing import NamedTuple

import numpy as np
import shapely

from fireteam.level.floorplan import FloorPlan

_RIVAL_SHARE = 0.2  # An enclosure that is smaller than this, beside the margin, is no arena.


class Ground(NamedTuple):
    margin: shapely.Geometry  # All that is open and reaches the level's edge.
    is_unclear: bool  # Whether most of the room is there, though an enclosure could be the arena.


def ground_of(plan: FloorPlan) -> Ground:
    edge = shapely.box(0, 0, plan.width, plan.height).boundary
    lines = shapely.union_all([edge, *np.asarray(shapely.linestrings(plan.barriers.reshape(-1, 2, 2)))])
    faces = shapely.get_parts(shapely.polygonize([lines]))
    x, y = shapely.get_coordinates(shapely.point_on_surface(faces)).T
    faces = faces[plan.is_open(x, y)]
    is_outer = shapely.intersects(faces, edge)
    outer, inner = (shapely.area(faces[each]).max(initial=0) for each in (is_outer, ~is_outer))
    return Ground(shapely.union_all(faces[is_outer]), bool(_RIVAL_SHARE * outer < inner < outer))
