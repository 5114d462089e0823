"""Throwing a grenade, and getting away from one."""

from __future__ import annotations

import math

from .belief import Belief
from .point import Point
from .records import AN_INSTANT, Orders

_WAYS_OUT = (0, 35, -35, 70, -70, 105, -105, 140, -140)  # Degrees.
_EDGE_IN_RADII = 4.0  # Within this of the danger, it waits rather than walk on.


class Grenades:
    def __init__(self, me: Belief) -> None:
        self._me, self._danger, self._burst_at = me, Point(), -math.inf
        self._refuge: Point | None = None

    def notice(self, point: Point, bursts_in: float) -> None:
        """Of several, it minds the nearest."""
        me = self._me
        if me.time >= self._burst_at or me.length_to(point) < me.length_to(self._danger):
            self._danger, self._burst_at, self._refuge = point, me.time + bursts_in, None

    def throw(self, orders: Orders) -> str:
        """Until it can, it attacks."""
        me, rules = self._me, self._me.agent.rules
        if not me.target or not me.can_throw():
            return "attack"
        orders.throw_at = orders.look_at = me.target.position
        orders.fire, me.throw_in = False, rules.guns[rules.grenade].interval
        return ""

    def avoid(self, orders: Orders) -> bool:
        """Whether it knows of a live one, which overrules whatever else it was going to do."""
        me, danger = self._me, self._danger
        if me.time >= self._burst_at - AN_INSTANT:
            return False
        distance, safe = me.position.distance_to(danger), me.agent.blast_clearance * me.scale
        if not self._refuge and distance < safe - me.radii(1.0) and me.sees(danger, me.position):
            self._refuge = self._way_out(safe + me.radii(1.0))
        is_at_the_edge = distance < safe + me.radii(_EDGE_IN_RADII)
        if self._refuge:
            orders.destination, orders.pace, orders.crouch, orders.reload = self._refuge, 1.0, False, False
            orders.look_at = orders.throw_at = orders.unseen_by = None
            orders.holds_fire = distance < safe - me.radii(2.0)  # It turns its back, to run at full speed.
        elif (
            is_at_the_edge
            and me.position.to(orders.destination or me.position).dot(me.position.to(danger)) > 0.0
        ):
            orders.destination = None
        return True

    def _way_out(self, safe: float) -> Point:
        """A safe point that it can run straight to, as nearly straight away from the grenade as may be."""
        me, danger = self._me, self._danger
        away = me.facing.scaled(-1.0) if danger == me.position else danger.direction_to(me.position)
        points = [danger.moved(away.turned(math.radians(angle)), safe) for angle in _WAYS_OUT]
        return next(
            (each for each in points if me.level.can_walk(me.position, each)), me.level.reachable(points[0])
        )
