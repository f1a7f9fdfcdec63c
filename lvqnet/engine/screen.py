"""A float32 estimate of the distances that rules out the neurons which cannot be nearest.

With samples x and neurons w centred and scaled, score = |w|^2 / 2 - x.w orders the neurons as
their distances do. It takes one multiply-add a weight, with vector lanes running across neurons.
docs/performance.md proves the margin that `cutoff` allows for rounding.
"""

import math
from typing import NamedTuple

import numpy as np

from ..core.arrays import Flags, Floats, Ints, Singles
from . import lanes
from .compiler import allocating, inner
from .lanes import WIDTH, load, multiply_add, spread, store, subtract

BLOCK = 6  # samples scored together: their sums just fill the registers
SPARE = BLOCK  # an extra row of `points` and of `scores`

_ZERO = np.float32(0)
OUT = np.float32(np.inf)  # the score of a neuron that is not in the race
_EVERY_SCORE = np.float32(3e38)
_FAR_SAMPLE = 1e20  # squared lengths past which float32 might overflow
_FAR_NEURON = 1e30
_FAR_SCORE = 1e29  # stands in for a far neuron's score, and is below the true one


class Screen(NamedTuple):
    """The float32 copy of the weights, and room to score one block of samples."""

    centre: Floats  # R
    scale: float  # a power of two
    panels: Singles  # W21 transposed, WIDTH neurons at a time: (panel, input) x WIDTH
    half_lengths: Singles  # 1 x S1, padded: |w|^2 / 2, or OUT
    kinds: Singles  # 1 x S1, padded: the neurons' classes, where the contest goes by class
    hidden: Flags  # S1: copies of the neurons before them, which lose every tie
    points: Singles  # BLOCK + 1 x R, padded
    lengths: Floats  # BLOCK: |x|^2, or infinity for a far sample
    scores: Singles  # BLOCK + 1 x S1, padded


@allocating
def new_screen(
    W21: Floats, samples: Floats, typical: Ints, twins_shown: int, kinds: Ints
) -> Screen:
    """Centre and scale on the `typical` rows of `samples`, and copy the weights.

    Of a run of equal neurons of one kind, only the first `twins_shown` can place in a contest.
    Hiding the others keeps the screen useful at the midpoint start, where all are equal.
    """
    S1, R = W21.shape
    padded_S1, padded_R = -(-S1 // WIDTH) * WIDTH, -(-R // WIDTH) * WIDTH
    centre = np.empty(R)
    screen = Screen(
        centre,
        _fit_frame(samples, typical, centre),
        _zeros(padded_S1 // WIDTH * R, WIDTH),
        _zeros(1, padded_S1),
        _zeros(1, padded_S1),
        np.empty(S1, np.bool_),
        _zeros(BLOCK + 1, padded_R),
        np.empty(BLOCK),
        _zeros(BLOCK + 1, padded_S1),
    )
    for k in range(padded_S1):
        screen.half_lengths[0, k] = OUT
    twins_before = 0
    for k in range(S1):
        is_twin = k > 0 and kinds[k] == kinds[k - 1] and _equal(W21[k], W21[k - 1])
        twins_before = twins_before + 1 if is_twin else 0
        screen.kinds[0, k], screen.hidden[k] = kinds[k], True
        if twins_before < twins_shown:
            place_neuron(screen, k, W21[k], BLOCK)
    return screen


@allocating
def _zeros(rows: int, columns: int) -> Singles:
    return np.zeros((rows, columns), np.float32)


@inner
def _equal(a: Floats, b: Floats) -> bool:
    r = 0
    while r < len(a) and a[r] == b[r]:
        r += 1
    return r == len(a)


@inner
def _fit_frame(samples: Floats, typical: Ints, centre: Floats) -> float:
    """Fill in the centre and return the scale. Any choice is exact; a good one is fast."""
    for r in range(len(centre)):
        centre[r] = 0.0
    for q in typical:
        for r in range(len(centre)):
            centre[r] += samples[q, r] * (1 / len(typical))
    reach = 0.0
    for q in typical:
        for r in range(len(centre)):
            reach = max(reach, abs(samples[q, r] - centre[r]))
    return math.ldexp(1.0, -min(max(math.frexp(reach)[1], -400), 400))


@inner
def _dot(points: Singles, a: int, b: int) -> np.float32:
    sums = spread(_ZERO)
    for r in range(0, points.shape[1], WIDTH):
        sums = multiply_add(load(points, a, r), load(points, b, r), sums)
    result: np.float32 = lanes.total(sums)
    return result


@inner
def _convert(screen: Screen, row: int, point: Floats) -> None:
    points, centre, scale = screen.points, screen.centre, screen.scale
    for r in range(len(point)):
        points[row, r] = (point[r] - centre[r]) * scale


@inner
def _measure(points: Singles, row: int, far: float) -> float:
    """Return a point's squared length; blank a far one and return infinity."""
    length = float(_dot(points, row, row))
    if length < far:
        return length
    for r in range(0, points.shape[1], WIDTH):
        store(points, row, r, spread(_ZERO))
    return math.inf


@inner
def place_block(screen: Screen, samples: Floats, block: Ints) -> None:
    """Take in the rows of `samples` that `block` lists."""
    for row in range(len(block)):
        _convert(screen, row, samples[block[row]])
    for row in range(len(block)):  # a second loop, because reading fresh stores stalls the CPU
        screen.lengths[row] = _measure(screen.points, row, _FAR_SAMPLE)


@inner
def _copy_to_panel(screen: Screen, k: int) -> None:
    R = len(screen.centre)
    top, lane = np.uint64(k // WIDTH * R), np.uint64(k % WIDTH)  # unsigned: no wrap-around test
    for r in range(R):
        screen.panels[top + np.uint64(r), lane] = screen.points[SPARE, r]


@inner
def place_neuron(screen: Screen, k: int, w: Floats, first_row: int) -> None:
    """Copy neuron k, and score it again for the block's samples from `first_row` on."""
    _convert(screen, SPARE, w)
    _copy_to_panel(screen, k)
    half_length = np.float32(_measure(screen.points, SPARE, _FAR_NEURON) / 2)
    if half_length == OUT:
        _copy_to_panel(screen, k)  # now blank
        half_length = np.float32(_FAR_SCORE)
    screen.half_lengths[0, k], screen.hidden[k] = half_length, False
    for row in range(first_row, BLOCK):
        screen.scores[row, k] = half_length - _dot(screen.points, row, SPARE)


@inner
def score_block(screen: Screen) -> None:
    """Score every neuron for the block's six samples: a small matrix product."""
    x, scores, R = screen.points, screen.scores, len(screen.centre)
    for k in range(0, scores.shape[1], WIDTH):
        top = k // WIDTH * R
        dot0 = dot1 = dot2 = dot3 = dot4 = dot5 = spread(_ZERO)
        for r in range(R):
            w = load(screen.panels, top + r, 0)
            dot0 = multiply_add(spread(x[0, r]), w, dot0)
            dot1 = multiply_add(spread(x[1, r]), w, dot1)
            dot2 = multiply_add(spread(x[2, r]), w, dot2)
            dot3 = multiply_add(spread(x[3, r]), w, dot3)
            dot4 = multiply_add(spread(x[4, r]), w, dot4)
            dot5 = multiply_add(spread(x[5, r]), w, dot5)
        half_lengths = load(screen.half_lengths, 0, k)
        store(scores, 0, k, subtract(half_lengths, dot0))
        store(scores, 1, k, subtract(half_lengths, dot1))
        store(scores, 2, k, subtract(half_lengths, dot2))
        store(scores, 3, k, subtract(half_lengths, dot3))
        store(scores, 4, k, subtract(half_lengths, dot4))
        store(scores, 5, k, subtract(half_lengths, dot5))


@inner
def split_by_kind(screen: Screen, row: int, kind: int) -> None:
    """Keep one kind of neuron in a row of `scores`, and move the others to the spare row."""
    wanted, out = spread(np.float32(kind)), spread(OUT)
    for k in range(0, screen.scores.shape[1], WIDTH):
        kinds, scores = load(screen.kinds, 0, k), load(screen.scores, row, k)
        store(screen.scores, row, k, lanes.where_equal(kinds, wanted, scores, out))
        store(screen.scores, SPARE, k, lanes.where_equal(kinds, wanted, out, scores))


@inner
def cutoff(screen: Screen, best: float, length: float) -> np.float32:
    """Return the highest score that the nearest neuron can have, given the `best` score."""
    gamma = (len(screen.centre) + 8) * 2.0**-24
    if length == math.inf or best > _FAR_SCORE / 10 or gamma > 0.01:
        return _EVERY_SCORE
    squared_distance = max(length + 2 * best, 0.0)
    return np.float32(best + gamma * (4 * squared_distance + 6 * length) + 2.0**-100)
