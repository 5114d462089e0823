"""The other end of a connection, for tests. All of it is on loopback ports that the test has just taken."""

import queue
import socket
import threading
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from itertools import cycle

import fireteam
from fireteam.bridges.gamebots.wire import LineReader

PATIENCE = 300  # Seconds. The first may wait for the compiler.


def in_pieces(reader, data, sizes):
    found = []
    for size in cycle(sizes):
        if not data:
            return found
        found += reader.feed(data[:size])
        data = data[size:]
    return found


def free_ports(count):
    with ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


def in_background(function, *arguments, **options):
    """A thread that cannot keep a failed test's process alive."""
    future = Future()

    def run():
        try:
            future.set_result(function(*arguments, **options))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def hosted(scenario, **options):
    """A server's port, and its future replay."""
    ports = queue.SimpleQueue()
    options = {"port": 0, "lockstep": True, "on_listening": ports.put, **options}
    game = in_background(fireteam.serve, scenario, **options)
    game.add_done_callback(lambda _: ports.put(None))
    return ports.get(timeout=PATIENCE) or game.result(), game


class Peer:
    def __init__(self, connection, reader=None):
        self.socket = (
            socket.create_connection(("127.0.0.1", connection)) if isinstance(connection, int) else connection
        )
        self.socket.settimeout(PATIENCE)
        self._reader, self._unread = reader or LineReader(), []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def say(self, *lines):
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def next(self):
        """None once the other end has closed."""
        with suppress(ConnectionError):
            while not self._unread and (data := self.socket.recv(2**16)):
                self._unread += self._reader.feed(data)
        return self._unread.pop(0) if self._unread else None

    def until(self, kind):
        lines = []
        while not lines or lines[-1].kind != kind:
            lines.append(self.next())
            assert lines[-1], f"closed before {kind}"
        return lines

    def join(self, options=""):
        self.say("READY", f"INIT {options}")
        return self.until("INITED")


def of(kind, lines):
    return [line for line in lines if line.kind == kind]
