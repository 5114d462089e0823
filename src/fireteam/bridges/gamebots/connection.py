"""One client of our server: its handshake, and the commands that are not for its bot's body."""

import math
import time
from collections.abc import Callable
from typing import Protocol

from fireteam.bridges.gamebots.navigation import Navigation
from fireteam.bridges.gamebots.remote_bot import RemoteBot
from fireteam.bridges.gamebots.wire import Line, line
from fireteam.bridges.tcp import Link, ProtocolError, is_the_secret
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import clamp, unit
from fireteam.level.clearance import inside
from fireteam.level.floorplan import Point
from fireteam.level.sight import distance_to_wall
from fireteam.match.session import Session

_VISION_SECONDS = 0.25
_LEAST_VISION_SECONDS, _MOST_VISION_SECONDS = 0.05, 2.0
_MOST_PATH_POINTS = 16
# A client may spend this allowance on commands after each batch, or in each span of this many seconds. A
# command costs 1 unless it is listed below. Commands beyond the allowance wait.
_ALLOWANCE, _ALLOWANCE_SECONDS = 64, 0.05
_COSTS = {"GETPATH": 32, "MESSAGE": 16, "INIT": 64, "TRACE": 8, "FTRACE": 8}


class Host(Protocol):
    session: Session
    navigation: Navigation
    password: str

    def shake_hands(self, guest: "Connection") -> None: ...
    def admit(self, guest: "Connection", command: Line) -> None: ...
    def chat(self, guest: "Connection", command: Line) -> None: ...


class Connection:
    def __init__(self, link: Link[Line], host: Host) -> None:
        self.link, self._host = link, host
        self.name, self.id = "", ""  # Both are given when it joins.
        self.puppet: RemoteBot | None = None
        self.batch_tick, self.is_awaited = 0, False
        self._vision_ticks = round(_VISION_SECONDS * TICKS_PER_SECOND)
        self._is_asked_for_the_password = False
        self._allowance, self._renewed = _ALLOWANCE, time.monotonic()
        self._handlers: dict[str, Callable[[Line], None]] = {
            "CONF": lambda command: self._configure(command) if self.id else None,
            "FTRACE": self._trace,
            "GETPATH": self._find_path,
            "INIT": lambda command: None if self.id else host.admit(self, command),
            "MESSAGE": lambda command: host.chat(self, command) if self.id else None,
            "PING": self._answer_ping,
            "QUIT": lambda _: link.close("it quit"),
            "TRACE": self._trace,
        }

    def send_batch(self, batch: bytes) -> None:
        self.link.send(batch)
        self.batch_tick = self._host.session.tick + self._vision_ticks
        self.is_awaited, self._allowance = True, _ALLOWANCE

    def attend(self) -> None:
        if time.monotonic() > self._renewed + _ALLOWANCE_SECONDS:
            self._allowance, self._renewed = _ALLOWANCE, time.monotonic()
        while self.link.inbox and self.link.is_open and self._allowance > 0:
            command = self.link.inbox.popleft()
            self._allowance -= _COSTS.get(command.kind, 1)
            handlers = self._handlers | (self.puppet.handlers if self.puppet else {})
            try:
                handler = handlers.get(command.kind) if self.link.is_trusted else self._greet
                if handler:
                    handler(command)
            except ProtocolError:
                continue  # The protocol has no reply for a command that is wrong.

    def _greet(self, command: Line) -> None:
        """Accept READY, and then any password that is required.

        Any other command closes the link, so that a web page cannot hide commands in an HTTP request.
        """
        password = self._host.password
        if command.kind == "READY" and password:
            self._is_asked_for_the_password = True
            self.link.send(line("PASSWORD"))
        elif command.kind == "READY":
            self._host.shake_hands(self)
        elif command.kind != "PASSWORD" or not self._is_asked_for_the_password:
            self.link.close("it did not begin with READY")
        elif is_the_secret(command.values.get("password", ""), password):
            self.link.send(line("PASSWDOK"))
            self._host.shake_hands(self)
        else:
            self.dismiss(line("PASSWDWRONG"), "its password is wrong")

    def dismiss(self, last_words: bytes, because: str) -> None:
        self.link.send(last_words)
        self.link.flush()
        self.link.close(because)

    def _configure(self, command: Line) -> None:
        seconds = command.number("VisionTime", self._vision_ticks / TICKS_PER_SECOND)
        self._vision_ticks = round(
            clamp(seconds, _LEAST_VISION_SECONDS, _MOST_VISION_SECONDS) * TICKS_PER_SECOND
        )
        self.link.send(self.configuration())

    def configuration(self) -> bytes:
        """The CONFCH line. Pogamut files everything by its id, so this one's must not be the bot's."""
        seconds = self._vision_ticks / TICKS_PER_SECOND
        return line("CONFCH", Id=f"{self.id}_CONFCH", BotId=self.id, Name=self.name, VisionTime=seconds)

    def _answer_ping(self, _: Line) -> None:
        self.is_awaited = False
        self.link.send(line("PONG", Time=self._host.session.tick / TICKS_PER_SECOND))

    def _point(self, command: Line, name: str) -> Point:
        """The point that the command gives under `name`, or else the bot's own position."""
        if name not in command and self.puppet:
            body = self._host.session.body(self.puppet.bot)
            return body.x, body.y
        return inside(self._host.session.stage.level, 0.0, *self._host.navigation.point(command.vector(name)))

    def _trace(self, command: Line) -> None:
        navigation = self._host.navigation
        (x, y), end = self._point(command, "From"), navigation.point(command.vector("To"))
        across, down, length = unit(end[0] - x, end[1] - y)
        reach = distance_to_wall(self._host.session.stage.level, x, y, across, down) if length else math.inf
        reply: dict[str, object] = {"Id": command.text("Id"), "Result": bool(reach < length)}
        reply |= {"From": navigation.location(x, y), "To": command.vector("To")}
        if command.kind == "TRACE" and reach < length:
            reply["HitLocation"] = navigation.location(x + across * reach, y + down * reach)
        self.link.send(line("TRC" if command.kind == "TRACE" else "FTR", **reply))

    def _find_path(self, command: Line) -> None:
        navigation = self._host.navigation
        end = inside(self._host.session.stage.level, 0.0, *navigation.point(command.vector("Location")))
        steps = navigation.path(self._point(command, "From"), end)[:_MOST_PATH_POINTS]
        points = b"".join(line("IPTH", RouteId=name, Location=location) for name, location in steps)
        self.link.send(line("SPTH", MessageId=command.text("Id")) + points + line("EPTH"))
