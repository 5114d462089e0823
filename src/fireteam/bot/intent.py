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


class Intent(Record):
    goal: int
    item_kind: int  # For GET_ITEM, and otherwise NONE.
    x: float  # For MOVE_TO.
    y: float
    takes_aim: bool  # Whether the brain sets the three below. Otherwise the pilot chooses.
    target: int
    weapon: int
    mode: int
