"""Carrying each member's news to the others, in the scenario's rounds, with its delay and its loss."""

from __future__ import annotations

import math
import random
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from .point import ZERO, Point
from .records import AN_INSTANT, Draw


class Message(NamedTuple):
    topic: str  # "sensed", "hurt", "fell", "item", "signal" or "rally".
    sender: int
    subject: int = -1  # The id of an enemy or an item.
    position: Point = ZERO
    word: str = ""  # An enemy's weapon, an item's kind, or a signal.
    amount: float = 0.0  # When it was sensed, the damage, or 1 for an item that is there.
    facing: Point = ZERO


class Radio:
    def __init__(self, rules: Any, draw: Draw = random.random) -> None:
        self.rules, self._draw = rules, draw
        self._inboxes: dict[int, deque[tuple[float, Message]]] = {}

    def tune_in(self, listener: int) -> None:
        self._inboxes[listener] = deque()

    def tune_out(self, listener: int) -> None:
        del self._inboxes[listener]

    def send(self, message: Message, time: float) -> None:
        next_round = math.ceil(time / self.rules.radio_every - AN_INSTANT) * self.rules.radio_every
        for listener, inbox in self._inboxes.items():
            if listener != message.sender:
                inbox.append((next_round + self.rules.radio_delay - AN_INSTANT, message))

    def receive(self, listener: int, time: float) -> Iterator[Message]:
        """All that has arrived for it, oldest first."""
        inbox, loss = self._inboxes[listener], self.rules.radio_loss
        while inbox and inbox[0][0] <= time:
            message = inbox.popleft()[1]
            if not loss or self._draw() >= loss:
                yield message
