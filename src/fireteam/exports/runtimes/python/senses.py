"""One member's sight, hearing and touch, which tell its mind. If it shares, it passes that on."""

from __future__ import annotations

import math

from .mind import Mind
from .point import Point
from .radio import Message, Radio
from .records import AN_INSTANT, Body, Contact, Grenade, Item, Pickup

# Each multiplies its notice time.
_AT_NO_DISTANCE, _AT_THE_EDGE_OF_VIEW, _OF_ONE_WHO_CROUCHES = 0.1, 2.0, 2.0
_WARINESS = {"calm": 1.0, "suspicious": 0.5, "fighting": 0.25, "searching": 0.25}
_HALF_NOTICED = 0.5  # From here on, a glimpse makes it suspicious.
_FADING = 0.5  # What is left of a glimpse after each look that misses.
_QUIET_PACE = 0.55  # Up to this share of top speed, steps make no sound.
_GUESSED_RANGE = 0.5  # Of the distance that counts as far.
_SHORT_OF_A_WALL = 0.9
_UNDERFOOT_IN_RADII = 3.0


class Senses:
    def __init__(self, mind: Mind, body: Body, radio: Radio) -> None:
        self._mind, self._me, self._body, self._radio = mind, mind.belief, body, radio
        self._sensed_at = -math.inf
        self._noticing: dict[int, float] = {}  # For each enemy, it grows to 1 while that is in sight.
        self._felt: dict[int, Point] = {}  # For each enemy that has just hit it, where from.
        self._found: set[int] = set()  # The fallen allies that it has seen.

    def sense_bodies(self, bodies: list[Body]) -> None:
        for other in bodies:
            if other is self._body:
                continue
            if not other.is_alive:
                self._find_fallen(other)
            elif self._is_in_view(other) and (other.is_ally or self._has_noticed(other)):
                sighting = Contact(other.id, other.position, other.facing, in_view=True, weapon=other.weapon)
                sighting.velocity = other.velocity
                self._report(other, sighting)
            else:
                self._listen(other)
        for shooter, fired_from in self._felt.items():
            self._guess_shooter(shooter, fired_from)
        self._felt, self._sensed_at = {}, self._me.time

    def sense_grenades(self, grenades: list[Grenade]) -> None:
        """It learns of one that its side threw, or that has landed in view or at its feet."""
        me = self._me
        for each in grenades:
            is_found = me.is_within(_UNDERFOOT_IN_RADII, each.position) or self._can_see(each.position)
            if me.time < each.bursts_at and (each.is_ours or (is_found and me.time >= each.lands_at)):
                self._mind.notice_grenade(each.position, each.bursts_at - me.time)

    def sense_pickups(self, pickups: list[Pickup]) -> None:
        me, thought_there = self._me, {item.id: item.back_in <= 0.0 for item in self._me.items}
        for number, each in enumerate(pickups):
            if thought_there.get(number) != each.is_there and (
                me.agent.knows_items or self._can_see(each.position)
            ):
                self._mind.notice_item(Item(number, each.kind, each.position), each.is_there)
                self.share(
                    Message("item", self._body.id, number, each.position, each.kind, each.is_there), me.time
                )

    def share(self, message: Message, time: float) -> None:
        if self._me.agent.shares:
            self._radio.send(message, time)

    def feel_hit(self, shooter: Body) -> None:
        if self._me.agent.feels_hits:
            self._felt[shooter.id] = shooter.position

    def _can_see(self, place: Point) -> bool:
        me, distance = self._me, self._me.position.distance_to(place)
        is_ahead = me.position.to(place).dot(me.facing) >= me.agent.view_cosine * distance
        return is_ahead and distance <= me.agent.view_distance and me.sees(me.position, place)

    def _is_in_view(self, other: Body) -> bool:
        """Low cover blocks sight both ways."""
        me = self._me
        is_in_view = (
            self._can_see(other.position)
            and not (other.crouching and me.level.shelters(other.position, me.position))
            and not (me.crouching and me.level.shelters(me.position, other.position))
        )
        if not is_in_view and other.id in self._noticing:
            self._noticing[other.id] *= _FADING
        return is_in_view

    def _has_noticed(self, enemy: Body) -> bool:
        me = self._me
        if not me.agent.notice_time or me.enemy_with(enemy.id):
            self._noticing.pop(enemy.id, None)
            return True
        needed = me.agent.notice_time * self._difficulty(enemy) * _WARINESS[me.awareness()]
        self._noticing[enemy.id] = self._noticing.get(enemy.id, 0.0) + me.agent.think_every / needed
        if _HALF_NOTICED <= self._noticing[enemy.id] < 1.0:
            self._mind.suspect(enemy.position)
        return self._noticing[enemy.id] >= 1.0

    def _difficulty(self, enemy: Body) -> float:
        """1 for one who stands straight ahead, at the distance that the scenario calls far."""
        me, offset = self._me, self._me.position.to(enemy.position)
        aside: float = min(
            (1.0 - offset.unit().dot(me.facing)) / (1.0 - max(me.agent.view_cosine, -1.0)), 1.0
        )
        far: float = offset.length() / me.agent.rules.far_distance
        by_distance = _AT_NO_DISTANCE + (1.0 - _AT_NO_DISTANCE) * far
        by_stance = _OF_ONE_WHO_CROUCHES if enemy.crouching else 1.0
        return by_distance * (1.0 + (_AT_THE_EDGE_OF_VIEW - 1.0) * aside) * by_stance

    def _listen(self, other: Body) -> None:
        """A shot drowns its steps."""
        me, pace = self._me, other.velocity.length() / other.speed
        is_shot = other.shot_at >= self._sensed_at - AN_INSTANT and other.shot_reach > 0.0
        steps = pace * other.footstep_range if pace > _QUIET_PACE and not other.crouching else 0.0
        place, reach = (other.shot_from, other.shot_reach) if is_shot else (other.position, steps)
        reach *= me.agent.hearing
        if (
            reach
            and me.position.distance_to(place) < reach + me.agent.radius
            and self._can_place(other, is_shot, place)
        ):
            self._report(other, Contact(other.id, place, age=me.time - other.shot_at if is_shot else 0.0))

    def _can_place(self, maker: Body, is_shot: bool, place: Point) -> bool:
        """A calm one cannot place an enemy's noise, and a suspicious one places shots but not steps."""
        state = self._me.awareness()
        is_vague = self._me.agent.notice_time and (state == "calm" or (state == "suspicious" and not is_shot))
        if is_vague and (is_shot or not maker.is_ally):
            self._mind.suspect(place)
        return maker.is_ally or not is_vague

    def _guess_shooter(self, shooter: int, fired_from: Point) -> None:
        """Its direction is known, and its distance is a guess."""
        me, known = self._me, self._me.enemy_with(shooter)
        if (known and known.age < me.time - self._sensed_at) or fired_from == me.position:
            return
        toward = me.position.direction_to(fired_from)
        guess = (
            me.position.distance_to(known.position) if known else _GUESSED_RANGE * me.agent.rules.far_distance
        )
        guess = min(guess, _SHORT_OF_A_WALL * me.level.distance_to_wall(me.position, toward))
        self._note_enemy(Contact(shooter, me.position.moved(toward, guess), age=me.hurt_age))

    def _find_fallen(self, other: Body) -> None:
        is_news = other.is_ally and other.id not in self._found and self._me.agent.rules.is_encounter
        if is_news and self._can_see(other.position):
            self._found.add(other.id)
            self._mind.suspect(other.position)

    def _report(self, other: Body, contact: Contact) -> None:
        if other.is_ally:
            self._found.discard(other.id)
            self._mind.notice_ally(contact)
        else:
            self._note_enemy(contact)

    def _note_enemy(self, enemy: Contact) -> None:
        if not self._mind.notice_enemy(enemy):
            return
        time = self._me.time
        self.share(
            Message(
                "sensed",
                self._body.id,
                enemy.id,
                enemy.position,
                enemy.weapon,
                time - enemy.age,
                enemy.facing,
            ),
            time,
        )
