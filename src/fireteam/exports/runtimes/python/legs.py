"""One member's walking: its route, its gait, and keeping out of others' way."""

from __future__ import annotations

from typing import Any

from .ground import Ground
from .point import ZERO, Point
from .records import Body, Intent, Orders

_TICK = 1.0 / 60.0  # The simulator's, in which a body gains half of the speed that it lacks.
_TOLERATED_DRIFT = 0.1  # A goal that has moved by less of its distance keeps its route.
_SIDESTEP = 0.5  # Of a push, so that two who meet head-on slip past.
_AT_REST, _STUCK_PACE, _STUCK_SECONDS = 0.001, 0.1, 0.5
_REACHED, _PUSH_RANGE = 0.5, 2.875  # In body radii.


class Legs:
    def __init__(self, body: Body) -> None:
        self.heading = ZERO  # Where it is walking, or zero.
        self.route: list[Point] = []  # What is left of it.
        self.neighbours: list[Body] = []
        self._agent: Any = None
        self._body, self._orders = body, Orders(Intent())
        self._planned_to, self._is_hidden, self._stuck_for = ZERO, False, 0.0

    def follow(self, orders: Orders, agent: Any, ground: Ground) -> None:
        self._orders, self._agent = orders, agent
        here, end, threat = self._body.position, orders.destination, orders.unseen_by
        if not end:
            self.route = []
            return
        is_kept = self.route and self._planned_to.distance_to(end) <= _TOLERATED_DRIFT * here.distance_to(end)
        if is_kept and (self._is_hidden or not threat) and self._stuck_for < _STUCK_SECONDS:
            self.route[-1] = end
        else:
            self._planned_to, self._is_hidden, self._stuck_for = end, bool(threat), 0.0
            self.route = ground.hidden_route(here, end, threat) if threat else ground.route(here, end)
        while not self._is_hidden and len(self.route) > 1 and ground.can_cut_to(here, self.route[1]):
            del self.route[0]

    def velocity(self, seconds: float) -> Point:
        """For the next frame."""
        wish, now = self._along_the_route(seconds) if self.route else ZERO, self._body.velocity
        self.heading = wish.unit()
        for other in self.neighbours:
            wish = wish.moved(self._push_from(other, wish), 1.0)
        if (
            wish == ZERO and now.length() < _AT_REST * self._body.speed
        ):  # Or it would slow for ever, and never stand.
            return ZERO
        gain = now.to(wish.limited(1.0).scaled(self._top_speed(wish))).scaled(min(seconds / _TICK / 2.0, 1.0))
        return now.moved(gain.limited(self._agent.acceleration * seconds), 1.0)

    def _along_the_route(self, seconds: float) -> Point:
        """It steers from where it would come to rest, or it would overshoot."""
        body, route, speed = self._body, self.route, self._body.velocity.length()
        rest = body.position.moved(body.velocity, _TICK + speed / (2.0 * self._agent.acceleration))
        reach = _REACHED * self._agent.radius
        while (
            len(route) > 1 and min(rest.distance_to(route[0]), body.position.distance_to(route[0])) <= reach
        ):
            del route[0]
        way = rest.to(route[0])
        if len(route) == 1 and way.length() < self._orders.arrival:
            route.clear()
            return ZERO
        self._stuck_for = self._stuck_for + seconds if speed < _STUCK_PACE * body.speed else 0.0
        return way.scaled(1.0 / (body.speed * max(seconds, _TICK))).limited(self._orders.pace)

    def _push_from(self, other: Body, wish: Point) -> Point:
        offset = other.position.to(self._body.position)
        strength, away = _PUSH_RANGE - offset.length() / self._agent.radius, offset.unit()
        if strength <= 0.0 or not other.is_alive:
            return ZERO
        closing = max(-wish.dot(away), 0.0) * (1.0 if away.cross(wish) >= 0.0 else -1.0)
        return away.moved(Point(-away.y, away.x), _SIDESTEP * closing).scaled(strength)

    def _top_speed(self, wish: Point) -> float:
        """It changes evenly with the cosine between heading and facing."""
        agent, body, cosine = self._agent, self._body, wish.unit().dot(self._body.facing)
        slope = 1.0 - agent.sideways_pace if cosine > 0.0 else agent.sideways_pace - agent.backward_pace
        stance = agent.crouched_pace if body.crouching else 1.0
        return float(body.speed * (agent.sideways_pace + slope * cosine) * stance)
