"""A set of tiles as one SIMD vector, with a lane for each row and a bit for each column.

Boards up to 16 wide fit one 256-bit register, and boards up to 32 fit four. numba has no vector
type, so this file teaches it one; LLVM maps that onto whatever the processor offers. Kernels are
written once, and compiled for a width by the type of the rows that they `load`.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from core.arrays import Array

Tiles = Any  # exists only inside kernels; supports &, |, ^, + (within each row) and ~


def blank_rows(side: int, *shape: int) -> Array:
    """Memory for bitboards of this side; shape (*shape, lanes)."""
    return np.zeros((*shape, 16), np.uint16) if side <= 16 else np.zeros((*shape, 32), np.uint32)


class _TilesType(types.Type):
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(f"Tiles{lanes}")


def _vector(lanes: int) -> ir.VectorType:
    return ir.VectorType(ir.IntType(lanes), lanes)


@register_model(_TilesType)
class _TilesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, tiles: _TilesType) -> None:
        super().__init__(manager, tiles, _vector(tiles.lanes))


def _operation(returns: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Make `emit(builder, *values)`, which writes LLVM instructions, callable from kernels."""

    def decorate(emit: Callable[..., Any]) -> Any:
        def typed(*arguments: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                unwrapped = [
                    context.make_array(kind)(context, builder, value).data
                    if isinstance(kind, types.Array)
                    else value
                    for kind, value in zip(signature.args, values, strict=True)
                ]
                return emit(builder, *unwrapped)

            widened = [types.int64 if isinstance(a, types.Integer) else a for a in arguments]
            return returns(arguments[0])(*widened), generate

        # numba reads an intrinsic's arguments from its signature.
        by_count = {
            1: lambda _, a: typed(a),
            2: lambda _, a, b: typed(a, b),
            3: lambda _, a, b, c: typed(a, b, c),
        }
        return intrinsic(by_count[emit.__code__.co_argcount - 1])

    return decorate


def _same(tiles: _TilesType) -> _TilesType:
    return tiles


def _constant(like: Any, values: Any) -> ir.Constant:
    return ir.Constant(like.type, [values] * like.type.count if isinstance(values, int) else values)


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    """Pick lanes by index; an index past the end picks zero."""
    order = ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)
    return builder.shuffle_vector(vector, _constant(vector, 0), order)


def _in_every_lane(builder: Any, like: Any, number: Any) -> Any:
    narrow = builder.trunc(number, like.type.element)
    first = builder.insert_element(_constant(like, 0), narrow, ir.IntType(32)(0))
    return _shuffle(builder, first, [0] * like.type.count)


def _reduce(builder: Any, how: str, vector: Any) -> Any:
    name = f"llvm.vector.reduce.{how}.v{vector.type.count}{vector.type.element}"
    return _call(builder, name, vector.type.element, vector)


def _call(builder: Any, name: str, returns: Any, value: Any) -> Any:
    signature = ir.FunctionType(returns, [value.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), [value])


def _as_vector(builder: Any, rows: Any, lanes: int) -> Any:
    return builder.bitcast(rows, _vector(lanes).as_pointer())


@_operation(lambda rows: _TilesType(rows.dtype.bitwidth))
def load(builder: Any, rows: Any) -> Any:
    """The tiles held in one bitboard from `blank_rows`."""
    return builder.load(_as_vector(builder, rows, rows.type.pointee.width), align=2)


@_operation(lambda _: types.boolean)
def store(builder: Any, rows: Any, tiles: Any) -> Any:
    builder.store(tiles, _as_vector(builder, rows, tiles.type.count), align=2)
    return cgutils.true_bit


@_operation(_same)
def only(builder: Any, tiles: Any, x: Any, y: Any) -> Any:
    """Tile (x, y) if it is among `tiles`, else nothing. It may lie one step off the board."""
    column = builder.shl(x.type(1), builder.and_(x, x.type(63)))
    rows = _constant(tiles, list(range(tiles.type.count)))
    in_row = builder.icmp_signed("==", rows, _in_every_lane(builder, tiles, y))
    tile = builder.and_(builder.sext(in_row, tiles.type), _in_every_lane(builder, tiles, column))
    return builder.and_(tiles, tile)


@_operation(_same)
def east(builder: Any, tiles: Any) -> Any:
    """Every tile moved one step; likewise `west`, `south` and `north`."""
    return builder.shl(tiles, _constant(tiles, 1))


@_operation(_same)
def west(builder: Any, tiles: Any) -> Any:
    return builder.lshr(tiles, _constant(tiles, 1))


@_operation(_same)
def south(builder: Any, tiles: Any) -> Any:
    return _shuffle(builder, tiles, [tiles.type.count, *range(tiles.type.count - 1)])


@_operation(_same)
def north(builder: Any, tiles: Any) -> Any:
    return _shuffle(builder, tiles, list(range(1, tiles.type.count + 1)))


@_operation(lambda _: types.boolean)
def some(builder: Any, tiles: Any) -> Any:
    """Is there any tile at all?"""
    whole = ir.IntType(tiles.type.count**2)
    return builder.icmp_unsigned("!=", builder.bitcast(tiles, whole), whole(0))


@_operation(lambda _: types.int64)
def count(builder: Any, tiles: Any) -> Any:
    words = ir.VectorType(ir.IntType(64), tiles.type.count**2 // 64)
    counts = _call(builder, f"llvm.ctpop.v{words.count}i64", words, builder.bitcast(tiles, words))
    return _reduce(builder, "add", counts)


def _define(symbol: Callable[..., Any], emit: Callable[..., Any]) -> None:
    operation = _operation(_same)(emit)

    def unary(a: Any) -> Any:
        return (lambda a: operation(a)) if isinstance(a, _TilesType) else None

    def binary(a: Any, b: Any) -> Any:
        return (lambda a, b: operation(a, b)) if isinstance(a, _TilesType) and a == b else None

    template: Any = unary if symbol is operator.invert else binary
    overload(symbol, strict=False)(template)


_define(operator.and_, lambda builder, a, b: builder.and_(a, b))
_define(operator.or_, lambda builder, a, b: builder.or_(a, b))
_define(operator.xor, lambda builder, a, b: builder.xor(a, b))
_define(operator.add, lambda builder, a, b: builder.add(a, b))
_define(operator.invert, lambda builder, a: builder.xor(a, _constant(a, -1)))
