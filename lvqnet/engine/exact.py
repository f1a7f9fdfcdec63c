"""MATLAB's distance, and the nearest neuron among those that the screen lets through."""

import math

from ..arrays import Floats
from . import lanes
from .compiler import inner
from .contest import NO_NEURON
from .lanes import WIDTH
from .screen import Screen, cutoff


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
    limit = lanes.spread(cutoff(screen, row, length))

    # Nearly always a single neuron passes, and no distance is needed.
    panels_hit, last_panel, last_bits = 0, 0, 0
    for panel in range(0, scores.shape[1], WIDTH):
        bits = lanes.at_most(lanes.load(scores, row, panel), limit)
        panels_hit += bits != 0
        last_panel = panel if bits else last_panel
        last_bits |= bits
    if panels_hit == 1 and last_bits & (last_bits - 1) == 0:
        return last_panel + int(lanes.first_set(last_bits))

    best, shortest, waiting = NO_NEURON, math.inf, NO_NEURON
    for panel in range(0, scores.shape[1], WIDTH):
        bits = lanes.at_most(lanes.load(scores, row, panel), limit)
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
