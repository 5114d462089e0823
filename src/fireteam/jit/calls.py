"""Calling compiled code: from Python, or from other compiled code by its address."""

from fireteam.jit._numba.compile_notice import warm_up
from fireteam.jit._numba.plugs import PythonPlug, address_of, call_at, call_python

__all__ = ["PythonPlug", "address_of", "call_at", "call_python", "warm_up"]
