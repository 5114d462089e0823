import selectors
import socket
import time
from contextlib import ExitStack, closing

import pytest

from fireteam.bridges.acl.messages import AclMessage, Agent
from fireteam.bridges.acl.team import TeamRadio
from fireteam.bridges.tcp import Hub
from fireteam.core.addresses import LOOPBACK

PATIENCE = 10


class AsOnWindows(selectors.SelectSelector):
    """There, a socket whose dial has failed is reported as writable, and never as readable."""

    def select(self, timeout=None):
        ready = super().select(timeout)
        return [(key, events & ~selectors.EVENT_READ if failed(key) else events) for key, events in ready]


def failed(key):
    try:
        key.fileobj.getpeername()
    except OSError:
        return key.data is not None  # A listener has no peer either, but it has no link.
    return False


@pytest.mark.parametrize("selector", [selectors.DefaultSelector, AsOnWindows])
def test_a_bot_that_starts_late_is_dialled_again(selector, monkeypatch):
    monkeypatch.setattr(selectors, "DefaultSelector", selector)
    hello = AclMessage("inform", receivers=(Agent("late"),), content="hello")
    with ExitStack() as held:
        hubs = [held.enter_context(closing(Hub())) for _ in range(2)]
        with socket.socket() as not_listening:
            not_listening.bind((LOOPBACK, 0))
            address = not_listening.getsockname()
            early = TeamRadio(hubs[0], (LOOPBACK, 0), {"late": address}, "word")
            early.send(hello)
            hubs[0].poll(PATIENCE)
        late = TeamRadio(hubs[1], address, {}, "word")
        deadline = time.monotonic() + PATIENCE
        while not (heard := [message.content for message, _ in late.received()]):
            assert time.monotonic() < deadline
            early.send(hello)
            for hub in hubs:
                hub.poll(0.01)
    assert heard[0] == "hello"
