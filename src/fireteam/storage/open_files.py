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
    """For a file that only repeats what is stored elsewhere, and so may be left as it is."""
    try:
        yield
    except PermissionError:
        _log.warning("%s is open in another program, or read-only, so it is out of date.", path)


def once_closed(path: Path, write: Callable[[], None]) -> None:
    """For the only copy of something: wait until the file can be written."""
    has_warned = False
    while True:
        try:
            return write()
        except PermissionError:
            if not os.access(path, os.W_OK):  # No lock explains that, so waiting would not help.
                raise
        if not has_warned:
            _log.warning("%s is open in another program. Close it there, and the work goes on.", path)
        has_warned = True
        time.sleep(_SECONDS_BETWEEN_TRIES)
