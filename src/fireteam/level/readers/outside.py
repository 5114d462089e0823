"""Telling the inside of a level's outermost walls from the margin round them."""

from typing import NamedTuple

import numpy as np
import shapely

from fireteam.level.floorplan import FloorPlan

_RIVAL_SHARE = 0.1  # An enclosure that is smaller than this, beside the margin, is no arena.
_ROUND_SHARE = 0.4  # Of the level's edge. Ground that meets less of it only has exits there.


class Ground(NamedTuple):
    margin: shapely.Geometry  # All that is open and reaches the level's edge.
    is_unclear: bool  # Whether most of the room is there, though an enclosure could be the arena.


def ground_of(plan: FloorPlan) -> Ground:
    """Only walls enclose. An island is no arena."""
    edge = shapely.box(0, 0, plan.width, plan.height).boundary
    lines = shapely.union_all([edge, *np.asarray(shapely.linestrings(plan.walls.reshape(-1, 2, 2)))])
    faces = shapely.get_parts(shapely.polygonize([lines]))
    x, y = shapely.get_coordinates(shapely.point_on_surface(faces)).T
    faces = faces[~plan.is_within(plan.solid, x, y)]
    is_outer = shapely.intersects(faces, edge)
    outer, inner = (shapely.area(faces[each]).max(initial=0) for each in (is_outer, ~is_outer))
    margin = shapely.union_all(faces[is_outer])
    runs_round = shapely.length(shapely.intersection(margin, edge)) > _ROUND_SHARE * shapely.length(edge)
    return Ground(margin, bool(runs_round and _RIVAL_SHARE * outer < inner < outer))
