"""Compiled code on disk: a file for each entry point and signature, under a checksum.

Numba's own cache runs whatever bytes it finds, refuses a folder that it cannot write, and imports all that
it could compile before it looks. This one does none of those.
"""

import hashlib
import inspect
import logging
import pickle
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_KEY_LENGTH = 16

_log = logging.getLogger("fireteam")


def keep_on_disk(entry: Any, function: Callable[..., object], folder: Path) -> None:
    entry._cache = CheckedCache(function, folder)


class CheckedCache(NullCache):  # type: ignore[misc]
    """A cache that verifies each file. One that is missing, damaged or misplaced is compiled again."""

    def __init__(self, function: Callable[..., object], folder: Path) -> None:
        self._name, self._folder = function.__name__, folder
        self._source = Path(inspect.getfile(function)).read_bytes()

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        path = self._path(signature, target_context.codegen())
        try:
            content = path.read_bytes()
        except OSError:
            return None
        checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum != self._checksum(path, code):
            return None
        return CompileResult._rebuild(target_context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:
            raise TypeError(f"{self._name} holds an address, such as a large global's, so it cannot be kept.")
        path, code = self._path(signature, compiled.codegen), dumps(compiled._reduce())
        try:
            _replace(path, self._checksum(path, code) + code)
        except OSError as error:
            _warn_once(self._folder, error.strerror)

    def _path(self, signature: Any, codegen: Any) -> Path:
        """The cache file's path, which depends on the function's source, its arguments' types and the CPU."""
        target = repr((list(map(str, signature)), codegen.magic_tuple()))
        key = hashlib.sha256(self._source + target.encode()).hexdigest()[:_KEY_LENGTH]
        return self._folder / f"{self._name}-{key}.bin"

    def _checksum(self, path: Path, code: bytes) -> bytes:
        """A hash of the code and its folder and file names, so that a misplaced file fails the check."""
        return hashlib.sha256(f"{self._folder.name}/{path.name}".encode() + code).digest()


def _replace(path: Path, content: bytes) -> None:
    """Replace a file in one step. Each writer uses its own temporary name, since several may run at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


@cache
def _warn_once(folder: Path, reason: str) -> None:
    _log.warning(
        "Could not keep the compiled engine in %s: %s. Set FIRETEAM_CACHE to another folder.", folder, reason
    )
