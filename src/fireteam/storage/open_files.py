"""Writing CSV files that a user may be looking at. On Windows, a spreadsheet locks the file that it shows."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_SECONDS_BETWEEN_TRIES = 0.5

_log = logging.getLogger("fireteam")


@contextmanager
def unless_open_elsewhere(path: Path) -> Iterator[None]:
    """Skip the write, with a warning, if the file is locked.

    Use it for data that is also stored elsewhere.
    """
    try:
        yield
    except PermissionError:
        _log.warning("%s is open in another program, or read-only, so it is out of date.", path)


def once_closed(path: Path, write: Callable[[], None]) -> None:
    """Wait until the file is unlocked, and then write it. Use it for data that has no other copy."""
    has_warned = False
    while True:
        try:
            return write()
        except PermissionError:
            if not os.access(path, os.W_OK):  # The file is not writable at all, so waiting would not help.
                raise
        if not has_warned:
            _log.warning("%s is open in another program. Close it there, and the work goes on.", path)
        has_warned = True
        time.sleep(_SECONDS_BETWEEN_TRIES)
