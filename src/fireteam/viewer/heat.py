"""Where a squad's bots go and where they die, over many games."""

from collections.abc import Iterable

import numpy as np

from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.match.session import Session
from fireteam.match.snapshots import snapshots
from fireteam.viewer.packing import Json, pack

_INTERVAL = TICKS_PER_SECOND // 4
_CELLS = 72  # Along the longer side.


def heat_maps(session: Session, seeds: Iterable[int]) -> Json:
    own = session.scenario.own_bots
    visits, deaths = [], []
    for rows in snapshots(session, seeds, _INTERVAL):
        points, alive = np.dstack([rows["y"], rows["x"]])[:, own], rows["alive"][:, own]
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
    }
