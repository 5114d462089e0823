"""Which maneuver a team seems to play, span by span."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np

from fireteam.bot.belief import NONE
from fireteam.brains.command.recognition import start_recognising
from fireteam.brains.influence.state import State
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.jit.calls import warm_up
from fireteam.jit.records import allocate, boxed
from fireteam.match.session import Session
from fireteam.sim.recognising import Onlooker, look_on
from fireteam.teams.settings import Playbook
from fireteam.teams.to_records import fill_maneuvers

NO_MANEUVER = "none"
_SPAN_TICKS = 4 * TICKS_PER_SECOND
_STUBBORNNESS = 80.0


@dataclass(frozen=True)
class Recognised:
    """Which maneuvers a team seems to play, as shares of the 4-second spans in which it knew of an enemy."""

    shares: dict[str, float]  # From what the other side senses. "none" is for spans that fit no maneuver.
    shares_from_true_positions: dict[str, float]
    ordered: dict[str, float]  # What its controller really ordered. "none" is for a team without one.
    accuracy: float  # The share of spans in which the first of these named what was ordered.
    accuracy_from_true_positions: float
    spans: int
    games: int

    def to_dict(self) -> dict[str, object]:
        return asdict(self)


class _Span(NamedTuple):
    from_beliefs: int
    from_truth: int
    ordered: int


def recognise_in(session: Session, book: Playbook, seeds: Sequence[int]) -> Recognised:
    onlooker = allocate(Onlooker)
    for recognition in (onlooker.from_truth, onlooker.from_beliefs):
        recognition.maneuver_count, recognition.stubbornness = len(book.maneuvers), _STUBBORNNESS
    fill_maneuvers(onlooker.doctrine, book, book.maneuvers)
    spans = [span for seed in seeds for span in _spans(session, onlooker, seed)]
    names, total = {**dict(enumerate(book.maneuvers)), NONE: NO_MANEUVER}, max(len(spans), 1)

    def shares(column: str) -> dict[str, float]:
        counts = Counter(getattr(span, column) for span in spans)
        return {name: counts[number] / total for number, name in names.items()}

    def accuracy(column: str) -> float:
        return sum(getattr(span, column) == span.ordered for span in spans) / total

    columns = _Span._fields
    return Recognised(*map(shares, columns), *map(accuracy, columns[:2]), len(spans), len(seeds))  # type: ignore[arg-type, call-arg]


def _spans(session: Session, onlooker: Onlooker, seed: int) -> Iterator[_Span]:
    """Each is named at its end. One counts if the team was in contact at most of its looks."""
    own = session.scenario.own_bots
    arguments = boxed(session.match), boxed(session.stage), boxed(onlooker), own[0]
    session.start(seed)
    session.step(1)  # So that looks fall just after the bots have sensed.
    think = int(session.stage.rules.think_ticks)
    looks = math.ceil(_SPAN_TICKS / think)
    for recognition in (onlooker.from_truth, onlooker.from_beliefs):
        start_recognising(recognition, session.stage.rules)
    warm_up(look_on, *arguments)
    while not session.is_over:
        contacts, orders = 0, Counter[int]()
        for _ in range(looks):
            session.step(think)
            look_on(*arguments)
            contacts += bool(onlooker.is_in_contact)
            orders.update(_orders(session, own))
        if 2 * contacts > looks and not session.is_over:
            ordered = orders.most_common(1)[0][0] if orders else NONE
            yield _Span(int(onlooker.from_beliefs.maneuver), int(onlooker.from_truth.maneuver), ordered)


def _orders(session: Session, own: Sequence[int]) -> list[int]:
    minds = session.minds["influence"][own]
    leads = np.logical_and(minds["state"] == State.CONTROLLER.value, session.bots["alive"][own])
    return list(minds["plan"]["maneuver"][leads].tolist())
