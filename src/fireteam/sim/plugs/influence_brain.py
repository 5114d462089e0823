"""The influence and command brains as a plug, which is compiled only for games that have them."""

from functools import cache

from fireteam.bot.belief import NONE
from fireteam.bot.trail import is_kept
from fireteam.brains.influence.state import State
from fireteam.brains.influence.vectors import note_influences
from fireteam.brains.influence_cycle import run_cycle, wake
from fireteam.engine.scoring import best_rival_points
from fireteam.jit.calls import address_of
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.records import allocate
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match
from fireteam.teams.records import MAX_MANEUVERS, Doctrine


@entry_point
def _think(match: Match, stage: Stage, doctrine: Doctrine, index: int) -> None:
    mind, bot = match.minds[index], match.world.bots[index]
    if mind.has_spawned:
        mind.has_spawned = False
        wake(mind.influence, match.world.tick)
        if match.world.tick == 0:
            mind.influence.strengths = stage.rules.strengths[index]
    run_cycle(
        mind.intent,
        bot.outbox,
        mind.influence,
        match.assessment,
        doctrine,
        bot.belief,
        stage.rules,
        stage.level,
    )
    if is_kept(match.world.journal.trail):
        note_influences(match.world.journal.trail, match.assessment)
    if doctrine.exploring > 0.0:
        _score_choices(match, stage, doctrine, index)


@kernel
def _score_choices(match: Match, stage: Stage, doctrine: Doctrine, index: int) -> None:
    """Score a choice when its span is over, even if the controller that made it has fallen since."""
    world, influence, pending = match.world, match.minds[index].influence, match.pending
    lead = world.points[match.side] - best_rival_points(world, stage.rules, match.side)
    if pending.cell != NONE and world.tick >= pending.end_tick:
        tally, ratio = match.experience[pending.cell], lead - pending.lead
        tally.least = ratio if tally.trials == 0 else min(tally.least, ratio)
        tally.most = ratio if tally.trials == 0 else max(tally.most, ratio)
        tally.trials += 1
        tally.total += ratio
        pending.cell = NONE
    if (
        pending.cell == NONE
        and influence.state == State.CONTROLLER
        and influence.plan.choice_tick == world.tick
    ):
        pending.cell = influence.plan.situation * MAX_MANEUVERS + influence.plan.maneuver
        pending.end_tick = world.tick + doctrine.span_ticks
        pending.lead = lead


@cache
def influence_brain_plug() -> int:
    return address_of(_think, allocate(Match), allocate(Stage), allocate(Doctrine), 0)
