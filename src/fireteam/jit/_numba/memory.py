"""Raw memory: copying a stretch of it, and claiming a word of it before any other thread does."""

import ctypes
import threading
from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic, overload

from fireteam.jit.records import Array

UNCLAIMED = 0

_claiming = threading.Lock()  # For callers that run as plain Python.


def copy_bytes(to: int, source: int, count: int) -> None:
    """From one address to another. Nothing checks either, and the two stretches must not overlap."""
    ctypes.memmove(int(to), int(source), int(count))


def claim(owners: Array[int], place: int, owner: int) -> bool:
    """Take a place unless another has it. Returns whether it is now this owner's."""
    with _claiming:
        if owners[place] == UNCLAIMED:
            owners[place] = owner
        return bool(owners[place] == owner)


def _type_copy(typing: Any, to: Any, source: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        ends = (builder.inttoptr(address, cgutils.voidptr_t) for address in values[:2])
        cgutils.raw_memcpy(builder, *ends, values[2], 1)
        return context.get_dummy_value()

    return types.none(types.int64, types.int64, types.int64), generate


def _type_claim(typing: Any, owners: Any, place: Any, owner: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        word = builder.gep(context.make_array(owners)(context, builder, values[0]).data, [values[1]])
        swap = builder.cmpxchg(word, values[2].type(UNCLAIMED), values[2], "monotonic", "monotonic")
        before, was_free = cgutils.unpack_tuple(builder, swap, 2)
        return builder.or_(was_free, builder.icmp_signed("==", before, values[2]))

    return types.boolean(owners, types.int64, types.int64), generate


_copy, _claim = intrinsic(_type_copy), intrinsic(_type_claim)
overload(copy_bytes, strict=False)(
    lambda to, source, count: lambda to, source, count: _copy(to, source, count)
)
overload(claim, strict=False)(
    lambda owners, place, owner: lambda owners, place, owner: _claim(owners, place, owner)
)
