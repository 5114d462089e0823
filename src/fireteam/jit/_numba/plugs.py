"""Calls by address, from one entry point into another or into Python. Each is compiled only if it is used."""

import ctypes
from collections.abc import Callable, Hashable
from typing import Any, Generic, cast

import numba
import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic, overload

from fireteam.jit._numba.compile_notice import warm_up
from fireteam.jit.records import Record, SomeRecord, dtype_of

_PLUGGED: dict[int, Callable[..., None]] = {}  # For callers that run as plain Python.


def address_of(entry: Any, *arguments: object) -> int:
    """Compile an entry point for arguments like these, and return its address. It must return nothing."""
    address = id(entry)
    if not numba.config.DISABLE_JIT:
        signature = tuple(map(numba.typeof, arguments))
        warm_up(entry.compile, signature)
        compiled = entry.overloads[signature]
        address = compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
    _PLUGGED[address] = entry
    return address


def call_at(address: int, arguments: tuple[Any, ...]) -> None:
    """Call the entry point at an address.

    The arguments must have the types that `address_of` was shown. Nothing checks that.
    """
    _PLUGGED[address](*arguments)


def _compile_call(address: Any, arguments: Any) -> Any:
    return lambda address, arguments: _native_call(address, arguments)


def _type_native_call(typing: Any, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        pointer = convention.get_function_type(types.none, arguments.types).as_pointer()
        callee, given = builder.inttoptr(values[0], pointer), cgutils.unpack_tuple(builder, values[1])
        status, _ = convention.call_function(builder, callee, types.none, arguments.types, given)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return types.none(address, arguments), generate


_native_call = intrinsic(_type_native_call)
overload(call_at, strict=False)(_compile_call)


def address_of_record(record: Record) -> int:
    return int(np.asarray(record).ctypes.data)


def _record_at(address: int, dtype: np.dtype[Any]) -> Any:
    return np.frombuffer(memoryview((ctypes.c_char * dtype.itemsize).from_address(int(address))), dtype)[0]


def finder_of(record: type[SomeRecord]) -> Callable[[int], SomeRecord]:
    """A function for kernels that gives the record at an address. Nothing checks that one is there."""
    dtype = dtype_of(cast(Hashable, record))

    def find(address: int) -> SomeRecord:
        return cast(SomeRecord, _record_at(address, dtype))

    def typed(typing: Any, address: Any) -> Any:
        kind = numba.from_dtype(dtype)
        return kind(address), lambda context, builder, _, values: builder.inttoptr(
            values[0], context.get_value_type(kind)
        )

    native = intrinsic(typed)
    overload(find, strict=False)(lambda address: lambda address: native(address))
    return find


class PythonPlug(Generic[SomeRecord]):
    """A Python function of one record, for `call_python`. Keep it for as long as its address is in use."""

    def __init__(self, function: Callable[[SomeRecord], None], record: type[SomeRecord]) -> None:
        self.function, self.address = function, id(self)
        self._dtype = dtype_of(cast(Hashable, record))

    def __call__(self, pointer: int) -> None:
        self.function(_record_at(pointer, self._dtype))


def call_python(address: int, record: Record) -> None:
    """Call the `PythonPlug` at an address. Compiled code takes the GIL for it, and exceptions propagate."""
    ctypes.cast(address, ctypes.py_object).value.function(record)


def _compile_python_call(address: Any, record: Any) -> Any:
    return lambda address, record: _python_call(address, record)


def _type_python_call(typing: Any, address: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        pointer = python.long_from_ssize_t(builder.ptrtoint(values[1], cgutils.intp_t))
        result = python.call_function_objargs(builder.inttoptr(values[0], python.pyobj), [pointer])
        python.decref(pointer)
        python.decref(result)
        python.gil_release(lock)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
            context.call_conv.return_exc(builder)
        return context.get_dummy_value()

    return types.none(address, record), generate


_python_call = intrinsic(_type_python_call)
overload(call_python, strict=False)(_compile_python_call)
