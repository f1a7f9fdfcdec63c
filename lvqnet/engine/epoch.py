"""The compiled epoch: for each sample, find the contenders, ask the rule, move them."""

import math
from typing import Any

import numpy as np
from numba import types

from ..core.arrays import Floats, Ints
from ..core.layers import NO_CLASS
from ..core.rules import NO_NEURON, RIGHT_AND_WRONG, TWO_NEAREST, WINNER, Contest
from .compiler import (
    FLOATS_IN,
    FLOATS_OUT,
    INTS_IN,
    MATRIX_IN,
    MATRIX_OUT,
    call_rule,
    inner,
    kernel,
    pointer_to,
)
from .exact import two_distances, winner
from .lanes import prefetch
from .screen import (
    BLOCK,
    OUT,
    SPARE,
    Screen,
    new_screen,
    place_block,
    place_neuron,
    score_block,
    split_by_kind,
)


@inner
def _contest(
    screen: Screen,
    row: int,
    contenders: int,
    W21: Floats,
    classes: Ints,
    p: Floats,
    target: int,
    state: Any,
) -> Contest:
    scores, length = screen.scores, screen.lengths[row]
    if contenders == RIGHT_AND_WRONG:
        split_by_kind(screen, row, target)
    k1 = winner(screen, row, length, W21, p)
    if contenders == WINNER:
        return Contest(target, state, k1, classes[k1], NO_NEURON, NO_CLASS, math.nan, math.nan)
    if contenders == TWO_NEAREST:
        scores[row, k1] = OUT
    k2 = winner(screen, row if contenders == TWO_NEAREST else SPARE, length, W21, p)
    d1, d2 = two_distances(W21[k1], W21[k2], p)
    return Contest(target, state, k1, classes[k1], k2, classes[k2], d1, d2)


@inner
def _move(screen: Screen, next_row: int, W21: Floats, k: int, rate: float, p: Floats) -> None:
    w = W21[k]
    for r in range(len(p)):
        w[r] += rate * (p[r] - w[r])
    for j in range(k, min(k + 3, len(W21))):  # the twins behind neuron k can now place
        if j == k or screen.hidden[j]:
            place_neuron(screen, j, W21[j], next_row)


@inner
def _updates(
    screen: Screen,
    rule: int,
    contenders: int,
    parameters: Floats,
    W21: Floats,
    classes: Ints,
    state: Floats,
    samples: Floats,
    targets: Ints,
    order: Ints,
    rates: Floats,
) -> None:
    for start in range(0, len(order), BLOCK):
        block = order[start : start + BLOCK]
        place_block(screen, samples, block)
        for q in order[start + BLOCK : start + 2 * BLOCK]:
            for r in range(0, min(samples.shape[1] + 7, 64), 8):
                prefetch(samples, q, r)
        score_block(screen)
        for row in range(len(block)):
            p, target = samples[block[row]], targets[block[row]]
            contest = _contest(screen, row, contenders, W21, classes, p, target, pointer_to(state))
            if contenders != WINNER and min(contest.k1, contest.k2) == NO_NEURON:
                continue
            parameters[0] = rates[start + row]
            rate1, rate2 = call_rule(rule, contest, pointer_to(parameters))
            for k, rate in ((contest.k1, rate1), (contest.k2, rate2)):
                if rate != 0 and k != NO_NEURON:
                    _move(screen, row + 1, W21, k, rate, p)


@kernel(
    types.int64, types.int64, FLOATS_OUT,
    MATRIX_OUT, INTS_IN, FLOATS_OUT,
    MATRIX_IN, INTS_IN, INTS_IN, FLOATS_IN,
)  # fmt: skip
def epoch(
    rule: int, contenders: int, parameters: Floats,
    W21: Floats, classes: Ints, state: Floats,
    samples: Floats, targets: Ints, order: Ints, rates: Floats,
) -> None:  # fmt: skip
    """Update W21 and `state` in place: once for each row of `samples` that `order` lists."""
    kinds = np.zeros(len(classes), np.int64)
    for k in range(len(classes) if contenders == RIGHT_AND_WRONG else 0):
        kinds[k] = classes[k]
    screen = new_screen(W21, samples, order[:32], 2 if contenders == TWO_NEAREST else 1, kinds)
    _updates(
        screen, rule, contenders, parameters, W21, classes, state, samples, targets, order, rates
    )
