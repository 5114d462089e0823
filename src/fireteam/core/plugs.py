"""Calls from one entry point into another by its address, so that each is compiled only if it is used."""

from collections.abc import Callable
from typing import Any

import numba
from numba.core import cgutils, types
from numba.extending import intrinsic, overload

from fireteam.core.compile import warm_up

_PLUGGED: dict[int, Callable[..., None]] = {}  # For callers that run as plain Python.


def address_of(entry: Any, *arguments: object) -> int:
    """Compile an entry point that returns nothing, for arguments like these."""
    address = id(entry)
    if not numba.config.DISABLE_JIT:
        signature = tuple(map(numba.typeof, arguments))
        warm_up(entry.compile, signature)
        compiled = entry.overloads[signature]
        address = compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
    _PLUGGED[address] = entry
    return address


def call_at(address: int, arguments: tuple[Any, ...]) -> None:
    """The arguments must have the types that `address_of` was shown. Nothing checks that."""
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
