"""What a row of the node table says about a node."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from fireteam.bot.intent import GoalKind
from fireteam.scenario.model import Scenario
from fireteam.tactics.instructions import Op


class Type(IntEnum):
    ACTION = 0
    CONDITION = 1
    POSITION = 2
    ENVIRONMENT = 3
    NUMBER = 4
    PLACE = 5  # A query for the best spot near a position. Only a goal can take one.

    def fits(self, wanted: "Type") -> bool:
        """An environment reading is a number too, and a position is a place."""
        return self is wanted or _WIDER.get(self) is wanted


_WIDER = {Type.ENVIRONMENT: Type.NUMBER, Type.POSITION: Type.PLACE}
_PREFIXES = frozenset((Op.CALL, Op.MARK, Op.MANNER, Op.KEEP, Op.SAY))


class Need(IntEnum):
    """What a node depends on. These follow the ops in number, so that one mask can hold both."""

    ENEMY = len(Op)  # With none known, a condition is false, a reading LARGEST and a position unknown.
    ALLIES = auto()  # A search for a side of one bot leaves it out.
    INFLUENCE = auto()  # Total influence has to be worked out first.
    DRILLS = auto()  # It needs the drills, the baked spots, and what a bot feels of its stance and its side.
    FOOTWORK = auto()  # It needs the influence brain's.
    LANDMARKS = auto()  # Its operand is the number of one of the level's markers or routes.


class Range(NamedTuple):
    most: float  # No game of the scenario reads above this, on any side.
    scale: float  # A search compares the reading with numbers up to this.
    least: float = 0.0


@dataclass(frozen=True, slots=True)
class Node:
    name: str
    type: Type
    op: Op
    meaning: str
    children: tuple[Type, ...] = ()
    operand: int = 0  # The weapon, item kind, signal or term of influence that it is about.
    needs: tuple[Need, ...] = ()
    kernel: str = ""  # For READ and LOCATE: the function that works it out.
    variant: int = 0  # That kernel's number, or a goal's kind.
    range: Callable[[Scenario, int], Range] | None = None  # A reading's, given its operand.
    export: str = (
        ""  # A formula (see exports/formulas.py). With none, it is the runtime's method of its name.
    )
    subject: str = ""  # The operand's name, for that formula.

    applies: Callable[[Scenario], bool] | None = None  # If not, a search does not offer it.

    @property
    def is_prefix(self) -> bool:
        """Whether it does something, and then goes on to its last child."""
        return self.op in _PREFIXES

    @property
    def is_manner(self) -> bool:
        """Whether it says how, or for how long, to carry out the goal that follows."""
        return self.op is Op.MANNER or self.op is Op.KEEP

    @property
    def word(self) -> str:
        """As it is written. The name of a bark or a patrol has its subject after a colon."""
        return self.name.partition(":")[0]

    @property
    def is_call_out(self) -> bool:
        """Whether it sends something by radio, and then goes on to its last child."""
        return self.op is Op.CALL or self.op is Op.MARK

    def is_goal(self, kind: GoalKind) -> bool:
        return self.op is Op.GOAL and self.variant == kind
