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
from .arguments import (
    FLOAT,
    INT,
    INTS_IN,
    INTS_OUT,
    MATRIX_IN,
    MATRIX_OUT,
    ROOM,
    STACK_IN,
    STRIDED_IN,
)
from .compiler import empty, exports, inner, kernel, seldom
from .exact import nearest_of_all, next_panel, squares_to
from .lanes import Lanes, add, all_less, load, minimum, multiply, spread, square_root, store


@seldom
def _project(omega: Floats, is_triangular: bool, panel: Floats, projected: Floats) -> None:
    """Fill `projected` with omega @ panel, summed as `core.distance.project` does."""
    R = len(panel)
    if len(omega) == 1:
        for r in range(R):
            store(projected, r, multiply(spread(omega[0, r]), load(panel, r)))
        return
    for i in range(0, R, 2):  # two rows share each load
        j = min(i + 1, R - 1)
        row_i, row_j = omega[i], omega[j]
        sum_i = sum_j = spread(-0.0)  # adding to -0.0 changes no number, not even a zero
        for r in range(i if is_triangular else 0, R):
            p = load(panel, r)
            sum_i = add(sum_i, multiply(spread(row_i[np.uint64(r)]), p))
            sum_j = add(sum_j, multiply(spread(row_j[np.uint64(r)]), p))
        store(projected, i, sum_i)
        store(projected, j, sum_j)


@inner
def _keep(out: Floats, row_of: Ints, k: int, squares: Lanes) -> None:
    if len(row_of):  # a root keeps the order, so only each row's least will need one
        store(out, row_of[k], minimum(load(out, row_of[k]), squares))
    else:
        store(out, k, square_root(squares))


@seldom
def _measure(
    W: Floats, omegas: Floats, is_triangular: bool, matrix_of: Ints, order: Ints,
    panel: Floats, projected: Floats, row_of: Ints, out: Floats,
) -> None:  # fmt: skip
    """Put neuron k's distances from the panel's samples in out[k], or in out[row_of[k]] if given.

    A row that several neurons share gets the least of their distances, and one with none gets Inf.
    """
    shared_rows, seen = len(out) if len(row_of) else 0, projected if len(omegas) else panel
    for row in range(shared_rows):
        store(out, row, spread(math.inf))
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


@inner
def _copy_out(results: Floats, out: Floats, first: int, count: int) -> None:
    for row in range(len(out)):
        for lane in range(count):
            out[row, np.uint64(first + lane)] = results[row, lane]  # unsigned: no wrap-around test


@kernel(STACK_IN, INT, INT, STRIDED_IN, FLOAT, MATRIX_OUT, ROOM)
def project(
    omegas: Floats, is_triangular: bool, matrix: int,
    samples: Floats, largest: float, out: Floats, room: Ints,
) -> bool:  # fmt: skip
    """Fill the columns of `out` with the rows of `samples`, projected by omegas[matrix].

    Return whether every value in `samples` is a number within `largest`.
    """
    R, is_sound = samples.shape[1], True
    panel, projected = empty(room, (R, WIDTH), np.float64), empty(room, (R, WIDTH), np.float64)
    for start in range(0, len(samples), WIDTH):
        is_sound &= next_panel(panel, samples, start, largest)
        _project(omegas[matrix], is_triangular, panel, projected)
        _copy_out(projected, out, start, min(WIDTH, len(samples) - start))
    return is_sound


@kernel(
    MATRIX_IN, STACK_IN, INT, INTS_IN, INTS_IN, STRIDED_IN, FLOAT, INTS_IN, INT, MATRIX_OUT, ROOM
)
def least_distances(
    W: Floats, omegas: Floats, is_triangular: bool, matrix_of: Ints, order: Ints,
    samples: Floats, largest: float, row_of: Ints, first: int, out: Floats, room: Ints,
) -> bool:  # fmt: skip
    """Fill out[:, first + q] with the distances to samples[q], in the rows that `_measure` uses.

    Return whether every value in `samples` is a number within `largest`.
    """
    R, is_sound = W.shape[1], True
    panel, projected = empty(room, (R, WIDTH), np.float64), empty(room, (R, WIDTH), np.float64)
    least = empty(room, (len(out), WIDTH), np.float64)
    for start in range(0, len(samples), WIDTH):
        is_sound &= next_panel(panel, samples, start, largest)
        _measure(W, omegas, is_triangular, matrix_of, order, panel, projected, row_of, least)
        _copy_out(least, out, first + start, min(WIDTH, len(samples) - start))
    return is_sound


@kernel(MATRIX_IN, STACK_IN, INT, INTS_IN, INTS_IN, STRIDED_IN, FLOAT, INTS_OUT, ROOM)
def search(
    W: Floats, omegas: Floats, is_triangular: bool, matrix_of: Ints, order: Ints,
    samples: Floats, largest: float, winners: Ints, room: Ints,
) -> bool:  # fmt: skip
    """Fill in the winner of each row of `samples`.

    Return False, with the work unfinished, at a value that is NaN or beyond `largest`, or at a
    distance that has overflowed.
    """
    S1, R = W.shape
    panel, projected = empty(room, (R, WIDTH), np.float64), empty(room, (R, WIDTH), np.float64)
    distances, found = empty(room, (S1, WIDTH), np.float64), empty(room, (1, WIDTH), np.int32)
    no_rows = empty(room, (0,), np.int64)
    for start in range(0, len(samples), WIDTH):
        is_sound = next_panel(panel, samples, start, largest)
        _measure(W, omegas, is_triangular, matrix_of, order, panel, projected, no_rows, distances)
        total = spread(0.0)
        for k in range(S1):
            total = add(total, load(distances, k))
        if not (is_sound and all_less(total, spread(math.inf))):
            return False
        store(found, 0, nearest_of_all(distances))
        for lane in range(min(WIDTH, len(samples) - start)):
            winners[start + lane] = found[0, lane]
    return True


EXPORTS = exports(project, least_distances, search)
