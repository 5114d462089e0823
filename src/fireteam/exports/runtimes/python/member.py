"""One life of one agent in a crew: its senses, mind, legs and aim, joined to a body."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from .aim import Aim
from .arms import Arms
from .belief import Belief
from .ground import Ground
from .legs import Legs
from .mind import Mind
from .point import Point
from .radio import Message, Radio
from .records import AN_INSTANT, UNKNOWN, Body, Contact, Controls, Item, Orders
from .senses import Senses

_ELBOW_ROOM_IN_RADII, _NEAR_MISS_IN_RADII = 4.4, 4.0
_NEIGHBOURHOOD_IN_RADII = 8.0  # From farther off, nobody can bump into it before it thinks.
_STANDING_PACE = 0.05


class Member:
    def __init__(self, belief: Belief, body: Body, radio: Radio, parts: Mapping[str, Any]) -> None:
        belief.home, belief.weapon = body.position, belief.agent.first_weapon
        self.belief, self.body, self.mind, self._radio = belief, body, Mind(belief), radio
        self.senses: Senses = parts.get("senses", Senses)(self.mind, body, radio)
        self.arms: Arms = parts.get("arms", Arms)(belief.agent, belief.draw)
        self.legs: Legs = parts.get("legs", Legs)(body)
        self.aim: Aim = parts.get("aim", Aim)(belief, body, self.arms)
        self.orders: Orders | None = None  # None until it has thought.
        self.controls = Controls(facing=body.facing)
        self.has_thought = False  # On this frame.
        self._damage = defaultdict[int, float](float)  # That each enemy is known to have taken.
        self._hurt_at, self._health = -UNKNOWN, body.health

    def feel(self, time: float, bodies: list[Body]) -> None:
        """Bring the belief's own body up to date."""
        me, body, arms = self.belief, self.body, self.arms
        self.mind.pass_time(time - me.time)
        if tracked := self.aim.tracked():
            self.mind.notice_enemy(tracked)
        me.position, me.facing, me.velocity = body.position, body.facing, body.velocity
        me.health, me.armour, me.crouching = body.health, body.armour, body.crouching
        me.hurt_age, me.suppressed = min(time - self._hurt_at, UNKNOWN), time < arms.suppressed_until
        me.rounds, me.magazine, me.reloading = (
            arms.rounds,
            arms.magazine(me.weapon),
            arms.is_reloading(me.weapon, time),
        )
        me.throw_in = arms.ready_in(me.agent.rules.grenade, time)
        others = (each for each in bodies if each is not body and each.is_alive)
        self.legs.neighbours = [
            each for each in others if me.is_within(_NEIGHBOURHOOD_IN_RADII, each.position)
        ]
        still = (
            each.position
            for each in self.legs.neighbours
            if each.velocity.length() < _STANDING_PACE * each.speed
        )
        near = (each for each in still if me.is_within(_ELBOW_ROOM_IN_RADII, each))
        me.bystander = min(near, key=me.position.squared_to, default=None)

    def listen(self) -> None:
        for message in self._radio.receive(self.body.id, self.belief.time):
            match message.topic:
                case "sensed":
                    self._hear_of(message)
                case "hurt":
                    self._damage[message.subject] += message.amount
                case "fell":
                    self._forget(message.subject)
                case "item":
                    self.mind.notice_item(
                        Item(message.subject, message.word, message.position), message.amount > 0.0
                    )
                case "signal":
                    self.belief.signal_ages[message.word] = 0.0
                case "rally":
                    self.belief.rally_point = message.position

    def think(self, ground: Ground, bodies: Mapping[int, Body]) -> None:
        me, controls = self.belief, self.controls
        for enemy in me.enemies:
            enemy.health = max(me.agent.rules.enemy_health - self._damage[enemy.id], 0.0)
        orders = self.orders = self.mind.think()
        intent, self.has_thought = orders.intent, True
        for word in intent.signals:  # Call-outs go by radio even where what it senses is not shared.
            self._radio.send(Message("signal", self.body.id, word=word), me.time)
        if intent.rally_point:
            self._radio.send(Message("rally", self.body.id, position=intent.rally_point), me.time)
        me.weapon = self.body.weapon = controls.weapon = orders.weapon
        controls.crouch = orders.crouch and me.agent.rules.is_encounter
        controls.begins_reload = orders.reload and self.arms.reload(orders.weapon, me.time)
        self.legs.follow(orders, me.agent, ground)
        self.aim.follow(orders, bodies.get(intent.target.id) if intent.target else None)

    def begin_frame(self, time: float) -> None:
        self.controls.shots, self.controls.throw_at = [], None
        self.controls.begins_reload = self.has_thought = False
        self._hurt_at, self._health = (
            time if self.body.health < self._health else self._hurt_at,
            self.body.health,
        )

    def act(self, time: float, seconds: float) -> None:
        self.controls.velocity = self.legs.velocity(seconds)
        self.aim.work(self.controls, self.legs.heading, time, seconds)

    def note_shot(self, start: Point, end: Point, time: float) -> None:
        """A shot that comes near spoils its aim, even if it strikes the wall beside it."""
        me, here = self.belief, self.body.position
        along = start.to(here).dot(start.direction_to(end))
        is_near = along > 0.0 and start.toward(end, along).distance_to(here) < me.radii(_NEAR_MISS_IN_RADII)
        if is_near and me.agent.suppressed_spread > 0.0:
            self.arms.suppressed_until = time + me.agent.suppression_time

    def note_being_hit(self, shooter: Body | None, time: float) -> None:
        self._hurt_at = time
        if shooter and not shooter.is_ally:
            self.senses.feel_hit(shooter)

    def note_hitting(self, enemy: Body, damage: float, time: float) -> None:
        self._damage[enemy.id] += damage
        self.senses.share(Message("hurt", self.body.id, enemy.id, amount=damage), time)

    def note_death(self, fallen: Body, time: float) -> None:
        """A death is known to those who had the fallen in view, and to the one who last hit it."""
        in_view = (each.id for each in (*self.belief.enemies, *self.belief.allies) if each.in_view)
        if fallen.last_hit_by is self.body or fallen.id in in_view:
            self._forget(fallen.id)
            if not fallen.is_ally:
                self.senses.share(Message("fell", self.body.id, fallen.id), time)

    def _forget(self, fallen: int) -> None:
        self.mind.forget(fallen)
        self._damage.pop(fallen, None)

    def _hear_of(self, sighting: Message) -> None:
        known, age = self.belief.enemy_with(sighting.subject), self.belief.time - sighting.amount
        if not known or age < known.age - AN_INSTANT:
            self.mind.notice_enemy(
                Contact(sighting.subject, sighting.position, sighting.facing, age=age, weapon=sighting.word)
            )
