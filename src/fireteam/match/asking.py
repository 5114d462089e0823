"""Users' own brains as a plug, which is compiled only for games that have them."""

from functools import cache

from fireteam.brains.own.desk import lay_out, take_answer
from fireteam.core.compile import entry_point
from fireteam.core.plugs import address_of, call_at, call_python
from fireteam.core.records import allocate
from fireteam.match.state import BrainKind, Match
from fireteam.scenario.stage import Stage


@entry_point
def _ask(match: Match, stage: Stage, index: int) -> None:
    mind, belief = match.minds[index], match.world.bots[index].belief
    lay_out(match.desk, belief, stage.rules, stage.level)
    if mind.seat.brain == BrainKind.OWN_COMPILED:
        call_at(mind.seat.program, (match.desk,))
    else:
        call_python(mind.seat.program, match.desk)
    take_answer(mind.intent, match.desk.answer, belief, stage.rules)


@cache
def asking_plug() -> int:
    return address_of(_ask, allocate(Match), allocate(Stage), 0)
