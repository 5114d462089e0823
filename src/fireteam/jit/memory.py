"""Raw memory, for kernels that save a game or share work between threads."""

from fireteam.jit._numba.memory import UNCLAIMED, claim, copy_bytes

__all__ = ["UNCLAIMED", "claim", "copy_bytes"]
