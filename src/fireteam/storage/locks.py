"""One process at a time in a folder or on a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from fireteam.core.errors import InputError


@contextmanager
def holding(lock_file: Path, refusal: str) -> Iterator[None]:
    lock = FileLock(lock_file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(refusal) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def holding_folder(path: Path) -> Iterator[None]:
    """Lock a folder for this process, creating the folder if it does not exist."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError, PermissionError) as error:
        raise InputError(f"{path}: cannot make a folder there: {error.strerror}.") from None
    with holding(
        path / ".lock", f"{path}: another run is using it. Wait for that, or choose another folder."
    ):
        yield
