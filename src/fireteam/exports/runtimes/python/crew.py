"""A squad at work in your game, with its senses, radio, spots, routes and aim.

On each frame, bring the bodies up to date, call `update`, and carry out each member's controls.
Tell it of shots, hits and grenades as they happen. All is in the lengths of the squad's level.
"""

from __future__ import annotations

import math
import random
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from .belief import Belief
from .ground import Ground
from .member import Member
from .point import Point
from .radio import Radio
from .records import AN_INSTANT, Body, Draw, Grenade, Pickup
from .squad import Squad
from .terrain import terrain_of

_THINK_TOGETHER = 4  # A larger crew takes turns, which spreads its work over the frames.
_ALLIES_AT_A_LOOK = 8
_ROUND_TIME = 1 / 64
_BURST_SECONDS = 0.05
_FLIGHT_SHARE = 0.4  # Of a grenade's fuse.


class Crew:
    """`parts` may hold a class of your own for "ground", "radio", "senses", "arms", "legs" or "aim"."""

    def __init__(
        self, agents: Sequence[Any], draw: Draw = random.random, parts: Mapping[str, Any] | None = None
    ) -> None:
        self.time = self.score_lead = self._round_at = 0.0
        self.members: list[Member] = []  # Those who are alive.
        self.pickups: list[Pickup] = []
        self._draw, self._parts, self._ids, self._round_size = draw, parts or {}, count(1), 0
        self._round = 0
        self._bodies: dict[int, Body] = {}
        self._places: dict[int, int] = {}  # For each of its own bodies, which agent it is.
        self._grenades: list[Grenade] = []
        self._waiting: list[Member] = []  # To think in this round.
        self.radio: Radio = self._parts.get("radio", Radio)(agents[0].rules, draw)
        self.ground: Ground = self._parts.get("ground", Ground)(terrain_of(agents[0].rules.terrain), draw)
        self.swap(agents)

    def swap(self, agents: Sequence[Any]) -> None:
        """Play another squad from now on. Members keep what they know and carry."""
        self.agents, self.rules, self._squad = agents, agents[0].rules, Squad(agents, self._draw)
        self.radio.rules = self.rules
        if (terrain := terrain_of(self.rules.terrain)) is not self.ground.terrain:
            self.ground = self._parts.get("ground", Ground)(terrain, self._draw)
        for body in self._bodies.values():
            self._give_figures(body)
        for member in self.members:
            member.belief.become(self._agent_of(member.body), self.ground)
            member.arms.belong_to(member.belief.agent)
            self._enlist(member.belief)

    def add_member(self, body: Body) -> None:
        """Bodies take the squad's agents in the order in which they are added."""
        body.id, body.is_ally = next(self._ids), True
        self._places[body.id] = next(place for place in count() if place not in self._places.values())
        self._add(body)

    def add_enemy(self, body: Body) -> None:
        body.id, body.is_ally = next(self._ids), False
        self._add(body)

    def remove(self, body: Body) -> None:
        if body.is_alive:
            self._fall(body)
        del self._bodies[body.id]
        self._places.pop(body.id, None)

    def update(self, seconds: float) -> None:
        for body in self._bodies.values():
            if body.is_alive != (body.health > 0.0):
                (self._fall if body.is_alive else self._rise)(body)
        for member in self.members:
            member.begin_frame(self.time)
        self._take_turns()
        for member in self.members:
            if member.orders:
                member.act(self.time, seconds)
        self.time += seconds
        rounded = (
            round(self.time / _ROUND_TIME) * _ROUND_TIME
        )  # So that 60 frames are not a hair short of a second.
        self.time = rounded if abs(self.time - rounded) < AN_INSTANT else self.time

    def shot(self, shooter: Body, end: Point) -> None:
        """An enemy's shot, which is heard, and which spoils the aim of those whom it comes near."""
        if shooter.is_ally:
            return
        gun = self.rules.guns.get(shooter.weapon, self.rules.guns[self.rules.enemy_weapon])
        shooter.make_noise(gun.sound_range, self.time - AN_INSTANT)
        for member in self.members:
            member.note_shot(shooter.position, end, self.time)

    def hit(self, shooter: Body | None, victim: Body, damage: float) -> None:
        """By either side. A blast tells nothing of where its thrower is."""
        victim.last_hit_by = shooter
        is_a_blast = any(abs(each.bursts_at - self.time) < _BURST_SECONDS for each in self._grenades)
        for member in self.members:
            if member.body is victim:
                member.note_being_hit(None if is_a_blast else shooter, self.time)
            elif member.body is shooter and not victim.is_ally:
                member.note_hitting(victim, damage, self.time)

    def grenade(self, thrower: Body | None, lands_at: Point, fuse: float) -> None:
        """As it is thrown, by either side."""
        is_ours = bool(thrower and thrower.is_ally)
        self._grenades.append(Grenade(lands_at, is_ours, self.time + _FLIGHT_SHARE * fuse, self.time + fuse))

    def noise(self, place: Point, reach: float) -> None:
        """Any other sound. It makes those in reach suspicious."""
        for member in self.members:
            if member.body.position.distance_to(place) < reach * member.belief.agent.hearing:
                member.mind.suspect(place)

    def _add(self, body: Body) -> None:
        self._bodies[body.id] = body
        self._give_figures(body)

    def _agent_of(self, body: Body) -> Any:
        return self.agents[self._places[body.id] % len(self.agents)]

    def _give_figures(self, body: Body) -> None:
        body.speed = self._agent_of(body).speed if body.is_ally else self.rules.enemy_speed
        body.footstep_range = (
            self._agent_of(body).footstep_range if body.is_ally else self.rules.enemy_footstep_range
        )

    def _rise(self, body: Body) -> None:
        body.is_alive = True
        if body.is_ally:
            belief = Belief(self._agent_of(body), self.ground)
            belief.time = self.time
            self._enlist(belief)
            self.members.append(Member(belief, body, self.radio, self._parts))
            self.radio.tune_in(body.id)

    def _enlist(self, belief: Belief) -> None:
        belief.zone, belief.zone_radius = Point(self.rules.zone_x, self.rules.zone_y), self.rules.zone_radius
        belief.map_center = self.ground.terrain.extent.scaled(0.5)
        self._squad.join(belief)

    def _fall(self, body: Body) -> None:
        body.is_alive = False
        for member in self.members:
            if member.body is body:
                self._squad.leave(member.belief)
                self.radio.tune_out(body.id)
            else:
                member.note_death(body, self.time)
        self.members = [each for each in self.members if each.body is not body]
        self._waiting = [each for each in self._waiting if each.body is not body]

    def _take_turns(self) -> None:
        period = self.agents[0].think_every
        if not self._waiting and self.time >= self._round_at - AN_INSTANT:
            self._round_at = max(self._round_at, self.time - period) + period
            self._waiting, self._round_size = list(self.members), len(self.members)
            self._round += 1
            self._grenades = [each for each in self._grenades if each.bursts_at > self.time - _BURST_SECONDS]
        left = (self._round_at - self.time) / period - AN_INSTANT
        while self._waiting and len(self._waiting) >= left * self._round_size:
            self._think(self._waiting[:_THINK_TOGETHER])
            del self._waiting[:_THINK_TOGETHER]

    def _think(self, thinkers: list[Member]) -> None:
        """All sense before any listens, so that with no delay they hear each other at once."""
        bodies, holders = list(self._bodies.values()), self._holders()
        for member in thinkers:
            member.feel(self.time, bodies)
            member.senses.sense_bodies(self._sought(bodies))
            member.senses.sense_grenades(self._grenades)
            if member.belief.agent.collects_items:
                member.senses.sense_pickups(self.pickups)
        for member in thinkers:
            me = member.belief
            me.score_lead, me.objective_held, me.objective_lost = (
                self.score_lead,
                holders == {True},
                holders == {False},
            )
            member.listen()
            member.think(self.ground, self._bodies)

    def _sought(self, bodies: list[Body]) -> list[Body]:
        """Every enemy, but of a large crew only a share in each round, since all look for all."""
        shares = math.ceil(len(self.members) / _ALLIES_AT_A_LOOK)
        return [body for body in bodies if not body.is_ally or (body.id + self._round) % shares == 0]

    def _holders(self) -> set[bool]:
        """Whether each side that is in the zone is this one. Its defenders hinder nobody."""
        rules, zone = self.rules, Point(self.rules.zone_x, self.rules.zone_y)
        there = (
            each for each in self._bodies.values() if each.position.distance_to(zone) <= rules.zone_radius
        )
        sides = {each.is_ally for each in there if each.is_alive and rules.has_zone}
        return sides if rules.zone_scores else sides - {rules.defending}
