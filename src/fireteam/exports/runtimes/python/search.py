"""The ground that a squad has searched, and where each searcher goes next."""

from __future__ import annotations

import math

from .belief import Belief
from .point import Point
from .records import AN_INSTANT, UNKNOWN
from .spot import Spot
from .terrain import Terrain

_STALE_SECONDS = 60.0  # Ground that was seen this long ago is as good as unseen.
_FRESH_SECONDS = 2.0
_FROM_THE_CLUE = 0.7  # For each length.
_UNDERFOOT, _ALLY_WITHIN = 3.0, 30.0  # In body radii.
_CLOSE_BY = 10.0  # From nearer than so many, one looks down over low cover.
_JUST_SEEN, _ABOUT_TURN, _AN_ALLY_GOES_THERE = 400.0, 20.0, 80.0  # The walks, in radii, that avoid each.


class Search:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._seen_at = {patch.place: -UNKNOWN for patch in terrain.patches}

    def next_place(self, me: Belief, current: Point | None) -> Point | None:
        for patch in self._terrain.patches:
            if me.time - self._seen_at[patch.place] > _FRESH_SECONDS + AN_INSTANT and _sees(me, patch):
                self._seen_at[patch.place] = me.time
        is_done = not current or me.time - self._seen_at.get(current, me.time) <= _FRESH_SECONDS
        return self._best(me) if is_done else current

    def _best(self, me: Belief) -> Point | None:
        """Near, long unseen, ahead, toward any clue, and not where an ally is going."""
        clue, walks, goals = me.clue(), self._terrain.waypoints.walks_from(me.position), me.allies_goals()
        since = me.clue_time() if clue else -math.inf  # The enemy may have gone anywhere since.
        best, least = None, math.inf
        for patch in self._terrain.patches:
            place, seen_at = patch.place, self._seen_at[patch.place]
            cost = patch.walk_from(me.position, walks) + (
                _FROM_THE_CLUE * place.distance_to(clue) if clue else 0.0
            )
            if seen_at >= since:
                cost += me.radii(_JUST_SEEN) * max(1.0 - (me.time - seen_at) / _STALE_SECONDS, 0.0)
            if cost < least and (cost := cost + _cost_of_going(me, place, goals)) < least:
                best, least = place, cost
        return best


def _sees(me: Belief, patch: Spot) -> bool:
    """Whether it would see someone who crouched there."""
    here, distance = me.position, me.position.distance_to(patch.place)
    if distance < me.radii(_UNDERFOOT):
        return True
    if (
        here.to(patch.place).dot(me.facing) < me.agent.view_cosine * distance
        or distance > me.agent.view_distance
    ):
        return False
    is_sheltered = distance >= _CLOSE_BY * patch.radius and patch.has_low_cover_toward(here)
    return not is_sheltered and patch.may_see(here) and me.sees(here, patch.place)


def _cost_of_going(me: Belief, place: Point, goals: list[Point]) -> float:
    turn = _ABOUT_TURN * (1.0 - me.position.direction_to(place).dot(me.facing)) / 2.0
    crowd = sum(max(1.0 - goal.distance_to(place) / me.radii(_ALLY_WITHIN), 0.0) for goal in goals)
    return me.radii(turn + _AN_ALLY_GOES_THERE * crowd)
