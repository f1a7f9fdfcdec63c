"""The plain search and epoch, which compile at once. They measure every distance as MATLAB does.

That is a float64 sum from the first input to the last. Any other order would round differently.
A *block* is WIDTH samples, which are handled together. A *panel* holds them as its columns, so
that one load fills the lanes of a vector with one input of every sample.
"""

import math

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.layers import NO_CLASS
from ...core.rules import NO_NEURON, RIGHT_AND_WRONG, WINNER, Contest
from ..cpu import WIDTH
from .compiler import FloatsOut, IntsOut, Matrix, MatrixOut, Strided, empty, inline, kernel
from .lanes import (
    Lanes,
    add,
    all_within,
    broadcast,
    if_less,
    load,
    load_column,
    multiply,
    prefetch,
    square_root,
    store,
    subtract,
)
from .rules import apply_rule, pointer_to


@inline
def two_distances(W21: Floats, j: int, k: int, samples: Floats, q: int) -> tuple[float, float]:
    """Return how far neurons j and k are from sample q. Two take as long as one."""
    sum_j = sum_k = 0.0
    for r in range(W21.shape[1]):
        from_j, from_k = W21[j, r] - samples[q, r], W21[k, r] - samples[q, r]
        sum_j += from_j * from_j
        sum_k += from_k * from_k
    return math.sqrt(sum_j), math.sqrt(sum_k)


@inline
def fill_panel(panel: Floats, samples: Floats, block: Ints) -> None:
    """Make a column of `panel` from each row of `samples` that `block` lists."""
    for r in range(len(panel)):
        for lane in range(WIDTH):
            panel[r, lane] = samples[np.uint64(block[lane]), r]  # unsigned: no wrap-around test


@inline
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
        is_sound &= all_within(load(panel, r), broadcast(largest))
    return is_sound


@inline
def squares_to(points: Floats, j: int, k: int, panel: Floats) -> tuple[Lanes, Lanes]:
    """Return the squared distances from rows j and k to each column. The two share each load."""
    sum_j = sum_k = broadcast(0.0)
    for r in range(len(panel)):
        p = load(panel, r)
        from_j = subtract(broadcast(points[np.uint64(j), r]), p)
        from_k = subtract(broadcast(points[np.uint64(k), r]), p)
        sum_j = add(sum_j, multiply(from_j, from_j))
        sum_k = add(sum_k, multiply(from_k, from_k))
    return sum_j, sum_k


@inline
def measure(W21: Floats, first: int, stop: int, panel: Floats, distances: Floats) -> None:
    """Fill distances[first:stop] with how far those neurons are from the panel's samples."""
    for j in range(first, stop - 1, 2):
        to_j, to_next = squares_to(W21, j, j + 1, panel)
        store(distances, j, square_root(to_j))
        store(distances, j + 1, square_root(to_next))
    if (stop - first) % 2:
        store(distances, stop - 1, square_root(squares_to(W21, stop - 1, stop - 1, panel)[0]))


@inline
def nearest_of_all(distances: Floats) -> Lanes:
    """Return each sample's first nearest neuron, given a row of distances for each neuron."""
    best, shortest = broadcast(np.int32(0)), broadcast(math.inf)
    for k in range(len(distances)):
        d = load(distances, k)
        best = if_less(d, shortest, broadcast(np.int32(k)), best)
        shortest = if_less(d, shortest, d, shortest)
    return best


@kernel
def search(
    W21: Matrix, samples: Strided, largest: float, winners: IntsOut, scratch: IntsOut
) -> bool:
    """Fill in the winner of each row of `samples`.

    Return False, with the work unfinished, at a value that is NaN or beyond `largest`.
    """
    S1, R = W21.shape
    panel = empty(scratch, (R, WIDTH), np.float64)
    distances = empty(scratch, (S1, WIDTH), np.float64)
    found = empty(scratch, (1, WIDTH), np.int32)
    for start in range(0, len(samples), WIDTH):
        if not next_panel(panel, samples, start, largest):
            return False
        measure(W21, 0, S1, panel, distances)
        store(found, 0, nearest_of_all(distances))
        for lane in range(min(WIDTH, len(samples) - start)):
            winners[start + lane] = found[0, lane]
    return True


@inline
def _nearest(
    distances: Floats, classes: Ints, by_class: bool, target: int, is_right: bool, left_out: int
) -> tuple[int, float]:
    """Return the nearest neuron but `left_out`, and its distance.

    If `by_class`, look only among the neurons that are right for the target, or only the wrong.
    """
    nearest, shortest = NO_NEURON, math.inf
    for k in range(len(classes) - 1, -1, -1):  # backward, so that the first wins a tie
        takes_part = (k != left_out) & ((not by_class) | ((classes[k] == target) == is_right))
        d = distances[k] if takes_part else math.nan
        nearest = k if d <= shortest else nearest
        shortest = d if d < shortest else shortest
    return nearest, shortest


@kernel
def epoch(
    rule: int, contenders: int, parameters: FloatsOut,
    W21: MatrixOut, classes: Ints, state: FloatsOut,
    samples: Matrix, targets: Ints, order: Ints, rates: Floats, scratch: IntsOut,
) -> None:  # fmt: skip
    """Update W21 and `state` in place: once for each row of `samples` that `order` lists."""
    # Only one sample is measured at a time, so here the panels hold copies of the neurons.
    (S1, R), by_class = W21.shape, contenders == RIGHT_AND_WRONG
    panels = empty(scratch, ((S1 + WIDTH - 1) // WIDTH, R, WIDTH), np.float64)
    distances = empty(scratch, (len(panels), WIDTH), np.float64)
    for k in range(len(panels) * WIDTH):
        for r in range(R):
            panels[k // WIDTH, r, k % WIDTH] = W21[k, r] if k < S1 else 0.0

    for step in range(len(order)):
        q = order[step]
        for i in range(len(panels)):
            store(distances, i, square_root(squares_to(samples, q, q, panels[i])[0]))

        target, d = targets[q], pointer_to(distances)
        k1, shortest = _nearest(d, classes, by_class, target, True, NO_NEURON)
        k2, class2, d1, d2 = NO_NEURON, NO_CLASS, math.nan, math.nan
        if contenders != WINNER:
            k2, d2 = _nearest(d, classes, by_class, target, False, k1)
            class2, d1 = classes[k2], shortest
        if k1 == NO_NEURON or (k2 == NO_NEURON and contenders != WINNER):
            continue

        contest = Contest(target, pointer_to(state), k1, classes[k1], k2, class2, d1, d2)
        rate1, rate2 = apply_rule(rule, contest, parameters, rates[step])
        for turn in range(2):
            k, rate = (k2, rate2) if turn else (k1, rate1)
            if rate != 0 and k != NO_NEURON:
                for r in range(R):
                    w = W21[k, r] + rate * (samples[q, r] - W21[k, r])
                    W21[k, r] = panels[k // WIDTH, r, k % WIDTH] = w
