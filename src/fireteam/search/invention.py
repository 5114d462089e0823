"""Random maneuvers, and small changes to one. Each phase leads to the next, and the last to the first."""

from collections.abc import Sequence
from typing import get_args

from fireteam.core.random import Dice
from fireteam.teams.knobs import maneuver_shares, turned_maneuver
from fireteam.teams.settings import CueName, Group, Phase, numbers_read_by

Phases = tuple[Phase, ...]

_MOST_PHASES = 3  # So that a person can read it.
_FORMATIONS = ("line", "line", "wedge", "column", "ring")
_ANCHORS = ("target", "target", "enemies", "team")
_DISTANCES, _SPACINGS, _BEARINGS = (
    (4.0, 8.0, 12.0, 16.0, 24.0, 32.0, 44.0),
    (3.0, 5.0, 8.0, 12.0, 16.0),
    (20.0, 40.0, 65.0),
)
_EDGES, _SECONDS = (-0.2, 0.0, 0.15, 0.3), (2.0, 4.0, 6.0)
_FAR_IN_RADII, _CLOSE_IN_RADII = 28, 9
_SPLIT_CHANCE, _SECOND_CUE_CHANCE, _JIGGLE = 0.4, 0.4, 0.15


def random_maneuver(dice: Dice) -> Phases:
    return in_a_cycle(dice, [_random_phase(dice) for _ in range(1 + dice.below(_MOST_PHASES))])


def varied(dice: Dice, phases: Phases, mate: Phases) -> Phases:
    """With its numbers moved, or with one phase replaced, added, dropped or given other cues."""
    at, new = dice.below(len(phases)), dice.pick((_random_phase(dice), dice.pick(mate)))
    before, own, after = phases[:at], phases[at], phases[at + 1 :]
    shares = (
        min(max(each + _JIGGLE * (2 * dice.fraction() - 1), 0.0), 1.0) for each in maneuver_shares(phases)
    )
    changes = [
        turned_maneuver(phases, shares),
        (*before, own.model_copy(update={"groups": new.groups}), *after),
        (*before, own, new, *after),
        (*before, *after),
        (*before, new.model_copy(update={"groups": own.groups}), *after),
    ]
    return in_a_cycle(dice, dice.pick([each for each in changes if 0 < len(each) <= _MOST_PHASES]))


def in_a_cycle(dice: Dice, phases: Sequence[Phase]) -> Phases:
    """Name each phase for what it does, and point its cues at the next."""
    titles = list(map(_title, phases))
    titles = [f"{title}_{at + 1}" if titles.count(title) > 1 else title for at, title in enumerate(titles)]
    linked = []
    for at, phase in enumerate(phases):
        cues = (phase.until or _random_cues(dice)) if len(phases) > 1 else ()
        until = dict.fromkeys(cues, titles[(at + 1) % len(titles)])
        # Numbers that no cue reads would only puzzle a reader.
        numbers = {key: getattr(phase, key) for key in numbers_read_by(until)}
        linked.append(
            Phase.model_validate({"phase": titles[at], "groups": phase.groups, "until": until, **numbers})
        )
    return tuple(linked)


def _random_phase(dice: Dice) -> Phase:
    formation, anchor = dice.pick(_FORMATIONS), dice.pick(_ANCHORS)
    distance = 0.0 if formation == "ring" or anchor == "team" else dice.pick(_DISTANCES)
    keys = {"formation": formation, "anchor": anchor, "distance": distance, "spacing": dice.pick(_SPACINGS)}
    group = Group.model_validate(keys | {"needs_sight": distance < _FAR_IN_RADII})
    groups = [group]
    if distance and dice.chance(_SPLIT_CHANCE):
        bearing = dice.pick(_BEARINGS)
        other = {"bearing": -bearing, "distance": dice.pick((distance, dice.pick(_DISTANCES)))}
        groups = [group.model_copy(update={"bearing": bearing}), group.model_copy(update=other)]
    until = dict.fromkeys(_random_cues(dice), "")
    return Phase(groups=tuple(groups), until=until, edge=dice.pick(_EDGES), seconds=dice.pick(_SECONDS))


def _random_cues(dice: Dice) -> list[CueName]:
    return [dice.pick(get_args(CueName)) for _ in range(1 + dice.chance(_SECOND_CUE_CHANCE))]


def _title(phase: Phase) -> str:
    group = phase.groups[0]
    if group.anchor == "team":
        return "rally"
    if group.formation == "ring":
        return "surround"
    if group.distance >= _FAR_IN_RADII:
        return "stand_off"
    return "split" if len(phase.groups) > 1 else "rush" if group.distance < _CLOSE_IN_RADII else "hold"
