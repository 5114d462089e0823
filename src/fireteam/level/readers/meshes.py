"""Wavefront `.obj` files: a level's geometry, or its navigation mesh."""

import io
import re
import warnings
from dataclasses import replace

import numpy as np
from trimesh.exchange.obj import load_obj
from trimesh.geometry import triangulate_quads

from fireteam.core.errors import InputError
from fireteam.level.floorplan import FARTHEST, Floats, FloorPlan, check_count
from fireteam.level.readers.navigation_meshes import navigation_plan
from fireteam.level.readers.options import RADIUS_IN_METRES, MapOptions
from fireteam.level.readers.storeys import is_floor, normals, storey_areas, storey_plan

_MOST_FACES = 100_000
_MOST_CORNERS = 4 * _MOST_FACES
_EYE_HEIGHT = 1.5  # Metres.
_WIDEST = 1_000  # Metres. A wider level is more likely in centimetres.
_MOST_WALL_IN_A_NAVIGATION_MESH = 0.02  # Of its area.
_RIVAL_SHARE = 0.5  # Of the widest storey's floor.
_AXES = {"y": [0, 2, 1], "z": [0, 1, 2]}


def read_mesh(text: str, source: str, options: MapOptions) -> FloorPlan:
    radius = options.radius / options.scale if options.scale else RADIUS_IN_METRES
    metre = radius / RADIUS_IN_METRES
    triangles = _upright(_triangles(text, source), options.up, source)
    corner = triangles[:, :, :2].min(axis=(0, 1))
    triangles = triangles - (*corner, 0)
    width, height = triangles[:, :, :2].max(axis=(0, 1)).tolist()
    if not 2 * radius < min(width, height) <= max(width, height) <= _WIDEST * metre:
        raise InputError(
            f"{source}: it is {width / metre:.4g} x {height / metre:.4g} m, and each side must be from "
            f"{2 * RADIUS_IN_METRES:g} to {_WIDEST:,} m. State its unit with level.scale. "
            f"For centimetres, pass --set level.scale={options.radius / RADIUS_IN_METRES / 100:.4g}"
        )
    areas = np.linalg.norm(normals(triangles), axis=1)
    is_flat = is_floor(triangles) | is_floor(triangles[:, ::-1])
    if areas[~is_flat].sum() <= _MOST_WALL_IN_A_NAVIGATION_MESH * areas.sum() and _faces_one_way(triangles):
        triangles = np.where(normals(triangles)[:, 2:, np.newaxis] < 0, triangles[:, ::-1], triangles)
        storey = _storey(triangles, options.storey, _EYE_HEIGHT * metre, source)
        plan = navigation_plan(triangles, storey, _EYE_HEIGHT * metre, radius, source)
    else:
        storey = _storey(triangles, options.storey, _EYE_HEIGHT * metre, source)
        plan = storey_plan(triangles, width, height, storey, _EYE_HEIGHT * metre, source)
    left, top = np.add(corner, plan.origin).tolist()
    unit = [] if options.scale else ["Its unit is taken for a metre. If it is not, set level.scale."]
    return replace(plan, origin=(left, top), radius=radius, notes=(*plan.notes, *unit))


def _faces_one_way(triangles: Floats) -> bool:
    """A floor that is a slab has an underside, and a navigation mesh has none."""
    upward = normals(triangles)[:, 2]
    return bool(abs(upward.sum()) > np.abs(upward).sum() / 2)


def _triangles(text: str, source: str) -> Floats:
    check_count(source, "lines", text.count("\n"), 5 * _MOST_CORNERS)
    text = text.lower().replace("\\\n", " ")
    vertices, faces = (re.findall(rf"^[ \t]*{key}[ \t]+([^#\n]*)", text, re.MULTILINE) for key in "vf")
    check_count(source, "faces", len(faces), _MOST_FACES)
    check_count(
        source, "corners", max(len(vertices), sum(len(each.split()) for each in faces)), _MOST_CORNERS
    )
    if not (vertices and faces):
        raise InputError(f"{source}: it has no faces. Export the level's geometry or its navigation mesh.")
    # Trimesh counts these from the end of the file, where the format counts from the face.
    if any("-" in each for each in faces) and re.search(r"\n[ \t]*v\s", text[text.find(faces[0]) :]):
        raise InputError(
            f"{source}: its faces count their corners backwards. Export it with absolute indices."
        )
    lines = [f"v {' '.join(each.split()[:3])}" for each in vertices]
    lines += [f"f {' '.join(re.sub(r'/[-0-9/]*', '', each).split())}" for each in faces]
    try:
        with warnings.catch_warnings(action="error"):
            (mesh,) = load_obj(io.StringIO("\n".join(lines)), skip_materials=True)["geometry"].values()
            triangles = np.asarray(mesh["vertices"], float)[triangulate_quads(mesh["faces"])]
    except (ValueError, IndexError, TypeError, OverflowError, Warning):
        triangles = np.zeros(0)
    is_whole = triangles.shape[1:] == (3, 3) and all(len(each.split()) >= 3 for each in faces)
    if not is_whole or not (np.abs(triangles) < FARTHEST).all() or not triangles.size:
        raise InputError(f"{source}: not a whole .obj file: a vertex or a face is faulty. Is it cut short?")
    return np.asarray(triangles)


def _upright(triangles: Floats, up: str, source: str) -> Floats:
    """Each corner as x, y and height, as the level looks from above."""
    extents = np.ptp(triangles, axis=(0, 1))
    if not up and 2 * extents[2] < min(extents[:2]):
        raise InputError(
            f"{source}: it is flat along z, though .obj files have y up. Pass --set level.up=z, "
            "or --set level.up=y if it is a tower."
        )
    return np.asarray(triangles[:, ::-1, _AXES[up or "y"]] * (1, -1 if up == "z" else 1, 1))


def _storey(triangles: Floats, stated: float | None, eye_height: float, source: str) -> float:
    """A roof has as much floor as the room under it, so the widest is not always the one that is meant."""
    if stated is not None:
        return stated
    (widest, most), *others = list(storey_areas(triangles).items()) or [(0.0, 0.0)]
    if rivals := [at for at, area in others if area >= _RIVAL_SHARE * most and abs(at - widest) > eye_height]:
        heights = sorted([widest, *rivals])
        raise InputError(
            f"{source}: it has storeys at the heights {', '.join(f'{each:g}' for each in heights)}. "
            f"Choose one, as in --set level.storey={heights[0]:g}"
        )
    return widest
