"""A whole run in one compiled call, to try many positions in the random stream quickly."""

import math
from collections.abc import Callable

import numpy as np

from ...core.arrays import Floats, Ints
from .compiler import FloatsOut, IntsOut, Matrix, MatrixOut, empty, kernel


def replay_with(epoch: Callable[..., None], search: Callable[..., bool]) -> Callable[..., None]:
    """Return the kernel `replay`, made of this epoch and this search."""

    @kernel
    def replay(
        rule: int, contenders: int, parameters: FloatsOut,
        W21: MatrixOut, classes: Ints, state: FloatsOut,
        samples: Matrix, targets: Ints, draws: Floats,
        wanted: Matrix, mistakes_allowed: int, closest: FloatsOut, scratch: IntsOut,
    ) -> None:  # fmt: skip
        """Train W21 with these draws, and put in closest[0] how near it comes to `wanted`.

        The run ends early at an epoch with no more than `mistakes_allowed` mistakes.
        """
        n = len(samples)
        order, winners = empty(scratch, (n,), np.int64), empty(scratch, (n,), np.int64)
        rates = empty(scratch, (n,), np.float64)
        for step in range(n):
            rates[step] = parameters[0]
        closest[0], taken = math.inf, scratch[0]
        for number in range(len(draws) // n):
            scratch[0] = taken  # each epoch uses the same scratch arrays
            for step in range(n):
                order[step] = int(draws[number * n + step] * n)
            epoch(
                rule, contenders, parameters, W21, classes, state,
                samples, targets, order, rates, scratch,
            )  # fmt: skip
            gap = 0.0
            for k in range(len(W21)):
                for r in range(W21.shape[1]):
                    difference = abs(W21[k, r] - wanted[k, r])
                    gap = max(gap, difference) if math.isfinite(difference) else math.inf
            closest[0] = min(closest[0], gap)
            if mistakes_allowed >= 0:
                scratch[0] = taken
                search(W21, samples, math.inf, winners, scratch)
                mistakes = 0
                for q in range(n):
                    mistakes += classes[winners[q]] != targets[q]
                if mistakes <= mistakes_allowed:
                    break

    return replay
