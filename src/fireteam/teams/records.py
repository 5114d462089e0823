"""A doctrine as kernels read it: one bot's temperament, and its team's playbook."""

from enum import IntEnum
from typing import Annotated

from fireteam.core.limits import MAX_BOTS, MAX_WEAPONS
from fireteam.core.random import Stream
from fireteam.jit.records import Array, Record

MAX_HORIZON = 8
MAX_MANEUVERS = 32
MAX_PHASES = 6
MAX_GROUPS = 4
MAX_FORMATIONS = MAX_MANEUVERS * MAX_GROUPS  # That maneuvers use.
RECOGNISED = 8  # A controller tells apart the first maneuvers of its playbook, which are the shipped ones.
# A situation is 0 with no enemy known, and otherwise 1 + 4 x balance + 2 x scattered + supported.
PLAIN_SITUATIONS = 13
SITUATIONS = PLAIN_SITUATIONS * (1 + RECOGNISED)  # Those again for each maneuver that the enemy may play.


class Policy(IntEnum):
    WEAKEST = 0
    STRONGEST = 1
    THREAT = 2


class Anchor(IntEnum):
    TARGET = 0
    ENEMIES = 1
    TEAM = 2


class Cue(IntEnum):
    """What may end a phase."""

    TIME = 0
    IN_PLACE = 1
    ENGAGED = 2
    CLEAR = 3
    AHEAD = 4
    BEHIND = 5
    NEAR = 6
    FAR = 7


class Biases(Record):
    """The weights of the desirability brain's goals."""

    random: Stream
    health: float
    explore: float
    attack: float
    weapons: Annotated[Array[float], MAX_WEAPONS]


class Temperament(Record):
    """`settings.py` says what each of these means."""

    policy: int
    retreat_below: float
    pursue_above: float
    assist_below: float
    crowded_above: float
    greed: float
    caution: float
    closing: float
    pressing: float
    cohesion: float
    weaving: float
    alarm: float
    restlessness: float
    thrift: float
    hoarding: float


class Slot(Record):
    ahead: float  # In spacings from the group's own point.
    right: float


class Formation(Record):
    slots: Annotated[Array[Slot], MAX_BOTS]


class Group(Record):
    is_focused: bool
    takes_healthiest: bool
    needs_sight: bool
    share_so_far: float  # Of the team, in this group and those before it.
    formation: int
    spacing: float  # In body radii, like the distance.
    anchor: int
    distance: float
    cosine: float  # Of its bearing.
    sine: float
    urgency: float
    nerve: float
    greed: float


class Exit(Record):
    cue: int
    phase: int


class Phase(Record):
    ticks: int
    edge: float
    reach: float
    exit_count: int
    exits: Annotated[Array[Exit], len(Cue)]
    groups: Annotated[Array[Group], MAX_GROUPS]


class Maneuver(Record):
    phase_count: int  # 0 for one that this bot will neither order nor look for.
    phases: Annotated[Array[Phase], MAX_PHASES]


class Doctrine(Record):
    is_team: bool
    is_mixed: bool
    is_timed: bool
    reports_to_all: bool
    recognises: bool
    command_plug: int  # These two are addresses of code.
    recognition_plug: int
    temperament: Temperament
    biases: Biases
    span_ticks: int
    horizon: int
    exploring: float  # The chance of a random maneuver of the repertoire, while learning.
    repertoire_count: int
    repertoire: Annotated[Array[int], MAX_MANEUVERS]
    choices: Annotated[Array[int], SITUATIONS]
    maneuvers: Annotated[Array[Maneuver], MAX_MANEUVERS]
    formations: Annotated[Array[Formation], MAX_FORMATIONS]
