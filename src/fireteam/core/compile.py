"""The decorators through which all compiled code goes."""

import hashlib
import logging
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numpy as np
import platformdirs
from numba.core import event
from numba.extending import register_jitable

from fireteam.core import lowering
from fireteam.core.caching import CheckedCache
from fireteam.core.linking import KernelCompiler, SubroutineCompiler

Function = TypeVar("Function", bound=Callable[..., object])
Result = TypeVar("Result")

# No fastmath, so results repeat on every CPU. Kernels never allocate, so they need no reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "forceinline": True}
_KERNEL_LAYERS = ("core", "level", "scenario", "tactics", "doctrine", "engine", "pilot", "brains", "match")
_NO_KERNELS = "readers"  # No kernel imports from this folder.
_FOLDER_NAME_LENGTH = 16

_log = logging.getLogger("fireteam")

lowering.register()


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
    entry = numba.njit(**_OPTIONS)(function)
    if not numba.config.DISABLE_JIT:
        entry._cache = CheckedCache(function, _cache_folder())
    return cast(Function, entry)


def warm_up(entry: Callable[..., Result], *arguments: object) -> Result:
    """Call an entry point that may have to be compiled first, and log a line if so."""
    with event.install_listener("numba:compile", _NOTICE):
        return entry(*arguments)


class _Notice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, _: Any) -> None:
        if not self.given:
            self.given = True
            _log.info("Compiling the engine. Each part is compiled once, and takes up to a minute.")

    def on_end(self, _: Any) -> None:
        pass


_NOTICE = _Notice()


@cache
def _cache_folder() -> Path:
    """A folder named for all the kernels' source, since an entry point holds the code of its callees."""
    root = os.environ.get("FIRETEAM_CACHE") or platformdirs.user_cache_dir("fireteam", appauthor=False)
    return Path(root).absolute() / source_fingerprint(Path(__file__).parent.parent)


def source_fingerprint(package: Path) -> str:
    """A hash of everything that decides what the compiler makes of the package."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    versions = numba.__version__, llvmlite.__version__, np.__version__, sys.version
    digest = hashlib.sha256(repr((versions, settings)).encode())
    for layer in _KERNEL_LAYERS:
        for source in sorted((package / layer).rglob("*.py")):
            if _NO_KERNELS not in source.relative_to(package).parts:
                digest.update(source.read_bytes())
    return digest.hexdigest()[:_FOLDER_NAME_LENGTH]
