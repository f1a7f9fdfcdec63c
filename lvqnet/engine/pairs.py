"""The compiled matrix of distances, and the projection that a learned metric needs."""

import numpy as np
from numba import types

from ..core.arrays import Floats, Ints
from .compiler import INTS_IN, MATRIX_IN, MATRIX_OUT, STRIDED_IN, inner, kernel
from .cpu import WIDTH
from .exact import fill_panel, measure, project
from .lanes import aligned


@inner
def _hand_over(results: Floats, rows: Ints, least: bool, out: Floats, at: int, count: int) -> None:
    for k in range(len(rows)):
        for lane in range(count):
            result, place = results[k, lane], (np.uint64(rows[k]), np.uint64(at + lane))
            out[place] = np.minimum(out[place], result) if least else result


@kernel(MATRIX_IN, STRIDED_IN, types.boolean, types.boolean, INTS_IN, types.int64, MATRIX_OUT)
def pairs(
    A: Floats, samples: Floats, projecting: bool, least: bool, rows: Ints, first: int, out: Floats
) -> None:
    """Put the distance from A[k] to samples[q] in out[rows[k], first + q].

    If `projecting`, put their product there instead. If `least`, keep a smaller number in `out`.
    """
    panel, results = aligned(A.shape[1], np.float64), aligned(len(A), np.float64)
    block = np.empty(WIDTH, np.int64)
    for start in range(0, len(samples), WIDTH):
        count = min(WIDTH, len(samples) - start)
        for lane in range(WIDTH):
            block[lane] = start + min(lane, count - 1)
        fill_panel(panel, samples, block)
        if projecting:
            project(A, panel, results)
        else:
            measure(A, 0, len(A), panel, results)
        _hand_over(results, rows, least, out, first + start, count)
