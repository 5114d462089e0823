"""Calling compiled code: from Python, or from other compiled code by its address."""

from fireteam.jit._numba.compile_notice import warm_up
from fireteam.jit._numba.plugs import (
    PythonPlug,
    address_of,
    address_of_record,
    call_at,
    call_python,
    finder_of,
)

__all__ = ["PythonPlug", "address_of", "address_of_record", "call_at", "call_python", "finder_of", "warm_up"]
