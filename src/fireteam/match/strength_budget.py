"""How long each trial on the firing range lasts, so that no scenario is slow to start."""

from collections.abc import Sequence
from typing import NamedTuple

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_SHOTS, TICKS_PER_SECOND
from fireteam.engine.world import WHEEL_SLOTS

# Work is counted in steps. One is a test of a shot in flight, and the others were timed against that.
MOST_STEPS = 60_000_000
_STEPS_IN_A_TICK, _STEPS_IN_A_THOUGHT, _STEPS_IN_A_PELLET = 8, 40, 8

FULL_TICKS = 90 * TICKS_PER_SECOND
_LENGTHS = (FULL_TICKS, *(seconds * TICKS_PER_SECOND for seconds in (45, 20, 10)))


class Load(NamedTuple):
    """What makes one trial costly. Speeds are in lengths a tick."""

    think_ticks: int
    interval_ticks: float
    pellets: int
    shot_speed: float
    target_speed: float
    distance: float

    def steps(self, ticks: int) -> float:
        pellets = self.pellets * (ticks / self.interval_ticks + 1)
        bots = ticks * (_STEPS_IN_A_TICK + _STEPS_IN_A_THOUGHT / self.think_ticks)
        return bots + pellets * (_STEPS_IN_A_PELLET + self._tests_of_a_miss(ticks))

    def ticks_within(self, steps: float) -> int:
        """The longest trial that takes no more steps, or else the shortest."""
        # Misses fly far here, so a weapon gets no more shots in all than the pool holds.
        most = int(MAX_SHOTS // self.pellets * self.interval_ticks)
        lengths = [min(ticks, most) for ticks in _LENGTHS]
        return next((ticks for ticks in lengths if self.steps(ticks) <= steps), lengths[-1])

    def _tests_of_a_miss(self, ticks: int) -> float:
        """It flies for half of the trial on average, and is tested whenever the target could have met it."""
        if self.shot_speed == 0:
            return 0.0
        can_be_caught = self.shot_speed <= self.target_speed
        sleep = min(max(self.distance / self.target_speed, 1), WHEEL_SLOTS) if can_be_caught else WHEEL_SLOTS
        return ticks / 2 / sleep


def trial_lengths(loads: Sequence[Load]) -> dict[Load, int]:
    """Ticks for each trial. All are whole if the limit allows, and otherwise the costliest are cut first."""
    allowance = float(MOST_STEPS)  # For one trial.
    while allowance >= 1:
        lengths = {load: load.ticks_within(allowance) for load in set(loads)}
        steps = sum(load.steps(lengths[load]) for load in loads)
        if steps <= MOST_STEPS:
            return lengths
        allowance /= 2
    raise InputError(
        f"weapons: measuring their strength for the influence brains would take {steps:,.0f} steps, and the "
        f"limit is {MOST_STEPS:,}. Make more of the bots alike, raise game.think_interval, or give the "
        "weapons fewer or faster shots."
    )
