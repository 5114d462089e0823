"""Which extra sets of nodes a search has, when none is named and when "all" is."""

from collections.abc import Iterable, Sequence

from fireteam.search.breeding import checked_sets
from fireteam.storage.format_1 import NODE_SETS
from fireteam.tactics.node_table import EXTRA_SETS, TACTICAL
from fireteam.tactics.stand_ins import is_stand_in

ALL = "all"
# What "all" has meant, oldest first. A run or a study keeps the meaning that it began with.
MEANINGS_OF_ALL = (NODE_SETS, tuple(EXTRA_SETS))


def usual_sets(opponents: Iterable[str]) -> list[str]:
    """For a search against the opponents of these names."""
    return [TACTICAL] if any(map(is_stand_in, opponents)) else []


def named_sets(names: Iterable[str], every_set: Sequence[str] = MEANINGS_OF_ALL[-1]) -> list[str]:
    """The sets in their fixed order, with `every_set` in place of "all"."""
    listed = [names] if isinstance(names, str) else names
    return checked_sets(each for name in listed for each in (every_set if name.lower() == ALL else [name]))
