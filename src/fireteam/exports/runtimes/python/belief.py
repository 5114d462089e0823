"""What one agent knows, and the few sums from which `tactics` works out every node.

Fields are in your game's units, and times in seconds. Readings come out in the simulator's lengths.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

UNKNOWN = 1_000_000.0  # What an unknown reading gives. Arithmetic saturates here too.

_TINY = 1e-300
_FACING_COSINE = 0.9659258262890683  # Of 15 degrees.
_HORIZON_SECONDS = 3.0
_BEHIND_COVER = 0.25
_LOOKING_AWAY = 0.4


class Point(NamedTuple):
    x: float = 0.0
    y: float = 0.0

    def squared_to(self, other: Point) -> float:
        return (other.x - self.x) * (other.x - self.x) + (other.y - self.y) * (other.y - self.y)

    def distance_to(self, other: Point) -> float:
        return math.sqrt(self.squared_to(other))

    def direction_to(self, other: Point) -> Point:
        distance = self.distance_to(other)
        inverse = 1.0 / distance if distance > 0.0 else 0.0
        return Point((other.x - self.x) * inverse, (other.y - self.y) * inverse)

    def moved(self, direction: Point, distance: float) -> Point:
        return Point(self.x + direction.x * distance, self.y + direction.y * distance)


@dataclass
class Contact:
    """Another bot, as it was last sensed."""

    id: int
    position: Point
    facing: Point = field(default_factory=Point)  # A unit vector, or (0, 0) if it was only heard.
    health: float = 0.0  # Its full health, less the damage known of.
    age: float = 0.0
    in_view: bool = False
    weapon: str = ""  # Only the influence nodes read this and the next.
    bot: int = -1  # Which of the scenario's bots it shoots like. -1 is this agent, or the first enemy.


@dataclass
class Item:
    id: int
    kind: str  # "health", "armour" or a weapon's name.
    position: Point
    distance: float = -1.0  # On foot. -1 stands for the straight line.
    back_in: float = 0.0  # Seconds until it is expected back.


@dataclass
class Intent:
    goal: str = "wait"  # Or "scan", "explore", "attack", "move_to" a point, or "fetch" a kind.
    point: Point | None = None
    kind: str = ""
    target: Contact | None = None
    signals: list[str] = field(default_factory=list)  # These two are for its allies to hear.
    rally_point: Point | None = None


class Level:
    """Questions about your level. Override them: these answers are those of an endless plain."""

    def line_of_sight(self, start: Point, end: Point) -> bool:
        return True

    def spot(self, near: Point, enemy: Point, in_sight: bool) -> Point | None:
        """The nearest place to stand that is in the enemy's sight, or else hidden from it."""
        return None

    def random_point(self) -> Point:
        """A place that can be walked to."""
        return Point()


class Belief:
    """`scale` is your game's units in one length of the simulator."""

    def __init__(self, agent: Any, level: Level, scale: float = 1.0, y_points_down: bool = True) -> None:
        self.agent, self.level, self.scale = agent, level, scale
        self.handedness = 1.0 if y_points_down else -1.0
        self.time = self.health = self.armour = self.score_lead = self.zone_radius = 0.0
        self.position = self.facing = self.home = self.map_center = self.zone = Point()
        self.weapon = ""
        self.rounds: dict[str, int] = {}
        self.hurt_age = UNKNOWN
        self.signal_ages = {"alpha": UNKNOWN, "bravo": UNKNOWN}
        self.rally_point: Point | None = None
        self.enemies: list[Contact] = []
        self.allies: list[Contact] = []
        self.items: list[Item] = []
        self._intent = Intent()
        self.target: Contact | None = None

    def decide(self) -> Intent:
        self.target = self._choose_target()
        self._intent = Intent(target=self.target)
        self.agent.tactics(self)
        return self._intent

    def _choose_target(self) -> Contact | None:
        """The nearest enemy of the first kind there is: in view, behind no wall, sensed lately, known."""
        fresh = [enemy for enemy in self.enemies if enemy.age <= self.agent.persistence]
        visible = []
        if self.agent.targeting == "visible":
            visible = [enemy for enemy in self.enemies if enemy.in_view] or [
                enemy for enemy in fresh if self.level.line_of_sight(self.position, enemy.position)
            ]
        return self._nearest(visible or fresh or self.enemies)

    def nearest_item(self, kinds: list[str]) -> Item | None:
        there = (item for item in self.items if item.kind in kinds and item.back_in <= 0.0)
        return min(there, key=self._walk_to, default=None)

    # Actions

    def attack(self) -> Intent:
        return self._want("attack")

    def explore(self) -> Intent:
        return self._want("explore")

    def wait(self) -> Intent:
        return self._want("wait")

    def scan(self) -> Intent:
        return self._want("scan")

    def move_to(self, point: Point | None) -> Intent:
        self._intent.point = point
        return self._want("move_to" if point else "explore")

    def fetch(self, kind: str) -> Intent:
        self._intent.kind = kind
        return self._want("fetch")

    def call_out(self, signal: str) -> None:
        if signal not in self._intent.signals:
            self._intent.signals.append(signal)

    def mark_rally(self, point: Point | None) -> None:
        self._intent.rally_point = point or self._intent.rally_point

    # Conditions

    def enemy_known(self) -> bool:
        return self.target is not None

    def armed(self) -> bool:
        return any(self.ammo(weapon) > 0 for weapon in self.agent.rules.pickups)

    def sees(self, start: Point, end: Point) -> bool:
        return self.level.line_of_sight(start, end)

    # Positions. None is one that is unknown.

    def nearest_ally(self) -> Point | None:
        ally = self._nearest(self.allies)
        return ally.position if ally else None

    def allies_center(self) -> Point | None:
        total = Point()
        for ally in self.allies:
            total = total.moved(ally.position, 1.0)
        return Point(total.x / len(self.allies), total.y / len(self.allies)) if self.allies else None

    def between(self, one: Point | None, other: Point | None) -> Point | None:
        return Point((one.x + other.x) / 2.0, (one.y + other.y) / 2.0) if one and other else None

    # Readings and arithmetic

    def ammo(self, weapon: str) -> float:
        return self.rounds.get(weapon, 0)

    def count(self, contacts: list[Contact]) -> float:
        return len(contacts)

    def distance(self, start: Point, end: Point) -> float:
        return start.distance_to(end)

    def signal_age(self, signal: str) -> float:
        return self.signal_ages[signal]

    def attention(self, contact: Contact, point: Point) -> float:
        """Above 0 if it faces within 15 degrees of the point."""
        start, facing = contact.position, contact.facing
        toward = (point.x - start.x) * facing.x + (point.y - start.y) * facing.y
        return toward - _FACING_COSINE * start.distance_to(point)

    def health_distance(self) -> float:
        return self._item_distance(["health"])

    def weapon_distance(self) -> float:
        return self._item_distance(self.agent.rules.weapons)

    def enemy_influence(self) -> float:
        total = 0.0
        for enemy in self.enemies:
            total += self._threat(enemy)
        return self.limit(total)

    def ally_influence(self) -> float:
        """Their fire on the enemy that bears hardest on me."""
        total = 0.0
        if rival := max(self.enemies, key=self._threat, default=None):
            for ally in self.allies:
                is_clear = self.level.line_of_sight(ally.position, rival.position)
                total += self._influence(ally, self.agent.bot, rival.position, is_clear)
        return self.limit(total)

    def limit(self, number: float) -> float:
        return min(max(number, -UNKNOWN), UNKNOWN)

    def divide(self, dividend: float, divisor: float) -> float:
        return 1.0 if abs(divisor) < _TINY else self.limit(dividend / divisor)

    def _want(self, goal: str) -> Intent:
        self._intent.goal = goal
        return self._intent

    def _nearest(self, contacts: list[Contact]) -> Contact | None:
        return min(contacts, key=lambda contact: self.position.squared_to(contact.position), default=None)

    def length_to(self, point: Point | None) -> float:
        return self.limit(self.position.distance_to(point) / self.scale) if point else UNKNOWN

    def _walk_to(self, item: Item) -> float:
        return item.distance if item.distance >= 0.0 else self.position.distance_to(item.position)

    def _item_distance(self, kinds: list[str]) -> float:
        item = self.nearest_item(kinds)
        return self.limit(self._walk_to(item) / self.scale) if item else UNKNOWN

    def by_enemy(self, ahead: float, aside: float) -> Point | None:
        if not (enemy := self.target):
            return None
        # One that was only heard is taken to face me.
        facing = enemy.facing if any(enemy.facing) else enemy.position.direction_to(self.position)
        direction = Point(facing.x * ahead - facing.y * aside, facing.y * ahead + facing.x * aside)
        return enemy.position.moved(direction, self.agent.standoff * self.scale)

    def away_from(self, point: Point | None) -> Point | None:
        if not point:
            return None
        return self.position.moved(point.direction_to(self.position), self.agent.standoff * self.scale)

    def by_sight(self, in_sight: bool) -> Point | None:
        if not self.target:
            return None
        me, enemy = self.position, self.target.position
        if self.level.line_of_sight(enemy, me) == in_sight:
            return me
        failing_that = enemy if in_sight else Point(2.0 * me.x - enemy.x, 2.0 * me.y - enemy.y)
        return self.level.spot(me, enemy, in_sight) or failing_that

    def _threat(self, enemy: Contact) -> float:
        is_clear = self.level.line_of_sight(self.position, enemy.position)
        return self._influence(enemy, self.agent.rules.first_enemy, self.position, is_clear)

    def _influence(self, source: Contact, usual_bot: int, on: Point, is_clear: bool) -> float:
        """The damage to expect from a bot in the next few seconds."""
        rules = self.agent.rules
        table = rules.firepower[usual_bot if source.bot < 0 else source.bot]
        rates: list[float] = table.get(source.weapon, table[""])
        place: float = min(
            source.position.distance_to(on) / self.scale * rules.firepower_steps, len(rates) - 1
        )
        step = min(int(place), len(rates) - 2)
        rate = rates[step] + (rates[step + 1] - rates[step]) * (place - step)
        presence: float = max(1.0 - source.age / (self.agent.memory + self.agent.think_every), 0.0)
        seconds = _HORIZON_SECONDS * (1.0 if is_clear else _BEHIND_COVER)
        return rate * presence * seconds * (1.0 if self.attention(source, on) >= 0.0 else _LOOKING_AWAY)
