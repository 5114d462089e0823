"""The stage: a scenario as the read-only record that all of its games share."""

from fireteam.jit.records import Aligned
from fireteam.level.layout import Layout
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules


class Stage(Aligned):
    layout: Layout
    rules: Rules
    level: Level
