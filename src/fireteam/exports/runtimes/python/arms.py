"""One member's weapons: rounds, magazines, rates of fire, and how far its shots stray."""

from __future__ import annotations

import math
import random
from collections import defaultdict
from typing import Any

from .records import AN_INSTANT, UNKNOWN, Draw


class Arms:
    def __init__(self, agent: Any, draw: Draw = random.random) -> None:
        self.rounds: dict[str, float] = {}
        self.suppressed_until, self._draw = -math.inf, draw
        self._spent = defaultdict[str, float](float)
        self._ready_at = defaultdict[str, float](lambda: -UNKNOWN)
        self._reloaded_at = defaultdict[str, float](lambda: -UNKNOWN)
        self.belong_to(agent)

    def belong_to(self, agent: Any) -> None:
        """For a change of squad. It keeps what it has of a weapon that it carried before."""
        self._agent, self.rounds = agent, agent.loadout | self.rounds

    def magazine(self, weapon: str) -> float:
        """The share that is left."""
        return float(1.0 - self._spent[weapon] / self._agent.rules.guns[weapon].magazine)

    def is_reloading(self, weapon: str, time: float) -> bool:
        return time < self._reloaded_at[weapon] - AN_INSTANT

    def ready_in(self, weapon: str, time: float) -> float:
        return self._ready_at[weapon] - time

    def can_fire(self, weapon: str, time: float) -> bool:
        return self.ready_in(weapon, time) <= AN_INSTANT and self.rounds.get(weapon, 0.0) > 0.0

    def reload(self, weapon: str, time: float) -> bool:
        """Whether it had to. It begins when the weapon would next have been ready."""
        if not self._spent[weapon]:
            return False
        self._spent[weapon] = 0.0
        done_at = max(self._ready_at[weapon], time) + self._agent.rules.guns[weapon].reload_time
        self._ready_at[weapon] = self._reloaded_at[weapon] = done_at
        return True

    def spend(self, weapon: str, time: float, frame: float) -> bool:
        """Whether that emptied the magazine. A shot on the first frame that it could be loses no time."""
        gun, late = self._agent.rules.guns[weapon], -self.ready_in(weapon, time)
        self._ready_at[weapon] = time + max(gun.interval, gun.fuse) - (late if late < frame else 0.0)
        self.rounds[weapon] -= 0.0 if weapon in self._agent.unlimited else gun.rounds
        self._spent[weapon] += gun.rounds if gun.magazine < UNKNOWN else 0.0
        return self._spent[weapon] + gun.rounds > gun.magazine and self.reload(weapon, time)

    def aim_error(self, speed: float, watched: float, time: float) -> float:
        """In radians. Moving, near misses and a target that has only just appeared all spoil its aim."""
        agent = self._agent
        noise = agent.aim_noise + agent.added_aim_noise + agent.moving_spread * speed / agent.speed
        noise += agent.suppressed_spread if time < self.suppressed_until else 0.0
        noise += agent.settling_spread * max(1.0 - watched / agent.settling_time, 0.0)
        return min(math.radians(noise), math.pi / 2.0) * (2.0 * self._draw() - 1.0)

    def scatter(self, weapon: str) -> float:
        """In radians, for one pellet."""
        return math.radians(self._agent.rules.guns[weapon].spread) * (self._draw() + self._draw() - 1.0)
