"""A small server for one's own browser: pages, and a WebSocket that only those pages can open."""

import logging
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakSet

from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from fireteam.core.addresses import LOOPBACK
from fireteam.core.errors import InputError

_OWN_NAMES = (LOOPBACK, "localhost")
_SOCKET_PATH = "/socket"
_HTTP_PORT = 80
_CLOSING_SECONDS = 1.0

# Browsers open spare connections and drop them, and the library would log a traceback for each.
_quiet = logging.getLogger("fireteam.sockets")
_quiet.setLevel(logging.CRITICAL)


@contextmanager
def serving(
    page_at: Callable[[str], str | None], talk: Callable[[ServerConnection], None], port: int, most_bytes: int
) -> Iterator[str]:
    """Serve on loopback, and give the address. Port 0 takes a free one."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"port {port}: {error.strerror}. Choose another, or leave it out.") from None
    port = listener.getsockname()[1]
    hosts = [name if port == _HTTP_PORT else f"{name}:{port}" for name in _OWN_NAMES]

    def answer(connection: ServerConnection, request: Request) -> Response | None:
        # Another Host means that a stranger's name was pointed at this machine.
        host = " ".join(request.headers.get_all("Host")).lower()
        if host not in hosts:
            return connection.respond(HTTPStatus.FORBIDDEN, f"Open http://{hosts[0]}/\n")
        path = urlsplit(request.path).path
        if path != _SOCKET_PATH:
            return _page(connection, page_at(path))
        if request.headers.get_all("Origin") != [f"http://{host}"]:
            return connection.respond(HTTPStatus.FORBIDDEN, "Only this server's own page may connect.\n")
        return None

    callers = _Callers()

    class Connection(ServerConnection):
        def __init__(self, line: socket.socket, *args: Any, **kwargs: Any) -> None:
            super().__init__(line, *args, **kwargs)
            callers.add(line)

    with serve(
        talk,
        sock=listener,
        process_request=answer,
        max_size=most_bytes,
        compression=None,
        close_timeout=_CLOSING_SECONDS,
        logger=_quiet,
        create_connection=Connection,
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{hosts[0]}/"
        finally:
            callers.hang_up()


class _Callers:
    """Every connection. At its end the library would wait for a browser's spare ones, which never speak."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sockets: WeakSet[socket.socket] = WeakSet()
        self._has_hung_up = False

    def add(self, line: socket.socket) -> None:
        with self._lock:
            self._sockets.add(line)
        if self._has_hung_up:
            self.hang_up()

    def hang_up(self) -> None:
        with self._lock:
            self._has_hung_up = True
            for line in self._sockets:
                with suppress(OSError):
                    line.shutdown(socket.SHUT_RDWR)


def _page(connection: ServerConnection, html: str | None) -> Response:
    if html is None:
        return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
    response = connection.respond(HTTPStatus.OK, html)
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = "text/html; charset=utf-8"
    response.headers["Cache-Control"] = "no-store"
    response.headers["X-Frame-Options"] = "DENY"
    return response
