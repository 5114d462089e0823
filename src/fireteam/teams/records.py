"""A doctrine as kernels read it: one bot's temperament, and its team's playbook."""

from enum import IntEnum
from typing import Annotated

from fireteam.core.limits import MAX_BOTS, MAX_WEAPONS
from fireteam.core.random import Stream
from fireteam.jit.records import Array, Record

MAX_MANEUVERS = 32
MAX_GROUPS = 4
# A situation is 0 with no enemy known, and otherwise 1 + 4 x balance + 2 x scattered + supported.
SITUATIONS = 13


class Policy(IntEnum):
    WEAKEST = 0
    STRONGEST = 1
    THREAT = 2


class Anchor(IntEnum):
    TARGET = 0
    ENEMIES = 1
    TEAM = 2


class Biases(Record):
    """The weights of the desirability brain's goals."""

    random: Stream
    health: float
    explore: float
    attack: float
    weapons: Annotated[Array[float], MAX_WEAPONS]


class Temperament(Record):
    """`doctrine/settings.py` says what each of these means."""

    policy: int
    retreat_below: float
    pursue_above: float
    assist_below: float
    crowded_above: float
    greed: float
    caution: float
    closing: float
    cohesion: float
    weaving: float
    alarm: float
    restlessness: float
    thrift: float
    hoarding: float


class Slot(Record):
    ahead: float  # In body radii from the group's own point.
    right: float


class Group(Record):
    is_focused: bool
    takes_healthiest: bool
    share_so_far: float  # Of the team, in this group and those before it.
    anchor: int
    distance: float  # In body radii.
    cosine: float  # Of its bearing.
    sine: float
    urgency: float
    greed: float
    slots: Annotated[Array[Slot], MAX_BOTS]


class Maneuver(Record):
    groups: Annotated[Array[Group], MAX_GROUPS]


class Doctrine(Record):
    is_team: bool
    is_mixed: bool
    temperament: Temperament
    biases: Biases
    span_ticks: int
    exploring: float  # The chance of a random maneuver, while learning.
    maneuver_count: int
    choices: Annotated[Array[int], SITUATIONS]
    maneuvers: Annotated[Array[Maneuver], MAX_MANEUVERS]
