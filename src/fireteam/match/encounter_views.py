"""What a recording keeps beside the rest, in an encounter or where a side has drills."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.jit.calls import warm_up
from fireteam.jit.records import boxed
from fireteam.match.session import Session
from fireteam.sim.awareness_view import read_awareness


def has_encounter_views(session: Session) -> bool:
    return bool(session.stage.rules.is_encounter) or session.seating.needs_spots


class EncounterViews:
    """Live arrays: `ticks` to copy after each tick, and `thinks` after each think and an `update`."""

    def __init__(self, session: Session) -> None:
        bots, minds, count = session.bots, session.minds, len(session.bots)
        alertness = {
            "awareness": np.zeros(count, np.int64),
            "clue_x": np.zeros(count),
            "clue_y": np.zeros(count),
        }
        self.update = partial(read_awareness, boxed(session.match), boxed(session.stage), *alertness.values())
        warm_up(self.update)
        self.ticks: dict[str, NDArray[Any]] = {
            "crouching": np.asarray(session.world)["crowd"]["crouching"],
            "reloaded_ticks": bots["reloaded_ticks"][:, : session.stage.rules.weapon_count],
            "suppressed_until": bots["suppressed_until"],
        }
        self.thinks: dict[str, NDArray[Any]] = {
            **alertness,
            **{name: minds["casting"][name] for name in ("play", "role")},
            **{
                f"drill_{name}": minds["drill"][name]
                for name in ("goal", "spot", "query_tick", "refuge_tick")
            },
            "manners": minds["intent"]["manners"],
        }
