"""Where a squad's bots start, go and die, over many games."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.match.session import Session
from fireteam.match.snapshots import snapshots
from fireteam.viewer.packing import Json, pack

_INTERVAL = TICKS_PER_SECOND // 4
_CELLS = 72  # Along the longer side.
_ONE_START = 0.1  # Of the longer side. Starts that are nearer than this would be drawn over each other.
_ROOM_FOR_A_MARK = 0.18  # Of a scale's length.


def heat_maps(session: Session, seeds: Iterable[int]) -> Json:
    own = session.scenario.own_bots
    visits, deaths, starts = [], [], []
    for rows in snapshots(session, seeds, _INTERVAL):
        points, alive = np.dstack([rows["y"], rows["x"]])[:, own], rows["alive"][:, own]
        starts.append(np.column_stack([rows["x"][0], rows["y"][0]]))
        visits.append(points[alive])
        # One that is already back was last seen alive.
        fell_at = np.where(alive[1:, :, None], points[:-1], points[1:])
        deaths.append(fell_at[np.diff(rows["deaths"][:, own], axis=0) > 0])
    sides = session.stage.level.height, session.stage.level.width
    bins = [max(round(_CELLS * side / max(sides)), 1) for side in sides]
    visited, died = (
        np.histogramdd(np.concatenate(each), bins, [(0, side) for side in sides])[0]
        for each in (visits, deaths)
    )
    return {
        "games": len(visits),
        "deathCount": int(died.sum()),
        "visits": pack(visited),
        "deaths": pack(died),
        "scales": {
            "visits": scale_marks(int(visited.max()), _INTERVAL / TICKS_PER_SECOND),
            "deaths": scale_marks(int(died.max()), 1),
        },
        "cellsAcross": bins[1],
        "starts": _start_places(np.array(starts), _ONE_START * max(sides)),
    }


def scale_marks(most: int, worth: float) -> list[tuple[float, float]]:
    """Round values, each after its place along the colours of `heat.js`. `worth` is one count's value."""
    most = max(most, 1)
    values = (10**power for power in range(math.ceil(math.log10(most * worth))))
    marks = [(math.log1p(value / worth) / math.log1p(most), value) for value in values]
    return [*(mark for mark in marks if mark[0] <= 1 - _ROOM_FOR_A_MARK), (1.0, most * worth)]


def _start_places(starts: NDArray[np.float64], reach: float) -> list[Json]:
    """Each place at which bots began, and which did. `starts` has each game's point for each bot."""
    points, bots = starts.reshape(-1, 2), np.tile(np.arange(starts.shape[1]), len(starts))
    places = []
    while len(points):
        is_near = np.hypot(*(points - points[0]).T) <= reach
        # The first may be at the end of a row, so those near the middle of these count too.
        is_near |= np.hypot(*(points - points[is_near].mean(axis=0)).T) <= reach
        x, y = points[is_near].mean(axis=0).round(2).tolist()
        places.append({"x": x, "y": y, "bots": np.unique(bots[is_near]).tolist()})
        points, bots = points[~is_near], bots[~is_near]
    return places
