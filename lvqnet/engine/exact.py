"""MATLAB's distance: float64 sums from the first input to the last, for one sample or a block.

A block's samples are the columns of a *panel*, so that one load fills the lanes with an input.
"""

import math

import numpy as np

from ..core.arrays import Floats, Ints
from .compiler import inner
from .lanes import add, load, multiply, spread, square_root, store, subtract


@inner
def two_distances(W21: Floats, j: int, k: int, samples: Floats, q: int) -> tuple[float, float]:
    """Return how far neurons j and k are from sample q. Two take as long as one."""
    sum_j = sum_k = 0.0
    for r in range(W21.shape[1]):
        from_j, from_k = W21[j, r] - samples[q, r], W21[k, r] - samples[q, r]
        sum_j += from_j * from_j
        sum_k += from_k * from_k
    return math.sqrt(sum_j), math.sqrt(sum_k)


@inner
def fill_panel(panel: Floats, samples: Floats, block: Ints) -> None:
    """Make a column of `panel` from each row of `samples` that `block` lists."""
    for r in range(len(panel)):
        for lane in range(len(block)):
            panel[r, lane] = samples[np.uint64(block[lane]), r]  # unsigned: no wrap-around test


@inner
def measure(W21: Floats, first: int, stop: int, panel: Floats, distances: Floats) -> None:
    """Fill distances[first:stop] with how far those neurons are from the panel's samples."""
    for j in range(first, stop, 2):
        k = min(j + 1, stop - 1)
        w_j, w_k, sum_j, sum_k = W21[j], W21[k], spread(0.0), spread(0.0)
        for r in range(len(panel)):
            p = load(panel, r)
            from_j, from_k = subtract(spread(w_j[r]), p), subtract(spread(w_k[r]), p)
            sum_j = add(sum_j, multiply(from_j, from_j))
            sum_k = add(sum_k, multiply(from_k, from_k))
        store(distances, j, square_root(sum_j))
        store(distances, k, square_root(sum_k))


@inner
def project(omega: Floats, panel: Floats, projected: Floats) -> None:
    """Fill `projected` with omega @ panel."""
    for i in range(len(omega)):
        row, sums = omega[i], spread(-0.0)  # adding to -0.0 changes no number, not even a zero
        for r in range(len(panel)):
            sums = add(sums, multiply(spread(row[r]), load(panel, r)))
        store(projected, i, sums)
