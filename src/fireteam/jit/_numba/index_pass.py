"""A compiler pass that stops a negative index from counting back from the end of an array.

Numba tests the sign of every index, loop counters included, which costs the engine an eighth of its speed.
So no kernel may index with a negative number. With bounds checks on, one that does raises IndexError.
"""

from typing import Any

from numba.core import ir, types
from numba.core.compiler_machinery import FunctionPass, register_pass


@register_pass(mutates_CFG=False, analysis_only=False)
class UnsignedIndices(FunctionPass):  # type: ignore[misc]
    _name = "fireteam_unsigned_indices"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        for step, signature in list(state.calltypes.items()):
            is_indexing = isinstance(step, ir.SetItem) or (isinstance(step, ir.Expr) and step.op == "getitem")
            if is_indexing and isinstance(signature.args[0], types.Array):
                array, _, *value = signature.args
                del state.calltypes[step]
                state.calltypes[step] = signature.replace(args=(array, types.uintp, *value))
        return True
