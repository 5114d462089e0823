"""Baking a level's spots: behind low cover, by the corners of walls, and thinly over all other ground."""

import math

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NONE
from fireteam.jit.calls import warm_up
from fireteam.jit.records import as_numpy, resize
from fireteam.level import waypoints
from fireteam.level.floorplan import Floats, FloorPlan
from fireteam.level.records import MAX_PATCHES, MAX_SPOT_CELLS_A_SIDE, MAX_SPOTS, BakedSpots, Level
from fireteam.level.spot_kernels import cast_rays, find_footing

# In radii of the largest body.
_OFF_THE_WALL = 1.4
_ALONG_COVER = 3.0
_ALONG_WALLS = 12.0
_IN_THE_OPEN = 9.0
_BEHIND_A_CORNER, _PAST_A_CORNER = 1.6, 1.8
_CELL_SIZE = 16.0
_MOST_IN_THE_OPEN = 40_000
_COVER_SPOTS_FOR_A_PATCH = 2


def bake_spots(level: Level, plan: FloorPlan) -> None:
    radius = level.radius
    cover = waypoints.lining_points(plan.cover.segments, _OFF_THE_WALL * radius, _ALONG_COVER * radius)
    plain = np.concatenate([_ground(plan, radius), cover])
    places = np.concatenate([np.tile(plain, 2), _corners(plan.walls, radius)])  # Each with its peek point.
    is_patch = np.arange(len(places)) < len(plain)
    is_patch[len(plain) - len(cover) : len(plain)] = np.arange(len(cover)) % _COVER_SPOTS_FOR_A_PATCH == 0
    nodes, is_usable = np.full(len(places), NONE), np.zeros(len(places), bool)
    warm_up(find_footing, level, places.reshape(-1), nodes, is_usable)
    kept = _thinned(np.flatnonzero(is_usable & plan.is_open(places[:, 0], places[:, 1])), MAX_SPOTS)
    kept = kept[_index(level.baked, plan, radius, places[kept])]
    spots = resize(level.baked, "spots", len(kept))[: len(kept)]
    spots["x"], spots["y"], spots["peek_x"], spots["peek_y"] = places[kept].T
    spots["node"] = nodes[kept]
    patches = _thinned(np.flatnonzero(is_patch[kept]), MAX_PATCHES)
    as_numpy(level.baked.patches)[: len(patches)] = patches
    level.baked.spot_count, level.baked.patch_count = len(kept), len(patches)
    warm_up(cast_rays, level)


def _ground(plan: FloorPlan, radius: float) -> Floats:
    """A lattice, and points along the walls for passages that it would miss."""
    spacing = max(_IN_THE_OPEN * radius, math.sqrt(plan.width * plan.height / _MOST_IN_THE_OPEN))
    spacing = max(spacing, max(plan.width, plan.height) / _MOST_IN_THE_OPEN)
    along_walls = spacing * _ALONG_WALLS / _IN_THE_OPEN
    lining = waypoints.lining_points(plan.walls, _OFF_THE_WALL * radius, along_walls)
    return np.concatenate([waypoints.lattice_points(plan.width, plan.height, spacing), lining])


def _corners(walls: Floats, radius: float) -> Floats:
    """For both sides of both ends of each wall: a place just short of the end, and one just past it."""
    tips = np.concatenate([walls[:, :2], walls[:, 2:]])
    outward = tips - np.concatenate([walls[:, 2:], walls[:, :2]])
    outward *= radius / waypoints.lengths(outward)[:, np.newaxis]
    aside = np.column_stack([-outward[:, 1], outward[:, 0]]) * _OFF_THE_WALL
    hide, peek = tips - outward * _BEHIND_A_CORNER, tips + outward * _PAST_A_CORNER
    return np.concatenate([np.hstack([hide + side, peek + side]) for side in (aside, -aside)])


def _thinned(numbers: NDArray[np.intp], most: int) -> NDArray[np.intp]:
    return numbers if len(numbers) <= most else numbers[np.arange(most) * len(numbers) // most]


def _index(baked: BakedSpots, plan: FloorPlan, radius: float, places: Floats) -> NDArray[np.intp]:
    """Set up the grid, and return the order that lists the places by its cells."""
    size = baked.cell_size = max(
        _CELL_SIZE * radius, max(plan.width, plan.height) / (MAX_SPOT_CELLS_A_SIDE - 1)
    )
    baked.columns, baked.rows = math.ceil(plan.width / size), math.ceil(plan.height / size)
    columns, rows = (places[:, :2] / size).astype(np.int64).T
    cells = rows * baked.columns + columns
    counts = np.bincount(cells, minlength=baked.columns * baked.rows)
    as_numpy(baked.first_spots)[1 : len(counts) + 1] = np.cumsum(counts)
    return np.argsort(cells, kind="stable")
