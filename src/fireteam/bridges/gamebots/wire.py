"""The lines of GameBots: `TYPE {Name value} {Name value}`, and the units in them."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from fireteam.bridges.tcp import ProtocolError
from fireteam.level.floorplan import Point

MOST_LINE_BYTES = 4096
MOST_NAV_POINTS = 20_000
BODY_RADIUS = 25.0  # In Unreal units.
FULL_TURN = 65536
NO_TEAM = 255

Vector = tuple[float, float, float]

_LARGEST = 1e9
_END = re.compile(rb"[\r\n]+")
_KIND = re.compile(r"[A-Za-z_]+")
_ATTRIBUTE = re.compile(r"\{([^ {}]+) ?([^{}]*)\}")
_UNSENDABLE = re.compile(r"[{}\x00-\x1f]")


@dataclass(frozen=True)
class Line:
    """One GameBots message. Its kind is in upper case, and the names of its attributes in lower case."""

    kind: str
    values: Mapping[str, str] = field(default_factory=dict)

    def __contains__(self, name: str) -> bool:
        return self.text(name) != ""

    def text(self, name: str) -> str:
        value = self.values.get(name.lower(), "")
        return "" if value == "None" else value

    def flag(self, name: str) -> bool:
        return self.text(name).lower() == "true"

    def number(self, name: str, default: float | None = None) -> float:
        return self._checked(name, self.text(name)) if default is None or name in self else default

    def vector(self, name: str) -> Vector:
        value = self.text(name).strip()
        parts = value.replace(",", " ").split()
        if len(parts) != 3:
            raise ProtocolError(f"{self.kind}'s {name} is not three numbers")
        x, y, z = (self._checked(name, part) for part in parts)
        return x, y, z

    def _checked(self, name: str, text: str) -> float:
        try:
            if abs(number := float(text)) <= _LARGEST:
                return number
        except ValueError:
            pass
        raise ProtocolError(f"{self.kind}'s {name} is not a usable number")


class LineReader:
    """Takes CR, LF or both as a line's end. A line that is no message has no kind."""

    def __init__(self) -> None:
        self._unread = b""

    def feed(self, data: bytes) -> Iterator[Line]:
        *lines, self._unread = _END.split(self._unread + data)
        for raw in lines:
            _check_length(raw)
            if text := raw.decode(errors="replace").lstrip("\ufeff \t"):
                kind = _KIND.match(text)
                values = {name.lower(): value for name, value in _ATTRIBUTE.findall(text)}
                yield Line(kind[0].upper() if kind else "", values)
        _check_length(self._unread)


def _check_length(raw: bytes) -> None:
    if len(raw) > MOST_LINE_BYTES:
        raise ProtocolError(f"a line is longer than {MOST_LINE_BYTES:,} bytes")


def line(kind: str, **attributes: object) -> bytes:
    """Encode one GameBots message, leaving out any attribute that is None."""
    parts = [f"{{{name} {_text(value)}}}" for name, value in attributes.items() if value is not None]
    return f"{' '.join([kind, *parts])}\r\n".encode(errors="replace")


def is_sendable(text: str) -> bool:
    return not _UNSENDABLE.search(text)


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_text, value))
    if isinstance(value, float):
        return f"{value:.3f}".rstrip("0").rstrip(".")
    return _UNSENDABLE.sub(" ", str(value))  # The protocol has no escapes.


def facing_of(yaw: float) -> Point:
    """The unit vector for an Unreal yaw. Unreal's y is to the right of its x, as ours is."""
    angle = math.tau * yaw / FULL_TURN
    return math.cos(angle), math.sin(angle)


def rotation_of(x: float, y: float) -> tuple[int, int, int]:
    return 0, round(math.atan2(y, x) / math.tau * FULL_TURN) % FULL_TURN, 0
