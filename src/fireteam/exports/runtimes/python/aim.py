"""One member's turning, aiming and pulling of the trigger, on every frame."""

from __future__ import annotations

import math
from dataclasses import replace

from .arms import Arms
from .belief import Belief
from .point import Point
from .records import AN_INSTANT, Body, Contact, Controls, Intent, Orders

_REBOUND_IN_RADII = 0.5  # Of a grenade, from a wall.


class Aim:
    def __init__(self, me: Belief, body: Body, arms: Arms) -> None:
        self._me, self._body, self._arms, self._orders = me, body, arms, Orders(Intent())
        self._target: Body | None = None  # None unless it is in view and to be fired at.
        self._direction, self._seen_at = body.facing, 0.0
        self._tracked_to, self._tracked_at = body.position, 0.0
        self._lead = 0.0  # Seconds to aim ahead, for each length.

    def follow(self, orders: Orders, target: Body | None) -> None:
        known, here = orders.intent.target, self._body.position
        self._orders, self._seen_at = orders, self._me.time - orders.watched
        self._target = target if known and known.in_view and not orders.holds_fire else None
        speed = self._me.agent.rules.guns[orders.weapon].speed
        self._lead = 1.0 / (speed + self._target.speed) if self._target and speed else 0.0
        if orders.look_at and orders.look_at != here:
            self._direction = here.direction_to(orders.look_at)

    def tracked(self) -> Contact | None:
        """It has followed its target up to the last frame, even if that has now gone out of view."""
        known = self._me.enemy_with(self._target.id) if self._target and self._target.is_alive else None
        return known and replace(known, position=self._tracked_to, age=self._me.time - self._tracked_at)

    def work(self, controls: Controls, heading: Point, time: float, seconds: float) -> None:
        """Fills in the facing, and any shots or throw."""
        body, orders, agent = self._body, self._orders, self._me.agent
        if self._target and not self._target.is_alive:
            self._target, orders.fire = None, False
        point = orders.look_at or body.position.moved(heading, 1.0)
        if target := self._target:
            self._tracked_to, self._tracked_at = target.position, time
            point = target.position.moved(
                target.velocity, self._lead * body.position.distance_to(target.position)
            )
        if (target or not orders.look_at) and point != body.position:
            self._direction = body.position.direction_to(point)
        off = math.atan2(body.facing.cross(self._direction), body.facing.dot(self._direction))
        most = math.radians(agent.turn_rate) * seconds
        controls.facing = (
            self._direction if abs(off) <= most else body.facing.turned(math.copysign(most, off))
        )
        if self._wants_to_fire(time) and abs(off) <= math.radians(agent.aim_tolerance):
            self._pull_the_trigger(controls, point, time, seconds)

    def _wants_to_fire(self, time: float) -> bool:
        """One who fires blind, or throws at an enemy out of view, has nothing to react to."""
        if self._target:
            return bool(time > self._seen_at + self._me.agent.reaction + AN_INSTANT)
        return bool(self._orders.fire or self._orders.throw_at) and not self._orders.holds_fire

    def _pull_the_trigger(self, controls: Controls, point: Point, time: float, seconds: float) -> None:
        me, body, arms, target, throws = self._me, self._body, self._arms, self._target, self._orders.throw_at
        weapon = me.agent.rules.grenade if throws else self._orders.weapon
        gun, distance = me.agent.rules.guns[weapon], body.position.distance_to(point)
        if not arms.can_fire(weapon, time):
            return
        has_a_shot = not target or throws or (distance <= gun.reach and me.sees(body.position, point))
        if not has_a_shot or not me.squad.takes_a_turn(me):
            return
        line = self._direction.turned(
            arms.aim_error(body.velocity.length(), time - self._seen_at if target else 0.0, time)
        )
        if throws:
            free = me.level.distance_to_wall(body.position, line) - me.radii(_REBOUND_IN_RADII)
            controls.throw_at = body.position.moved(line, max(min(free, distance, gun.reach), 0.0))
        else:
            controls.shots = [line.turned(arms.scatter(weapon)) for _ in range(int(gun.pellets))]
        controls.aim_distance, controls.aims_low = distance, bool(target and target.crouching)
        controls.begins_reload = arms.spend(weapon, time, seconds)
        body.make_noise(gun.sound_range, time)
