"""What the kernel of a tactics node is given."""

from typing import NamedTuple

from fireteam.bot.belief import Belief
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules


class Question(NamedTuple):
    belief: Belief
    rules: Rules
    level: Level
    operand: int  # The node's own.
