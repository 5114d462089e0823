"""Reading files as people save them, and writing them so that a crash leaves the old or the new."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.core.limits import MAX_INPUT_BYTES

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MEGABYTE = 2**20
_NOT_TEXT = "not a text file. If it is UTF-16 with no byte order mark, save it as UTF-8."

_at_hand: ContextVar[dict[str, str] | None] = ContextVar("files at hand", default=None)


@contextmanager
def files_noted() -> Iterator[dict[str, str]]:
    """The text of each file that is read meanwhile, to send where there is no such disk."""
    texts: dict[str, str] = {}
    with files_supplied(texts):
        yield texts


@contextmanager
def files_supplied(texts: dict[str, str]) -> Iterator[None]:
    """Meanwhile, on this thread, these texts stand for the files at their paths."""
    token = _at_hand.set(texts)
    try:
        yield
    finally:
        _at_hand.reset(token)


def supplied_files() -> frozenset[tuple[str, str]]:
    return frozenset((_at_hand.get() or {}).items())


def is_supplied(path: Path) -> bool:
    return str(path) in (_at_hand.get() or {})


def read_text(path: Path, most_bytes: int = MAX_INPUT_BYTES) -> str:
    """A user's text file, in whichever Unicode encoding and with whichever line endings it was saved."""
    texts = _at_hand.get()
    if texts is None:
        return _read_from_disk(path, most_bytes)
    if str(path) not in texts:
        texts[str(path)] = _read_from_disk(path, most_bytes)
    return texts[str(path)]


def _read_from_disk(path: Path, most_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}.") from None
    except ValueError:
        raise InputError(f"{str(path)!r}: not a possible name for a file.") from None
    if len(data) > most_bytes:
        raise InputError(f"{path}: larger than the limit of {most_bytes // _MEGABYTE} MB.")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and b"\0" in data:
            raise InputError(f"{path}: {_NOT_TEXT}") from None
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not {encoding.upper()} text. Save it as UTF-8.") from None
    if "\0" in text:
        raise InputError(f"{path}: {_NOT_TEXT}")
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
    """Replace a file in one step, after the new content has reached the disk."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A pipe or a device is written to, not replaced.
        path.write_bytes(data)
        return
    path = path.resolve() if path.is_symlink() else path
    partial = path.parent / f".{path.name}.partial"
    try:
        with naming_errors(path):
            with partial.open("wb") as file:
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


def check_output(path: str | os.PathLike[str], what: str, *suffixes: str) -> None:
    """Refuse a name that could not be written, before the work that would fill it."""
    file = Path(path)
    if (suffixes and file.suffix.lower() not in suffixes) or file.is_dir() or not file.parent.is_dir():
        name = f"a name that ends in {' or '.join(suffixes)}," if suffixes else "a file's name"
        raise InputError(f"{path}: {what} needs {name} in a folder that exists.")
