"""MATLAB's distance: float64 sums from the first input to the last, for one sample or a block.

A *block* is WIDTH samples, which are handled together. A *panel* holds them as its columns, so
that one load fills the lanes of a vector with one input of every sample.
"""

import math

import numpy as np

from ...core.arrays import Floats, Ints
from ..cpu import WIDTH
from .compiler import inner
from .lanes import (
    Lanes,
    add,
    all_within,
    if_less,
    load,
    load_column,
    multiply,
    prefetch,
    spread,
    square_root,
    store,
    subtract,
)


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
        for lane in range(WIDTH):
            panel[r, lane] = samples[np.uint64(block[lane]), r]  # unsigned: no wrap-around test


@inner
def next_panel(panel: Floats, samples: Floats, start: int, largest: float) -> bool:
    """Fill `panel` with the rows from `start` on, and repeat the last if they run out.

    Return whether every value is a number within `largest`.
    """
    if samples.strides[0] == samples.itemsize and start + WIDTH <= len(samples):
        for r in range(len(panel)):  # these samples are columns in memory already
            store(panel, r, load_column(samples, start, r))
    else:
        for lane in range(WIDTH):
            q = np.uint64(start + lane if start + lane < len(samples) else len(samples) - 1)
            for r in range(len(panel)):
                panel[r, lane] = samples[q, r]
            for r in range(0, len(panel), 8):  # the next block arrives while this one is measured
                prefetch(samples, start + WIDTH + lane, r)
    is_sound = True
    for r in range(len(panel)):
        is_sound &= all_within(load(panel, r), spread(largest))
    return is_sound


@inner
def squares_to(points: Floats, j: int, k: int, panel: Floats) -> tuple[Lanes, Lanes]:
    """Return the squared distances from rows j and k to each column. The two share each load."""
    sum_j = sum_k = spread(0.0)
    for r in range(len(panel)):
        p = load(panel, r)
        from_j = subtract(spread(points[np.uint64(j), r]), p)
        from_k = subtract(spread(points[np.uint64(k), r]), p)
        sum_j = add(sum_j, multiply(from_j, from_j))
        sum_k = add(sum_k, multiply(from_k, from_k))
    return sum_j, sum_k


@inner
def measure(W21: Floats, first: int, stop: int, panel: Floats, distances: Floats) -> None:
    """Fill distances[first:stop] with how far those neurons are from the panel's samples."""
    for j in range(first, stop - 1, 2):
        to_j, to_next = squares_to(W21, j, j + 1, panel)
        store(distances, j, square_root(to_j))
        store(distances, j + 1, square_root(to_next))
    if (stop - first) % 2:
        store(distances, stop - 1, square_root(squares_to(W21, stop - 1, stop - 1, panel)[0]))


@inner
def nearest_of_all(distances: Floats) -> Lanes:
    """Return each sample's first nearest neuron, given a row of distances for each neuron."""
    best, shortest = spread(np.int32(0)), spread(math.inf)
    for k in range(len(distances)):
        d = load(distances, k)
        best = if_less(d, shortest, spread(np.int32(k)), best)
        shortest = if_less(d, shortest, d, shortest)
    return best
