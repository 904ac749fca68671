"""Four boards as one SIMD vector, so that a kernel looks at four legal moves at a time.

numba has no vector type, so this file teaches it one, with the operators of a Python `int`; LLVM
maps that onto whatever the processor offers. Code written for one board then compiles for four.
A number beside a vector stands in every lane, and a vector is true if any of its lanes is.
"""

import inspect
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import (
    intrinsic,
    lower_builtin,
    models,
    register_jitable,
    register_model,
    type_callable,
)

from othello.standalone import bits, layers, weights

LANES = 4
Lanes = Any  # exists only inside kernels

_WORD, _INDEX = ir.IntType(64), ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, LANES)
_ZERO = ir.Constant(_VECTOR, [0] * LANES)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("OthelloLanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        super().__init__(manager, lanes, _VECTOR)


def _spread(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_ZERO, value, _INDEX(0))
    return builder.shuffle_vector(first, _ZERO, ir.VectorType(_INDEX, LANES)([0] * LANES))


def _call(builder: Any, name: str, returns: Any, value: Any) -> Any:
    signature = ir.FunctionType(returns, [value.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), [value])


def _union(builder: Any, lanes: Any) -> Any:
    return _call(builder, f"llvm.vector.reduce.or.v{LANES}i64", _WORD, lanes)


def _teach(function: Any, emit: Callable[..., Any], arity: int, returns: Any = _LANES) -> None:
    """Have `function` of lanes compile to the instructions that `emit(builder, *lanes)` writes."""

    def typed(*kinds: Any) -> Any:
        suits = all(kind == _LANES or isinstance(kind, types.Integer) for kind in kinds)
        return returns if suits and _LANES in kinds else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *(_spread(builder, value) for value in values))

    # numba reads the number of arguments from the signature.
    typer = (lambda a: typed(a)) if arity == 1 else (lambda a, b: typed(a, b))
    type_callable(function)(lambda context: typer)
    mixed = [(_LanesType, types.Integer), (types.Integer, _LanesType)] if arity == 2 else []
    for kinds in [(_LanesType,) * arity, *mixed]:
        lower_builtin(function, *kinds)(lower)


for _name, _instruction in {
    "and": "and_", "or": "or_", "xor": "xor", "lshift": "shl", "rshift": "lshr",
    "add": "add", "sub": "sub", "mul": "mul",
}.items():  # fmt: skip
    for _form in (f"__{_name}__", f"__i{_name}__"):
        _teach(getattr(operator, _form), getattr(ir.IRBuilder, _instruction), 2)
_teach(operator.invert, ir.IRBuilder.not_, 1)
_teach(operator.neg, lambda builder, a: builder.sub(_ZERO, a), 1)
_teach(operator.gt, lambda builder, a, b: builder.sext(builder.icmp_signed(">", a, b), _VECTOR), 2)
_teach(bool, lambda builder, a: cgutils.is_not_null(builder, _union(builder, a)), 1, types.boolean)
_teach(bits.count, lambda builder, a: _call(builder, f"llvm.ctpop.v{LANES}i64", _VECTOR, a), 1)
_teach(
    bits.provided,
    lambda builder, a, b: builder.select(builder.icmp_unsigned("!=", a, _ZERO), b, _ZERO),
    2,
)

# These stay plain functions for Python, and kernels can now call them too.
for _function in {
    function
    for module in (bits, layers, weights)
    for _, function in inspect.getmembers(module, inspect.isfunction)
} - {bits.count, bits.provided}:
    register_jitable(forceinline=True, _nrt=False, no_cfunc_wrapper=True)(_function)


def _address(context: Any, builder: Any, signature: Any, values: Any, element: Any) -> Any:
    """Of the four entries from `array[row, column]` on, which are the first three arguments."""
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, values[0])
    last = [values[1], builder.add(values[2], _WORD(LANES - 1))]
    if context.enable_boundscheck:
        cgutils.get_item_pointer(context, builder, kind, array, last, boundscheck=True)
    first = cgutils.get_item_pointer(context, builder, kind, array, values[1:3])
    return builder.bitcast(first, ir.VectorType(element, LANES).as_pointer())


@intrinsic
def load(_: Any, array: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, _WORD), align=8)

    return _LANES(array, types.int64, types.int64), generate


@intrinsic
def store(_: Any, array: Any, row: Any, column: Any, lanes: Any) -> Any:
    """Into an array of floats, the lanes must be small whole numbers."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = values[3]
        if array.dtype == types.float64:  # AVX2 converts only from 32 bits
            narrow = builder.trunc(vector, ir.VectorType(_INDEX, LANES))
            vector = builder.sitofp(narrow, ir.VectorType(ir.DoubleType(), LANES))
        builder.store(vector, _address(context, builder, signature, values, vector.type.element), 8)

    return types.void(array, types.int64, types.int64, _LANES), generate


@intrinsic
def lanes_of(_: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = _ZERO
        for lane, value in enumerate(values):
            vector = builder.insert_element(vector, value, _INDEX(lane))
        return vector

    return _LANES(*[types.int64] * LANES), generate


@intrinsic
def union(_: Any, lanes: Any) -> Any:
    """The squares that are in any lane, as one number."""
    return types.int64(_LANES), lambda context, builder, _, values: _union(builder, values[0])


@intrinsic
def size(_: Any, squares: Any) -> Any:
    """`count`, for one board."""
    return types.int64(types.int64), lambda context, builder, _, values: builder.ctpop(values[0])
