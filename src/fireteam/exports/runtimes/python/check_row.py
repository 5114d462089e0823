"""Reading one of `check`'s vectors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .belief import Belief
from .level import Level
from .point import Point
from .records import UNKNOWN, Contact, Item
from .squad import Squad

_GOALS = (
    *("wait", "scan", "explore", "attack", "move_to", "fetch", "take_cover", "peek", "suppress", "hold"),
    *("investigate", "search", "patrol", "throw", "reload", "play_objective", "fight"),
)
_WISHES = ("covered", "sees_enemy", "range", "flanks_enemy", "cuts_off", "apart")
_MANNERS = (
    "unseen",
    "crouched",
    "holding_fire",
    "at_nearest",
    "at_weakest",
    "at_threat",
    "at_allies_target",
    "dodging",
)
_SIGNALS = ("alpha", "bravo")
_TOLERANCE = 1e-6


class Row(Level):
    """Reads one vector, and answers for the level from it."""

    def __init__(self, agents: Sequence[Any], fields: str, line: str, scale: float, flip: float) -> None:
        self._agents, self._weapons = agents, agents[0].rules.weapons
        self._words, self._scale, self._flip = iter(line.split()), scale, flip
        self._fields = [each.split(":") for each in fields.split()]
        self._blocked: list[tuple[Point, Point]] = []
        self._sheltered: list[tuple[Point, Point]] = []
        self._spots: list[Point | None] = []

    def line_of_sight(self, start: Point, end: Point) -> bool:
        return (start, end) not in self._blocked

    def spot(self, near: Point, enemy: Point, in_sight: bool) -> Point | None:
        return self._spots[in_sight]

    def shelters(self, place: Point, threat: Point) -> bool:
        return (place, threat) in self._sheltered

    def agrees(self) -> bool:
        intent = self._belief().decide()
        if (intent.play, intent.role, intent.is_kept) != (self._text(), self._text(), self._flag()):
            return False
        return intent.is_kept or (
            intent.goal == _GOALS[self._whole()]
            and intent.kind == self._kind()
            and self._is_near(intent.point, self._maybe())
            and set(intent.wishes) == self._flags(_WISHES)
            and abs(intent.wished_range - self._length()) <= _TOLERANCE * self._scale
            and set(intent.manners) == self._flags(_MANNERS)
            and intent.route == self._text()
            and abs(intent.kept_for - self._number()) <= _TOLERANCE
            and (intent.target.id if intent.target else -1) == self._whole()
            and all((signal in intent.signals) == self._flag() for signal in _SIGNALS)
            and self._is_near(intent.rally_point, self._maybe())
            and intent.bark == self._text()
        )

    def _belief(self) -> Belief:
        me = Belief(self._agents[self._whole()], self, self._scale, self._flip > 0.0)
        squad = Squad(self._agents)
        squad.join(me)
        for name, kind in self._fields:
            setattr(me, name, getattr(self, f"_{kind}")())
        me.signal_ages = {signal: self._number() for signal in _SIGNALS}
        me.rounds = {weapon: self._whole() for weapon in self._weapons}
        me.enemies = [self._contact() for _ in range(self._whole())]
        me.allies = [self._contact() for _ in range(self._whole())]
        me.items = [Item(each, self._kind(), self._point(), self._length()) for each in range(self._whole())]
        self._blocked = [(self._point(), self._point()) for _ in range(self._whole())]
        self._sheltered = [(self._point(), self._point()) for _ in range(self._whole())]
        self._spots = [self._maybe(), self._maybe()]
        squad.play, me.role, me.kept_until = self._whole(), self._text(), self._number()
        squad.order = [self._whole() for _ in squad.order]
        for post in squad.posts:
            post.is_alive, post.fired_age = self._flag(), 0.0 if self._flag() else UNKNOWN
            post.target = self._whole()
        return me

    def _contact(self) -> Contact:
        contact = Contact(self._whole(), self._point(), self._direction(), self._number())
        contact.armour, contact.age, contact.in_view = self._number(), self._number(), self._flag()
        contact.weapon, contact.bot = self._kind(), contact.id
        return contact

    def _text(self) -> str:
        return bytes.fromhex(next(self._words)).decode()[1:]

    def _flag(self) -> bool:
        return self._whole() == 1

    def _flags(self, names: tuple[str, ...]) -> set[str]:
        mask = self._whole()
        return {name for bit, name in enumerate(names) if mask >> bit & 1}

    def _number(self) -> float:
        digits, _, power = next(self._words).partition("p")
        return float(digits) * 2.0 ** int(power or 0)

    def _whole(self) -> int:
        return int(self._number())

    def _length(self) -> float:
        return self._number() * self._scale

    def _kind(self) -> str:
        number = self._whole()
        return str((*self._weapons, "health", "armour")[number]) if number >= 0 else ""

    def _direction(self) -> Point:
        return Point(self._number(), self._number() * self._flip)

    def _point(self) -> Point:
        return Point(self._length(), self._length() * self._flip)

    def _maybe(self) -> Point | None:
        return self._point() if self._whole() == 1 else None

    def _is_near(self, one: Point | None, other: Point | None) -> bool:
        return one.distance_to(other) <= _TOLERANCE * self._scale if one and other else one is other
