"""Influence for tactics that read it, as a plug, which is compiled only for games that have them."""

from functools import cache

from fireteam.brains.influence.vectors import assess
from fireteam.core.belief import Term
from fireteam.core.compile import entry_point
from fireteam.core.plugs import address_of
from fireteam.core.records import allocate
from fireteam.match.state import Match
from fireteam.scenario.stage import Stage


@entry_point
def _weigh(match: Match, stage: Stage, index: int) -> None:
    belief = match.world.bots[index].belief
    assess(match.picture, belief, stage.rules, stage.level)
    me = match.picture.friends[0]
    belief.influence[Term.TOTAL.value] = me.total
    belief.influence[Term.CONDITION.value] = me.condition
    belief.influence[Term.ENEMIES.value] = me.incoming
    belief.influence[Term.ALLIES.value] = me.support


@cache
def weighing_plug() -> int:
    return address_of(_weigh, allocate(Match), allocate(Stage), 0)
