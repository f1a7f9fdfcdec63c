"""An epoch that compiles at once. It measures every distance by MATLAB's formula."""

import math

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.layers import NO_CLASS
from ...core.rules import NO_NEURON, RIGHT_AND_WRONG, WINNER, Contest
from ..cpu import WIDTH
from .arguments import FLOATS_IN, FLOATS_OUT, INT, INTS_IN, MATRIX_IN, MATRIX_OUT, ROOM
from .asking import ask, pointer_to
from .compiler import empty, exports, inner, kernel
from .exact import squares_to
from .lanes import square_root, store


@inner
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


@kernel(
    INT, INT, FLOATS_OUT,
    MATRIX_OUT, INTS_IN, FLOATS_OUT,
    MATRIX_IN, INTS_IN, INTS_IN, FLOATS_IN, ROOM,
)  # fmt: skip
def epoch(
    rule: int, contenders: int, parameters: Floats,
    W21: Floats, classes: Ints, state: Floats,
    samples: Floats, targets: Ints, order: Ints, rates: Floats, room: Ints,
) -> None:  # fmt: skip
    """Update W21 and `state` in place: once for each row of `samples` that `order` lists."""
    # Only one sample is measured at a time, so here the panels hold copies of the neurons.
    (S1, R), by_class = W21.shape, contenders == RIGHT_AND_WRONG
    panels = empty(room, ((S1 + WIDTH - 1) // WIDTH, R, WIDTH), np.float64)
    distances = empty(room, (len(panels), WIDTH), np.float64)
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
        rate1, rate2 = ask(rule, contest, parameters, rates[step])
        for turn in range(2):
            k, rate = (k2, rate2) if turn else (k1, rate1)
            if rate != 0 and k != NO_NEURON:
                for r in range(R):
                    w = W21[k, r] + rate * (samples[q, r] - W21[k, r])
                    W21[k, r] = panels[k // WIDTH, r, k % WIDTH] = w


EXPORTS = exports(epoch)
