"""What ViZDoom reports, in the mirror's terms."""

import math
from typing import NamedTuple

from fireteam.bridges.doom.arms import TICS_PER_SECOND, scale_of
from fireteam.bridges.doom.wad import doom_point, player_name
from fireteam.bridges.mirror import Mirror, Pose
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.jit.records import as_numpy

_TICS_IN_A_TICK = TICS_PER_SECOND / TICKS_PER_SECOND


class Thing(NamedTuple):
    """An object that ViZDoom reports, in Doom's units, tics and degrees."""

    name: str
    id: int
    x: float
    y: float
    velocity_x: float
    velocity_y: float
    angle: float


class Atlas:
    def __init__(self, mirror: Mirror) -> None:
        scenario = mirror.scenario
        self._height, self.scale = scenario.plan.height, scale_of(scenario)
        self.bots = {player_name(bot): bot for bot in range(len(mirror.bots))}
        self.corpses = {f"Dead{name}": bot for name, bot in self.bots.items()}
        spots = as_numpy(mirror.world.items)[["x", "y"]][: mirror.world.item_count].tolist()
        self._items = {doom_point(spot, self._height, self.scale): index for index, spot in enumerate(spots)}

    def pose(self, thing: Thing, tics_ahead: float = 0.0) -> Pose:
        x, y = thing.x + thing.velocity_x * tics_ahead, thing.y + thing.velocity_y * tics_ahead
        angle, pace = math.radians(thing.angle), _TICS_IN_A_TICK / self.scale
        place = x / self.scale, self._height - y / self.scale
        return Pose(
            place, (thing.velocity_x * pace, -thing.velocity_y * pace), (math.cos(angle), -math.sin(angle))
        )

    def items(self, things: list[Thing]) -> set[int]:
        still = (thing for thing in things if thing.name not in self.bots and "Fog" not in thing.name)
        return {self._items[thing.x, thing.y] for thing in still if (thing.x, thing.y) in self._items}
