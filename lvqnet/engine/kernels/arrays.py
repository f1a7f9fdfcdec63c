"""Counts and copies that NumPy makes in several passes over a large array, each made in one."""

import math

import numpy as np

from ...core.arrays import Ints
from ...core.layers import NO_CLASS
from .compiler import FloatsOut, IntsOut, Matrix, MatrixOut, inline, kernel

_RUN = 96  # samples that are turned from columns into rows at a time


@kernel
def copy_columns(P: Matrix, first: int, rows: MatrixOut) -> None:
    """Fill `rows` with the columns of P from `first` on."""
    R = len(P)
    for run in range(0, len(rows), _RUN):
        part = rows[run : run + _RUN]
        start, stop = first + run, first + run + len(part)
        for r in range(0, R - 3, 4):  # four streams at once hide the memory's delay
            a, b = P[r, start:stop], P[r + 1, start:stop]
            c, d = P[r + 2, start:stop], P[r + 3, start:stop]
            to = part[:, r:]
            for q in range(len(part)):
                to[q, 0], to[q, 1], to[q, 2], to[q, 3] = a[q], b[q], c[q], d[q]
        for r in range(R - R % 4, R):
            for q in range(len(part)):
                part[q, r] = P[r, start + q]


@kernel
def mark_rows(numbers: Ints, out: MatrixOut) -> None:
    """Fill `out` with `one_hot(numbers)`, in one pass."""
    for k in range(len(out)):
        for q in range(len(numbers)):
            out[k, q] = numbers[q] == k + 1


@kernel
def add_rows_of_ones(T: Matrix, rows: IntsOut) -> bool:
    """Add to rows[q] the row, from 1, of each 1 in column q. Return whether T is one-hot."""
    ones = filled = found = 0
    for k in range(len(T)):
        for q in range(len(rows)):
            rows[q] += (k + 1) * (T[k, q] == 1)
            ones += T[k, q] == 1
            filled += T[k, q] != 0
    for row in rows:
        found += row > 0
    return ones == filled == found == len(rows)


@inline
def _error(classes: Ints, S2: int, winners: Ints, targets: Ints, part: Ints) -> float:
    wrong_entries = 0
    for q in part:
        output = classes[np.uint64(winners[np.uint64(q)])]  # unsigned: no wrap-around test
        wrong_entries += 2 * (output != targets[np.uint64(q)]) - (output == NO_CLASS)
    return wrong_entries / (S2 * len(part)) if len(part) else math.nan


@kernel
def errors(
    classes: Ints, S2: int, winners: Ints, targets: Ints,
    train: Ints, val: Ints, test: Ints, out: FloatsOut,
) -> None:  # fmt: skip
    """Fill `out` with `core.loop.error` for each of the three sets."""
    out[0] = _error(classes, S2, winners, targets, train)
    out[1] = _error(classes, S2, winners, targets, val)
    out[2] = _error(classes, S2, winners, targets, test)
