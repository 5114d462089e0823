"""Baking each cell's nearest walls as lanes, for a level that is small enough."""

import numpy as np

from fireteam.bot.belief import NONE
from fireteam.jit.lanes import WIDTH
from fireteam.jit.records import as_numpy, resize
from fireteam.level.floorplan import Floats
from fireteam.level.records import Level

MOST_PAIRS = 2_000_000  # Of a cell and a wall.
_MOST_CELLS = 16_384
_CROWDED_SHARE = 0.15  # Of the cells, which may need more than one batch, so that the stride can be long.
_SPARE = 0.99  # Of a stride, which is far more than rounding needs.


def bake_neighbours(level: Level) -> None:
    cells = level.columns * level.rows
    level.has_neighbours = bool(cells <= _MOST_CELLS and 0 < cells * level.wall_count <= MOST_PAIRS)
    if not level.has_neighbours:
        return
    gaps = _gaps(level)
    order = np.argsort(gaps, axis=1, kind="stable")
    # For each cell and each batch, the gap to the nearest wall that comes after it.
    horizons = np.take_along_axis(gaps, order[:, WIDTH::WIDTH], axis=1)
    horizons = np.column_stack([horizons, np.full(cells, max(level.width, level.height) + level.wall_margin)])
    reach = max(float(np.quantile(horizons[:, 0], _CROWDED_SHARE)), level.wall_margin)
    level.stride = 2 * _SPARE * (reach - level.radius)
    is_needed = np.column_stack([np.ones(cells, bool), horizons[:, :-1] < reach])
    ranks, owners = np.nonzero(is_needed.T)  # So each cell's first batch has the cell's own number.
    places = np.full((cells, horizons.shape[1] + 1), NONE)
    places[owners, ranks] = np.arange(len(owners))
    numbers = order[owners[:, np.newaxis], (WIDTH * ranks[:, np.newaxis] + np.arange(WIDTH)) % gaps.shape[1]]
    batches = resize(level, "neighbours", len(owners))
    for field in ("x", "y", "span_x", "span_y", "inverse_square"):
        batches[field] = as_numpy(level.walls)[field][numbers]
    batches["number"], batches["horizon"] = numbers, horizons[owners, ranks]
    batches["following"] = places[owners, ranks + 1]


def _gaps(level: Level) -> Floats:
    """For each cell and wall, a distance that lies between them along one axis or the other."""
    walls = as_numpy(level.walls)[: level.wall_count]
    rows, columns = np.divmod(np.arange(level.columns * level.rows)[:, np.newaxis], level.columns)
    across = (columns + 0.5) * level.cell_size - (walls["x"] + walls["span_x"] / 2)
    down = (rows + 0.5) * level.cell_size - (walls["y"] + walls["span_y"] / 2)
    width, height = np.abs(walls["span_x"]), np.abs(walls["span_y"])
    from_box = np.maximum(np.abs(across) - width / 2, np.abs(down) - height / 2)
    from_line = np.abs(across * walls["span_y"] - down * walls["span_x"]) / (width + height)
    gaps: Floats = np.maximum(from_box, from_line) - level.cell_size / 2
    return gaps
