"""Users' own brains as a plug, which is compiled only for games that have them."""

from functools import cache

from fireteam.brains.user.answers import take_aim, take_answer
from fireteam.brains.user.buffer import lay_out
from fireteam.jit.calls import address_of, call_at, call_python
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import allocate
from fireteam.scenario.stage import Stage
from fireteam.sim.state import BrainKind, Match


@entry_point
def _ask(match: Match, stage: Stage, index: int) -> None:
    mind, belief = match.minds[index], match.world.bots[index].belief
    buffer, intent = match.buffer, mind.intent
    if intent.kept_ticks > 0 and belief.tick < intent.decided_tick + intent.kept_ticks:
        take_aim(intent, buffer.kept_answers[index], belief, stage.rules)
        return
    lay_out(buffer, belief, stage.rules, stage.level)
    if mind.seat.brain == BrainKind.OWN_COMPILED:
        call_at(mind.seat.program, (buffer,))
    else:
        call_python(mind.seat.program, buffer)
    take_answer(intent, buffer.answer, belief, stage.rules, stage.level)
    if intent.kept_ticks > 0:
        buffer.kept_answers[index] = buffer.answer


@cache
def user_brain_plug() -> int:
    return address_of(_ask, allocate(Match), allocate(Stage), 0)
