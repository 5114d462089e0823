"""A tree as the interpreter runs it: one instruction for each node."""

import struct
from enum import IntEnum, auto

from fireteam.jit.records import Record

# Arithmetic saturates here, and the distance to something unknown reads as this.
LARGEST = 1_000_000.0
MAX_PLAYS = 32


class Op(IntEnum):
    """What the interpreter does for a node. Their order means nothing."""

    CONSTANT = 0
    IF = auto()
    AND = auto()
    OR = auto()
    NOT = auto()
    LESS = auto()
    GREATER = auto()
    EQUAL = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    READ = auto()  # A condition or a number, from a kernel of brains/readings.py.
    LOCATE = auto()  # A position, from a kernel of brains/positions.py.
    BETWEEN = auto()
    CALL = auto()
    MARK = auto()
    WISH = auto()  # Of a position query.
    MANNER = auto()
    KEEP = auto()  # To the goal, for some seconds.
    SAY = auto()
    GOAL = auto()  # It ends the program.
    DATA = auto()  # A play or a role, which sim/casting.py reads.


class Instruction(Record):
    op: int
    variant: int  # The number of the kernel to call, or the kind of goal.
    operand: int  # Its node's, or how many instructions a branch skips.
    needs_enemy: int  # If so, and none is known, the kernel is not called.
    value: float  # A constant's, or what is read when the kernel is not called.


pack_instruction = struct.Struct("=qqqqd").pack
