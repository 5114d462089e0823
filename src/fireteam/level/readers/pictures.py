"""A floor plan as an image. Light is floor, and all else is wall."""

import io
import re
import warnings
from dataclasses import replace
from pathlib import Path

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageOps
from scipy import ndimage

from fireteam.core.errors import InputError
from fireteam.core.files import read_text
from fireteam.core.limits import MAX_WALLS
from fireteam.level.floorplan import FloorPlan, Mask, Obstacles, Part, check_count
from fireteam.level.readers.colours import Pixels, meanings_of, with_painted_places
from fireteam.level.readers.grids import grid_plan
from fireteam.level.readers.meanings import BARRIERS, COVER, ELSEWHERE, GAP, WALL, Meaning, stated_elsewhere
from fireteam.level.readers.options import RADIUS_IN_METRES, MapOptions
from fireteam.level.readers.outside import ground_of
from fireteam.level.readers.shapes import joined, shape_plan

_FORMATS = ("PNG", "PPM", "JPEG", "BMP", "GIF", "WEBP", "TIFF")
_MOST_PIXELS = 5_000**2
_MOST_EDGE_PIXELS = 20 * MAX_WALLS
_LARGEST_OF_TILES = 128  # Pixels on a side. A smaller picture is a grid of tiles.
_METRES_IN_A_PIXEL = 0.05  # As in most robots' maps.
_SPECK = 0.25  # Of a body's radius, on each side.
_LARGEST_SPECK = 3  # Pixels, on each side.
_SMOOTHING = 1.1  # Pixels by which an outline may move, so that a slanting wall is one line.
_EDGE_LEVEL = 0.49  # Just under half, so that pixels which touch at a corner are joined.


def read_picture(data: bytes, path: Path, options: MapOptions) -> FloorPlan:
    pixels, source = _pixels(data, path), str(path)
    masks, parts = meanings_of(pixels, options, source)
    is_tiled = max(pixels.shape[:2]) <= _LARGEST_OF_TILES and not options.scale
    rows, columns = (slice(0, None),) * 2 if is_tiled else _round_the_floor(masks[Meaning(WALL)], source)
    masks = {meaning: mask[rows, columns] for meaning, mask in masks.items()}
    radius, notes, doubts = (
        (0.0, ["Each pixel is a tile. If not, set level.scale."], []) if is_tiled else _unit(path, options)
    )
    walls, cover, gaps = (_plan(masks.get(Meaning(role)), radius, source) for role in BARRIERS)
    assert walls
    plan = replace(
        walls,
        cover=Obstacles(cover.walls, cover.solid) if cover else Obstacles(),
        gaps=Obstacles(gaps.walls, gaps.solid) if gaps else Obstacles(),
    )
    plan = with_painted_places(
        plan, {key: mask for key, mask in masks.items() if key.role not in (WALL, COVER, GAP)}, source
    )
    if (elsewhere := stated_elsewhere(options)) in BARRIERS or not (elsewhere or plan.spawns):
        ground = ground_of(plan)
        if elsewhere or ground.is_unclear:  # A plan shows a building, so its game is inside.
            walls = joined(walls, ground.margin, source)
            plan = replace(plan, walls=walls.walls, solid=walls.solid)
            parts.append(Part(ELSEWHERE, WALL, "it is the margin round the outermost walls"))
    return replace(
        plan,
        tiled=is_tiled,
        radius=radius,
        origin=(columns.start, rows.start),
        notes=tuple(notes),
        warnings=tuple(doubts),
        parts=tuple(parts),
    )


def _pixels(data: bytes, path: Path) -> Pixels:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            check_count(str(path), "pixels", image.width * image.height, _MOST_PIXELS)
            if image.mode.startswith("I"):  # Converting would clip 16 bits to 8, where they must be scaled.
                return np.asarray(Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)).convert("RGBA"))
            return np.asarray((ImageOps.exif_transpose(image) or image).convert("RGBA"))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{path}: it has more pixels than the limit of {_MOST_PIXELS:,}.") from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"{path}: not a whole image. Is it cut short?") from None


def _round_the_floor(is_wall: Mask, source: str) -> tuple[slice, slice]:
    """Most of a robot's map is unknown ground."""
    rows, columns = (np.flatnonzero(~is_wall.all(axis=axis)).tolist() for axis in (1, 0))
    if not rows:
        raise InputError(f"{source}: it has no floor. Draw the floor light, and the walls dark.")
    return slice(max(rows[0] - 1, 0), rows[-1] + 2), slice(max(columns[0] - 1, 0), columns[-1] + 2)


def _unit(path: Path, options: MapOptions) -> tuple[float, list[str], list[str]]:
    """A body's radius in pixels, with a note if a file says so and a warning if it is a guess."""
    if options.scale:
        return options.radius / options.scale, [], []
    beside = path.with_suffix(".yaml")
    found = beside.is_file() and re.search(
        r"^resolution:\s*(\d{0,3}\.?0{0,3}[1-9]\d*)", read_text(beside), re.MULTILINE
    )
    if found:
        return RADIUS_IN_METRES / float(found[1]), [f"A pixel is {found[1]} m, as {beside.name} says."], []
    radius = RADIUS_IN_METRES / _METRES_IN_A_PIXEL
    guess = (
        f"A pixel is taken for {100 * _METRES_IN_A_PIXEL:g} cm, so a body is {2 * radius:g} pixels wide. "
        f"That is --set level.scale={options.radius / radius:.4g}, and twice that doubles the level."
    )
    return radius, [], [guess]


def _plan(mask: Mask | None, radius: float, source: str) -> FloorPlan | None:
    if mask is None or not radius:
        return None if mask is None else grid_plan(mask, source)
    edges = sum(np.count_nonzero(np.diff(mask, axis=axis)) for axis in (0, 1))
    if edges > _MOST_EDGE_PIXELS:
        raise InputError(
            f"{source}: it has too much detail for a floor plan. Remove its texture, or shrink it."
        )
    smallest = min(_SPECK * radius, _LARGEST_SPECK) ** 2
    field: NDArray[np.float64] = np.pad(np.pad(_without_specks(mask, smallest), 2, "edge"), 1).astype(float)
    lines = contourpy.contour_generator(z=field, fill_type="OuterOffset")
    rings = (
        np.split(points - 2.5, ends[1:-1]) for points, ends in zip(*lines.filled(_EDGE_LEVEL, 2), strict=True)
    )
    shapes = [shapely.simplify(shapely.Polygon(outer, holes), _SMOOTHING) for outer, *holes in rings]
    return shape_plan(shapes, mask.shape[1], mask.shape[0], source)


def _without_specks(mask: Mask, smallest: float) -> Mask:
    """Dust on the floor goes, and then dust on the walls."""
    for joins in (np.ones((3, 3)), None):
        labels = ndimage.label(mask, joins)[0]
        mask = ~(mask & (np.bincount(labels.ravel()) >= smallest)[labels])
    return mask
