"""One storey of a level's triangles as a floor plan, by cutting them at three heights."""

from dataclasses import replace

import numpy as np
import shapely
from shapely import Geometry

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_WALLS
from fireteam.level.floorplan import Floats, FloorPlan, Obstacles, check_count
from fireteam.level.readers.shapes import check_crossings, shape_plan

# Shares of the height of the eyes. What reaches the knee stops a body, and what reaches the waist hides one.
KNEE, _WAIST = 0.25, 0.55
_STEEPEST_FLOOR = 0.7  # The cosine of a slope of 45 degrees.
_FINENESS = 2.0**-10  # Of the height of the eyes. Parts that are closer than this are joined.
_FACES_AT_ONCE = 256
_STOREYS_NAMED = 4
_MUCH_SLOPE = 0.1  # Of the storey's floor.


def storey_plan(
    triangles: Floats, width: float, height: float, floor: float | None, eye_height: float, source: str
) -> FloorPlan:
    """Each corner is x, y and its height. With no `floor`, it is the widest storey's."""
    grain, box = _FINENESS * 2.0 ** round(np.log2(eye_height)), shapely.box(0, 0, width, height)
    floor = next(iter(storey_areas(triangles)), 0.0) if floor is None else floor
    choices = storeys_text(triangles)
    walls, waists, knees = (
        _cut(triangles, floor + share * eye_height, grain, source) for share in (1, _WAIST, KNEE)
    )
    ground = _floor(triangles, floor - KNEE * eye_height, floor + KNEE * eye_height, grain)
    notes = [f"The storey's floor is at the height {floor:g}. {choices}"]
    if shapely.is_empty(ground):
        if shapely.area(knees).sum() > box.area / 2:
            raise InputError(f"{source}: the storey at {floor:g} is under the ground. {choices}")
        ground = box
        notes.append("Nothing is level with the storey, so all is taken for floor.")
    cover = _outside(waists, walls, grain)
    gaps = _outside([*knees, shapely.difference(box, ground, grid_size=grain)], [*walls, *cover], grain)
    plan, low, open_ = (shape_plan(each, width, height, source) for each in (walls, cover, gaps))
    return replace(
        plan,
        notes=tuple(notes),
        warnings=_slope_warnings(triangles, floor, KNEE * eye_height, shapely.area(ground)),
        cover=Obstacles(low.walls, low.solid),
        gaps=Obstacles(open_.walls, open_.solid),
    )


def _slope_warnings(triangles: Floats, floor: float, knee: float, area: float) -> tuple[str, ...]:
    offsets = np.abs(triangles[:, :, 2] - floor)
    leaves = is_floor(triangles) & (offsets.min(axis=1) <= knee) & (offsets.max(axis=1) > knee)
    if normals(triangles[leaves])[:, 2].sum() / 2 <= _MUCH_SLOPE * area:
        return ()
    return (
        f"Much of the ground slopes away from the height {floor:g}, and stops bodies there. "
        "A navigation mesh as .obj would be followed along its slopes.",
    )


def storey_areas(triangles: Floats) -> dict[float, float]:
    """The heights with the most level floor, the widest first, and how much each has."""
    floors = triangles[is_floor(triangles)]
    heights, which = np.unique(floors[:, :, 2].mean(axis=1).round(2), return_inverse=True)
    areas = np.bincount(which, normals(floors)[:, 2]) / 2
    widest = np.argsort(-areas, kind="stable")[:_STOREYS_NAMED]
    return {float(heights[each]) + 0.0: float(areas[each]) for each in widest}


def storeys_text(triangles: Floats) -> str:
    heights = ", ".join(f"{each:g}" for each in storey_areas(triangles) or [0])
    return f"The heights with the most floor are {heights}."


def normals(triangles: Floats) -> Floats:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def is_floor(triangles: Floats) -> np.typing.NDArray[np.bool_]:
    facing = normals(triangles)
    return np.asarray(facing[:, 2] > _STEEPEST_FLOOR * np.linalg.norm(facing, axis=1))


def _sections(triangles: Floats, height: float) -> Floats:
    """Where each triangle crosses a height, as a start and an end with the solid always on the same hand."""
    is_above = triangles[:, :, 2] > height
    crossing = is_above.any(axis=1) & ~is_above.all(axis=1)
    triangles, is_above = triangles[crossing], is_above[crossing]
    rows, ends = np.arange(len(triangles)), []
    for is_edge in (is_above & ~np.roll(is_above, -1, axis=1), ~is_above & np.roll(is_above, -1, axis=1)):
        corner = is_edge.argmax(axis=1)
        start, end = triangles[rows, corner], triangles[rows, (corner + 1) % 3]
        share = (height - start[:, 2:]) / (end[:, 2:] - start[:, 2:])
        ends.append((start + share * (end - start))[:, :2])
    return np.stack(ends, axis=1)


def _cut(triangles: Floats, height: float, grain: float, source: str) -> list[Geometry]:
    """What is solid at a height, and the surfaces there that enclose nothing."""
    sections = _sections(triangles, height)
    check_count(source, "surfaces at one height", len(sections), MAX_WALLS)
    check_crossings(np.round(sections.reshape(-1, 4) / grain) * grain, source)
    lines = shapely.union_all(shapely.linestrings(sections), grid_size=grain)
    faces = shapely.get_parts(shapely.polygonize([lines]))
    middles = shapely.get_coordinates(shapely.point_on_surface(faces))
    solid = shapely.union_all(faces[_windings(middles, sections) > 0.5], grid_size=grain)
    thin = shapely.line_merge(shapely.difference(lines, solid, grid_size=grain))
    return [shapely.simplify(each, 2 * grain) for each in (solid, thin) if not each.is_empty]


def _windings(points: Floats, sections: Floats) -> Floats:
    """How many times the sections go round each point. Unlike a count of crossings, it forgives a crack."""
    turns = np.zeros(len(points))
    ends = sections[:, :, 0] + 1j * sections[:, :, 1]
    for first in range(0, len(points), _FACES_AT_ONCE):
        own = slice(first, first + _FACES_AT_ONCE)
        offsets = ends - (points[own, 0] + 1j * points[own, 1])[:, np.newaxis, np.newaxis]
        turns[own] = np.angle(offsets[..., 1] * offsets[..., 0].conj()).sum(axis=1) / (2 * np.pi)
    return turns


def _floor(triangles: Floats, lowest: float, highest: float, grain: float) -> Geometry:
    heights = triangles[:, :, 2]
    near = triangles[is_floor(triangles) & (heights.max(axis=1) >= lowest) & (heights.min(axis=1) <= highest)]
    is_whole = (near[:, :, 2].min(axis=1) >= lowest) & (near[:, :, 2].max(axis=1) <= highest)
    ramps = [_between(each, lowest, highest) for each in near[~is_whole]]
    pieces = np.array([*np.asarray(shapely.polygons(near[is_whole, :, :2])), *ramps], object)
    # Grown and shrunk again, so that the seams between tiles of floor are no pits.
    grown = shapely.buffer(shapely.union_all(pieces), 8 * grain, join_style="mitre", mitre_limit=2)
    return shapely.simplify(shapely.buffer(grown, -8 * grain, join_style="mitre"), 2 * grain)


def _between(triangle: Floats, lowest: float, highest: float) -> Geometry:
    corners = triangle[(triangle[:, 2] >= lowest) & (triangle[:, 2] <= highest), :2]
    cuts = (_sections(triangle[np.newaxis], each).reshape(-1, 2) for each in (lowest, highest))
    return shapely.MultiPoint(np.concatenate([corners, *cuts])).convex_hull


def _outside(shapes: list[Geometry], others: list[Geometry], grain: float) -> list[Geometry]:
    """The pieces of the shapes that stick out from the others by more than a rounding."""
    covered = shapely.union_all([shapely.buffer(each, 4 * grain, join_style="mitre") for each in others])
    pieces = shapely.get_parts(np.array(shapes, object))
    return [each for each in pieces if not each.is_empty and not shapely.covers(covered, each)]
