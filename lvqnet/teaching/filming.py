"""Choosing a bounded number of moments from a run of any length."""

import numpy as np

from ..run import Run
from .scene import Moment
from .stepping import watch


def moments_of(run: Run, most: int) -> list[Moment]:
    """Run to the end. Return at most `most` moments; the last holds the last epoch's weights.

    A short run shows every update. In a long one, the gaps widen, because the early updates
    change the most. Those not shown run at full speed.
    """
    learner, kept, stride, done = run.learner, list[Moment](), 1, 0

    def next_shown() -> int:
        tick = len(kept) * stride
        return tick + max(0, tick - most) ** 2

    for order, rates in run.epochs():
        at = 0
        while (shown := next_shown() - done) < len(order) and not learner.diverged():
            learner.present(order[at:shown], rates[at:shown])
            at, before = shown + 1, learner.W21.copy()
            if not learner.diverged():
                for step in watch(learner, run.epoch + 1, order[shown:at], rates[shown:at]):
                    kept.append(Moment(before, step))
            if len(kept) == 2 * most:
                kept, stride = kept[::2], 2 * stride
        if not learner.diverged():
            learner.present(order[at:], rates[at:])
        done += len(order)
    chosen = np.linspace(0, len(kept) - 1, min(len(kept), most - 1)).round().astype(int)
    return [*(kept[position] for position in chosen), Moment(run.last.W21, None)]
