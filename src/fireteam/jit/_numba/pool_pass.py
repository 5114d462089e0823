"""A compiler pass by which a record's pool reads as an array, as its other array fields do."""

from typing import Any

from numba.core import cgutils, ir, types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.extending import intrinsic
from numba.np.arrayobj import make_array, populate_array

from fireteam.jit.records import POOL_FIELDS, POOL_NAMES

_WORD = cgutils.intp_t


@register_pass(mutates_CFG=False, analysis_only=False)
class OpenPools(FunctionPass):  # type: ignore[misc]
    """Types are not known yet, so it wraps every attribute that has the name of some pool."""

    _name = "fireteam_open_pools"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            block.body = [each for step in block.body for each in _opened(step, block.scope)]
        return True


def _opened(step: Any, scope: Any) -> list[Any]:
    value = getattr(step, "value", None)
    if not (isinstance(value, ir.Expr) and value.op == "getattr" and value.attr in POOL_NAMES):
        return [step]
    field, function = scope.make_temp(step.loc), scope.make_temp(step.loc)
    return [
        ir.Assign(value, field, step.loc),
        ir.Assign(ir.Global("_elements", _elements, step.loc), function, step.loc),
        ir.Assign(ir.Expr.call(function, [field], (), step.loc), step.target, step.loc),
    ]


def _type_elements(typing: Any, field: Any) -> Any:
    if not (isinstance(field, types.Record) and tuple(field.fields) == POOL_FIELDS):
        return field(field), lambda context, builder, signature, values: values[0]
    first: Any = field.typeof("first")
    return types.Array(first.dtype, 1, "C")(field), _make_array


def _make_array(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (pool,), kind = signature.args, signature.return_type
    offset, more = (
        builder.load(cgutils.get_record_member(builder, values[0], pool.offset(name), _WORD))
        for name in ("distance", "more")
    )
    first = cgutils.get_record_member(builder, values[0], pool.offset("first"), cgutils.int8_t)
    array, size = (
        make_array(kind)(context, builder),
        _WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype))),
    )
    # By way of an integer, or LLVM would take the elements for a part of the record.
    data = builder.inttoptr(builder.add(builder.ptrtoint(first, _WORD), offset), array.data.type)
    populate_array(
        array, data, shape=[builder.add(more, _WORD(1))], strides=[size], itemsize=size, meminfo=None
    )
    return array._getvalue()


_elements = intrinsic(_type_elements)
