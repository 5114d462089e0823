"""The brains and the pilot without the engine, for beliefs that another game fills."""

from fireteam.core.belief import target_in_view
from fireteam.core.compile import entry_point
from fireteam.core.records import Array
from fireteam.doctrine.records import Doctrine
from fireteam.match.loop import think
from fireteam.match.state import Match
from fireteam.pilot.gunnery import aim
from fireteam.pilot.steering import steer
from fireteam.scenario.stage import Stage
from fireteam.tactics.tree import Instruction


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
    if target_in_view(belief):
        aim(pilot, belief, belief.contacts[belief.target], stage.rules.profiles[index])
