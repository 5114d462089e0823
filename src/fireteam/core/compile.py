"""The decorators through which all compiled code goes."""

import hashlib
import logging
import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.extending import register_jitable

from fireteam.core import lowering
from fireteam.core.caching import QuickCache
from fireteam.core.linking import IS_TRIED_RELEASE, KernelCompiler, SubroutineCompiler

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
    folder = _cache_folder()
    if folder is None:
        return cast(Function, numba.njit(**_OPTIONS)(function))
    others_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        entry = numba.njit(cache=True, **_OPTIONS)(function)
        if IS_TRIED_RELEASE and not numba.config.DISABLE_JIT:
            entry._cache = QuickCache(function)
        return cast(Function, entry)
    finally:
        numba.config.CACHE_DIR = others_folder


def warm_up(entry: Callable[..., Result], *arguments: object) -> Result:
    """Call an entry point that may have to be compiled first, and log a line if so."""
    try:
        with event.install_listener("numba:compile", _NOTICE):
            return entry(*arguments)
    except OSError as error:
        # Only saving can fail this way, and by then the code is in memory.
        _log.warning("Could not keep the compiled engine for next time: %s", error)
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
def _cache_folder() -> Path | None:
    """A writable folder named for the kernels' source, or None.

    Numba only notices a change to an entry point's own file, and would run stale callees.
    """
    root = os.environ.get("FIRETEAM_CACHE") or platformdirs.user_cache_dir("fireteam", appauthor=False)
    folder = Path(root) / source_fingerprint(Path(__file__).parent.parent)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def source_fingerprint(package: Path) -> str:
    """A hash of everything that decides what the compiler makes of the package."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    digest = hashlib.sha256(repr((numba.__version__, sys.version, settings)).encode())
    for layer in _KERNEL_LAYERS:
        for source in sorted((package / layer).rglob("*.py")):
            if _NO_KERNELS not in source.relative_to(package).parts:
                digest.update(source.read_bytes())
    return digest.hexdigest()[:_FOLDER_NAME_LENGTH]
