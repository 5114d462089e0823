"""The fields of an exported belief that the host game fills in, and their values in the engine."""

from collections.abc import Callable
from typing import NamedTuple

from fireteam.bot.awareness import last_contact
from fireteam.bot.belief import LONG_AGO, NONE, Belief
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.level.places import center
from fireteam.pilot.arms import is_reloading, is_suppressed
from fireteam.scenario.rules import enemy_mask
from fireteam.scenario.stage import Stage
from fireteam.tactics.instructions import LARGEST

Numbers = list[float]


def age_of(belief: Belief, tick: int) -> float:
    return min((belief.tick - tick) / TICKS_PER_SECOND, LARGEST)


def maybe_point(is_known: bool, x: float, y: float) -> Numbers:
    return [1, x, y] if is_known else [0]


def _last_contact(me: Belief, stage: Stage) -> tuple[int, float, float]:
    return last_contact(me, enemy_mask(stage.rules, stage.rules.profiles[me.me]))


def _side(me: Belief, stage: Stage) -> int:
    return stage.rules.profiles[me.me].side


class HostField(NamedTuple):
    kind: str  # How `check` reads it: number, flag, length, point, direction, maybe (a point) or kind.
    read: Callable[[Belief, Stage], Numbers]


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
    "map_center": HostField("point", lambda _, stage: [*center(stage.level)]),
    "zone": HostField("point", lambda me, _: [me.objective.x, me.objective.y]),
    "zone_radius": HostField("length", lambda me, _: [me.objective.radius]),
    "rally_point": HostField(
        "maybe",
        lambda me, _: maybe_point(
            me.callouts.rally_stamp != LONG_AGO, me.callouts.rally_x, me.callouts.rally_y
        ),
    ),
    "contact_age": HostField("number", lambda me, stage: [age_of(me, _last_contact(me, stage)[0])]),
    "contact_point": HostField("point", lambda me, stage: [*_last_contact(me, stage)[1:]]),
    "suspicion_age": HostField("number", lambda me, _: [age_of(me, me.suspicion.tick)]),
    "suspicion_point": HostField("point", lambda me, _: [me.suspicion.x, me.suspicion.y]),
    "magazine": HostField("number", lambda me, _: [me.stance.magazine]),
    "reloading": HostField("flag", lambda me, _: [is_reloading(me)]),
    "suppressed": HostField("flag", lambda me, _: [is_suppressed(me)]),
    "throw_in": HostField("number", lambda me, _: [max(-age_of(me, me.stance.throw_tick), 0.0)]),
    "luck": HostField("number", lambda me, _: [me.luck]),
    "objective_held": HostField("flag", lambda me, stage: [me.objective.holder == _side(me, stage)]),
    "objective_lost": HostField(
        "flag", lambda me, stage: [me.objective.holder not in (NONE, _side(me, stage))]
    ),
}
