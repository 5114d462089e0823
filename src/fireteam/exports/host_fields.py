"""The fields of an exported belief that the host game fills in, and their values in the engine."""

from collections.abc import Callable
from typing import NamedTuple

from fireteam.bot.belief import LONG_AGO, Belief
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.level.places import center
from fireteam.level.records import Level
from fireteam.tactics.instructions import LARGEST

Numbers = list[float]


def age_of(belief: Belief, tick: int) -> float:
    return min((belief.tick - tick) / TICKS_PER_SECOND, LARGEST)


def maybe_point(is_known: bool, x: float, y: float) -> Numbers:
    return [1, x, y] if is_known else [0]


class HostField(NamedTuple):
    kind: str  # How `check` reads it: number, length, point, direction, maybe (a point) or kind (of item).
    read: Callable[[Belief, Level], Numbers]


# Each runtime's belief declares these. The vectors name them, so no `check` has to know the list.
HOST_FIELDS = {
    "time": HostField("number", lambda me, _: [me.tick / TICKS_PER_SECOND]),
    "position": HostField("point", lambda me, _: [me.body.x, me.body.y]),
    "facing": HostField("direction", lambda me, _: [me.body.facing_x, me.body.facing_y]),
    "health": HostField("number", lambda me, _: [me.body.health]),
    "armour": HostField("number", lambda me, _: [me.body.armour]),
    "weapon": HostField("kind", lambda me, _: [me.body.weapon]),
    "hurt_age": HostField("number", lambda me, _: [age_of(me, me.body.hurt_tick)]),
    "score_lead": HostField("number", lambda me, _: [me.objective.lead]),
    "home": HostField("point", lambda me, _: [me.home_x, me.home_y]),
    "map_center": HostField("point", lambda _, level: [*center(level)]),
    "zone": HostField("point", lambda me, _: [me.objective.x, me.objective.y]),
    "zone_radius": HostField("length", lambda me, _: [me.objective.radius]),
    "rally_point": HostField(
        "maybe",
        lambda me, _: maybe_point(
            me.callouts.rally_stamp != LONG_AGO, me.callouts.rally_x, me.callouts.rally_y
        ),
    ),
}
