"""Giving points, by each kind of scoring in scenario/objectives.py."""

from fireteam.bot.belief import NONE
from fireteam.core.maths import length
from fireteam.engine.world import World
from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import members
from fireteam.scenario.rules import Rules, Scoring


@kernel
def score_deaths(world: World, rules: Rules, fallen: int) -> None:
    """`fallen` is the mask of the bots that fell on this tick."""
    if rules.scoring == Scoring.KILLS:
        for index in members(fallen):
            _credit_kill(world, rules, index)


@kernel
def score_time(world: World, rules: Rules, ticks: int) -> None:
    """For the ticks since this was last called."""
    present = _sides_present(world, rules) if world.objective.has_place else 0
    world.objective.holder = NONE
    if rules.scoring == Scoring.REACHING:  # A defender's being there hinders nobody.
        present &= ~(1 << world.objective.defender)
    for side in members(present if present & (present - 1) == 0 else 0):
        world.objective.holder = side
    if rules.scoring == Scoring.HOLDING and world.objective.holder != NONE:
        world.points[world.objective.holder] += ticks
    elif rules.scoring == Scoring.REACHING:
        for side in range(rules.side_count):
            world.points[side] = world.points[side] + ticks if (present >> side) & 1 else 0


@kernel
def _credit_kill(world: World, rules: Rules, fallen: int) -> None:
    """To an enemy that hit it last, taking turns by the tick if several did. Other deaths score nothing."""
    for offset in range(rules.bot_count):
        index = (world.tick + offset) % rules.bot_count
        side = rules.profiles[index].side
        if (world.bots[fallen].hit_by_mask >> index) & 1 and side != rules.profiles[fallen].side:
            world.points[side] += 1
            return


@kernel
def _sides_present(world: World, rules: Rules) -> int:
    """The mask of the sides that have a bot in the objective's place."""
    present, crowd, place = 0, world.crowd, world.objective
    for index in members(crowd.living):
        if length(crowd.x[index] - place.x, crowd.y[index] - place.y) <= place.radius:
            present |= 1 << rules.profiles[index].side
    return present
