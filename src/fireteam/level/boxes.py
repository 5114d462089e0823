"""Whether a box holds no wall, from a summed-area table. That settles most lines without a look at a wall."""

import numpy as np

from fireteam.core.maths import clamp
from fireteam.jit.decorators import kernel
from fireteam.jit.records import as_numpy, resize
from fireteam.level.floorplan import Floats
from fireteam.level.records import SLICES, WallTable

_SLACK_IN_SLICES = 0.001  # Far more than rounding could move a wall or a line.


@kernel
def _slice_at(table: WallTable, position: float) -> int:
    return int(clamp(position * table.slices_per_length, 0.0, SLICES - 1.0))


@kernel
def is_empty(table: WallTable, x: float, y: float, to_x: float, to_y: float, margin: float) -> bool:
    """True only if no wall is within a margin of the box between two points. False proves nothing."""
    left = table.column_of[_slice_at(table, min(x, to_x) - margin)]
    right = table.column_of[_slice_at(table, max(x, to_x) + margin)] + 1
    top = table.row_of[_slice_at(table, min(y, to_y) - margin)] * table.row_length
    bottom = (table.row_of[_slice_at(table, max(y, to_y) + margin)] + 1) * table.row_length
    sums = table.sums
    return sums[bottom + right] - sums[bottom + left] == sums[top + right] - sums[top + left]


def tabulate_walls(table: WallTable, walls: Floats, extent: float) -> None:
    """Each wall is a row of its two ends, and counts as the box between them."""
    table.slices_per_length = SLICES / extent
    ends = walls.reshape(-1, 2, 2) * table.slices_per_length
    bounds = ends.min(axis=1) - _SLACK_IN_SLICES, ends.max(axis=1) + _SLACK_IN_SLICES
    first, last = np.clip(bounds, 0, SLICES - 1).astype(np.int64)
    columns, rows = as_numpy(table.column_of), as_numpy(table.row_of)
    for axis, numbers in enumerate((columns, rows)):
        changes = np.union1d(first[:, axis], last[:, axis] + 1)
        numbers[:] = np.searchsorted(changes, np.arange(SLICES), "right")
    left, right = columns[first[:, 0]], columns[last[:, 0]] + 1
    top, bottom = rows[first[:, 1]], rows[last[:, 1]] + 1
    table.row_length = columns[-1] + 2
    sums = resize(table, "sums", (rows[-1] + 2) * table.row_length).reshape(-1, table.row_length)
    # Summing marks at the boxes' corners gives the walls in each entry, and summing again gives the table.
    corners = np.zeros_like(sums)
    for row, column, mark in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
        np.add.at(corners, (row, column), mark)
    sums[1:, 1:] = corners.cumsum(axis=0).cumsum(axis=1).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
