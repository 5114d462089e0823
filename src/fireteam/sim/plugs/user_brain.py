"""Users' own brains as a plug, which is compiled only for games that have them."""

from functools import cache

from fireteam.brains.user.buffer import lay_out, take_answer
from fireteam.jit.calls import address_of, call_at, call_python
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import allocate
from fireteam.scenario.stage import Stage
from fireteam.sim.state import BrainKind, Match


@entry_point
def _ask(match: Match, stage: Stage, index: int) -> None:
    mind, belief = match.minds[index], match.world.bots[index].belief
    lay_out(match.buffer, belief, stage.rules, stage.level)
    if mind.seat.brain == BrainKind.OWN_COMPILED:
        call_at(mind.seat.program, (match.buffer,))
    else:
        call_python(mind.seat.program, match.buffer)
    take_answer(mind.intent, match.buffer.answer, belief, stage.rules)


@cache
def user_brain_plug() -> int:
    return address_of(_ask, allocate(Match), allocate(Stage), 0)
