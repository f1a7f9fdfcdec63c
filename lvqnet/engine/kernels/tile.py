"""The innermost loops whose shape depends on the registers, unrolled here to fit them."""

from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ..cpu import HEIGHT, WIDTH
from .lanes import (
    LanesType,
    address,
    are_integers,
    call,
    emit_add_products,
    emit_if_less,
    emit_prefetch,
    operation,
    read,
    repeat,
    row_of,
    shuffle,
    write,
)

SIDE = min(WIDTH // 2, 8)  # of the squares in which samples are transposed

_index = ir.IntType(64)


@operation(lambda weights, *_: types.UniTuple(LanesType(weights.dtype), HEIGHT))
def score_tile(
    builder: Any, weights: Any, half_lengths: Any, first: Any, panel: Any, R: Any, *ahead: Any
) -> Any:
    """half_lengths[k] + weights[k, :R] @ panel[:R], for each of HEIGHT neurons from `first`.

    The numbers are float32, or pairs of int16. If `samples` and q follow, samples[q] is fetched
    from memory meanwhile.
    """
    neurons = [builder.add(first, _index(i)) for i in range(HEIGHT)]
    starts = [repeat(builder, builder.load(address(builder, half_lengths, k))) for k in neurons]
    sums = [cgutils.alloca_once_value(builder, start) for start in starts]  # kept in registers
    rows = [address(builder, weights, k) for k in neurons]
    with cgutils.for_range(builder, R) as loop:
        x = read(builder, row_of(builder, panel, loop.index))
        if ahead:
            emit_prefetch(builder, 2, *ahead, loop.index)
        for row, total in zip(rows, sums, strict=True):
            w = repeat(builder, builder.load(builder.gep(row, [loop.index])))
            if are_integers(x):
                builder.store(emit_add_products(builder, w, x, builder.load(total)), total)
            else:
                builder.store(call(builder, "fmuladd", w, x, builder.load(total)), total)
    return cgutils.pack_array(builder, [builder.load(total) for total in sums])


@operation(lambda lanes: types.UniTuple(lanes, HEIGHT))
def tile_of(builder: Any, lanes: Any) -> Any:
    """The same scores for each of a tile's neurons."""
    return cgutils.pack_array(builder, [lanes] * HEIGHT)


@operation(lambda tile, _: tile.dtype)
def tile_row(builder: Any, tile: Any, i: Any) -> Any:
    """tile[i], without the test of i, which could raise an exception."""
    return builder.load(builder.gep(cgutils.alloca_once_value(builder, tile), [_index(0), i]))


@operation()
def least_of_tiles(builder: Any, one: Any, other: Any) -> Any:
    """The lesser of two tiles' scores, for each neuron and sample."""
    pairs = zip(*(cgutils.unpack_tuple(builder, tile) for tile in (one, other)), strict=True)
    return cgutils.pack_array(builder, [emit_if_less(builder, a, b, a, b) for a, b in pairs])


def _single(builder: Any, vector: Any) -> Any:
    return builder.fptrunc(vector, ir.VectorType(ir.FloatType(), vector.type.count))


def _transposed(builder: Any, square: list[Any]) -> list[Any]:
    """Emit a transposition, mostly within runs of four lanes: shuffles across them are slow."""
    runs, result = range(0, SIDE, 4), []
    weaves = [[run + i + j for run in runs for j in (0, SIDE, 1, SIDE + 1)] for i in (0, 2)]
    for run in runs:
        picks = [row + run + i for row in range(0, SIDE * len(runs), SIDE) for i in range(4)]
        rows = [shuffle(builder, square[j], square[j + SIDE - 4], picks) for j in range(4)]
        for _ in range(2):
            rows = [shuffle(builder, rows[j], rows[j + 2], w) for j in (0, 1) for w in weaves]
        result += rows
    return result


@operation(types.none)
def transpose_square(
    builder: Any, samples: Any, block: Any, lane: Any, r: Any, centre: Any, scale: Any, panel: Any
) -> None:
    """panel[r + i, lane + j] = (samples[block[lane + j], r + i] - centre[r + i]) * scale.

    i and j run up to SIDE. A sample's inputs must lie side by side in memory.
    """
    square, factor = [], repeat(builder, scale, SIDE)
    # A product with a power of two is exact, so one multiply-add rounds as the difference does.
    shift = builder.fmul(read(builder, builder.gep(centre.data, [r]), SIDE), builder.fneg(factor))
    for j in range(SIDE):
        q = builder.load(builder.gep(block.data, [builder.add(lane, _index(j))]))
        values = read(builder, builder.gep(address(builder, samples, q), [r]), SIDE)
        square.append(_single(builder, call(builder, "fmuladd", values, factor, shift)))
    for i, inputs in enumerate(_transposed(builder, square)):
        row = row_of(builder, panel, builder.add(r, _index(i)))
        write(builder, builder.gep(row, [lane]), inputs)


def _runs(builder: Any, R: Any) -> Iterator[tuple[Any, int]]:
    """Emit a loop over a point's inputs, SIDE at a time and then singly: yield r and the count."""
    start = _index(0)
    for count in (SIDE, 1):
        stop = builder.and_(R, _index(-count))
        with cgutils.for_range_slice(builder, start, stop, _index(count)) as (r, _):
            yield r, count
        start = stop


@operation(types.float64)
def copy_neuron(builder: Any, W21: Any, k: Any, centre: Any, scale: Any, weights: Any) -> Any:
    """weights[k] = (centre - W21[k]) * scale. Return its squared length, before the rounding."""
    neuron = address(builder, W21, k)

    def inputs(r: Any, count: int) -> Any:
        return read(builder, builder.gep(neuron, [r]), count)

    return _copy(builder, inputs, centre, scale, address(builder, weights, k))


@operation(types.float64)
def move_neuron(
    builder: Any, W21: Any, k: Any, centre: Any, scale: Any, weights: Any, rate: Any, p: Any
) -> Any:
    """W21[k] += rate * (p - W21[k]), and `copy_neuron` while that is still in the registers."""
    neuron = address(builder, W21, k)

    def inputs(r: Any, count: int) -> Any:
        w, goal = (read(builder, builder.gep(start, [r]), count) for start in (neuron, p.data))
        w = builder.fadd(w, builder.fmul(repeat(builder, rate, count), builder.fsub(goal, w)))
        write(builder, builder.gep(neuron, [r]), w)
        return w

    return _copy(builder, inputs, centre, scale, address(builder, weights, k))


def _copy(builder: Any, inputs: Callable[[Any, int], Any], centre: Any, scale: Any, to: Any) -> Any:
    zeros = {count: ir.VectorType(scale.type, count)(None) for count in (SIDE, 1)}
    squares = {count: cgutils.alloca_once_value(builder, zeros[count]) for count in zeros}
    for r, count in _runs(builder, centre.nitems):
        middle = read(builder, builder.gep(centre.data, [r]), count)
        w = builder.fmul(builder.fsub(middle, inputs(r, count)), repeat(builder, scale, count))
        write(builder, builder.gep(to, [r]), _single(builder, w))
        builder.store(call(builder, "fmuladd", w, w, builder.load(squares[count])), squares[count])
    total = builder.load(squares[SIDE])
    while half := total.type.count // 2:
        low, high = (shuffle(builder, total, total, [*range(i, i + half)]) for i in (0, half))
        total = builder.fadd(low, high)
    return builder.extract_element(builder.fadd(total, builder.load(squares[1])), _index(0))
