"""A trained policy as a plug: before a bot's tactics run, it chooses which action's tree they are."""

import math
from functools import cache

from fireteam.brains.user.network import Network, Scratch, run_network
from fireteam.core.maths import decay
from fireteam.core.random import Stream, fraction
from fireteam.jit.calls import address_of, call_python, finder_of
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.records import Record, allocate
from fireteam.scenario.stage import Stage
from fireteam.sim.observations import Menu, is_open, observe
from fireteam.sim.state import Match


class Chooser(Record):
    """A policy, fitted to one side of a scenario. Its menu's programs count from the seat's first action."""

    is_greedy: bool
    menu: Menu
    network: Network


_chooser_at = finder_of(Chooser)


@entry_point
def _choose(match: Match, stage: Stage, index: int) -> None:
    mind, belief, scratch = match.minds[index], match.world.bots[index].belief, match.scratch
    chooser = _chooser_at(mind.seat.chooser)
    menu = chooser.menu
    if belief.tick % menu.step_ticks != 0:
        if belief.tick - mind.chosen_tick > menu.step_ticks:  # It waits out the step in which it respawns.
            mind.seat.program = mind.seat.first_action
        return
    mind.chosen_tick = belief.tick
    for feature in range(menu.feature_count):
        scratch.values[feature] = 0.0
    scratch.met = observe(scratch.values, belief, menu, match.buffer.situation, stage.rules, stage.level)
    if mind.seat.asker != 0:
        scratch.bot, scratch.tick = index, belief.tick
        call_python(mind.seat.asker, scratch)
    else:
        run_network(chooser.network, scratch)
        best = _best(scratch, menu)
        scratch.action = best if chooser.is_greedy else _drawn(scratch, menu, best, mind.influence.random)
    mind.seat.program = mind.seat.first_action + menu.actions[scratch.action].program


@kernel
def _best(scratch: Scratch, menu: Menu) -> int:
    best, highest = 0, -math.inf
    for action in range(menu.action_count):
        if is_open(menu, action, scratch.met) and scratch.sums[action] > highest:
            best, highest = action, scratch.sums[action]
    return best


@kernel
def _drawn(scratch: Scratch, menu: Menu, best: int, random: Stream) -> int:
    """One of the open actions, by the softmax of their scores."""
    total = 0.0
    for action in range(menu.action_count):
        if is_open(menu, action, scratch.met):
            total += decay(scratch.sums[best] - scratch.sums[action])
        scratch.values[action] = total
    drawn = fraction(random) * total
    for action in range(menu.action_count):
        if drawn < scratch.values[action]:
            return action
    return best


@cache
def policy_plug() -> int:
    return address_of(_choose, allocate(Match), allocate(Stage), 0)
