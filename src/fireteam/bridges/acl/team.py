"""A team's radio over TCP. Each bot listens on a port, and dials each of the others to speak."""

import socket
import time
from collections.abc import Iterator, Mapping

from fireteam.bridges.acl.messages import AclMessage, AclReader
from fireteam.bridges.tcp import Address, Hub, Link, is_the_secret, resolve

_REDIAL_SECONDS = 0.25
_MOST_AT_ONCE = 256  # The most messages read from one link before the bot returns to its game.


class TeamRadio:
    """One bot's links to its teammates. A message to a bot that cannot be reached is lost."""

    def __init__(self, hub: Hub, own: Address, peers: Mapping[str, Address], secret: str) -> None:
        self._hub, self._secret = hub, secret
        self._places = {name: resolve(address) for name, address in peers.items()}
        self._outgoing: dict[str, tuple[Link[AclMessage], float]] = {}
        self._incoming: list[Link[AclMessage]] = []
        hub.listen(own, secret, "a secret", self._welcome)

    def send(self, message: AclMessage) -> None:
        data = message.encode()
        for receiver in message.receivers:
            self._link_to(receiver.name).send(data)

    def received(self) -> Iterator[tuple[AclMessage, Link[AclMessage]]]:
        """Each message, with the link on which to answer it."""
        for link, _ in self._outgoing.values():
            link.inbox.clear()
        for link in self._incoming:
            for _ in range(min(len(link.inbox), _MOST_AT_ONCE)):
                message = link.inbox.popleft()
                given = message.parameters.get("x-secret", "")
                link.is_trusted = link.is_trusted or not self._secret or is_the_secret(given, self._secret)
                if not link.is_trusted:
                    link.inbox.clear()
                    link.close("its secret is wrong")
                    break
                if message.content:
                    yield message, link
        self._incoming = [link for link in self._incoming if link.is_open]

    def _welcome(self, connection: socket.socket) -> Link[AclMessage]:
        self._incoming.append(Link(connection, AclReader()))
        return self._incoming[-1]

    def _link_to(self, name: str) -> Link[AclMessage]:
        link, dialled = self._outgoing.get(name, (None, 0.0))
        if link is None or (not link.is_open and time.monotonic() > dialled + _REDIAL_SECONDS):
            family, place = self._places[name]
            link = self._hub.add(Link(socket.socket(family), AclReader()))
            link.dial(place)
            if self._secret:
                link.send(AclMessage("inform", parameters={"x-secret": self._secret}).encode())
            self._outgoing[name] = link, time.monotonic()
        return link
