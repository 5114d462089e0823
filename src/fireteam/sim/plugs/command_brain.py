"""A team's states and its controller as a plug, which is compiled only for games that have them."""

from functools import cache

from fireteam.bot.belief import NONE
from fireteam.brains.command.obedience import keep_time
from fireteam.brains.command.orders import command, take_command
from fireteam.brains.command.protocol import speak, team_state
from fireteam.brains.influence.state import State
from fireteam.engine.scoring import best_rival_points
from fireteam.jit.calls import address_of, call_at
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.records import allocate
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match, Ratios
from fireteam.teams.records import MAX_HORIZON, MAX_MANEUVERS, Doctrine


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
    """Score a choice at its horizon, even if the controller that made it has fallen since."""
    world, influence, pending = match.world, match.minds[index].influence, match.pending
    lead = world.points[match.side] - best_rival_points(world, stage.rules, match.side)
    oldest = pending.choices[pending.scored % MAX_HORIZON]
    if pending.scored < pending.made and world.tick >= oldest.tick + doctrine.horizon * doctrine.span_ticks:
        _add_ratio(match.experience[oldest.cell], lead - oldest.lead)
        pending.scored += 1
    if influence.state != State.CONTROLLER or influence.plan.choice_tick != world.tick:
        return
    latest = pending.choices[(pending.made + MAX_HORIZON - 1) % MAX_HORIZON]
    if pending.made == 0 or world.tick >= latest.tick + doctrine.span_ticks:
        choice = pending.choices[pending.made % MAX_HORIZON]
        choice.cell = influence.plan.situation * MAX_MANEUVERS + influence.plan.maneuver
        choice.tick, choice.lead = world.tick, lead
        pending.made += 1


@kernel
def _add_ratio(tally: Ratios, ratio: int) -> None:
    tally.least = ratio if tally.trials == 0 else min(tally.least, ratio)
    tally.most = ratio if tally.trials == 0 else max(tally.most, ratio)
    tally.trials += 1
    tally.total += ratio


@cache
def command_plug() -> int:
    return address_of(_take_place, allocate(Match), allocate(Stage), allocate(Doctrine), 0)
