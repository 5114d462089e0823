"""An intent: what a brain asks of the pilot."""

from enum import IntEnum

from fireteam.jit.records import Record


class GoalKind(IntEnum):
    WAIT = 0
    SCAN = 1
    EXPLORE = 2
    ATTACK = 3
    MOVE_TO = 4
    GET_ITEM = 5
    # The pilot starts these as subgoals. A brain never asks for them.
    HUNT = 6
    DODGE = 7
    TRAVEL = 8
    # Drills, which pilot/drills/ breaks down into the goals above.
    TAKE_COVER = 9
    PEEK = 10
    SUPPRESS = 11
    HOLD = 12
    INVESTIGATE = 13
    SEARCH = 14
    PATROL = 15
    THROW = 16
    RELOAD = 17
    PLAY_OBJECTIVE = 18
    FIGHT = 19


class Manner(IntEnum):
    """How a goal is carried out. Each is a bit."""

    UNSEEN = 1
    CROUCHED = 2
    HOLDING_FIRE = 4
    AT_NEAREST = 8
    AT_WEAKEST = 16
    AT_THREAT = 32
    AT_ALLIES_TARGET = 64
    DODGING = 128


class SpotWish(IntEnum):
    """What a position query asks of a spot. Each is a bit."""

    COVERED = 1
    SEES_ENEMY = 2
    RANGE = 4
    FLANKS_ENEMY = 8
    CUTS_OFF = 16
    APART = 32
    IN_ZONE = 64


class Intent(Record):
    goal: int
    item_kind: int  # For GET_ITEM, and otherwise NONE.
    x: float  # For a goal that has a place. With wishes, it is the place that the spot should be near.
    y: float
    wishes: int
    wished_range: float
    manners: int
    route: int  # For PATROL.
    decided_tick: int
    kept_ticks: int  # For which the brain is not asked again.
    takes_aim: bool  # Whether the brain sets the three below. Otherwise the pilot chooses.
    target: int
    weapon: int
    mode: int
