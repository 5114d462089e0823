"""The influence and command brains as a plug, which is compiled only for games that have them."""

from functools import cache

from fireteam.brains.cycle import run_cycle, wake
from fireteam.brains.influence.state import State
from fireteam.brains.influence.vectors import note_influences
from fireteam.core.belief import NONE
from fireteam.core.compile import entry_point, kernel
from fireteam.core.plugs import address_of
from fireteam.core.records import allocate
from fireteam.core.trail import is_kept
from fireteam.doctrine.records import MAX_MANEUVERS, Doctrine
from fireteam.engine.scoring import best_rival_points
from fireteam.match.state import Match
from fireteam.scenario.stage import Stage


@entry_point
def _think(match: Match, stage: Stage, doctrine: Doctrine, index: int) -> None:
    mind, bot = match.minds[index], match.world.bots[index]
    if mind.has_spawned:
        mind.has_spawned = False
        wake(mind.wits, match.world.tick)
        if match.world.tick == 0:
            mind.wits.strengths = stage.rules.strengths[index]
    run_cycle(
        mind.intent, bot.outbox, mind.wits, match.picture, doctrine, bot.belief, stage.rules, stage.level
    )
    if is_kept(match.world.journal.trail):
        note_influences(match.world.journal.trail, match.picture)
    if doctrine.exploring > 0.0:
        _keep_trials(match, stage, doctrine, index)


@kernel
def _keep_trials(match: Match, stage: Stage, doctrine: Doctrine, index: int) -> None:
    """Score a choice when its span is over, even if the controller that made it has fallen since."""
    world, wits, trial = match.world, match.minds[index].wits, match.trial
    lead = world.points[0] - best_rival_points(world, stage.rules, 0)
    if trial.cell != NONE and world.tick >= trial.end_tick:
        tally, ratio = match.experience[trial.cell], lead - trial.lead
        tally.least = ratio if tally.trials == 0 else min(tally.least, ratio)
        tally.most = ratio if tally.trials == 0 else max(tally.most, ratio)
        tally.trials += 1
        tally.total += ratio
        trial.cell = NONE
    if trial.cell == NONE and wits.state == State.CONTROLLER and wits.choice_tick == world.tick:
        trial.cell = wits.situation * MAX_MANEUVERS + wits.maneuver
        trial.end_tick = world.tick + doctrine.span_ticks
        trial.lead = lead


@cache
def influence_plug() -> int:
    return address_of(_think, allocate(Match), allocate(Stage), allocate(Doctrine), 0)
