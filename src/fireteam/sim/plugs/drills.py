"""The drills as a plug, which is compiled only for games that have them."""

from functools import cache

from fireteam.jit.calls import address_of
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import allocate
from fireteam.pilot.drills.dispatch import run_drill
from fireteam.pilot.drills.state import Scene
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match


@entry_point
def _drill(match: Match, stage: Stage, index: int) -> None:
    mind, belief, trail = match.minds[index], match.world.bots[index].belief, match.world.journal.trail
    board = match.boards[stage.rules.profiles[index].side]
    scene = Scene(
        mind.drill,
        mind.pilot,
        board,
        match.router,
        match.trial_route,
        trail,
        belief,
        stage.rules,
        stage.level,
    )
    run_drill(scene, mind.intent)


@cache
def drills_plug() -> int:
    return address_of(_drill, allocate(Match), allocate(Stage), 0)
