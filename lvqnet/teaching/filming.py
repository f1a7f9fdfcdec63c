"""Choosing a bounded number of moments from a run of any length."""

from collections.abc import Iterator

import numpy as np

from .. import engine
from ..core import loop
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..toolbox.job import Job
from .scene import Moment
from .stepping import describe


def moments_of(job: Job, most: int) -> list[Moment]:
    """Run to the end. Return at most `most` moments; the last holds the last epoch's weights.

    A short run shows every update. In a long one, the gaps widen, because the early updates
    change the most. Those not shown run at full speed.
    """
    run, kept, stride = job.run, list[Moment](), 1

    def next_shown() -> int:
        tick = len(kept) * stride
        return tick + max(0, tick - most) ** 2

    def present(
        layers: Layers, rule: loop.Learn, samples: loop.Samples, order: Ints, rates: Floats
    ) -> Iterator[loop.Update | None]:
        nonlocal kept, stride
        at, done = 0, run.record.last.number * len(order)
        while (shown := next_shown() - done) < len(order):
            yield from engine.present(layers, rule, samples, order[at:shown], rates[at:shown])
            at, before = shown + 1, layers.W21.copy()
            [update] = loop.present(layers, rule, samples, order[shown:at], rates[shown:at])
            if run.plan.diverged(layers.W21):
                break
            kept.append(Moment(before, describe(run, before, update)))
            if len(kept) == 2 * most:
                kept, stride = kept[::2], 2 * stride
        yield from engine.present(layers, rule, samples, order[at:], rates[at:])

    run.present = present
    for _ in job.events():
        pass
    chosen = np.linspace(0, len(kept) - 1, min(len(kept), most - 1)).round().astype(int)
    return [*(kept[position] for position in chosen), Moment(run.record.last.layers.W21, None)]
