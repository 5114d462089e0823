"""The stage: a scenario as the read-only record that all of its games share."""

from fireteam.jit.records import Aligned, Pool
from fireteam.level.layout import Layout
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules


class Stage(Aligned):
    layout: Layout
    moved: Pool[Layout]  # The arrangements from 1 on, which jitter makes. `layout` is arrangement 0.
    moved_count: int
    rules: Rules
    level: Level
