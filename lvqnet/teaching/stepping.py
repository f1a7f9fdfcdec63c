"""`steps`: training, one update at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints
from ..learner import Learner
from ..network import Network
from ..run import Run
from ..stream import Seed, stream_for
from ..transfer import dist


class Step(NamedTuple):
    """One update. Epochs count from 1; samples and neurons are positions, from 0."""

    epoch: int
    sample: int
    distances: Floats  # S1, before the update
    winner: int
    runner_up: int | None
    pulled: list[int]
    pushed: list[int]
    dW21: Floats
    W21: Floats  # after the update


def watch(learner: Learner, epoch: int, order: Ints, rates: Floats) -> Iterator[Step]:
    """Make the learner's updates, and describe each."""
    before = learner.W21.copy()
    for q, dW21 in learner.updates(order, rates):
        p = learner.samples[q]
        distances = dist(before, p[:, None])[:, 0]
        winner, *others = np.argsort(distances, kind="stable")[:2].tolist()
        runner_up = others[0] if others else None
        with np.errstate(over="ignore", invalid="ignore"):
            toward = (dW21 * (p - before)).sum(axis=1)
        pulled, pushed = np.flatnonzero(toward > 0).tolist(), np.flatnonzero(toward < 0).tolist()
        before = learner.W21.copy()
        yield Step(
            epoch, q, distances, winner, runner_up, pulled, pushed, dW21.copy(), before.copy()
        )


def steps(net: Network, P: ArrayLike, T: ArrayLike, *, rng: Seed = None) -> Iterator[Step]:
    """Yield every update that `train` would make.

    Parameters
    ----------
    net, P, T, rng
        As in `train`.

    Yields
    ------
    Step
        `epoch`, `sample`, `distances` (S1,), `winner`, `runner_up`, the lists of neurons `pulled`
        and `pushed`, `dW21` (S1, R) and the new `W21`. The last W21 is what `train` returns with
        ``keep="last"``, unless the weights overflow.

    Examples
    --------
    >>> net = Network([[0], [4]], [[1, 0], [0, 1]])
    >>> step = next(steps(net, [1], [0, 1]))
    >>> step.winner, step.pushed, step.W21.tolist()
    (0, [0], [[-0.01], [4.0]])
    """
    run = Run(Learner(net, P, T, stream_for(rng)))  # so that bad input fails now, not at `next`
    return (
        step
        for order, rates in run.epochs()
        for step in watch(run.learner, run.epoch + 1, order, rates)
    )
