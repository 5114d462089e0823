"""The data files that ship in the package."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_FIRST_RELEASE = _PACKAGE / "storage" / "first_release"
_is_first_release = ContextVar("is_first_release", default=False)


def shipped_text(name: str) -> str:
    """`name` is a path within the package."""
    return _text(name, _is_first_release.get())


@cache
def _text(name: str, is_first_release: bool) -> str:
    earlier = _FIRST_RELEASE / Path(name).name
    return (earlier if is_first_release and earlier.exists() else _PACKAGE / name).read_text("utf-8")


@contextmanager
def as_in_the_first_release() -> Iterator[None]:
    """Read those files as they were. What that release stored holds hashes of them, and not copies."""
    token = _is_first_release.set(True)
    try:
        yield
    finally:
        _is_first_release.reset(token)
