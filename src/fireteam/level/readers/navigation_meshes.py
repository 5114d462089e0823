"""A navigation mesh as a floor plan. It has only floor, which stops short of each wall by a body's radius."""

import heapq
from dataclasses import replace
from typing import Any, TypeVar, cast

import numpy as np
import shapely
from shapely import Geometry

from fireteam.core.errors import InputError
from fireteam.level.floorplan import Floats, FloorPlan, Mask, check_count
from fireteam.level.readers.shapes import Shapes, shape_plan
from fireteam.level.readers.storeys import KNEE, storeys_text

_Shape = TypeVar("_Shape", Geometry, Shapes)

_SEAM = 1 / 16  # Of a body's radius.
_GROWTHS = (1.0, 0.75, 0.5, 0.25, 0.0)  # Shares of that radius.
_MOST_TRIANGLES = 20_000
_MOST_PAIRS = 1_000_000


def navigation_plan(
    triangles: Floats, storey: float, eye_height: float, radius: float, source: str
) -> FloorPlan:
    check_count(source, "triangles in a navigation mesh", len(triangles), _MOST_TRIANGLES)
    faces, seam = np.asarray(shapely.polygons(triangles[:, :, :2])), _SEAM * radius
    triangles, faces = triangles[shapely.area(faces) > 0], faces[shapely.area(faces) > 0]
    taken = _storey(triangles, faces, storey, KNEE * eye_height, seam, source)
    if not taken.any():
        raise InputError(f"{source}: it has no floor at the height {storey:g}. {storeys_text(triangles)}")
    floor = shapely.simplify(_grown(shapely.union_all(_grown(faces[taken], seam)), -seam), seam)
    left, top, right, bottom = shapely.bounds(_grown(shapely.envelope(floor), radius)).tolist()
    blocked = shapely.difference(_grown(shapely.envelope(floor), 4 * radius), floor)
    walls = shapely.transform(
        shapely.simplify(_shrunk(blocked, radius), seam), lambda each: each - (left, top)
    )
    note = (
        f"It is a navigation mesh, read from the height {storey:g} along its slopes and widened by a body's "
        f"radius. All off it is wall. {storeys_text(triangles)}"
    )
    return replace(shape_plan([walls], right - left, bottom - top, source), origin=(left, top), notes=(note,))


def _grown(shapes: _Shape, distance: float) -> _Shape:
    with np.errstate(invalid="ignore"):  # GEOS sets that flag at some mitres, and handles it.
        grown: Any = shapely.buffer(shapes, distance, join_style="mitre", mitre_limit=2)
    return cast("_Shape", grown)


def _storey(triangles: Floats, faces: Shapes, storey: float, step: float, seam: float, source: str) -> Mask:
    """The faces at this height and those that they lead to, but for any that lie over or under another."""
    lowest, highest = triangles[:, :, 2].min(axis=1), triangles[:, :, 2].max(axis=1)
    distances = np.abs(triangles[:, :, 2] - storey).mean(axis=1)
    tree, cores = shapely.STRtree(faces), _grown(faces, -seam)
    queue = [(0.0, face) for face in np.flatnonzero((lowest <= storey + step) & (distances <= step)).tolist()]
    is_seen, is_taken, pairs = np.zeros(len(faces), bool), np.zeros(len(faces), bool), 0
    is_seen[[face for _, face in queue]] = True
    while queue:
        _, face = heapq.heappop(queue)
        near = tree.query(faces[face], "dwithin", seam)
        check_count(source, "pairs of faces that meet, or more", pairs := pairs + len(near), _MOST_PAIRS)
        is_level = (lowest[near] <= highest[face] + step) & (highest[near] >= lowest[face] - step)
        if shapely.intersects(cores[face], faces[near[is_taken[near] & ~is_level]]).any():
            continue
        is_taken[face] = True
        for other in near[is_level & ~is_seen[near]].tolist():
            is_seen[other] = True
            heapq.heappush(queue, (distances[other], other))
    return is_taken


def _shrunk(blocked: Geometry, radius: float) -> Geometry:
    """Each obstacle loses the radius, or less if it would vanish, as in a mesh for a thinner body."""
    walls = []
    for share in _GROWTHS:
        walls.append(core := _grown(blocked, -share * radius))
        blocked = shapely.difference(blocked, _grown(core, (share + _SEAM) * radius))
    return shapely.union_all(walls)
