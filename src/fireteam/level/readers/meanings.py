"""What a part of a map can mean in a game, and the words for that in a scenario."""

from typing import NamedTuple

from fireteam.core.errors import InputError, nearest, suggest
from fireteam.level.readers.options import MapOptions

WALL, COVER, GAP, FLOOR, NOTHING = "wall", "cover", "gap", "floor", "nothing"
SPAWN, ITEM, ZONE, MARKER, ROUTE = "spawn", "item", "zone", "marker", "route"
BARRIERS = (WALL, COVER, GAP)
ELSEWHERE = "elsewhere"  # The key for all that lies off the floor, or outside the outermost walls.

_START = "start"
_ROLES = {role: role for role in (*BARRIERS, FLOOR, NOTHING, SPAWN, ZONE, MARKER, ROUTE)} | {
    "walls": WALL,
    "low cover": COVER,
    "low_cover": COVER,
    "gaps": GAP,
    _START: SPAWN,
}


class Meaning(NamedTuple):
    role: str
    label: str = ""  # A spawn's side, an item's kind, or the name of a marker or a route.

    def __str__(self) -> str:
        if not self.label:
            return self.role
        return f"{_START if self.role == SPAWN else self.role} {self.label}"


def parse_meaning(text: str, options: MapOptions, key: str) -> Meaning:
    """A side's or an item's bare name will do, unless it is one of the words for a role."""
    first, _, rest = (each.strip() for each in text.replace(":", " ", 1).partition(" "))
    if text in _ROLES:
        return Meaning(_ROLES[text])
    if text in options.kinds:
        return Meaning(ITEM, text)
    if text in options.sides or text.isdecimal():
        return Meaning(SPAWN, text)
    if rest and first in (ITEM, MARKER, ROUTE):
        return Meaning(first, rest)
    if rest and first in (_START, SPAWN):
        if rest in options.sides or rest.isdecimal():
            return Meaning(SPAWN, rest)
        raise InputError(f"{key}: there is no side '{rest}'. {suggest(rest, options.sides)}")
    near = nearest(text, [*_ROLES, *options.sides, *options.kinds])
    choices = f"Choose from: {', '.join(dict.fromkeys(_ROLES.values()))}, start SIDE, item KIND."
    raise InputError(f"{key}: {text!r} has no meaning. {f'Did you mean {near!r}?' if near else choices}")


def option(key: str, meaning: object) -> str:
    """What to type to give a part a meaning."""
    return f"--set level.meaning.{key}={meaning}"


def stated_elsewhere(options: MapOptions) -> str:
    """The role that the scenario gives to all that is off the floor, if it does."""
    text, key = dict(options.meaning).get(ELSEWHERE), f"level.meaning.{ELSEWHERE}"
    role = parse_meaning(text, options, key).role if text else ""
    if role not in ("", WALL, GAP, FLOOR):
        raise InputError(f"{key}: it must be {WALL}, {GAP} or {FLOOR}.")
    return role
