"""Sixteen float32 numbers handled as one value, which LLVM maps to the CPU's vector registers.

numba vectorises simple loops unaided, but does not keep a tile of sums in registers.
Only the screen uses these operations; no result is computed with them.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

WIDTH = 16
Lanes: TypeAlias = Any

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_INT32 = ir.IntType(32)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _operation(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a numba function from one that emits LLVM instructions."""

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            values = cgutils.unpack_tuple(builder, packed[0])
            arguments = [
                context.make_array(kind)(context, builder, value)
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args[0], values, strict=True)
            ]
            return emit(builder, *arguments) or context.get_dummy_value()

        def resolve(typing_context: Any, *kinds: Any) -> Any:
            return result(types.StarArgTuple.from_types(kinds)), generate

        resolve.__name__ = emit.__name__
        return intrinsic(resolve)

    return define


def _address(builder: Any, matrix: Any, row: Any, column: Any) -> Any:
    row_length = builder.extract_value(matrix.shape, 1)
    return builder.gep(matrix.data, [builder.add(builder.mul(row, row_length), column)])


def _llvm(builder: Any, name: str, result: Any, *values: Any, flags: tuple[str, ...] = ()) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}")
    return builder.call(function, values, fastmath=flags)


@_operation(_LANES)
def load(builder: Any, matrix: Any, row: Any, column: Any) -> Any:
    """matrix[row, column : column + WIDTH] of a C-ordered float32 matrix."""
    address = _address(builder, matrix, row, column)
    return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=4)


@_operation(types.none)
def store(builder: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> None:
    """matrix[row, column : column + WIDTH] = lanes"""
    address = _address(builder, matrix, row, column)
    builder.store(lanes, builder.bitcast(address, _VECTOR.as_pointer()), align=4)


@_operation(_LANES)
def spread(builder: Any, single: Any) -> Any:
    """One float32 in every lane."""
    first = builder.insert_element(_VECTOR(None), single, _INT32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT32, WIDTH)(None))


@_operation(_LANES)
def multiply_add(builder: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, fused where the CPU can."""
    return _llvm(builder, f"fmuladd.v{WIDTH}f32", _VECTOR, a, b, c)


@_operation(_LANES)
def subtract(builder: Any, a: Any, b: Any) -> Any:
    """a - b"""
    return builder.fsub(a, b)


@_operation(_LANES)
def minimum(builder: Any, a: Any, b: Any) -> Any:
    """The smaller of a and b in each lane."""
    return builder.select(builder.fcmp_ordered("<", a, b), a, b)


@_operation(_LANES)
def where_equal(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where a == b, and `otherwise` in the rest."""
    return builder.select(builder.fcmp_ordered("==", a, b), then, otherwise)


@_operation(types.float32)
def lowest(builder: Any, lanes: Any) -> Any:
    """The smallest lane. None may be NaN."""
    name = f"vector.reduce.fmin.v{WIDTH}f32"
    return _llvm(builder, name, ir.FloatType(), lanes, flags=("nnan", "nsz"))


@_operation(types.float32)
def total(builder: Any, lanes: Any) -> Any:
    """The sum of the lanes, in any order."""
    name = f"vector.reduce.fadd.v{WIDTH}f32"
    return _llvm(builder, name, ir.FloatType(), ir.FloatType()(-0.0), lanes, flags=("reassoc",))


@_operation(types.int64)
def at_most(builder: Any, a: Any, b: Any) -> Any:
    """An integer whose bit i says whether a <= b in lane i."""
    bits = builder.bitcast(builder.fcmp_ordered("<=", a, b), ir.IntType(WIDTH))
    return builder.zext(bits, ir.IntType(64))


@_operation(types.int64)
def first_set(builder: Any, bits: Any) -> Any:
    """The position of the lowest set bit."""
    return builder.cttz(bits, ir.IntType(1)(0))


@_operation(types.none)
def prefetch(builder: Any, matrix: Any, row: Any, column: Any) -> None:
    """Start to fetch matrix[row, column] into the cache."""
    address = builder.bitcast(_address(builder, matrix, row, column), cgutils.voidptr_t)
    _llvm(builder, "prefetch.p0", ir.VoidType(), address, _INT32(0), _INT32(3), _INT32(1))
