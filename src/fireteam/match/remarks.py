"""Telling users what was made up or looks wrong in a level, as `check` does."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fireteam.scenario.placing import Placing

_log = logging.getLogger("fireteam")
_told: ContextVar[set[str] | None] = ContextVar("remarks that were logged", default=None)
_is_silent = ContextVar("whether no remark is logged", default=False)


def log_remarks(placing: "Placing") -> None:
    told = _told.get()
    for line in () if _is_silent.get() else (*placing.notes, *placing.warnings):
        if told is None or line not in told:
            _log.log(logging.WARNING if line in placing.warnings else logging.INFO, "%s", line)
        if told is not None:
            told.add(line)


@contextmanager
def each_remark_once() -> Iterator[None]:
    token = _told.set(set())
    try:
        yield
    finally:
        _told.reset(token)


@contextmanager
def no_remarks() -> Iterator[None]:
    token = _is_silent.set(True)
    try:
        yield
    finally:
        _is_silent.reset(token)
