"""MATLAB's distance, and the nearest neuron among those that the screen lets through."""

import math

import numpy as np

from ..core.arrays import Floats
from ..core.rules import NO_NEURON
from . import lanes
from .compiler import inner
from .lanes import WIDTH
from .screen import OUT, Screen, cutoff


@inner
def two_distances(a: Floats, b: Floats, p: Floats) -> tuple[float, float]:
    """Return |a - p| and |b - p|, each summed in feature order. Two take as long as one."""
    sum_a = sum_b = 0.0
    for r in range(len(p)):
        sum_a += (a[r] - p[r]) * (a[r] - p[r])
        sum_b += (b[r] - p[r]) * (b[r] - p[r])
    return math.sqrt(sum_a), math.sqrt(sum_b)


@inner
def winner(screen: Screen, row: int, length: float, W21: Floats, p: Floats) -> int:
    """Return the first neuron nearest to p, of those in the race in a row of the scores."""
    scores = screen.scores
    lowest_in_lane = lanes.spread(OUT)
    for panel in range(0, scores.shape[1], WIDTH):
        lowest_in_lane = lanes.minimum(lowest_in_lane, lanes.load(scores, row, panel))
    limit = cutoff(screen, float(lanes.lowest(lowest_in_lane)), length)

    # Nearly always a single neuron passes, and no distance is needed.
    bits = lanes.at_most(lowest_in_lane, lanes.spread(limit))
    if bits and not bits & (bits - 1):
        passed, last, lane = 0, 0, lanes.first_set(bits)
        for panel in range(0, scores.shape[1], WIDTH):
            passes = scores[row, np.uint64(panel + lane)] <= limit
            passed += passes
            last += passes * panel
        if passed == 1:
            return int(last + lane)

    best, shortest, waiting = NO_NEURON, math.inf, NO_NEURON
    for panel in range(0, scores.shape[1], WIDTH):
        bits = lanes.at_most(lanes.load(scores, row, panel), lanes.spread(limit))
        while bits:
            k = panel + lanes.first_set(bits)
            bits &= bits - 1
            if waiting == NO_NEURON:
                waiting = k
            else:
                best, shortest = _challenge(best, shortest, waiting, k, W21, p)
                waiting = NO_NEURON
    if waiting != NO_NEURON:
        best, shortest = _challenge(best, shortest, waiting, waiting, W21, p)
    return best


@inner
def _challenge(
    best: int, shortest: float, j: int, k: int, W21: Floats, p: Floats
) -> tuple[int, float]:
    """Let neuron j, then neuron k, take the lead if it is strictly nearer."""
    dj, dk = two_distances(W21[j], W21[k], p)
    if dj < shortest or best == NO_NEURON:
        best, shortest = j, dj
    if dk < shortest:
        best, shortest = k, dk
    return best, shortest
