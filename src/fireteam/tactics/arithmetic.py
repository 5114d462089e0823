"""Tree arithmetic, shared by the interpreter and the simplifier so that they cannot disagree."""

from fireteam.core.maths import clamp
from fireteam.jit.decorators import kernel
from fireteam.tactics.instructions import LARGEST, Op

_TINY = 1e-300  # A divisor below this counts as zero, so no quotient overflows.


@kernel
def combine(op: int, left: float, right: float) -> float:
    """A comparison, as 1 or 0, or a sum that saturates."""
    if op == Op.LESS:
        return 1.0 if left < right else 0.0
    if op == Op.GREATER:
        return 1.0 if left > right else 0.0
    if op == Op.EQUAL:
        return 1.0 if left == right else 0.0
    if op == Op.ADD:
        result = left + right
    elif op == Op.SUBTRACT:
        result = left - right
    elif op == Op.MULTIPLY:
        result = left * right
    else:
        result = 1.0 if counts_as_zero(right) else left / right
    return clamp(result, -LARGEST, LARGEST)


@kernel
def counts_as_zero(divisor: float) -> bool:
    return abs(divisor) < _TINY
