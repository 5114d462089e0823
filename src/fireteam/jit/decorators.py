"""The decorators through which all compiled code goes."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import numba
from numba.extending import register_jitable

from fireteam.jit._numba import lane_intrinsics
from fireteam.jit._numba.disk_cache import keep_on_disk
from fireteam.jit._numba.pipelines import EntryCompiler, KernelCompiler, SubroutineCompiler
from fireteam.jit.cache_folder import cache_folder

Function = TypeVar("Function", bound=Callable[..., object])

# No fastmath, so results repeat on every CPU. Kernels never allocate, so they need no reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "forceinline": True}

lane_intrinsics.register()


def kernel(function: Function) -> Function:
    """Mark a function that is compiled into its callers. Called from Python, it runs as plain Python."""
    return cast(Function, register_jitable(pipeline_class=KernelCompiler, **_OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """A kernel that is too large, or too seldom run, to be copied into each of its callers."""
    return cast(Function, register_jitable(pipeline_class=SubroutineCompiler, **_OPTIONS)(function))


def users_kernel(function: Function) -> Function:
    """A function that users' compiled code calls, or is called by. It keeps Numba's usual meanings."""
    return cast(Function, register_jitable(function))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep the result on disk."""
    entry = numba.njit(pipeline_class=EntryCompiler, **_OPTIONS)(function)
    if not numba.config.DISABLE_JIT:
        keep_on_disk(entry, function, cache_folder(Path(inspect.getfile(function))))
    return cast(Function, entry)
