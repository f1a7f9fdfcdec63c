"""WIDTH numbers, one for each sample of a block, handled as one value in vector registers.

numba vectorises simple loops unaided, but does not keep running sums or minima in registers.
No operation here rounds differently from its scalar form, except `multiply_add`.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from .compiler import allocating
from .cpu import WIDTH

Lanes: TypeAlias = Any


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"lanes of {dtype}")


@register_model(_LanesType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        number = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(number, WIDTH))


@allocating
def aligned(rows: int, dtype: Any) -> Any:
    """Return empty rows of WIDTH that start on a cache line: a load across two is slow."""
    room = np.empty(rows * WIDTH + 16, dtype)
    start = -np.int64(room.ctypes.data) % 64 // room.itemsize
    return room[start : start + rows * WIDTH].reshape(rows, WIDTH)


def operation(result: Any = lambda *kinds: kinds[-1]) -> Callable[[Callable[..., Any]], Any]:
    """Make a numba function from one that emits LLVM instructions.

    `result` is its type, or a function of its arguments' types. By default it is the last one's.
    """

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
            kind = result if isinstance(result, types.Type) else result(*kinds)
            return kind(types.StarArgTuple.from_types(kinds)), generate

        resolve.__name__ = emit.__name__
        return intrinsic(resolve)

    return define


def address(builder: Any, array: Any, *index: Any) -> Any:
    """Emit the place of array[index]; with too few indices, where that part starts."""
    place = builder.bitcast(array.data, cgutils.voidptr_t)
    for axis, i in enumerate(index):
        place = builder.gep(place, [builder.mul(i, builder.extract_value(array.strides, axis))])
    return builder.bitcast(place, array.data.type)


def read(builder: Any, place: Any, count: int = WIDTH) -> Any:
    """Emit a load of `count` numbers that lie side by side."""
    kind = ir.VectorType(place.type.pointee, count)
    return builder.load(builder.bitcast(place, kind.as_pointer()), align=4)


def write(builder: Any, place: Any, vector: Any) -> None:
    """Emit a store of them."""
    builder.store(vector, builder.bitcast(place, vector.type.as_pointer()), align=4)


def shuffle(builder: Any, a: Any, b: Any, picks: list[int]) -> Any:
    """Emit a vector of these lanes, counted through a and then b."""
    return builder.shuffle_vector(a, b, ir.VectorType(cgutils.int32_t, len(picks))(picks))


def repeat(builder: Any, number: Any, count: int = WIDTH) -> Any:
    """Emit a vector with one number in every lane."""
    alone = builder.insert_element(ir.VectorType(number.type, 1)(None), number, cgutils.int32_t(0))
    return shuffle(builder, alone, alone, [0] * count)


def call(builder: Any, name: str, *vectors: Any) -> Any:
    """Emit a call to one of LLVM's own functions on vectors."""
    kind = vectors[0].type
    name = f"llvm.{name}.v{kind.count}{kind.element.intrinsic_name}"
    signature = ir.FunctionType(kind, [kind] * len(vectors))
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), vectors)


def row_of(builder: Any, matrix: Any, row: Any) -> Any:
    """Emit the place of a row, in a C-ordered matrix of WIDTH columns."""
    return builder.gep(matrix.data, [builder.mul(row, row.type(WIDTH))])


@operation(lambda matrix, row: _LanesType(matrix.dtype))
def load(builder: Any, matrix: Any, row: Any) -> Any:
    """matrix[row]"""
    return read(builder, row_of(builder, matrix, row))


@operation(types.none)
def store(builder: Any, matrix: Any, row: Any, lanes: Any) -> None:
    """matrix[row] = lanes"""
    write(builder, row_of(builder, matrix, row), lanes)


@operation(lambda matrix, *_: _LanesType(matrix.dtype))
def load_column(builder: Any, matrix: Any, row: Any, column: Any) -> Any:
    """matrix[row : row + WIDTH, column], which must lie side by side in memory."""
    return read(builder, address(builder, matrix, row, column))


@operation(_LanesType)
def spread(builder: Any, number: Any) -> Any:
    """One number in every lane."""
    return repeat(builder, number)


@operation(_LanesType(types.float32))
def single(builder: Any, lanes: Any) -> Any:
    """float64 lanes, rounded to float32."""
    return builder.fptrunc(lanes, ir.VectorType(ir.FloatType(), WIDTH))


@operation()
def add(builder: Any, a: Any, b: Any) -> Any:
    """a + b"""
    return builder.fadd(a, b)


@operation()
def subtract(builder: Any, a: Any, b: Any) -> Any:
    """a - b"""
    return builder.fsub(a, b)


@operation()
def multiply(builder: Any, a: Any, b: Any) -> Any:
    """a * b"""
    return builder.fmul(a, b)


@operation()
def multiply_add(builder: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, fused where the CPU can: for estimates only."""
    return call(builder, "fmuladd", a, b, c)


@operation()
def square_root(builder: Any, a: Any) -> Any:
    """The square root of each lane."""
    return call(builder, "sqrt", a)


@operation()
def if_less(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where the float a < b, and `otherwise` in the rest."""
    return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)


@operation()
def if_equal(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where the integer a == b, and `otherwise` in the rest."""
    return builder.select(builder.icmp_signed("==", a, b), then, otherwise)


@operation(types.none)
def prefetch(builder: Any, array: Any, *index: Any) -> None:
    """Start to fetch array[index] into the cache. It need not exist."""
    place = builder.bitcast(address(builder, array, *index), cgutils.voidptr_t)
    arguments = [place, *map(cgutils.int32_t, (0, 3, 1))]  # to read; into level 1; data
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(
        cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), arguments
    )
