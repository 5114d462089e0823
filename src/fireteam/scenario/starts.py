"""Where each bot stands, and which way it faces, as a game begins."""

from fireteam.core.limits import MAX_BOTS
from fireteam.core.maths import cosine_and_sine, radians, unit
from fireteam.level.floorplan import FloorPlan, Point
from fireteam.level.layout import Start, line_up
from fireteam.scenario.model import Scenario
from fireteam.scenario.placing import Placing, point_of
from fireteam.scenario.sides import Place, Side
from fireteam.scenario.stage import Stage

_HALF_TURN = 180


def fill_starts(stage: Stage, scenario: Scenario, placing: Placing) -> None:
    """A side has as many ways to start as its longest list of places. Shorter lists repeat."""
    for number, (name, side) in enumerate(scenario.sides.items()):
        bots = scenario.bots_of(name)
        posts = [placing.posts[bot] or [placing.starts[number]] for bot in bots]
        choices = stage.layout.sides[number].start_choices = max(map(len, posts))
        for choice in range(choices):
            starts = [stage.layout.starts[choice * MAX_BOTS + bot] for bot in bots]
            _stand(starts, [each[choice % len(each)] for each in posts], side, stage)
            for start, bot in zip(starts, side.members, strict=True):
                if bot.facing is not None:
                    _face(start, bot.facing, scenario.plan)


def _stand(starts: list[Start], points: list[Point], side: Side, stage: Stage) -> None:
    """Those who are given the same point line up around it."""
    for point in dict.fromkeys(points):
        together = [start for start, own in zip(starts, points, strict=True) if own == point]
        line_up(together, stage.level, side.largest_radius, *point)


def _face(start: Start, facing: float | Place, plan: FloorPlan) -> None:
    if isinstance(facing, int | float):
        degrees = (facing + _HALF_TURN) % (2 * _HALF_TURN) - _HALF_TURN
        start.facing_x, start.facing_y = cosine_and_sine(radians(degrees))
        return
    x, y = point_of(facing, plan)
    toward_x, toward_y, distance = unit(x - start.x, y - start.y)
    if distance > 0.0:
        start.facing_x, start.facing_y = toward_x, toward_y
