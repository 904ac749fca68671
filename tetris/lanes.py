"""Eight numbers that a kernel treats as one: a piece's placements are rated eight at a time.

numba widens integers to 64 bits and seldom vectorises short loops, so this hands LLVM its own
vector types, which it fits to any processor. Arithmetic, `min`, `max` and `abs` work lane by
lane, a plain number stands for eight of itself, and a comparison gives ones and zeros.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8

Lanes = Any  # eight int32, or eight float64; it exists only inside kernels


class _LanesType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


_INTS, _FLOATS = _LanesType(types.int32), _LanesType(types.float64)
_INT_VECTOR = ir.VectorType(ir.IntType(32), LANES)
_VECTORS = {_INTS: _INT_VECTOR, _FLOATS: ir.VectorType(ir.DoubleType(), LANES)}


@register_model(_LanesType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        super().__init__(manager, kind, _VECTORS[kind])


def _widen(context: Any, builder: Any, value: Any, source: Any, target: _LanesType) -> Any:
    if isinstance(source, _LanesType):
        return value if source == target else builder.sitofp(value, _VECTORS[target])
    blank = _VECTORS[target](ir.Undefined)
    number = context.cast(builder, value, source, target.dtype)
    first = builder.insert_element(blank, number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, blank, _INT_VECTOR(None))


def _define(functions: tuple[Any, ...], on_ints: Callable[..., Any], on_floats: Any = None) -> None:
    """Teach numba a function of two operands, at least one of which is lanes."""

    def result(a: Any, b: Any) -> _LanesType | None:
        if not isinstance(a, _LanesType) and not isinstance(b, _LanesType):
            return None
        if any(isinstance(getattr(kind, "dtype", kind), types.Float) for kind in (a, b)):
            return _FLOATS if on_floats else None
        return _INTS

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind, operands = signature.return_type, zip(values, signature.args, strict=True)
        a, b = (_widen(context, builder, *operand, kind) for operand in operands)
        return (on_ints if kind == _INTS else on_floats)(builder, a, b)

    for function in functions:
        type_callable(function)(lambda _: result)
        for other in (_LanesType, types.Number):
            lower_builtin(function, _LanesType, other)(lower)
        lower_builtin(function, types.Number, _LanesType)(lower)


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.zext(builder.icmp_signed(sign, a, b), _INT_VECTOR)


def _pick(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.icmp_signed(sign, a, b), a, b)


_define((operator.add, operator.iadd), ir.IRBuilder.add, ir.IRBuilder.fadd)
_define((operator.mul,), ir.IRBuilder.mul, ir.IRBuilder.fmul)
_define((operator.sub,), ir.IRBuilder.sub)
_define((operator.and_,), ir.IRBuilder.and_)
_define((operator.or_, operator.ior), ir.IRBuilder.or_)
_define((operator.lshift,), ir.IRBuilder.shl)
_define((operator.rshift,), ir.IRBuilder.ashr)
_define((operator.eq,), _comparison("=="))
_define((operator.gt,), _comparison(">"))
_define((operator.lt,), _comparison("<"))
_define((min,), _pick("<"))
_define((max,), _pick(">"))

type_callable(abs)(lambda _: lambda lanes: _INTS if lanes == _INTS else None)


@lower_builtin(abs, _LanesType)
def _abs(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _pick(">")(builder, values[0], builder.sub(_INT_VECTOR(None), values[0]))


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """`spread(number)`: eight of it."""
    kind = _FLOATS if isinstance(number, types.Float) else _INTS

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _widen(context, builder, values[0], number, kind)

    return kind(number), lower


def _llvm_function(name: str, kind: _LanesType) -> tuple[Any, Callable[..., Any]]:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        shape = ir.FunctionType(_VECTORS[kind], [_VECTORS[kind]])
        function = cgutils.get_or_insert_function(builder.module, shape, name)
        return builder.call(function, [_widen(context, builder, values[0], _INTS, kind)])

    return kind(_INTS), lower


@intrinsic
def count_each(_: Any, lanes: Any) -> Any:
    """`count_each(integers)`: how many bits are set in each."""
    return _llvm_function(f"llvm.ctpop.v{LANES}i32", _INTS)


@intrinsic
def square_root(_: Any, lanes: Any) -> Any:
    """`square_root(integers)`, as floats."""
    return _llvm_function(f"llvm.sqrt.v{LANES}f64", _FLOATS)


def _address(context: Any, builder: Any, table: Any, values: Any) -> Any:
    array, (row, first) = context.make_array(table)(context, builder, values[0]), values[1:3]
    for column in (builder.add(first, first.type(LANES - 1)), first):  # check both ends, if asked
        pointer = cgutils.get_item_pointer(
            context, builder, table, array, (row, column), boundscheck=context.enable_boundscheck
        )
    return builder.bitcast(pointer, _VECTORS[_LanesType(table.dtype)].as_pointer())


@intrinsic
def load(_: Any, table: Any, row: Any, first: Any) -> Any:
    """`load(table, row, first)`: `table[row, first : first + 8]`, of a contiguous table."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, table, values), align=4)

    fits = table.ndim == 2 and table.layout == "C"
    return (_LanesType(table.dtype)(table, types.intp, types.intp), lower) if fits else None


@intrinsic
def store(_: Any, table: Any, row: Any, first: Any, lanes: Any) -> Any:
    """`store(table, row, first, lanes)`: the reverse. Integers go into a table of floats too."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        stored = _widen(context, builder, values[3], lanes, _LanesType(table.dtype))
        builder.store(stored, _address(context, builder, table, values), align=4)

    fits = table.ndim == 2 and table.layout == "C"
    return (types.void(table, types.intp, types.intp, lanes), lower) if fits else None
