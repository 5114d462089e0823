"""Records: annotated classes that describe NumPy structured types.

A record is one block of memory with no reference counts, so a kernel gets it as a bare pointer.
The class is never instantiated. It gives mypy the fields, and `dtype_of` the layout.
"""

import mmap
import sys
import weakref
from collections.abc import Hashable
from functools import cache
from itertools import count
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Element = TypeVar("Element")
SomeRecord = TypeVar("SomeRecord", bound="Record")

# Narrower types promote differently when the JIT is off.
_SCALARS: dict[object, type] = {float: np.float64, int: np.int64}
_WORD_BYTES = 8
_LINE_BYTES = 64
_NO_RESERVE = 0x4000 if sys.platform == "linux" else 0  # MAP_NORESERVE, which Python names from 3.13 on.

# A pool holds its first element itself. Once resized, it has all in one of `_pools`, `distance` bytes away.
POOL_FIELDS = ("key", "distance", "more", "first")
POOL_NAMES: set[str] = set()
_pools: dict[int, NDArray[Any]] = {}
_keys = count(1)


class Array(Protocol[Element]):
    """A run of values. As a field it is written `Annotated[Array[Element], length]`."""

    def __getitem__(self, index: int, /) -> Element: ...
    def __setitem__(self, index: int, value: Element, /) -> None: ...
    def __len__(self) -> int: ...


class Pool(Array[Element], Protocol[Element]):
    """A field that is an array of one element, until `resize` gives it more."""


class Record:
    """Base of every record class."""


class Aligned(Record):
    """A record that starts on a cache line, so that no lanes straddle two.

    A record that holds one must be `Aligned` too.
    """


class _Fields(np.void):  # type: ignore[misc]
    """A record in Python. Its fields are attributes, as in `np.record`, but several times as quick."""

    def __getattr__(self, name: str) -> Any:
        try:
            return _elements(self[name]) if name in POOL_NAMES else self[name]
        except (IndexError, ValueError):
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def _elements(field: Any) -> Any:
    if field.dtype.names != POOL_FIELDS:
        return field
    return _pools[key] if (key := int(field["key"])) else field["first"]


@cache
def dtype_of(record: type[Record]) -> np.dtype[Any]:
    """The NumPy layout of a record class."""
    hints = get_type_hints(record, include_extras=True)
    shadowed = [name for name in hints if hasattr(np.void, name)]
    if shadowed:
        raise TypeError(f"{record.__name__}: with the JIT off, NumPy's own attributes would hide {shadowed}")
    # Bools go first, so that no record ends in padding: on each call into compiled code, NumPy would
    # spell that padding out for every element of every array, which takes milliseconds.
    fields: list[tuple[str, Any]] = [(name, np.bool_) for name, hint in hints.items() if hint is bool]
    _pad(fields, _LINE_BYTES if issubclass(record, Aligned) and fields else _WORD_BYTES)
    for name, hint in hints.items():
        if isinstance(hint, type) and issubclass(hint, Aligned):
            _pad(fields, _LINE_BYTES)
        if get_origin(hint) is Pool:
            POOL_NAMES.add(name)
        if hint is not bool:
            fields.append((name, _field_type(hint)))
    _pad(fields, _LINE_BYTES if issubclass(record, Aligned) else _WORD_BYTES)
    return np.dtype((_Fields, np.dtype(fields, align=True)))


def _pad(fields: list[tuple[str, Any]], multiple: int) -> None:
    if missing := -np.dtype(fields).itemsize % multiple:
        fields.append((f"padding_{len(fields)}", (np.uint8, (missing,))))


def _field_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        array, length = get_args(hint)
        return (_field_type(get_args(array)[0]), (length,))
    if get_origin(hint) is Pool:
        kinds = [np.int64] * 3 + [(_field_type(get_args(hint)[0]), (1,))]
        return np.dtype(list(zip(POOL_FIELDS, kinds, strict=True)), align=True)
    return _SCALARS.get(hint) or dtype_of(hint)


def allocate(record: type[SomeRecord]) -> SomeRecord:
    """A new record of zeros. Capacity that is never touched takes no memory."""
    return cast(SomeRecord, _aligned_zeros(1, dtype_of(cast(Hashable, record)))[0])


def _aligned_zeros(length: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    memory = np.zeros(length * dtype.itemsize + _LINE_BYTES, np.uint8)
    return np.ndarray(length, dtype, memory, -memory.ctypes.data % _LINE_BYTES)


def reserve(record: type[Record], length: int) -> NDArray[Any]:
    """An array of zeroed records that takes memory only where it is touched.

    It is mapped directly, since NumPy would ask for huge pages and so fill what is never used.
    """
    dtype = dtype_of(cast(Hashable, record))
    if sys.platform == "win32":
        return np.zeros(length, dtype)
    return np.frombuffer(mmap.mmap(-1, length * dtype.itemsize, mmap.MAP_PRIVATE | _NO_RESERVE), dtype)


def resize(record: Record, name: str, length: int) -> NDArray[Any]:
    """Let a pool hold this many, with its elements so far and then zeros. Earlier views of it go stale."""
    field, old = cast(Any, record)[name], getattr(record, name)
    if length <= len(old):
        return cast("NDArray[Any]", old)
    if not field["key"]:
        field["key"] = next(_keys)
        weakref.finalize(_memory_of(record), _pools.pop, int(field["key"]), None).atexit = False
    elements = _pools[int(field["key"])] = _aligned_zeros(length, old.dtype)
    elements[: len(old)] = old
    field["distance"], field["more"] = elements.ctypes.data - field["first"].ctypes.data, length - 1
    return elements


def _memory_of(record: Any) -> Any:
    while isinstance(record.base, np.ndarray | np.void):
        record = record.base
    return record


def as_numpy(array: Array[Any]) -> NDArray[Any]:
    """An array field, for Python to work on in bulk."""
    return cast("NDArray[Any]", array)


def copy_of(record: SomeRecord) -> SomeRecord:
    return cast(SomeRecord, np.array([record])[0])


def boxed(record: SomeRecord) -> Array[SomeRecord]:
    """An allocated record as an array of one. Passing a large record itself to compiled code is slow."""
    return cast(Array[SomeRecord], cast(Any, record).base)
