"""The brains and the pilot without the engine, for beliefs that another game fills."""

from fireteam.bot.belief import target_in_view
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import Array
from fireteam.pilot.aiming import aim
from fireteam.pilot.steering import steer
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match
from fireteam.sim.thinking import think
from fireteam.tactics.instructions import Instruction
from fireteam.teams.records import Doctrine


@entry_point
def decide(
    matches: Array[Match], stages: Array[Stage], code: Array[Instruction], doctrines: Array[Doctrine]
) -> None:
    think(matches[0], stages[0], code, doctrines)


@entry_point
def set_controls(matches: Array[Match], stages: Array[Stage], index: int) -> None:
    """It steers on every call, since a body in another game does not move as the pilot expects."""
    match, stage = matches[0], stages[0]
    belief, pilot = match.world.bots[index].belief, match.minds[index].pilot
    if pilot.plan_count > 0:
        steer(pilot, match.router, belief, stage.rules, stage.level)
    pilot.controls.trigger = False
    if target_in_view(belief) and not pilot.holds_fire:
        aim(pilot, belief, belief.contacts[belief.target], stage.rules.profiles[index])
