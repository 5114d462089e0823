"""A game in progress, who plays it, and how it ended."""

from enum import IntEnum
from typing import Annotated

from fireteam.brains.desirability import Biases
from fireteam.brains.interpreter import Stack
from fireteam.core.intent import Intent
from fireteam.core.limits import MAX_BOTS, MAX_WEAPONS
from fireteam.core.records import Array, Record
from fireteam.engine.world import Tally, World
from fireteam.level.routes import Router
from fireteam.pilot.state import Pilot


class BrainKind(IntEnum):
    DESIRABILITY = 0
    TACTICS = 1


class Result(IntEnum):
    """For the first side."""

    LOSS = -1
    DRAW = 0
    WIN = 1


class Seat(Record):
    brain: int
    code_start: int  # Where a tactics brain's tree begins in the batch's code.


class Lineup(Record):
    seats: Annotated[Array[Seat], MAX_BOTS]


class Mind(Record):
    seat: Seat
    intent: Intent
    biases: Biases
    pilot: Pilot


class Match(Record):
    """All that changes during a game. Each thread has its own."""

    is_under_way: bool
    result: int
    think_tick: int
    touch_tick: int
    stack: Stack
    minds: Annotated[Array[Mind], MAX_BOTS]
    world: World
    router: Router


class Outcome(Record):
    """One game, from the first side's point of view. Healths and damages are sums over bots."""

    seed: int
    result: int
    ticks: int
    kills: int
    survivors: int
    health: float
    enemy_health: float
    damage_dealt: float
    damage_taken: float
    score: float
    enemy_score: float  # Of the best other side.
    tallies: Annotated[Array[Tally], MAX_WEAPONS]
    checksum: float  # Of where everyone ended up, so that a digest notices the smallest drift.
