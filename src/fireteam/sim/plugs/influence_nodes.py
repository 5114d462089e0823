"""Influence for tactics that read it, as a plug, which is compiled only for games that have them."""

from functools import cache

from fireteam.bot.belief import Term
from fireteam.brains.influence.vectors import assess
from fireteam.jit.calls import address_of
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import allocate
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match


@entry_point
def _weigh(match: Match, stage: Stage, index: int) -> None:
    belief = match.world.bots[index].belief
    assess(match.assessment, belief, stage.rules, stage.level)
    me = match.assessment.friends[0]
    belief.influence[Term.TOTAL.value] = me.total
    belief.influence[Term.CONDITION.value] = me.condition
    belief.influence[Term.ENEMIES.value] = me.incoming
    belief.influence[Term.ALLIES.value] = me.support


@cache
def influence_nodes_plug() -> int:
    return address_of(_weigh, allocate(Match), allocate(Stage), 0)
