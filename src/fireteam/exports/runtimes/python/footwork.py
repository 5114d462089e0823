"""`fight` and `dodging`: of six steps, take the best for damage dealt and taken, and for its goal."""

from __future__ import annotations

import math

from .belief import Belief
from .point import Point
from .records import Contact, Orders

_STEP_IN_RADII, _ELBOW_ROOM_IN_RADII = 4.0, 5.0
_CROWDING = 0.05
_ANGLES = (37, 90, 143)  # Degrees, to either side.
_SHARPEST_SWERVE = -0.35  # The cosine of a turn of about 110 degrees.
_DOUBLING_BACK = 1000.0  # More than any step gains, so only a dead end turns it round.
_STEADY_SECONDS = 1.0  # After doubling back, since to do it again sooner looks like jitter.


class Footwork:
    def __init__(self, me: Belief) -> None:
        self._me, self._side, self._steady_until, self._minds_a_crowd = me, 1.0, -math.inf, False

    def run(self, orders: Orders) -> None:
        me, target, goal, end = self._me, self._me.target, orders.intent.goal, orders.destination
        if target and target.in_view and not orders.throw_at:
            if goal == "fight":
                self._close_in(orders, target)
            elif not end or goal in ("attack", "explore"):
                self._step(orders, target, me.position, 0.0)
            elif not me.is_within(2.0 * _STEP_IN_RADII, end) and me.sees(me.position, end):
                self._step(orders, target, end, 1.0)
        if orders.destination and self._doubles_back(orders.destination):
            if me.time < self._steady_until:
                orders.destination = None
            else:
                self._steady_until = me.time + _STEADY_SECONDS

    def _close_in(self, orders: Orders, target: Contact) -> None:
        """Toward the target, and toward the middle of its allies too."""
        rules, allies, wish = self._me.agent.rules, self._me.allies_center(), target.position
        urgency = rules.closing + (rules.cohesion if allies else 0.0)
        self._step(orders, target, wish.moved(wish.to(allies or wish), rules.cohesion / urgency), urgency)

    def _step(self, orders: Orders, target: Contact, wish: Point, urgency: float) -> None:
        """Under fire all steps are sideways to the target. Otherwise one goes straight for the wish."""
        me, rules, step = self._me, self._me.agent.rules, self._me.radii(_STEP_IN_RADII)
        if me.draw() < rules.restlessness * me.agent.think_every:
            self._side = -self._side
        aimed = sum(me.influence_on_me(each) for each in me.enemies if me.attention(each, me.position) >= 0.0)
        is_alarmed = aimed >= rules.alarm * me.agent.full_health
        ahead = me.position.direction_to(target.position if is_alarmed else wish)
        ahead = ahead if is_alarmed else ahead.turned(-math.pi / 2.0)
        influence = me.health + me.armour - me.enemy_influence() + me.ally_influence()
        self._minds_a_crowd = influence > rules.crowded_above * me.agent.full_health
        best, orders.destination = -math.inf, wish
        for side in (self._side, -self._side):
            habit = rules.weaving * side * self._side if is_alarmed else 0.0
            for angle in _ANGLES:
                point = me.position.moved(ahead.turned(side * math.radians(angle)), step)
                merit = (
                    self._merit(point, target, orders.weapon)
                    + habit
                    - urgency * point.distance_to(wish) / step
                )
                if merit > best and me.level.can_walk(me.position, point):
                    best, orders.destination = merit, point

    def _merit(self, point: Point, target: Contact, weapon: str) -> float:
        me, rules, room = self._me, self._me.agent.rules, self._me.radii(_ELBOW_ROOM_IN_RADII)
        taken = sum(me.influence(each, rules.first_enemy, point, me.position) for each in me.enemies)
        dealt = me.firepower(me.agent.bot, weapon, point, target.position)
        merit: float = (dealt - rules.caution * taken) / me.agent.full_health
        for ally in me.allies if self._minds_a_crowd else ():
            merit -= _CROWDING * max(1.0 - point.squared_to(ally.position) / (room * room), 0.0)
        return merit - _DOUBLING_BACK if me.time < self._steady_until and self._doubles_back(point) else merit

    def _doubles_back(self, point: Point) -> bool:
        return self._me.position.direction_to(point).dot(self._me.velocity.unit()) < _SHARPEST_SWERVE
