"""A client's first words with a GameBots server."""

import socket
import time
from dataclasses import dataclass, field

from fireteam.bridges.gamebots.level_import import Survey
from fireteam.bridges.gamebots.wire import Line, LineReader, line
from fireteam.bridges.tcp import Address, Hub, Link, ProtocolError, resolve

_SILENCE_SECONDS = 30.0
_DIAL_SECONDS = 10.0
_NAP_SECONDS = 0.1
_MOST_PLAYERS = 256


@dataclass
class Greeting:
    survey: Survey = field(default_factory=Survey)
    players: list[Line] = field(default_factory=list)
    seconds_left: float = 0.0  # Of the game, or 0 if the server does not say.


def dial(hub: Hub, server: Address) -> Link[Line]:
    """Connect to a server, retrying for a while in case it is still starting."""
    _, place = resolve(server)
    deadline = time.monotonic() + _DIAL_SECONDS
    while True:
        try:
            return hub.add(Link(socket.create_connection(place[:2], _DIAL_SECONDS), LineReader()))
        except OSError as error:
            if time.monotonic() > deadline:
                raise ProtocolError(f"nobody answers ({error.strerror or error})") from None
        time.sleep(_NAP_SECONDS)


def next_line(hub: Hub, link: Link[Line]) -> Line:
    deadline = time.monotonic() + _SILENCE_SECONDS
    while not link.inbox:
        if not link.is_open or time.monotonic() > deadline:
            raise ProtocolError(link.closed_because or f"it said nothing for {_SILENCE_SECONDS:g} s")
        hub.poll(_NAP_SECONDS)
    message = link.inbox.popleft()
    if message.flag("ServerFull"):
        raise ProtocolError("it has no free seat")
    return message


def shake_hands(hub: Hub, link: Link[Line], password: str) -> Greeting:
    if next_line(hub, link).kind != "HELLO_BOT":
        raise ProtocolError("it is not the bots' port of a GameBots server")
    link.send(line("READY"))
    greeting = Greeting()
    while (message := next_line(hub, link)).kind != "EHS":
        if message.kind == "PASSWDWRONG" or (message.kind == "PASSWORD" and not password):
            raise ProtocolError("it wants another password" if password else "it wants a password")
        if message.kind == "PASSWORD":
            link.send(line("PASSWORD", Password=password))
        elif message.kind == "PLR" and len(greeting.players) < _MOST_PLAYERS:
            greeting.players.append(message)
        elif message.kind == "NFO" and "MaxTeams" in message:  # Other games give their whole length.
            greeting.seconds_left = message.number("TimeLimit", 0.0)
        greeting.survey.take(message)
    return greeting
