"""A team's states and its controller as a plug, which is compiled only for games that have them."""

from functools import cache

from fireteam.bot.belief import NONE
from fireteam.brains.command.obedience import keep_time
from fireteam.brains.command.orders import command, take_command
from fireteam.brains.command.protocol import speak, team_state
from fireteam.brains.influence.state import State
from fireteam.engine.scoring import best_rival_points
from fireteam.engine.world import World
from fireteam.jit.calls import address_of, call_at
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.records import allocate
from fireteam.scenario.rules import Rules, Scoring
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match
from fireteam.teams.records import MAX_MANEUVERS, PARTS_OF_A_POINT, Doctrine


@entry_point
def _take_place(match: Match, stage: Stage, doctrine: Doctrine, index: int) -> None:
    """A team state outranks the autonomous one."""
    influence, bot, rules = match.minds[index].influence, match.world.bots[index], stage.rules
    state = team_state(influence, bot.belief, rules)
    if (state == NONE) != (influence.state < State.CONTROLLER):
        influence.since_tick = bot.belief.tick
    if state == State.CONTROLLER and influence.state != State.CONTROLLER:
        take_command(influence, doctrine, bot.belief, rules)
    influence.state = influence.instinct if state == NONE else state
    speak(bot.outbox, state, doctrine.reports_to_all, bot.belief, rules)
    if state == State.CONTROLLER:
        if doctrine.recognises:
            call_at(doctrine.recognition_plug, (match, stage, doctrine, index))
        command(bot.outbox, influence, doctrine, match.assessment, bot.belief, rules, stage.level)
    keep_time(bot.belief)
    if doctrine.exploring > 0.0:
        _score_choices(match, stage, doctrine, index)


@kernel
def _score_choices(match: Match, stage: Stage, doctrine: Doctrine, index: int) -> None:
    """Score a choice when its span is over, even if the controller that made it has fallen since."""
    world, influence, pending = match.world, match.minds[index].influence, match.pending
    lead = _lead(world, stage.rules, match.side, doctrine.wounds)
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


@kernel
def _lead(world: World, rules: Rules, side: int, wounds: float) -> int:
    """A wound is part of a kill. Otherwise it would pay to spend the health that the next span needs."""
    lead = float(world.points[side] - best_rival_points(world, rules, side))
    for index in range(rules.bot_count if rules.scoring == Scoring.KILLS else 0):
        bot, profile = world.bots[index], rules.profiles[index]
        wound = 1.0 - (bot.vitals.health + bot.vitals.armour) / profile.health if bot.alive else 0.0
        lead += wounds * (-wound if profile.side == side else wound)
    return round(lead * PARTS_OF_A_POINT)


@cache
def command_plug() -> int:
    return address_of(_take_place, allocate(Match), allocate(Stage), allocate(Doctrine), 0)
