"""Fighting from a place: choosing it, taking cover, peeking, suppressing, and watching the way in."""

from __future__ import annotations

import math

from .belief import Belief
from .point import Point
from .records import AN_INSTANT, Intent, Orders, SpotQuery, Station

_LOW_MAGAZINE = 0.5
_DIRECTIONS_TRIED = 10
_SWEEP_AT_A_POST = math.radians(40.0)
# In seconds.
_QUERY_EVERY, _GLANCE_EVERY, _APPROACH_EVERY = 1.0, 2.0, 1.0
_BLIND_FIRE = 4.0  # After the target was last sensed.
_LEAST_OUT, _LEAST_IN, _MOST_IN, _STUNG = 1.0, 1.0, 2.5, 0.5
_LEAST_UP = 0.5  # Behind low cover, where there is no step to take.
# In body radii.
_PRECISELY, _STILL_THERE, _CROWDED, _LAST_STEPS, _AT_HOME = 0.3, 0.7, 2.5, 3.0, 4.0
_NEAR_ENOUGH = 4.0  # To the target, for a shot that strikes a wall to be worth firing.
_MOVED = 12.0  # A named place that has moved this far makes it a new query.


class Cover:
    def __init__(self, me: Belief) -> None:
        self.orders = Orders(Intent())
        self._me, self._query, self._is_out = me, SpotQuery(), True
        self._query_at = self._phase_at = self._glance_at = -math.inf
        self._glance = Point()

    def station_of(self, intent: Intent) -> Station:
        near = intent.point or self._me.position
        return self.station_for(intent.wishes, intent.wished_range, near, intent.is_near_me)

    def station_for(self, wishes: list[str], wished_range: float, near: Point, is_near_me: bool) -> Station:
        """With no wishes, or no spot, it is the place itself."""
        me, query = self._me, self._query
        if wishes:
            is_new = me.time >= self._query_at or wishes != query.wishes
            if is_new or (not is_near_me and query.near.distance_to(near) > me.radii(_MOVED)):
                query.wishes, query.wished_range, query.near, query.is_near_me = (
                    wishes,
                    wished_range,
                    near,
                    is_near_me,
                )
                query.current, self._query_at = (
                    me.level.best_spot(me, query),
                    me.time + _QUERY_EVERY * (me.squad.patience() if me.squad else 1.0) - AN_INSTANT,
                )
            self.orders.station = query.current
            if query.current:
                return query.current
        place = near if is_near_me else me.level.reachable(near)
        return Station(place, place)

    def take_up(self, station: Station, wishes: list[str]) -> None:
        """Go to a spot and stay, in sight of the enemy if that was wished, and otherwise out of it."""
        if "covered" in wishes and "sees_enemy" not in wishes:
            self.hide_at(station)
        elif self._stand_on(station.peek):
            self.watch()

    def hide_at(self, station: Station) -> None:
        """Once there, it ducks and reloads. If the place turns out to hide nothing, it fights back."""
        if not self._stand_on(station.place):
            return
        self.watch()
        me, orders, threat = self._me, self.orders, self._me.threat()
        orders.crouch = orders.holds_fire = bool(threat and me.level.shelters(me.position, threat))
        if me.magazine < _LOW_MAGAZINE:
            orders.reload = orders.crouch or not threat or not me.sees(threat, me.position)

    def fire_from(self, station: Station, goal: str) -> None:
        me, orders, threat = self._me, self.orders, self._me.threat()
        span = station.place.distance_to(station.peek)
        if me.position.distance_to(station.place) > span + me.radii(_LAST_STEPS):
            self._stand_on(station.place)
            self._is_out, self._phase_at = True, me.time
            return
        is_out = self._should_be_out(goal == "peek", span > 0.0) or not (
            threat and me.can_hide(station.place, threat)
        )
        if is_out != self._is_out:
            self._is_out, self._phase_at = is_out, me.time
        if not is_out:
            self.hide_at(station)
        elif self._stand_on(station.peek) and goal == "suppress":
            self._fire_blind()
        if not orders.look_at:
            self.watch()
        orders.reload |= not me.target and me.magazine < _LOW_MAGAZINE

    def watch(self) -> None:
        """It faces the threat, or where that would appear. With none, it glances down the longest views."""
        me, threat, wait = self._me, self._me.threat(), self._glance_at - self._me.time
        if threat and me.sees(me.position, threat):
            self._glance, self._glance_at = threat, me.time
        elif threat and (wait <= AN_INSTANT or wait > _APPROACH_EVERY):
            self._glance, self._glance_at = me.level.approach(me.position, threat), me.time + _APPROACH_EVERY
        elif wait <= AN_INSTANT:
            self._glance, self._glance_at = self._long_view(), me.time + _GLANCE_EVERY
        self.orders.look_at = self._glance

    def _long_view(self) -> Point:
        """At its post, it sweeps the way that it was set to face."""
        me = self._me
        sweep, ahead = (
            _SWEEP_AT_A_POST if me.is_within(_AT_HOME, me.home) else math.pi,
            me.home_facing or me.facing,
        )
        directions = [ahead.turned(sweep * (2.0 * me.draw() - 1.0)) for _ in range(_DIRECTIONS_TRIED)]
        ends = (me.position.moved(each, me.level.distance_to_wall(me.position, each)) for each in directions)
        return max(ends, key=me.position.squared_to)

    def _should_be_out(self, is_shy: bool, has_to_step: bool) -> bool:
        """All duck to reload. One who is shy also ducks when fired on, but looks up in the end."""
        me, held = self._me, self._me.time - self._phase_at + AN_INSTANT
        is_pinned = is_shy and (me.suppressed or me.hurt_age < _STUNG)
        if self._is_out:
            return held < (_LEAST_OUT if has_to_step else _LEAST_UP) or not (is_pinned or me.reloading)
        return not me.reloading and held >= (_MOST_IN if is_pinned else _LEAST_IN)

    def _fire_blind(self) -> None:
        """At where the target was last sensed, if shots would land near enough to worry it."""
        me, target = self._me, self._me.target
        if not target or target.in_view or target.age > _BLIND_FIRE:
            return
        if me.sees(me.position, target.position.toward(me.position, me.radii(_NEAR_ENOUGH))):
            self.orders.look_at, self.orders.fire = target.position, True

    def _stand_on(self, point: Point) -> bool:
        """Whether it is as near as it will get. A spot by a corner hides only one who stands right on it."""
        if self._me.is_within(_CROWDED if self._me.bystander else _STILL_THERE, point):
            return True
        self.orders.destination, self.orders.arrival = point, self._me.radii(_PRECISELY)
        return False
