"""A Godot scene, as the addon baked it: outlines in 2D, and triangles in 3D."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fireteam.core.errors import InputError, check_format
from fireteam.level.floorplan import FARTHEST, FloorPlan, Marker, Obstacles, PatrolRoute, Point
from fireteam.level.readers.named_places import with_places
from fireteam.level.readers.options import RADIUS_IN_METRES
from fireteam.level.readers.shapes import outline, shape_plan
from fireteam.level.readers.storeys import storey_plan

FORMAT_VERSION = 1

_Number = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
_Size = Annotated[float, Field(gt=0, le=FARTHEST)]
_Place = tuple[_Number, _Number]
_Corner = tuple[_Number, _Number, _Number]


class _Scene(BaseModel):
    """In the scene's own units and coordinates."""

    model_config = ConfigDict(allow_inf_nan=False)

    kind: Literal["fireteam scene"]
    format: int
    corner: _Place
    size: tuple[_Size, _Size]
    metre: _Size
    markers: list[tuple[str, _Place]] = []
    routes: list[tuple[str, list[_Place]]] = []
    zone: _Place | None = None
    walls: list[list[_Place]] = []
    cover: list[list[_Place]] = []
    gaps: list[list[_Place]] = []
    storey: _Number | None = None
    eye_height: _Size = 1.5
    triangles: list[tuple[_Corner, _Corner, _Corner]] = []


def read_scene(text: str, source: str) -> FloorPlan:
    try:
        scene = _Scene.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "not a baked scene"
        raise InputError(f"{source}: {where}: {fault['msg']}. Bake the scene again.") from None
    check_format(source, scene.format, FORMAT_VERSION)

    def moved(point: Point) -> Point:
        return point[0] - scene.corner[0], point[1] - scene.corner[1]

    plan = _of_triangles(scene, source) if scene.triangles else _of_outlines(scene, source)
    markers = [Marker(*moved(place), name) for name, place in scene.markers]
    routes = [PatrolRoute(name, tuple(map(moved, stops))) for name, stops in scene.routes]
    return replace(
        with_places(plan, markers, routes, source),
        origin=scene.corner,
        radius=RADIUS_IN_METRES * scene.metre,
        zone=scene.zone and moved(scene.zone),
    )


def _of_outlines(scene: _Scene, source: str) -> FloorPlan:
    def plan_of(outlines: list[list[Point]]) -> FloorPlan:
        shapes = (outline(np.reshape(each, (-1, 2)) - scene.corner, closed=True) for each in outlines)
        return shape_plan(shapes, *scene.size, source)

    walls, cover, gaps = map(plan_of, (scene.walls, scene.cover, scene.gaps))
    return replace(walls, cover=Obstacles(cover.walls, cover.solid), gaps=Obstacles(gaps.walls, gaps.solid))


def _of_triangles(scene: _Scene, source: str) -> FloorPlan:
    triangles = np.array(scene.triangles) - (*scene.corner, 0)
    return storey_plan(triangles, *scene.size, scene.storey, scene.eye_height, source)
