"""What the influence and command brains keep from one think to the next, and their working space."""

from enum import IntEnum
from typing import Annotated

from fireteam.brains.command.state import Deployment, Plan, Recognition
from fireteam.core.limits import MAX_BOTS
from fireteam.core.random import Stream
from fireteam.jit.records import Array, Record
from fireteam.scenario.rules import Strengths


class State(IntEnum):
    PATROL = 0
    ATTACK = 1
    PURSUE = 2
    RETREAT = 3
    ASSIST = 4
    COLLECT = 5
    # Team states.
    CONTROLLER = 6
    MEMBER = 7
    # Special states, which only an operator starts and ends.
    CALIBRATE = 8
    HOLD = 9


class Unit(Record):
    """A bot in memory, as one thinker sees it."""

    bot: int
    x: float
    y: float
    facing_x: float
    facing_y: float
    weapon: int
    presence: float  # 1 when it was just sensed, down to 0 when it is about to be forgotten.
    condition: float
    incoming: float  # The sum of its opponents' influences on it.
    exposure: float  # What that would be if they all aimed at it.
    rival: int  # The place, in the other list, of the opponent with the most influence on it, or NONE.
    from_rival: float
    on_rival: float
    on_me: float  # Of an enemy: its influence on the thinker.
    in_my_reach: float  # Of an enemy: the influence that the thinker would have, aiming at it.
    attention: float  # Of an enemy: the part of R that comes from whether it aims at the thinker.
    support: float  # Its friends' influence on its rival.
    total: float  # TI.
    marked: int  # Of an enemy: the members whom the controller has put on it.
    errand: int  # Of a member: the item that the controller has for it, or NONE.
    worth: float


class Assessment(Record):
    is_whole: bool  # Otherwise only the thinker has its sums and its TI.
    friend_count: int  # The thinker is the first.
    enemy_count: int
    friends: Annotated[Array[Unit], MAX_BOTS]
    enemies: Annotated[Array[Unit], MAX_BOTS]
    deployment: Deployment  # A controller's.


class Calibration(Record):
    weapon: int
    mode: int
    distance: float
    target: int
    last_damage: float
    damage: float
    ticks: int


class Wound(Record):
    """The damage that an enemy was last thought to have, and when that last grew."""

    damage: float
    tick: int


class InfluenceState(Record):
    state: int
    instinct: int  # The autonomous state, which goes on underneath the others.
    total: float
    random: Stream
    handedness: float  # It weaves right (1) or left (-1).
    steady_until: int  # The tick from which it may double back again.
    since_tick: int  # When it last joined or left a team state.
    lapse: int  # Why it is not following its order, if it is not.
    calibration: Calibration
    strengths: Strengths  # Its own, which calibrating changes.
    wounds: Annotated[Array[Wound], MAX_BOTS]
    plan: Plan  # These two are a controller's.
    recognition: Recognition
