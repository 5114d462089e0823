"""Teaches Numba the operations of `lanes.py`. LLVM fits their vectors to whatever registers the CPU has."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.registry import cpu_target
from numba.core.types.common import SimpleIteratorType
from numba.extending import lower_builtin, models, register_model, type_callable

from fireteam.jit import lanes

_VECTOR = ir.VectorType(ir.DoubleType(), lanes.WIDTH)
_FLAGS = ir.VectorType(ir.IntType(1), lanes.WIDTH)
_SHORT_MASK, _INDEX, _WORD = ir.IntType(lanes.WIDTH), ir.IntType(32), ir.IntType(64)
_NUMBER_BYTES = 8
_ARITHMETIC = {operator.add: "fadd", operator.sub: "fsub", operator.mul: "fmul", operator.truediv: "fdiv"}
_COMPARISONS = {operator.lt: "<", operator.le: "<=", operator.gt: ">", operator.ge: ">="}


class _LanesType(types.Type):
    pass


class _MembersType(SimpleIteratorType):
    pass


_LANES, _MEMBERS = _LanesType("Lanes"), _MembersType("Members", types.int64)
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
register_model(_MembersType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _WORD.as_pointer()))

_COLUMN = "column"
_ACCEPTED: dict[Any, Any] = {
    _LANES: (_LanesType, types.Float, types.Integer),
    types.float64: (types.Float, types.Integer),
    types.int64: types.Integer,
    _COLUMN: types.Array,
}


def _define(function: Any, result: Any, wanted: tuple[Any, ...], emit: Callable[..., Any]) -> None:
    """Register an operation's types and code with Numba.

    `emit` is called with the IR builder, and with each argument converted to its type in `wanted`.
    """
    is_shared = function.__module__ != lanes.__name__  # True for an operator that plain numbers have too.

    def result_for(*given: Any) -> Any:
        fits = all(isinstance(each, _ACCEPTED[kind]) for each, kind in zip(given, wanted, strict=True))
        return result if fits and (_LANES in given or not is_shared) else None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        arguments = zip(values, signature.args, wanted, strict=True)
        emitted = emit(builder, *(_convert(context, builder, *argument) for argument in arguments))
        return context.get_dummy_value() if result == types.none else emitted

    # Numba binds a call to the typer's own parameters, so their number must be right.
    typers = (lambda a: result_for(a), lambda a, b: result_for(a, b), lambda a, b, c: result_for(a, b, c))
    type_callable(function)(lambda _: typers[len(wanted) - 1])
    for place in range(len(wanted)) if is_shared else [None]:
        pattern = [_LanesType if at == place else types.Any for at in range(len(wanted))]
        lower_builtin(function, *pattern)(generate)
    if is_shared and len(wanted) > 1:
        lower_builtin(function, _LanesType, _LanesType)(generate)


def _convert(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    if wanted == _COLUMN:
        return context.make_array(given)(context, builder, value).data
    if wanted != _LANES:
        return context.cast(builder, value, given, wanted)
    if given == _LANES:
        return value
    one = builder.insert_element(_VECTOR(None), context.cast(builder, value, given, types.float64), _INDEX(0))
    return _shuffle(builder, one, [0] * lanes.WIDTH)


def _cpu_has(feature: str) -> bool:
    _, _, features = cpu_target.target_context.codegen().magic_tuple()
    return f"+{feature}" in features.split(",")


def _shuffle(builder: Any, vector: Any, places: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, lanes.WIDTH)(places))


def _call(builder: Any, name: str, *arguments: Any) -> Any:
    kind = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _address(builder: Any, column: Any, first: Any) -> Any:
    return builder.bitcast(builder.gep(column, [first]), _VECTOR.as_pointer())


def _load(builder: Any, column: Any, first: Any) -> Any:
    return builder.load(_address(builder, column, first), align=_NUMBER_BYTES)


def _store(builder: Any, column: Any, first: Any, vector: Any) -> None:
    if _cpu_has("avx2") and not _cpu_has("avx512f"):
        # The fence stops LLVM from merging a `where` into a masked store, which is slow on AMD's CPUs.
        vector = _call(builder, f"llvm.arithmetic.fence.v{lanes.WIDTH}f64", vector)
    builder.store(vector, _address(builder, column, first), align=_NUMBER_BYTES)


def _where(builder: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    return builder.select(builder.bitcast(builder.trunc(mask, _SHORT_MASK), _FLAGS), chosen, otherwise)


def _lesser(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), second, first)


def _greater(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", first, second), second, first)


def _least(builder: Any, vector: Any) -> Any:
    half = lanes.WIDTH // 2
    while half > 0:
        vector = _lesser(builder, vector, _shuffle(builder, vector, [at ^ half for at in range(lanes.WIDTH)]))
        half //= 2
    return builder.extract_element(vector, _INDEX(0))


def _pick(builder: Any, column: Any, first: Any, places: Any) -> Any:
    places = builder.fptosi(places, ir.VectorType(_INDEX, lanes.WIDTH))
    if _cpu_has("avx512f"):  # LLVM does not find this instruction by itself.
        wide = builder.zext(places, ir.VectorType(_WORD, lanes.WIDTH))
        return _call(builder, "llvm.x86.avx512.permvar.df.512", _load(builder, column, first), wide)
    # Read each value from memory. To index a register, LLVM would spill all eight lanes for each value.
    places, picked = builder.and_(places, places.type([lanes.WIDTH - 1] * lanes.WIDTH)), _VECTOR(None)
    for lane in map(_INDEX, range(lanes.WIDTH)):
        place = builder.add(first, builder.zext(builder.extract_element(places, lane), _WORD))
        picked = builder.insert_element(picked, builder.load(builder.gep(column, [place])), lane)
    return picked


def _next_member(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    mask = builder.load(values[0])
    result.set_valid(builder.icmp_unsigned("!=", mask, _WORD(0)))
    result.yield_(builder.cttz(mask, cgutils.false_bit))
    builder.store(builder.and_(mask, builder.sub(mask, _WORD(1))), values[0])


def _arithmetic(instruction: str) -> Callable[..., Any]:
    return lambda builder, first, second: getattr(builder, instruction)(first, second)


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, first, second: builder.zext(
        builder.bitcast(builder.fcmp_ordered(sign, first, second), _SHORT_MASK), _WORD
    )


def _root(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = f"v{lanes.WIDTH}f64" if signature.return_type == _LANES else "f64"
    return _call(builder, f"llvm.sqrt.{kind}", values[0])


def register() -> None:
    one, two = (_LANES,), (_LANES, _LANES)
    for function, instruction in _ARITHMETIC.items():
        _define(function, _LANES, two, _arithmetic(instruction))
    for function, sign in _COMPARISONS.items():
        _define(function, types.int64, two, _comparison(sign))
    _define(operator.neg, _LANES, one, ir.IRBuilder.fneg)
    _define(abs, _LANES, one, lambda builder, vector: _call(builder, f"llvm.fabs.v{lanes.WIDTH}f64", vector))
    _define(operator.getitem, types.float64, (_LANES, types.int64), ir.IRBuilder.extract_element)
    _define(lanes.spread, _LANES, one, lambda builder, vector: vector)
    _define(lanes.load, _LANES, (_COLUMN, types.int64), _load)
    _define(lanes.store, types.none, (_COLUMN, types.int64, _LANES), _store)
    _define(lanes.pick, _LANES, (_COLUMN, types.int64, _LANES), _pick)
    _define(lanes.where, _LANES, (types.int64, *two), _where)
    _define(lanes.lesser, _LANES, two, _lesser)
    _define(lanes.greater, _LANES, two, _greater)
    _define(lanes.least, types.float64, one, _least)
    _define(lanes.members, _MEMBERS, (types.int64,), cgutils.alloca_once_value)
    type_callable(lanes.root)(lambda _: lambda number: number if number in (_LANES, types.float64) else None)
    lower_builtin(lanes.root, types.Any)(_root)
    lower_builtin("getiter", _MembersType)(lambda context, builder, signature, values: values[0])
    lower_builtin("iternext", _MembersType)(iternext_impl(RefType.UNTRACKED)(_next_member))
