"""Reading files as people save them, and writing them so that a crash leaves the old or the new."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_INPUT_BYTES

_MEGABYTE = 2**20

_inputs: ContextVar[list[Path] | None] = ContextVar("files read by this command", default=None)


@contextmanager
def remembering_inputs() -> Iterator[None]:
    """Note each file that is read meanwhile, for `is_an_input`."""
    token = _inputs.set([])
    try:
        yield
    finally:
        _inputs.reset(token)


def is_an_input(path: Path) -> bool:
    return any(each.exists() and each.samefile(path) for each in _inputs.get() or ())


def read_text(path: Path, most_bytes: int = MAX_INPUT_BYTES) -> str:
    """A user's text file, in UTF-8, UTF-16 or Windows-1252, and with any line endings."""
    return decode_text(read_bytes(path, most_bytes), path)


def read_bytes(path: Path, most_bytes: int = MAX_INPUT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}.") from None
    except ValueError:
        raise InputError(f"{str(path)!r}: not a possible name for a file.") from None
    if len(data) > most_bytes:
        raise InputError(f"{path}: larger than the limit of {most_bytes // _MEGABYTE} MB.")
    if (inputs := _inputs.get()) is not None:
        inputs.append(path)
    return data


def decode_text(data: bytes, path: Path) -> str:
    from bs4 import UnicodeDammit  # Slow to load, and a preset needs no file.

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(
            f"{path}: not a text file. If it is UTF-16 with no byte order mark, save it as UTF-8."
        )
    return plain_lines(text)


def plain_lines(text: str) -> str:
    """The text with no byte order mark and with Unix line endings."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def naming_errors(path: Path) -> Iterator[None]:
    """Put a file's name on any failure to write it. A full disk's error comes with none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, after the new content has reached the disk. It keeps its permissions."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A pipe or a device is written to, not replaced.
        path.write_bytes(data)
        return
    path = path.resolve() if path.is_symlink() else path
    partial = path.parent / f".{path.name}.partial"
    try:
        with naming_errors(path):
            with partial.open("wb") as file:
                if path.exists():
                    shutil.copymode(path, partial)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def append_after(path: Path, kept: int, data: bytes) -> None:
    """Add to a file's first `kept` bytes. Whatever follows them was left by a crash."""
    with naming_errors(path), path.open("ab") as file:
        file.truncate(kept)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
