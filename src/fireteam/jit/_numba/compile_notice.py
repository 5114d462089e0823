"""Telling the user when a call has to compile first."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from numba.core import event

Result = TypeVar("Result")
_log = logging.getLogger("fireteam")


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
