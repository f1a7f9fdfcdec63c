"""WIDTH numbers, one for each sample of a block, handled as one value in vector registers.

numba vectorises simple loops unaided, but does not keep running sums or minima in registers.
No operation here rounds differently from its scalar form, except where it multiplies and adds.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from ..cpu import WIDTH

Lanes: TypeAlias = Any


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"lanes of {dtype}")


@register_model(LanesType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: LanesType) -> None:
        number = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(number, WIDTH))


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


def are_integers(vector: Any) -> bool:
    """Whether an emitted vector holds integers."""
    return isinstance(vector.type.element, ir.IntType)


def call(builder: Any, name: str, *vectors: Any) -> Any:
    """Emit a call to one of LLVM's own functions on vectors."""
    kind = vectors[0].type
    name = f"llvm.{name}.v{kind.count}{kind.element.intrinsic_name}"
    signature = ir.FunctionType(kind, [kind] * len(vectors))
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), vectors)


def row_of(builder: Any, matrix: Any, row: Any) -> Any:
    """Emit the place of a row, in a C-ordered matrix of WIDTH columns."""
    return builder.gep(matrix.data, [builder.mul(row, row.type(WIDTH))])


@operation(lambda matrix, row: LanesType(matrix.dtype))
def load(builder: Any, matrix: Any, row: Any) -> Any:
    """matrix[row]"""
    return read(builder, row_of(builder, matrix, row))


@operation(types.none)
def store(builder: Any, matrix: Any, row: Any, lanes: Any) -> None:
    """matrix[row] = lanes"""
    write(builder, row_of(builder, matrix, row), lanes)


@operation(lambda matrix, *_: LanesType(matrix.dtype))
def load_column(builder: Any, matrix: Any, row: Any, column: Any) -> Any:
    """matrix[row : row + WIDTH, column], which must lie side by side in memory."""
    return read(builder, address(builder, matrix, row, column))


@operation(LanesType)
def broadcast(builder: Any, number: Any) -> Any:
    """One number in every lane."""
    return repeat(builder, number)


@operation(LanesType(types.float32))
def single(builder: Any, lanes: Any) -> Any:
    """float64 lanes, rounded to float32."""
    return builder.fptrunc(lanes, ir.VectorType(ir.FloatType(), WIDTH))


@operation(LanesType(types.float64))
def double(builder: Any, lanes: Any) -> Any:
    """float32 or int32 lanes, as float64."""
    convert = builder.sitofp if are_integers(lanes) else builder.fpext
    return convert(lanes, ir.VectorType(ir.DoubleType(), WIDTH))


@operation()
def add(builder: Any, a: Any, b: Any) -> Any:
    """a + b"""
    return builder.add(a, b) if are_integers(a) else builder.fadd(a, b)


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


def emit_add_products(builder: Any, a: Any, b: Any, c: Any) -> Any:
    """Emit `add_products`, in the form that LLVM knows as x86's pmaddwd."""
    halves, whole = (ir.VectorType(ir.IntType(bits), 2 * WIDTH) for bits in (16, 32))
    products = builder.mul(*(builder.sext(builder.bitcast(x, halves), whole) for x in (a, b)))
    low, high = (shuffle(builder, products, products, [*range(i, 2 * WIDTH, 2)]) for i in (0, 1))
    return builder.add(builder.add(low, high), c)


@operation()
def add_products(builder: Any, a: Any, b: Any, c: Any) -> Any:
    """c plus the two products of a's and b's halves, where each int32 holds two int16."""
    return emit_add_products(builder, a, b, c)


@operation(LanesType(types.int32))
def round_and_pair(builder: Any, factor: Any, a: Any, b: Any) -> Any:
    """The float32 factor * a and factor * b, rounded to int16, as the two halves of an int32."""
    # Adding this leaves the nearest integer in a float's low bits, and no overflow is undefined.
    shift, whole = factor.type([1.5 * 2**23] * WIDTH), ir.VectorType(cgutils.int32_t, WIDTH)
    low, high = (builder.bitcast(call(builder, "fmuladd", factor, x, shift), whole) for x in (a, b))
    low, high = builder.and_(low, whole([0xFFFF] * WIDTH)), builder.shl(high, whole([16] * WIDTH))
    return builder.or_(low, high)


@operation()
def minimum(builder: Any, a: Any, b: Any) -> Any:
    """The lesser float in each lane, or NaN if either is, as `np.minimum` gives."""
    takes_a = builder.or_(builder.fcmp_ordered("<", a, b), builder.fcmp_unordered("uno", a, a))
    return builder.select(takes_a, a, b)


@operation()
def square_root(builder: Any, a: Any) -> Any:
    """The square root of each lane."""
    return call(builder, "sqrt", a)


def emit_if_less(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """Emit `if_less`."""
    compare = builder.icmp_signed if are_integers(a) else builder.fcmp_ordered
    return builder.select(compare("<", a, b), then, otherwise)


@operation()
def if_less(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where a < b, and `otherwise` in the rest."""
    return emit_if_less(builder, a, b, then, otherwise)


@operation(types.boolean)
def all_less(builder: Any, a: Any, b: Any) -> Any:
    """Whether the float a < b in every lane."""
    return _emit_all(builder, builder.fcmp_ordered("<", a, b))


@operation(types.boolean)
def all_within(builder: Any, a: Any, limit: Any) -> Any:
    """Whether abs(a) <= limit in every lane. NaN is not."""
    return _emit_all(builder, builder.fcmp_ordered("<=", call(builder, "fabs", a), limit))


def _emit_all(builder: Any, truths: Any) -> Any:
    bits = builder.bitcast(truths, ir.IntType(WIDTH))
    return builder.icmp_signed("==", bits, bits.type(-1))


@operation()
def if_equal(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where the integer a == b, and `otherwise` in the rest."""
    return builder.select(builder.icmp_signed("==", a, b), then, otherwise)


def emit_prefetch(builder: Any, level: int, array: Any, *index: Any) -> None:
    """Emit a request to fetch array[index] into a level of the cache. It need not exist."""
    place = builder.bitcast(address(builder, array, *index), cgutils.voidptr_t)
    arguments = [place, *map(cgutils.int32_t, (0, 4 - level, 1))]  # to read; where; data
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(
        cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), arguments
    )


@operation(types.none)
def prefetch(builder: Any, array: Any, *index: Any) -> None:
    """Start to fetch array[index], for use very soon."""
    emit_prefetch(builder, 1, array, *index)
