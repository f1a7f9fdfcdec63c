"""A float32 estimate of the distances that rules out the neurons which cannot be nearest.

With samples x and neurons w centred and scaled, score = |w|^2 / 2 - x.w orders the neurons as
their distances do. It takes one multiply-add a weight, with a vector lane for each sample of a
block. `cutoff` allows a margin for rounding, and has its proof.

A sample or a neuron is *far* if it lies so far out that float32 might overflow. The screen then
sets its copy to zero, and leaves the decision to MATLAB's formula.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import Floats, Ints, Singles
from ..cpu import HEIGHT, WIDTH
from .compiler import empty, inline, out_of_line
from .lanes import (
    add,
    all_less,
    broadcast,
    if_less,
    load,
    load_column,
    multiply,
    multiply_add,
    prefetch,
    single,
    store,
    subtract,
)
from .tile import SIDE, copy_neuron, move_neuron, transpose_square

OUT = np.float32(np.inf)  # the score of a neuron that is not in a ranking
_ZERO = np.float32(0)
_EVERY_SCORE = 3e38
_FAR_SAMPLE = np.float32(1e20)  # squared lengths past which float32 might overflow
_FAR_NEURON = 1e30
_FAR_SCORE = 1e29  # stands in for a far neuron's score, and is below the true one


class Screen(NamedTuple):
    """The data, a float32 copy of the weights, and space to score one block of samples."""

    W21: Floats
    samples: Floats  # Q x R
    centre: Floats  # R
    scale: float  # a power of two
    weights: Singles  # S1 x R, padded: -w
    half_lengths: Singles  # S1, padded: |w|^2 / 2, or OUT for a hidden duplicate
    block: Ints  # WIDTH: which samples. A short block repeats its last
    panel: Singles  # R x WIDTH, padded: x
    lengths: Singles  # 1 x WIDTH: |x|^2, or infinity for a far sample
    scores: Singles  # S1 x WIDTH, padded


@inline
def _median(a: float, b: float, c: float) -> float:
    return max(min(a, b), min(max(a, b), c))


@inline
def _middle(nine: Floats) -> float:
    """Return the median of three medians of three, which a few outliers cannot drag away."""
    a = _median(nine[0], nine[1], nine[2])
    return _median(a, _median(nine[3], nine[4], nine[5]), _median(nine[6], nine[7], nine[8]))


@out_of_line
def _centre_and_scale(samples: Floats, among: Ints, scratch: Ints) -> tuple[Floats, float]:
    """Return a centre and a scale for the data, judged from nine samples.

    Any choice gives the right winners. A good one lets the screen rule out more neurons.
    """
    centre = empty(scratch, (samples.shape[1],), np.float64)
    values, reaches = empty(scratch, (9,), np.float64), empty(scratch, (9,), np.float64)
    for r in range(len(centre)):
        for i in range(len(values)):
            values[i] = samples[among[i * (len(among) - 1) // 8], r]
        centre[r] = _middle(values)
        for i in range(len(values)):
            reaches[i] = max(reaches[i] if r else 0.0, abs(values[i] - centre[r]))
    reach, scale = _middle(reaches), 1.0
    while reach * scale >= 1 and scale > 2.0**-400:
        scale /= 2
    while 0 < reach * scale < 0.5 and scale < 2.0**400:
        scale *= 2
    return centre, scale


@out_of_line
def typical_length(screen: Screen, scratch: Ints) -> float:
    """Return the middle |x| of nine samples."""
    samples, squares = screen.samples, empty(scratch, (9,), np.float64)
    for i in range(len(squares)):
        squares[i] = 0
        for r in range(len(screen.centre)):
            x = (samples[i * (len(samples) - 1) // 8, r] - screen.centre[r]) * screen.scale
            squares[i] += x * x
    return math.sqrt(_middle(squares))


@inline
def _equal(a: Floats, b: Floats) -> bool:
    r = 0
    while r < len(a) and a[r] == b[r]:
        r += 1
    return r == len(a)


@inline
def place_neuron(screen: Screen, k: int) -> None:
    """Copy neuron k."""
    _note_length(screen, k, copy_neuron(screen.W21, k, screen.centre, screen.scale, screen.weights))


@inline
def move(screen: Screen, W21: Floats, k: int, rate: float, p: Floats) -> None:
    """Move neuron k toward p, and its copy too. W21 is the screen's, but writable."""
    length = move_neuron(W21, k, screen.centre, screen.scale, screen.weights, rate, p)
    _note_length(screen, k, length)


@inline
def _note_length(screen: Screen, k: int, length: float) -> None:
    """Keep the squared length of a neuron's new copy; blank the copy if it is far."""
    screen.half_lengths[np.uint64(k)] = length / 2
    if not length < _FAR_NEURON:
        screen.half_lengths[k] = _FAR_SCORE
        for r in range(len(screen.centre)):
            screen.weights[k, r] = 0


@out_of_line
def new_screen(
    W21: Floats, samples: Floats, among: Ints, duplicates_shown: int, kinds: Any, scratch: Ints
) -> Screen:
    """Centre and scale on the rows of `samples` that `among` lists, and copy the weights.

    Of a run of equal neurons of one kind, only the first `duplicates_shown` can place in a contest.
    Hiding the others keeps the screen useful at the midpoint start, where all are equal.
    """
    S1, R = W21.shape
    padded_S1, padded_R = -(-S1 // HEIGHT) * HEIGHT, -(-R // 4) * 4
    centre, scale = _centre_and_scale(samples, among, scratch)
    screen = Screen(
        W21, samples, centre, scale,
        weights=empty(scratch, (padded_S1, padded_R), np.float32),
        half_lengths=empty(scratch, (padded_S1,), np.float32),
        block=empty(scratch, (WIDTH,), np.int64),
        panel=empty(scratch, (padded_R, WIDTH), np.float32),
        lengths=empty(scratch, (1, WIDTH), np.float32),
        scores=empty(scratch, (padded_S1, WIDTH), np.float32),
    )  # fmt: skip
    for k in range(padded_S1):
        for r in range(padded_R):
            screen.weights[k, r] = 0
    for r in range(R, padded_R):
        store(screen.panel, r, broadcast(_ZERO))
    duplicates_before = 0
    for k in range(padded_S1):
        same_kind = 0 < k < S1 and kinds[k] == kinds[k - 1]
        duplicates_before = duplicates_before + 1 if same_kind and _equal(W21[k], W21[k - 1]) else 0
        screen.half_lengths[k] = OUT
        if k < S1 and duplicates_before < duplicates_shown:
            place_neuron(screen, k)
    return screen


@inline
def is_centred_within(screen: Screen, largest: float) -> bool:
    """Whether the centre is within `largest`. If so, every sample that is not far is too."""
    r = 0
    while r < len(screen.centre) and abs(screen.centre[r]) <= largest:
        r += 1
    return r == len(screen.centre)


@inline
def place_block(screen: Screen, consecutive: bool) -> None:
    """Copy the samples that `screen.block` lists; blank the far ones."""
    samples, block, panel = screen.samples, screen.block, screen.panel
    centre, scale, R = screen.centre, screen.scale, len(screen.centre)
    if consecutive and samples.strides[0] == samples.itemsize:  # P is a panel already
        for r in range(R):
            for ahead in range(WIDTH, 2 * WIDTH, 8):
                prefetch(samples, block[0] + ahead, r)
            offsets = subtract(load_column(samples, block[0], r), broadcast(centre[r]))
            store(panel, r, single(multiply(offsets, broadcast(scale))))
    else:
        in_squares = R // SIDE * SIDE if samples.strides[1] == samples.itemsize else 0
        for lane in range(0, len(block), SIDE):
            for r in range(0, in_squares, SIDE):
                transpose_square(samples, block, lane, r, centre, scale, panel)
        for lane in range(len(block)):
            for i in range(np.uint64(in_squares), np.uint64(R)):  # unsigned: no wrap-around test
                panel[i, lane] = (samples[np.uint64(block[lane]), i] - centre[i]) * scale

    even = odd = broadcast(_ZERO)  # two sums, so that one is added to while the other waits
    for pair in range(len(panel) // 2):
        a, b = load(panel, 2 * pair), load(panel, 2 * pair + 1)
        even, odd = multiply_add(a, a, even), multiply_add(b, b, odd)
    lengths, far = add(even, odd), broadcast(_FAR_SAMPLE)
    store(screen.lengths, 0, if_less(lengths, far, lengths, broadcast(OUT)))
    for r in range(0 if all_less(lengths, far) else R):
        store(panel, r, if_less(lengths, far, load(panel, r), broadcast(_ZERO)))


@inline
def fetch_next(screen: Screen) -> None:
    """Have the samples that follow the block on their way from memory, if each is a row there."""
    samples, first = screen.samples, screen.block[-1] + 1
    if samples.strides[1] == samples.itemsize:
        for r in range(0, min(samples.shape[1], 64), 8):
            for lane in range(WIDTH):
                prefetch(samples, first + lane, r)


@inline
def score_again(screen: Screen, k: int) -> None:
    """Score neuron k, whose copy has changed."""
    w, x = screen.weights[np.uint64(k)], screen.panel
    a = b = c = d = broadcast(_ZERO)  # four sums, so that none waits for its last addition
    for quarter in range(len(x) // 4):
        r = 4 * quarter
        a = multiply_add(broadcast(w[r]), load(x, r), a)
        b = multiply_add(broadcast(w[r + 1]), load(x, r + 1), b)
        c = multiply_add(broadcast(w[r + 2]), load(x, r + 2), c)
        d = multiply_add(broadcast(w[r + 3]), load(x, r + 3), d)
    store(screen.scores, k, add(add(add(a, b), add(c, d)), broadcast(screen.half_lengths[k])))


@inline
def cutoff(screen: Screen, lane: int, score: np.float32) -> float:
    """Return the highest score that a sample's nearest neuron can have, given some neuron's.

    Let d = |x - w| and gamma = (R + 8) · 2⁻²⁴. Then E = |x|² + 2 · score estimates d².

    1. The score is a float32 sum of R + 1 terms, in any order. Each is rounded at most R + 3 times:
       R times in the additions, and before that, a product three times (its two factors and itself)
       and |w|²/2, which comes from float64, once. While gamma ≤ 0.01, these compound to less than
       e = 1.02 gamma, so |E - d²| ≤ e (|w|² + 2 |x| |w|).
    2. Since |w| ≤ |x| + d and 2 |x| d ≤ |x|² + d², that is at most e (5 |x|² + 3 d²).
    3. Let b be the given neuron, and let neuron k win or tie by MATLAB's formula. Then d_k ≤ d_b,
       up to float64 rounding, and so E_k - E_b ≤ e (10 |x|² + 6 d_b²).
    4. By step 2, d_b² ≤ (E_b + 5 e |x|²) / (1 - 3 e). Putting that in and halving,
       score_k - score_b ≤ gamma (3.2 max(E_b, 0) + 5.3 |x|²).

    The margin is gamma (4 max(E_b, 0) + 6 |x|²) + 2⁻¹⁰⁰. The slack covers float64 rounding and the
    float32 rounding of |x|². The last term covers underflow, in float64 too, since the scale stays
    within 2^±400. The argument fails for a far sample, a far b, or past about 168,000 inputs, and
    then no neuron is ruled out.
    """
    gamma = (len(screen.centre) + 8) * 2.0**-24
    known, length = np.float64(score), np.float64(screen.lengths[0, lane])
    if length == math.inf or known > _FAR_SCORE / 10 or gamma > 0.01:
        return _EVERY_SCORE
    # known + gamma * (4 * max(length + 2 * known, 0) + 6 * length), with `known` needed last
    least = 6 * gamma * length + 2.0**-100
    return float(max(known + least, (1 + 8 * gamma) * known + (least + 4 * gamma * length)))
