"""Choosing a bounded number of moments to show, from a run of any length."""

import math
from collections.abc import Iterator

import numpy as np

from .. import engine
from ..core import loop
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..toolbox.trainer import Trainer
from .scene import Moment
from .stepping import Step, describe

_FIRST_EPOCHS_SHARE = 2 / 3  # of the frames: that is when the neurons travel
_MOST_SKIPPED = 100  # updates that move nothing, in search of one that does


def moments_of(trainer: Trainer, most: int) -> list[Moment]:
    """Train, and return at most `most` moments. The last has the weights that `train` returns.

    A short run shows every update. In a long one, the gaps widen.
    """
    early, late = _record(trainer, most)
    closing = _closing(trainer)[-(most - 1) :]
    room = most - len(closing)
    count = min(len(early), max(math.ceil(_FIRST_EPOCHS_SHARE * room), room - len(late)))
    spread = np.linspace(0, len(late) - 1, min(room - count, len(late))).round().astype(int)
    chosen = [early[i] for i in _widening(len(early), count)] + [late[i] for i in spread]
    return [Moment(step.W21_before, step) for step in chosen] + closing


def _record(trainer: Trainer, most: int) -> tuple[list[Step], list[Step]]:
    """Return some updates of epoch 1, and some later ones. The others run at full speed.

    Most samples move nothing under an LVQ2 rule. So if the run is too long to show whole, a
    frame skips ahead to an update that moves a neuron. Every third frame of epoch 1 does not, so
    that the viewer also sees why a sample may move nothing.
    """
    run, Q = trainer.run, len(trainer.run.samples.sets[0])
    wanted = _widening(Q, most)  # the run may end with its first epoch
    updates_a_frame = (Q * trainer.net.trainParam.epochs - 1) // most
    early, late, stride, skips_left = list[Step](), list[Step](), 1, 0

    def next_wanted(done: int) -> int:
        if done == 0 and len(early) < len(wanted):
            return wanted[len(early)]
        tick = len(late) * stride
        return Q + tick + max(0, tick - most) ** 2

    def present(
        layers: Layers, rule: loop.Learn, samples: loop.Samples, order: Ints, rates: Floats
    ) -> Iterator[loop.Update | None]:
        nonlocal late, stride, skips_left
        at, done = 0, run.record.last.number * Q
        while (shown := max(at, next_wanted(done) - done)) < Q:
            yield from engine.present(layers, rule, samples, order[at:shown], rates[at:shown])
            at, before = shown + 1, layers.W21.copy()
            [update] = loop.present(layers, rule, samples, order[shown:at], rates[shown:at])
            if run.plan.diverged(layers.W21):
                break
            if skips_left and not update.dW21.any():
                skips_left -= 1
                continue
            (late if done else early).append(describe(run, before, update))
            skips_left = min(updates_a_frame, _MOST_SKIPPED) if done or len(early) % 3 else 0
            if len(late) > 2 * most:
                late, stride = late[::2], 2 * stride
        yield from engine.present(layers, rule, samples, order[at:], rates[at:])

    for _ in trainer.events(present):
        pass
    return early, late


def _widening(length: int, count: int) -> list[int]:
    """Return up to `count` positions from 0: neighbours at first, then ever farther apart."""
    ticks = np.arange(min(count, length))
    extra = (length - len(ticks)) * (ticks / max(1, len(ticks) - 1)) ** 4
    positions: list[int] = (ticks + extra.astype(int)).tolist()
    return positions


def _closing(trainer: Trainer) -> list[Moment]:
    """Show where the run ended, and then what `train` returns if that differs."""
    record, last, kept = trainer.run.record, trainer.run.record.last, trainer.kept()
    measure = "vperf" if len(trainer.run.samples.sets[1]) else "perf"

    def named(epoch: loop.Epoch) -> str:
        name = f"epoch {epoch.number}" if epoch.number else "the start"
        return f"{name} ({measure} {epoch.error:.3g})"

    stop = f"Training stops, with tr.stop = {record.stop!r}"
    if trainer.diverged and record.stop != "diverged":  # MATLAB's mode trains on
        stop += ", though it has diverged"
    ending = Moment(last.layers.W21, None, f"{stop}\nThese are the weights of {named(last)}")
    if kept is last:
        return [ending._replace(caption=f"{ending.caption}, and train returns them")]
    returned = f"train returns the best weights, those of {named(kept)}"
    other = f"With trainParam.keep = 'last', it would return those of {named(last)}"
    return [ending, Moment(kept.layers.W21, None, f"{returned}\n{other}")]
