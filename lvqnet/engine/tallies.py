"""Two counts that NumPy makes in several passes, each made in one."""

import math

import numpy as np
from numba import types

from ..core.arrays import Floats, Ints
from ..core.layers import NO_CLASS
from .compiler import INTS_IN, INTS_OUT, MATRIX_IN, inner, kernel


@kernel(MATRIX_IN, INTS_OUT)
def add_rows_of_ones(T: Floats, rows: Ints) -> bool:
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


@inner
def _error(classes: Ints, S2: int, winners: Ints, targets: Ints, part: Ints) -> float:
    wrong_entries = 0
    for q in part:
        output = classes[np.uint64(winners[np.uint64(q)])]  # unsigned: no wrap-around test
        wrong_entries += 2 * (output != targets[np.uint64(q)]) - (output == NO_CLASS)
    return wrong_entries / (S2 * len(part)) if len(part) else math.nan


@kernel(INTS_IN, types.int64, *[INTS_IN] * 5)
def errors(
    classes: Ints, S2: int, winners: Ints, targets: Ints, train: Ints, val: Ints, test: Ints
) -> tuple[float, float, float]:
    """`core.loop.error` for each of the three sets."""
    return (
        _error(classes, S2, winners, targets, train),
        _error(classes, S2, winners, targets, val),
        _error(classes, S2, winners, targets, test),
    )
