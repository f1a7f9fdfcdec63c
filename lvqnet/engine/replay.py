"""A whole run in one compiled call, to try many positions in the random stream quickly."""

import math

import numpy as np
from numba import types

from ..core.arrays import Floats, Ints
from .compiler import FLOATS_IN, FLOATS_OUT, INTS_IN, MATRIX_IN, kernel
from .epoch import epoch
from .search import search


@kernel(
    types.int64, types.int64, FLOATS_OUT,
    MATRIX_IN, INTS_IN, MATRIX_IN, INTS_IN, FLOATS_IN,
    MATRIX_IN, types.int64,
)  # fmt: skip
def replay(
    rule: int, contenders: int, parameters: Floats,
    start: Floats, classes: Ints, samples: Floats, targets: Ints, draws: Floats,
    wanted: Floats, mistakes_allowed: int,
) -> float:  # fmt: skip
    """Train from `start` with these draws; return how near the weights come to `wanted`.

    The run ends early at an epoch with no more than `mistakes_allowed` mistakes.
    """
    n, W21, state = len(samples), start.copy(), np.zeros(len(start))
    order, winners, rates = np.empty(n, np.int64), np.empty(n, np.int64), np.full(n, parameters[0])
    closest, everyone = math.inf, np.arange(n)
    for first in range(0, len(draws), n):
        for step in range(n):
            order[step] = int(draws[first + step] * n)
        epoch(rule, contenders, parameters, W21, classes, state, samples, targets, order, rates)
        gap = 0.0
        for k in range(len(W21)):
            for r in range(W21.shape[1]):
                difference = abs(W21[k, r] - wanted[k, r])
                gap = max(gap, difference) if math.isfinite(difference) else math.inf
        closest = min(closest, gap)
        if mistakes_allowed >= 0:
            search(W21, samples, everyone, math.inf, winners)
            mistakes = 0
            for q in range(n):
                mistakes += classes[winners[q]] != targets[q]
            if mistakes <= mistakes_allowed:
                break
    return closest
