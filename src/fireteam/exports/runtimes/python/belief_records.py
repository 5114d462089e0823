"""What your game and the squad tell each other. Lengths are in your game's units, and times in seconds."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import NamedTuple

UNKNOWN = 1_000_000.0  # What an unknown reading gives. Arithmetic saturates here too.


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

    def turned(self, angle: float) -> Point:
        cosine, sine = math.cos(angle), math.sin(angle)
        return Point(self.x * cosine - self.y * sine, self.x * sine + self.y * cosine)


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
    armour: float = 0.0  # Only `at_weakest` reads this.


@dataclass
class Item:
    id: int
    kind: str  # "health", "armour" or a weapon's name.
    position: Point
    distance: float = -1.0  # On foot. -1 stands for the straight line.
    back_in: float = 0.0  # Seconds until it is expected back.


@dataclass
class Intent:
    goal: str = "wait"  # As the squad writes it, except that every `get_` is "fetch" with a kind.
    point: Point | None = None  # With wishes, it is the place that the spot should be near.
    kind: str = ""
    target: Contact | None = None
    signals: list[str] = field(default_factory=list)  # These two are for its allies to hear.
    rally_point: Point | None = None
    wishes: list[str] = field(default_factory=list)
    wished_range: float = 0.0
    manners: list[str] = field(default_factory=list)
    route: str = ""
    kept_for: float = 0.0
    is_kept: bool = False  # Whether it stands from an earlier think.
    bark: str = ""
    play: str = ""
    role: str = ""


@dataclass
class Orders:
    intent: Intent
    destination: Point | None  # Walk as near as you can. None is to stand.
    look_at: Point | None  # None is to face the way it walks.
    fire: bool  # At `intent.target`, or at where it was last sensed.
    weapon: str
    holds_fire: bool = False  # It would not fire even at an enemy in view.
    crouch: bool = False
    reload: bool = False
    throw_at: Point | None = None
    pace: float = 1.0  # The share of its speed to go at.
    unseen: bool = False  # Take a route that the enemy cannot see, if there is one.
    bark: str = ""  # Only on the think on which it changes.


class Station(NamedTuple):
    """Where to hide, and where to fire from. Behind low cover they are the same."""

    place: Point
    peek: Point


@dataclass
class SpotQuery:
    wishes: list[str]
    wished_range: float
    near: Point
    start: Point  # Where the agent is.
    threat: Point | None
    front: Point  # A unit vector from the threat, toward what it is busy with.
    taken: list[Point]  # Where allies stand or are going.
    current: Station | None  # Give this again unless another is clearly better.


@dataclass
class Post:
    """What a squad knows of one of its members."""

    luck: float
    is_alive: bool = False
    is_flanking: bool = False
    position: Point | None = None  # None until it has thought, like the next.
    destination: Point | None = None
    target: int | None = None
    fired_age: float = UNKNOWN
    fired_at: int | None = None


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

    def shelters(self, place: Point, threat: Point) -> bool:
        """Whether low cover would hide one who crouched at the place."""
        return False

    def best_spot(self, query: SpotQuery) -> Station | None:
        """With None, the agent makes do with the place that the query is near."""
        return None

    def search_point(self, start: Point, clue: Point | None) -> Point:
        """Ground that the squad has not seen lately."""
        return self.random_point()
