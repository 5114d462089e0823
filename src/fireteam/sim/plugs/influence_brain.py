"""The influence brain as a plug, which is compiled only for games that have it."""

from functools import cache

from fireteam.bot.belief import NONE
from fireteam.bot.trail import is_kept
from fireteam.brains.influence.state import State
from fireteam.brains.influence.vectors import note_influences
from fireteam.brains.influence_cycle import run_cycle, take_stock, wake
from fireteam.jit.calls import address_of, call_at
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import allocate
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match
from fireteam.teams.records import Doctrine


@entry_point
def _think(match: Match, stage: Stage, doctrine: Doctrine, index: int) -> None:
    mind, bot = match.minds[index], match.world.bots[index]
    if mind.has_spawned:
        mind.has_spawned = False
        wake(mind.influence, match.world.tick)
        if match.world.tick == 0:
            mind.influence.strengths = stage.rules.strengths[index]
    influence, assessment, rules, level = mind.influence, match.assessment, stage.rules, stage.level
    bot.outbox.report, bot.outbox.message_count = NONE, 0
    take_stock(influence, assessment, bot.belief, rules, level)
    if doctrine.is_team and influence.state < State.CALIBRATE:
        call_at(doctrine.command_plug, (match, stage, doctrine, index))
    run_cycle(mind.intent, influence, assessment, doctrine, bot.belief, rules, level)
    if is_kept(match.world.journal.trail):
        note_influences(match.world.journal.trail, assessment)


@cache
def influence_brain_plug() -> int:
    return address_of(_think, allocate(Match), allocate(Stage), allocate(Doctrine), 0)
