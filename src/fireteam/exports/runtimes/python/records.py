"""What your game and the squad tell each other. Times are in seconds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from .point import ZERO, Point

UNKNOWN = 1_000_000.0  # What an unknown reading gives. Arithmetic saturates here too.
AN_INSTANT = 1e-6  # What a sum of times may be out by.
ARRIVAL_IN_RADII = 1.25

Draw = Callable[[], float]  # A random number from 0 up to 1.

_ALONG_X = Point(1.0, 0.0)


@dataclass
class Contact:
    """Another bot, as it was last sensed."""

    id: int
    position: Point
    facing: Point = ZERO  # A unit vector, or (0, 0) if it was only heard.
    health: float = 0.0  # Its full health, less the damage known of.
    age: float = 0.0
    in_view: bool = False
    weapon: str = ""  # Only the influence nodes read this and the next.
    bot: int = -1  # Which of the scenario's bots it shoots like. -1 is this agent, or the first enemy.
    armour: float = 0.0  # Only `at_weakest` reads this.
    velocity: Point = ZERO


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
    is_near_me: bool = False  # Whether its point is wherever the agent happens to be.


@dataclass(frozen=True)
class Station:
    """Where to hide, and where to fire from. Behind low cover they are the same."""

    place: Point
    peek: Point


@dataclass
class Orders:
    intent: Intent
    destination: Point | None = None  # Walk as near as you can. None is to stand.
    look_at: Point | None = None  # None is to face the way it walks.
    fire: bool = False  # At `intent.target`, or at where it was last sensed.
    weapon: str = ""
    arrival: float = 0.0  # So near the destination, it is there.
    watched: float = 0.0  # For how long the target has been in view.
    holds_fire: bool = False  # It would not fire even at an enemy in view.
    crouch: bool = False
    reload: bool = False
    throw_at: Point | None = None
    station: Station | None = None  # The spot that it has chosen, if it asked for one.
    pace: float = 1.0  # The share of its speed to go at.
    unseen_by: Point | None = None  # Take a route that is hidden from here, if there is one.
    bark: str = ""  # Only on the think on which it changes.


@dataclass
class SpotQuery:
    wishes: list[str] = field(default_factory=list)
    wished_range: float = 0.0
    near: Point = ZERO
    is_near_me: bool = False
    current: Station | None = None  # Give this again unless another is clearly better.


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


@dataclass(eq=False)
class Body:
    """A member of a crew or one of its enemies, as it truly is, in the level's lengths."""

    # Your game keeps these up. With no health left, it has fallen.
    position: Point = ZERO
    velocity: Point = ZERO
    facing: Point = _ALONG_X
    health: float = 1.0
    armour: float = 0.0
    crouching: bool = False
    weapon: str = ""
    # The crew keeps these.
    id: int = -1
    is_ally: bool = False
    is_alive: bool = False
    speed: float = 1.0
    footstep_range: float = 0.0
    shot_at: float = -UNKNOWN
    shot_from: Point = ZERO
    shot_reach: float = 0.0
    last_hit_by: Body | None = field(default=None, repr=False)

    def make_noise(self, reach: float, time: float) -> None:
        if reach > 0.0:
            self.shot_at, self.shot_from, self.shot_reach = time, self.position, reach


@dataclass
class Controls:
    """What a member asks of its body on one frame."""

    velocity: Point = ZERO
    facing: Point = _ALONG_X
    crouch: bool = False
    weapon: str = ""
    shots: list[Point] = field(default_factory=list)  # A direction for each bullet or pellet.
    aim_distance: float = 0.0  # These two are for a 3D game, to aim up or down by.
    aims_low: bool = False  # At one who crouches.
    throw_at: Point | None = None
    begins_reload: bool = False


@dataclass
class Pickup:
    kind: str  # "health", "armour" or a weapon's name.
    position: Point
    is_there: bool = True


class Grenade(NamedTuple):
    position: Point  # Where it lands.
    is_ours: bool
    lands_at: float
    bursts_at: float
