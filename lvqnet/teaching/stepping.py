"""`steps`: training, one update at a time, and why an update may move nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core import loop
from ..core.arrays import Floats
from ..core.layers import NO_CLASS
from ..core.rules import RIGHT_AND_WRONG, Contest, Rule, in_window
from ..random.stream import Seed, stream_for
from ..tables.coding import Table
from ..toolbox.data import labelled
from ..toolbox.network import Network, refuse_metric
from ..toolbox.own_rule import OwnRule
from ..toolbox.training import Trainer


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
    p: Floats  # R
    target: int  # the sample's class, from 1
    lr: float  # after any decay; 0 for a rule that has none
    W21_before: Floats


def describe(run: loop.Run, before: Floats, update: loop.Update) -> Step:
    """Describe the update that a run has just made to the weights `before`."""
    p, dW21 = run.samples.P[:, update.q], update.dW21
    with np.errstate(over="ignore", invalid="ignore"):
        distances = replace(run.layers, W21=before).distances(p[:, None])[:, 0]
        toward = (dW21 * (p - before)).sum(axis=1)
    winner, *others = np.argsort(distances, kind="stable")[:2].tolist()
    pulled, pushed = np.flatnonzero(toward > 0).tolist(), np.flatnonzero(toward < 0).tolist()
    return Step(
        epoch=run.record.last.number + 1,
        sample=update.q,
        distances=distances,
        winner=winner,
        runner_up=others[0] if others else None,
        pulled=pulled,
        pushed=pushed,
        dW21=dW21.copy(),
        W21=run.layers.W21.copy(),
        p=p.copy(),
        target=run.samples.targets.item(update.q),
        lr=update.lr,
        W21_before=before,
    )


def watch(trainer: Trainer) -> Iterator[Step]:
    """Run a trainer on the core's own loop, and describe each update."""
    run, before = trainer.run, trainer.run.layers.W21.copy()
    for event in trainer.events(loop.present):
        if not np.isfinite(run.layers.W21).all():
            return
        if isinstance(event, loop.Update):
            yield describe(run, before, event)
            before = run.layers.W21.copy()


def steps(
    net: Network, P: ArrayLike | Table, T: ArrayLike | None = None, *, rng: Seed = None
) -> Iterator[Step]:
    """Yield every update that `train` would make.

    Parameters
    ----------
    net, P, T, rng
        As in `train`.

    Yields
    ------
    Step
        `epoch`, `sample`, its inputs `p` (R,) and class `target`, the rate `lr`, `distances` (S1,),
        `winner`, `runner_up`, the lists of neurons `pulled` and `pushed`, and `W21_before`, `dW21`
        and the new `W21`, each (S1, R). The last W21 is what `train` returns with ``keep="last"``,
        unless the run diverges. If the network has a `processFcn`, `p` is the scaled sample,
        because the weights and the distances belong to the scaled space.

    Examples
    --------
    >>> net = Network([[0], [4]], [[1, 0], [0, 1]])
    >>> step = next(steps(net, [1], [0, 1]))
    >>> step.winner, step.pushed, step.W21.tolist()
    (0, [0], [[-0.01], [4.0]])
    """
    refuse_metric(net, "steps")
    # The trainer is made here, so that bad input fails now, not at `next`.
    return watch(Trainer(net, labelled(P, T, net), stream_for(rng)))


def _would_move(rule: Rule, c: Contest, **changes: float) -> bool:
    """Ask at a rate of 1, which shows the rule's choice even if the real rate is 0."""
    trial = c._replace(state=c.state.copy())
    return any(rule.decide(trial, **rule.parameters | {"lr": 1.0} | changes))


def takes_window_test(rule: Rule, c: Contest) -> bool:
    """Whether the rule has a window, and does not move these two neurons regardless of it."""
    return rule.has_window and c.d2 > 0 and not _would_move(rule, c, window=0.0)


def why_nothing_moves(rule: Rule | OwnRule, c: Contest | None, lr: float) -> str:
    """Ask the rule why a step changed no weight, and return the reason as a clause."""
    if not isinstance(rule, Rule):
        return f"the rule {rule.name} returns only zeros"
    if c is None:
        if rule.contenders == RIGHT_AND_WRONG:
            return "the rule needs a neuron of the sample's class and one of another"
        return "the rule needs two neurons"
    if c.d1 == c.d2 == 0:
        return "both distances are 0"
    if takes_window_test(rule, c) and not in_window(c.d1, c.d2, rule.parameters["window"]):
        return "the sample is outside the window"
    if _would_move(rule, c):
        return "the rate is 0" if lr == 0 else "the move is too small to change a weight"
    if rule.needs and c.class1 == NO_CLASS:
        return "the winner has no class"
    return f"the rule needs {rule.needs}" if rule.needs else "the rule gives no neuron a rate"
