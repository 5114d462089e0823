"""A team's numbers as shares of their usual ranges, which is how tuning turns them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from pydantic import BaseModel

from fireteam.teams.settings import Group, Phase, numbers_read_by
from fireteam.teams.team import Team

Settings = TypeVar("Settings", bound=BaseModel)


class Knob(NamedTuple):
    least: float
    most: float
    is_curved: bool = False  # So that small values are tuned as finely as large ones.

    def value(self, share: float) -> float:
        """To two digits, since no tuning is surer than that."""
        return float(
            f"{self.least + (self.most - self.least) * (share * share if self.is_curved else share):.2g}"
        )

    def share(self, value: float) -> float:
        share = min(max((value - self.least) / (self.most - self.least), 0.0), 1.0)
        return math.sqrt(share) if self.is_curved else share


Knobs = Mapping[str, Knob]

THRESHOLDS = {
    "retreat_below": Knob(-1.5, 1.2),
    "pursue_above": Knob(-0.5, 2.5),
    "assist_below": Knob(-0.5, 1.5),
    "crowded_above": Knob(-0.5, 2.5),
}
TEMPERAMENT = THRESHOLDS | {
    "greed": Knob(0.005, 0.4, True),
    "caution": Knob(0, 4, True),
    "closing": Knob(0.001, 0.5, True),
    "pressing": Knob(0, 0.9, True),
    "cohesion": Knob(0, 0.5, True),
    "weaving": Knob(0, 0.5, True),
    "alarm": Knob(0, 2, True),
    "restlessness": Knob(0, 4),
    "thrift": Knob(0, 0.5, True),
    "hoarding": Knob(0, 0.5),
}
_POLICIES = ("weakest", "threat", "strongest")
_PHASE = {"seconds": Knob(1, 10), "edge": Knob(-0.5, 0.6), "reach": Knob(5, 60)}
_GROUP = {
    "spacing": Knob(2.5, 20, True),
    "greed": Knob(0.005, 0.4, True),
    "nerve": Knob(-0.9, 0.9),
    "urgency": Knob(0.005, 1.6, True),
}
_PLACE = {"distance": Knob(0, 48), "bearing": Knob(-90, 90)}


def temperament_shares(team: Team, knobs: Knobs) -> list[float]:
    policy = (_POLICIES.index(team.common.target) + 0.5) / len(_POLICIES)
    return [policy, *_shares(team.playbook.temperaments[team.common.temperament], knobs)]


def with_temperament(team: Team, knobs: Knobs, shares: Iterator[float]) -> Team:
    book, name = team.playbook, team.common.temperament
    policy = _POLICIES[min(int(next(shares) * len(_POLICIES)), len(_POLICIES) - 1)]
    temperaments = book.temperaments | {name: _turned(book.temperaments[name], knobs, shares)}
    return replace(
        team,
        common=team.common.model_copy(update={"target": policy}),
        playbook=book.model_copy(update={"temperaments": temperaments}),
    )


def maneuver_shares(phases: Sequence[Phase]) -> list[float]:
    shares = []
    for phase in phases:
        shares += _shares(phase, _knobs_of(phase))
        shares += (share for group in phase.groups for share in _shares(group, _knobs_of(group)))
    return shares


def turned_maneuver(phases: Sequence[Phase], shares: Iterator[float]) -> tuple[Phase, ...]:
    def turned(phase: Phase) -> Phase:
        own = _turned(phase, _knobs_of(phase), shares)
        return own.model_copy(
            update={"groups": tuple(_turned(each, _knobs_of(each), shares) for each in phase.groups)}
        )

    return tuple(map(turned, phases))


def with_maneuver(team: Team, name: str, phases: Sequence[Phase]) -> Team:
    book = team.playbook
    return replace(
        team, playbook=book.model_copy(update={"maneuvers": book.maneuvers | {name: tuple(phases)}})
    )


def _knobs_of(part: Phase | Group) -> Knobs:
    """Only those that count. A group that goes straight in, or stands on its anchor, stays so."""
    if isinstance(part, Phase):
        return {key: _PHASE[key] for key in numbers_read_by(part.until)}
    return _GROUP | {key: knob for key, knob in _PLACE.items() if getattr(part, key)}


def _shares(settings: BaseModel, knobs: Knobs) -> list[float]:
    return [knob.share(getattr(settings, key)) for key, knob in knobs.items()]


def _turned(settings: Settings, knobs: Knobs, shares: Iterator[float]) -> Settings:
    return settings.model_copy(update={key: knob.value(next(shares)) for key, knob in knobs.items()})
