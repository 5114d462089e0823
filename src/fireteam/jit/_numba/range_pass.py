"""A compiler pass that gives kernels a plainer `range`.

Numba's own keeps a count of the rounds left, in a form that LLVM often cannot see through. The loops here
make only a few rounds, so that bookkeeping is a large share of them.
"""

from typing import Any

from numba.core import cgutils, ir, types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.imputils import RefType, iternext_impl
from numba.core.types.common import SimpleIteratorType
from numba.core.types.misc import EphemeralPointer, VarArg
from numba.extending import lower_builtin, models, register_model, type_callable

_WORD = cgutils.intp_t


def _count(*limits: int) -> range:
    """The kernels' stand-in for `range`. It can only be looped over, once. A step of 0 is not checked for."""
    return range(*limits)


@register_pass(mutates_CFG=False, analysis_only=False)
class PlainRanges(FunctionPass):  # type: ignore[misc]
    _name = "fireteam_plain_ranges"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for step in block.find_insts(ir.Assign):
                if isinstance(step.value, ir.Global) and step.value.value is range:
                    step.value = ir.Global(_count.__name__, _count, step.loc)
        return True


class _CountType(SimpleIteratorType):
    pass


_COUNT = _CountType("Count", types.intp)
_MEMBERS = [("next", EphemeralPointer(types.intp)), ("stop", types.intp), ("step", types.intp)]


def _start(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    limits = [context.cast(builder, *given, types.intp) for given in zip(values, signature.args, strict=True)]
    first, stop, step, *_ = [_WORD(0)] * (len(limits) == 1) + limits + [_WORD(1)]
    count = context.make_helper(builder, _COUNT)
    count.next, count.stop, count.step = cgutils.alloca_once_value(builder, first), stop, step
    return count._getvalue()


def _next(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    count = context.make_helper(builder, _COUNT, values[0])
    value = builder.load(count.next)
    is_below, is_above = (builder.icmp_signed(sign, value, count.stop) for sign in "<>")
    result.set_valid(builder.select(builder.icmp_signed(">", count.step, _WORD(0)), is_below, is_above))
    result.yield_(value)
    builder.store(builder.add(value, count.step, flags=["nsw"]), count.next)


register_model(_CountType)(lambda manager, kind: models.StructModel(manager, kind, _MEMBERS))
type_callable(_count)(lambda _: lambda first, stop=None, step=None: _COUNT)
lower_builtin(_count, VarArg(types.Any))(_start)
lower_builtin("getiter", _CountType)(lambda context, builder, signature, values: values[0])
lower_builtin("iternext", _CountType)(iternext_impl(RefType.UNTRACKED)(_next))
