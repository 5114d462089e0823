"""The ways in which a game can be decided: a row for each value of `game.end`.

Brains, viewers and searches read a row's fields and never its name. `sim/objectives.py` gives the points.
"""

from collections.abc import Callable
from typing import NamedTuple

from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.scenario.rules import Scoring


class ObjectiveKind(NamedTuple):
    scoring: Scoring
    has_limit: bool = False  # Whether reaching `score_limit` wins.
    has_place: bool = False
    points_in_a_score: int = 1

    @property
    def is_scored(self) -> bool:
        """Whether points pile up over a game, so that one side can be in the lead."""
        return self.scoring not in (Scoring.NONE, Scoring.REACHING)


OBJECTIVES = {
    "elimination": ObjectiveKind(Scoring.NONE),
    "score": ObjectiveKind(Scoring.KILLS, has_limit=True),
    "zone": ObjectiveKind(
        Scoring.HOLDING, has_limit=True, has_place=True, points_in_a_score=TICKS_PER_SECOND
    ),
    "time": ObjectiveKind(Scoring.KILLS),
    "reach": ObjectiveKind(Scoring.REACHING, has_place=True, points_in_a_score=TICKS_PER_SECOND),
}


def endings(test: Callable[[ObjectiveKind], bool] = bool) -> str:
    """The names of those that pass a test, as a list in words."""
    *others, last = (f'"{name}"' for name, kind in OBJECTIVES.items() if test(kind))
    return f"{', '.join(others)} or {last}" if others else last
