"""Position queries. A spot's cost is the length that an agent would walk to avoid its faults."""

from __future__ import annotations

import math

from .belief import Belief
from .point import Point
from .records import SpotQuery
from .spot import Spot
from .terrain import Terrain

_MOST_RINGS = 7
# Another spot must cost less than this share of the present one's cost, by a margin in body radii.
_CLEARLY_BETTER, _MARGIN = 0.8, 8.0
_TOIL_IN_A_FIREFIGHT = 6.0  # One who could shoot from here does not run far for cover.
_USEFUL_SHARE = 0.85  # Of a weapon's reach.
_WELL_INSIDE = 0.85  # Of the zone's radius.
_MOVING = 0.25  # Of top speed.
_FLANK_COSINE = -0.2  # Anything from a little behind square on is a whole flank.
# In body radii.
_UNMET = 120.0  # For cover, sight or the zone, which a spot either has or lacks.
_STEPPING_OUT = 15.0  # From a corner, which shows the whole body.
_NO_COVER_AT_HAND = 15.0  # While there is no threat to take cover from.
_SEEN_BY_ANOTHER, _WRONG_SIDE = 20.0, 110.0
_TAKEN_WITHIN, _TAKEN, _APART_WITHIN, _TOGETHER = 5.0, 150.0, 24.0, 60.0
# For each length.
_FROM_THE_PLACE, _TO_A_NAMED_PLACE, _OFF_RANGE, _TOWARD_THE_THREAT = 2.0, 0.25, 2.0, 0.6


def best_spot(terrain: Terrain, me: Belief, query: SpotQuery) -> Spot | None:
    """It looks in ever wider rings, and casts rays only for a spot that could still win."""
    weighing, chosen, bound = _Weighing(terrain, me, query), None, math.inf
    if isinstance(query.current, Spot):
        chosen = query.current
        bound = _CLEARLY_BETTER * weighing.cost(chosen, math.inf) - me.radii(_MARGIN)
    dearness = weighing.toil if query.is_near_me else _FROM_THE_PLACE
    for steps in range(_MOST_RINGS):
        if max(steps - 1, 0) * terrain.spot_grid.size * dearness >= bound:
            break
        for number in terrain.spot_grid.ring(weighing.near, steps):
            if (cost := weighing.cost(terrain.spots[number], bound)) < bound:
                chosen, bound = terrain.spots[number], cost
    return chosen


class _Weighing:
    """One query, with all that is the same for each spot."""

    def __init__(self, terrain: Terrain, me: Belief, query: SpotQuery) -> None:
        self._me, self._query, self._threat, self._has_low_cover = (
            me,
            query,
            me.threat(),
            terrain.has_low_cover,
        )
        self.near = me.position if query.is_near_me else me.level.reachable(query.near)
        self._walks, self._near_walks = map(terrain.waypoints.walks_from, (me.position, self.near))
        self._reach = min(
            _USEFUL_SHARE * me.agent.rules.guns[me.agent.first_weapon].reach, me.agent.view_distance
        )
        goes_round = "flanks_enemy" in query.wishes or "cuts_off" in query.wishes
        self._keeps_its_distance = query.is_near_me and not goes_round and "range" not in query.wishes
        is_in_a_firefight = (
            me.target and me.target.in_view and "sees_enemy" in query.wishes and not goes_round
        )
        self.toil = (
            _TOIL_IN_A_FIREFIGHT if is_in_a_firefight else 1.0
        )  # The cost of each length that it walks.
        self._front = _front(me, self._threat or me.position)
        self._exit = _way_out(me, self._threat or me.position, self._front)
        self._taken = me.allies_goals()

    def cost(self, spot: Spot, most: float) -> float:
        """Infinite if it is not likely to be under `most`."""
        cost = self._of_place(spot) + (self._of_bearing(spot, self._threat) if self._threat else 0.0)
        if cost >= most or cost + self._me.radii(self._likely_of_sight(spot)) >= most:
            return math.inf
        return cost + self._me.radii(self._of_company(spot) + self._of_sight(spot))

    def _of_place(self, spot: Spot) -> float:
        me = self._me
        cost = self.toil * spot.walk_from(me.position, self._walks)
        if not self._query.is_near_me:
            cost = _TO_A_NAMED_PLACE * cost + _FROM_THE_PLACE * spot.walk_from(self.near, self._near_walks)
        is_outside = (
            "in_zone" in self._query.wishes
            and spot.place.distance_to(me.zone) > _WELL_INSIDE * me.zone_radius
        )
        return cost + (me.radii(2.0 * _UNMET) if is_outside else 0.0)

    def _of_bearing(self, spot: Spot, threat: Point) -> float:
        me, wishes, out, cost = self._me, self._query.wishes, threat.to(spot.peek), 0.0
        if "range" in wishes:
            cost += _OFF_RANGE * abs(out.length() - self._query.wished_range)
        if "flanks_enemy" in wishes:
            cost += me.radii(_WRONG_SIDE) * max(out.unit().dot(self._front) - _FLANK_COSINE, 0.0)
        if "cuts_off" in wishes:
            cost += me.radii(_WRONG_SIDE) * (1.0 - out.unit().dot(self._exit)) / 2.0
        if self._keeps_its_distance:
            cost += _TOWARD_THE_THREAT * max(me.position.distance_to(threat) - out.length(), 0.0)
        return cost

    def _likely_of_sight(self, spot: Spot) -> float:
        if not (threat := self._threat):
            return 0.0
        is_blind = spot.peek.distance_to(threat) > self._reach or not spot.may_see(threat)
        wishes = self._query.wishes
        return _UNMET * (
            ("covered" in wishes and not spot.may_hide_from(threat)) + ("sees_enemy" in wishes and is_blind)
        )

    def _of_sight(self, spot: Spot) -> float:
        me, threat, is_covered, cost = self._me, self._threat, "covered" in self._query.wishes, 0.0
        if not threat:
            return _NO_COVER_AT_HAND if is_covered and not spot.is_by_cover() else 0.0
        if "sees_enemy" in self._query.wishes:
            cost += _STEPPING_OUT if is_covered and self._has_low_cover and spot.is_a_corner() else 0.0
            cost += (
                0.0 if spot.peek.distance_to(threat) <= self._reach and me.sees(spot.peek, threat) else _UNMET
            )
        if is_covered:
            others = (
                each for each in me.enemies if each is not me.target and each.age <= me.agent.persistence
            )
            cost += _SEEN_BY_ANOTHER * sum(not me.can_hide(spot.place, each.position) for each in others)
            cost += 0.0 if me.can_hide(spot.place, threat) else _UNMET
        return cost

    def _of_company(self, spot: Spot) -> float:
        """A spot on or beside one that an ally has claimed is taken."""
        together, cost = _TOGETHER if "apart" in self._query.wishes else 0.0, 0.0
        for goal in self._taken:
            gap = min(goal.distance_to(spot.place), goal.distance_to(spot.peek)) / self._me.radii(1.0)
            cost += together * max(1.0 - gap / _APART_WITHIN, 0.0) + (_TAKEN if gap < _TAKEN_WITHIN else 0.0)
        return cost


def _front(me: Belief, threat: Point) -> Point:
    """From the threat toward what it is busy with.

    An ally comes first, since an enemy turns to face a flanker, who would be sent round and round.
    """
    if ally := me.squad and me.squad.nearest_pinning(me, threat):
        return threat.direction_to(ally)
    return me.target.facing if me.target and any(me.target.facing) else threat.direction_to(me.position)


def _way_out(me: Belief, threat: Point, front: Point) -> Point:
    """To the place that this side defends, or the way that it moves, or else back."""
    if me.has_zone and me.defending:
        return threat.direction_to(me.zone)
    if me.target and me.target.velocity.length() > _MOVING * me.agent.rules.enemy_speed:
        return me.target.velocity.unit()
    return front.scaled(-1.0)
