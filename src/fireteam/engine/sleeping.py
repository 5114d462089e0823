"""How long a test can be put off, since no body moves faster than its top speed."""

from fireteam.jit.decorators import kernel
from fireteam.jit.lanes import Number

_SPEED_MARGIN = 1.001  # Keeps a sleep from overrunning through rounding.
_LONGEST_SLEEP = 1000.0


@kernel
def speed_bound(speed: Number) -> Number:
    """A distance that a bot never covers in one tick."""
    return speed * _SPEED_MARGIN


@kernel
def wake_tick_after(tick: int, sleep: float) -> int:
    return tick + int(max(min(sleep, _LONGEST_SLEEP), 0.0))
