"""Every distance between neurons and samples, Euclidean or by a learned metric.

A metric comes as `omegas`, a stack of matrices. An empty stack is no metric, and a matrix of one
row stands for a diagonal. W holds the neurons, already projected, and neuron k uses
omegas[matrix_of[k]]. `order` lists the neurons so that those with the same matrix are together.
If `is_triangular`, every matrix has only zeros below its diagonal, and half of the work is skipped.
"""

import math

import numpy as np

from ...core.arrays import Floats, Ints
from ..cpu import WIDTH
from .compiler import IntsOut, Matrix, MatrixOut, Stack, Strided, empty, inline, kernel, out_of_line
from .lanes import Lanes, add, all_less, broadcast, load, minimum, multiply, square_root, store
from .plain import nearest_of_all, next_panel, squares_to


@out_of_line
def _project(omega: Floats, is_triangular: bool, panel: Floats, projected: Floats) -> None:
    """Fill `projected` with omega @ panel, summed as `core.distance.project` does."""
    R = len(panel)
    if len(omega) == 1:
        for r in range(R):
            store(projected, r, multiply(broadcast(omega[0, r]), load(panel, r)))
        return
    for i in range(0, R, 2):  # two rows share each load
        j = min(i + 1, R - 1)
        row_i, row_j = omega[i], omega[j]
        sum_i = sum_j = broadcast(-0.0)  # adding to -0.0 changes no number, not even a zero
        for r in range(i if is_triangular else 0, R):
            p = load(panel, r)
            sum_i = add(sum_i, multiply(broadcast(row_i[np.uint64(r)]), p))
            sum_j = add(sum_j, multiply(broadcast(row_j[np.uint64(r)]), p))
        store(projected, i, sum_i)
        store(projected, j, sum_j)


@inline
def _keep(out: Floats, row_of: Ints, k: int, squares: Lanes) -> None:
    if len(row_of):  # a root keeps the order, so only each row's least will need one
        store(out, row_of[k], minimum(load(out, row_of[k]), squares))
    else:
        store(out, k, square_root(squares))


@out_of_line
def _measure(
    W: Floats, omegas: Floats, is_triangular: bool, matrix_of: Ints, order: Ints,
    panel: Floats, projected: Floats, row_of: Ints, out: Floats,
) -> None:  # fmt: skip
    """Put neuron k's distances from the panel's samples in out[k], or in out[row_of[k]] if given.

    A row that several neurons share gets the least of their distances, and one with none gets Inf.
    """
    shared_rows, seen = len(out) if len(row_of) else 0, projected if len(omegas) else panel
    for row in range(shared_rows):
        store(out, row, broadcast(math.inf))
    matrix, done = -1, 0
    while done < len(order):
        j, k = order[done], order[min(done + 1, len(order) - 1)]
        if len(omegas) and matrix_of[j] != matrix:
            matrix = matrix_of[j]
            _project(omegas[matrix], is_triangular, panel, projected)
        if j != k and matrix_of[j] == matrix_of[k]:
            to_j, to_k = squares_to(W, j, k, seen)
            _keep(out, row_of, k, to_k)
            done += 2
        else:
            to_j = squares_to(W, j, j, seen)[0]
            done += 1
        _keep(out, row_of, j, to_j)
    for row in range(shared_rows):
        store(out, row, square_root(load(out, row)))


@inline
def _copy_out(results: Floats, out: Floats, first: int, count: int) -> None:
    for row in range(len(out)):
        for lane in range(count):
            out[row, np.uint64(first + lane)] = results[row, lane]  # unsigned: no wrap-around test


@kernel
def project(
    omegas: Stack, is_triangular: bool, matrix: int,
    samples: Strided, largest: float, out: MatrixOut, scratch: IntsOut,
) -> bool:  # fmt: skip
    """Fill the columns of `out` with the rows of `samples`, projected by omegas[matrix].

    Return whether every value in `samples` is a number within `largest`.
    """
    R, is_sound = samples.shape[1], True
    panel = empty(scratch, (R, WIDTH), np.float64)
    projected = empty(scratch, (R, WIDTH), np.float64)
    for start in range(0, len(samples), WIDTH):
        is_sound &= next_panel(panel, samples, start, largest)
        _project(omegas[matrix], is_triangular, panel, projected)
        _copy_out(projected, out, start, min(WIDTH, len(samples) - start))
    return is_sound


@kernel
def least_distances(
    W: Matrix, omegas: Stack, is_triangular: bool, matrix_of: Ints, order: Ints,
    samples: Strided, largest: float, row_of: Ints,
    first: int, out: MatrixOut, scratch: IntsOut,
) -> bool:  # fmt: skip
    """Fill out[:, first + q] with the distances to samples[q], in the rows that `_measure` uses.

    Return whether every value in `samples` is a number within `largest`.
    """
    R, is_sound = W.shape[1], True
    panel = empty(scratch, (R, WIDTH), np.float64)
    projected = empty(scratch, (R, WIDTH), np.float64)
    least = empty(scratch, (len(out), WIDTH), np.float64)
    for start in range(0, len(samples), WIDTH):
        is_sound &= next_panel(panel, samples, start, largest)
        _measure(W, omegas, is_triangular, matrix_of, order, panel, projected, row_of, least)
        _copy_out(least, out, first + start, min(WIDTH, len(samples) - start))
    return is_sound


@kernel
def search(
    W: Matrix, omegas: Stack, is_triangular: bool, matrix_of: Ints, order: Ints,
    samples: Strided, largest: float, winners: IntsOut, scratch: IntsOut,
) -> bool:  # fmt: skip
    """Fill in the winner of each row of `samples`.

    Return False, with the work unfinished, at a value that is NaN or beyond `largest`, or at a
    distance that has overflowed.
    """
    S1, R = W.shape
    panel = empty(scratch, (R, WIDTH), np.float64)
    projected = empty(scratch, (R, WIDTH), np.float64)
    distances, found = empty(scratch, (S1, WIDTH), np.float64), empty(scratch, (1, WIDTH), np.int32)
    no_rows = empty(scratch, (0,), np.int64)
    for start in range(0, len(samples), WIDTH):
        is_sound = next_panel(panel, samples, start, largest)
        _measure(W, omegas, is_triangular, matrix_of, order, panel, projected, no_rows, distances)
        total = broadcast(0.0)
        for k in range(S1):
            total = add(total, load(distances, k))
        if not (is_sound and all_less(total, broadcast(math.inf))):
            return False
        store(found, 0, nearest_of_all(distances))
        for lane in range(min(WIDTH, len(samples) - start)):
            winners[start + lane] = found[0, lane]
    return True
