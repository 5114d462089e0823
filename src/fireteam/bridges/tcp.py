"""TCP links that never block, with a bound on all that a peer can make them hold."""

import hmac
import ipaddress
import os
import selectors
import socket
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar

from fireteam.core.addresses import LOOPBACK, MAX_PORT
from fireteam.core.errors import InputError, whole_number

MOST_LINKS = 64
MOST_UNSENT_BYTES = 2**20

_MOST_UNREAD_MESSAGES = 256  # A link stops reading its socket while this many messages wait.
_READ_BYTES = 2**14

Parsed = TypeVar("Parsed")
Parsed_co = TypeVar("Parsed_co", covariant=True)
Address = tuple[str, int]


class ProtocolError(ValueError):
    """A peer sent what the protocol does not allow."""


class Reader(Protocol[Parsed_co]):
    def feed(self, data: bytes) -> Iterable[Parsed_co]:
        """The messages that these bytes complete."""


class Link(Generic[Parsed]):
    def __init__(self, connection: socket.socket, reader: Reader[Parsed]) -> None:
        connection.setblocking(False)
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket, self._reader = connection, reader
        self.inbox: deque[Parsed] = deque()
        self.is_trusted = False  # An untrusted link is closed to make room when there are too many.
        self.closed_because = ""
        self._unsent: deque[memoryview] = deque()
        self._room = MOST_UNSENT_BYTES
        self._loan = 0
        self._is_dialling = False

    def dial(self, place: Any) -> None:
        """Begin to connect. What is sent meanwhile waits, and the link closes if the dial fails."""
        try:
            self.socket.connect(place)
        except BlockingIOError:
            self._is_dialling = True
        except OSError as error:
            self.close(error.strerror or str(error))

    @property
    def is_open(self) -> bool:
        return not self.closed_because

    @property
    def events(self) -> int:
        if self._is_dialling:  # Windows never calls a socket readable when its dial has failed.
            return selectors.EVENT_WRITE
        reading = selectors.EVENT_READ if len(self.inbox) < _MOST_UNREAD_MESSAGES else 0
        return reading | (selectors.EVENT_WRITE if self._unsent else 0)

    def send(self, data: bytes, *, is_shared: bool = False) -> None:
        """Queue bytes to send, and close the link if too many are waiting.

        Bytes that all links share, such as a level, do not count toward that limit.
        """
        if is_shared:
            self._loan += len(data)
        else:
            self._room -= len(data)
        if self._room < 0:
            self.close("it does not read what it is sent")
        elif self.is_open and data:
            self._unsent.append(memoryview(data))

    def on_writable(self) -> None:
        if self._is_dialling and (failure := self.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)):
            self.close(os.strerror(failure))
        self._is_dialling = False
        self.flush()

    def flush(self) -> None:
        try:
            while self._unsent and self.is_open:
                sent = self.socket.send(self._unsent[0])
                repaid = min(sent, self._loan)
                self._loan, self._room = self._loan - repaid, self._room + sent - repaid
                if rest := self._unsent.popleft()[sent:]:
                    self._unsent.appendleft(rest)
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()  # The link stays open, since the peer's last messages may be unread.

    def read(self) -> None:
        try:
            if data := self.socket.recv(_READ_BYTES):
                self.inbox.extend(self._reader.feed(data))
            else:
                self.close("it hung up")
        except BlockingIOError:
            pass
        except (OSError, ProtocolError) as error:
            self.close(getattr(error, "strerror", None) or str(error))

    def close(self, because: str) -> None:
        if self.is_open:
            self.closed_because = because
            self._unsent.clear()
            self.socket.close()


class Hub:
    """All of one program's links, and at most one port on which it listens."""

    def __init__(self) -> None:
        self._links: list[Link[Any]] = []
        self._guests: list[Link[Any]] = []
        self._listener: socket.socket | None = None
        self._welcome: Callable[[socket.socket], Link[Any]]

    def listen(
        self, address: Address, secret: str, option: str, welcome: Callable[[socket.socket], Link[Any]]
    ) -> int:
        """Start listening, and return the port. Any address but loopback needs a secret.

        `option` is what the error message calls the secret. `welcome` makes a link of each connection.
        """
        family, place = resolve(address, least_port=0)
        if not secret and not ipaddress.ip_address(place[0]).is_loopback:
            raise InputError(f"Other machines can reach {address[0]}, so listening there needs {option}.")
        try:
            self._listener = socket.create_server(place, family=family, backlog=MOST_LINKS)
        except OSError as error:
            raise InputError(f"Cannot listen on {address[0]}:{address[1]}: {error.strerror}.") from None
        self._listener.setblocking(False)
        self._welcome = welcome
        return int(self._listener.getsockname()[1])

    def add(self, link: Link[Parsed]) -> Link[Parsed]:
        self._links.append(link)
        return link

    def poll(self, seconds: float) -> None:
        """Move whatever bytes can move, waiting this long at most for some."""
        self._links = [link for link in self._links if link.is_open]
        with selectors.DefaultSelector() as selector:
            for link in self._links:
                if link.events:
                    selector.register(link.socket, link.events, link)
            if self._listener:
                selector.register(self._listener, selectors.EVENT_READ)
            ready = selector.select(seconds) if selector.get_map() else []
        for key, events in ready:
            if key.data is None:
                self._accept()
            if key.data and events & selectors.EVENT_WRITE:
                key.data.on_writable()
            if key.data and events & selectors.EVENT_READ and key.data.is_open:
                key.data.read()

    def close(self) -> None:
        for link in self._links:
            link.flush()
            link.close("the game is over")
        if self._listener:
            self._listener.close()

    def _accept(self) -> None:
        assert self._listener
        try:
            connection, _ = self._listener.accept()
        except OSError:
            return
        self._guests = [link for link in self._guests if link.is_open]
        if len(self._guests) >= MOST_LINKS:
            stranger = next((link for link in self._guests if not link.is_trusted), None)
            if stranger is None:
                connection.close()
                return
            stranger.close("there are too many connections")
        self._guests.append(self.add(self._welcome(connection)))


def resolve(address: Address, least_port: int = 1) -> tuple[socket.AddressFamily, Any]:
    host, port = address[0], whole_number("A port", address[1], least_port, MAX_PORT)
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InputError(f"There is no host called '{host}'.") from None
    family, _, _, _, place = min(found, key=lambda each: each[0] != socket.AF_INET)
    return family, place


def parse_address(text: str) -> Address:
    """`HOST:PORT`, or a port on loopback."""
    host, _, port = str(text).strip().rpartition(":")
    if not (port.isascii() and port.isdecimal() and len(port) <= len(str(MAX_PORT))):
        raise InputError(f"'{text}' must be a port, or HOST:PORT.")
    return host.strip("[]") or LOOPBACK, int(port)


def is_the_secret(given: object, secret: str) -> bool:
    return hmac.compare_digest(str(given).encode(errors="replace"), secret.encode(errors="replace"))
