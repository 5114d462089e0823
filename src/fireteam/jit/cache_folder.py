"""Where an entry point's compiled code is kept. The folder is named for all the source that went into it.

Numba looks only at an entry point's own file, so it would run stale code after a change to a callee.
"""

import hashlib
import os
import re
import sys
from functools import cache
from pathlib import Path

import llvmlite
import numba
import numpy as np
import platformdirs

_PACKAGE = Path(__file__).parent.parent
_FOLDER_NAME_LENGTH = 16
# Imports inside a function are left out, since compiled code cannot reach them.
_IMPORT = re.compile(rb"^from fireteam((?:\.\w+)*) import (\([^)]*\)|.*)", re.MULTILINE)


def cache_folder(source: Path) -> Path:
    root = os.environ.get("FIRETEAM_CACHE") or platformdirs.user_cache_dir("fireteam", appauthor=False)
    return Path(root).absolute() / _fingerprint(source)


def sources_of(source: Path) -> list[Path]:
    """The files of the package that a file imports, directly or through others."""
    found, waiting = set[Path](), [source]
    while waiting:
        new = _read(waiting.pop())[1] - found
        found |= new
        waiting += new
    return sorted(found)


@cache
def _fingerprint(source: Path) -> str:
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    versions = numba.__version__, llvmlite.__version__, np.__version__, sys.version
    digest = hashlib.sha256(repr((versions, settings)).encode())
    for each in sources_of(source):
        digest.update(_read(each)[0])
    return digest.hexdigest()[:_FOLDER_NAME_LENGTH]


@cache
def _read(source: Path) -> tuple[bytes, set[Path]]:
    """A file's hash, and the files of the package that it imports."""
    text, imported = source.read_bytes(), set()
    for module, names in _IMPORT.findall(text):
        imported.update(_files_for(module.decode(), tuple(re.findall(r"\w+", names.decode()))))
    return hashlib.sha256(text).digest(), imported


@cache
def _files_for(module: str, names: tuple[str, ...]) -> list[Path]:
    """The module's own file or, if it is a package, those of the modules that are taken from it."""
    path = _PACKAGE.joinpath(*module.split("."))
    if not path.is_dir():
        return [path.with_suffix(".py")]
    return [file for name in ("__init__", *names) if (file := path / f"{name}.py").exists()]
