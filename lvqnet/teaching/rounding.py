"""Telling what exact arithmetic gives, where a computer's rounding hides it.

In binary, 0.3 - 0.1 is not 0.5 - 0.3, so a computer breaks a tie that a student sees. The numbers
here stay those of `train`, and each carries a bound on its rounding error. Two distances tie if
their bounds overlap, and a number is 0 if it lies within its bound.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..core.rules import Contest, Rates, Rule, contest
from ..toolbox.network import Network, rule_of
from ..toolbox.training import Trainer
from .stepping import Step, watch

_ERROR = 2 * np.finfo(float).eps  # relative; it covers four roundings
_MOST_GROWTH = 1e6  # of a bound, which many pushes would raise until all distances tie


class Distances(NamedTuple):
    """A sample's distance from each neuron."""

    exact: Floats  # those that tie are equal
    computed: Floats
    low: Floats
    high: Floats

    @property
    def winner(self) -> int:
        return int(self.exact.argmin())

    def ties(self, k: int) -> Ints:
        """Return the neurons that are as far away as neuron k, which is one of them."""
        return np.flatnonzero(self.exact == self.exact[k])

    def on_a_line(self, layers: Layers) -> tuple[Layers, Floats]:
        """Return neurons and a sample of one input, between which the core finds `exact`."""
        return Layers(self.exact[:, None], layers.classes, layers.S2, layers.state), np.zeros(1)


class Rounding:
    """Bounds on the error in a network's weights (S1 x R), and in its scaled samples."""

    def __init__(self, net: Network) -> None:
        W21, self._from_scaling = net.W21, np.zeros(net.W21.shape[1])
        size = np.abs(W21)
        if net.processSettings is not None:
            xoffset, gain, yoffset = net.processSettings.terms()
            self._from_scaling = (2 * (np.abs(xoffset) * gain + np.abs(yoffset)) + 1)[:, 0]
        elif net.inputRange is not None:
            # A weight with many decimals was worked out from the data, and shares its error.
            size += np.abs(net.inputRange).max(axis=1) * (W21.round(9) != W21)
        self.in_weights = self.error_in(size)
        self._most = _MOST_GROWTH * self.in_weights

    def error_in(self, values: Floats) -> Floats:
        """Return the bound for a sample, or for rows of weights that nothing has moved."""
        return _ERROR * (np.abs(values) + self._from_scaling)

    def distances(self, layers: Layers, p: Floats) -> Distances:
        """Measure from each neuron to the scaled sample p."""
        low = high = computed = layers.distances(p[:, None])[:, 0]
        if layers.metric is None:  # a learned metric has no short decimals that would tie
            gaps, error = np.abs(layers.W21 - p), self.in_weights + self.error_in(p)
            low, high = np.linalg.norm([np.maximum(gaps - error, 0), gaps + error], axis=2)
        order, exact = computed.argsort(), np.where(low > 0, computed, 0)
        is_farther = np.append(True, low[order[1:]] > high[order[:-1]])  # than the one before
        exact[order] = np.maximum.accumulate(np.where(is_farther, exact[order], 0))
        return Distances(exact, computed, low, high)

    def update(self, W21: Floats, dW21: Floats, rates: Floats) -> None:
        """Allow for a change of W21. A pull shrinks a neuron's error, and a push enlarges it."""
        added = self.error_in(np.abs(W21) + 2 * np.abs(dW21))
        grown = np.abs(1 - rates[:, None]) * self.in_weights + added
        moved = dW21.any(axis=1)
        self._most = np.maximum(self._most, _MOST_GROWTH * added)
        self.in_weights[moved] = np.minimum(grown, self._most)[moved]


def zeroed(values: Floats, error: Floats) -> Floats:
    """Return the values, with 0 for each that is only rounding error."""
    is_error = (np.abs(values) <= error) & (values != 0)
    return np.where(is_error, 0, values) if is_error.any() else values  # a long run spares copies


class Decision(NamedTuple):
    """What a rule makes of a sample in exact arithmetic. A user's rule has only the distances."""

    distances: Distances
    contest: Contest | None = None  # its state is the one that the rule left
    rates: Rates = (0, 0)
    on_edge: bool = False  # of the window, which counts as outside it


class Working(NamedTuple):
    """One step of a hand calculation."""

    step: Step
    shown: Step  # with 0 for each number that is only rounding error
    decision: Decision
    winners: Ints  # of each sample, by hand and by computer: Q x 2 at an epoch's end, else empty


class ByHand:
    """Runs a trainer that presents its samples in order, and decides as exact arithmetic does."""

    def __init__(self, trainer: Trainer) -> None:
        self._trainer, self._rounding = trainer, Rounding(trainer.net)
        self.start = zeroed(trainer.run.layers.W21.copy(), self._rounding.in_weights)
        self._rule, self._as_in_train = rule_of(trainer.net), trainer.run.rule
        trainer.run.rule = self._learn

    def __iter__(self) -> Iterator[Working]:
        run, rounding = self._trainer.run, self._rounding
        samples, before = run.samples.P.T, self.start
        for step in watch(self._trainer):
            d = self._decision.distances
            winner, *others = d.exact.argsort(kind="stable")[:2].tolist()
            if others and (winner, *others) != (step.winner, step.runner_up):
                step = step._replace(distances=d.exact, winner=winner, runner_up=others[0])
            dW21, W21 = (zeroed(W, rounding.in_weights) for W in (step.dW21, step.W21))
            p = zeroed(step.p, rounding.error_in(step.p))
            shown, before = step._replace(p=p, W21_before=before, dW21=dW21, W21=W21), W21
            judged = samples if step.sample == len(samples) - 1 else samples[:0]
            ending = (rounding.distances(run.layers, sample) for sample in judged)
            winners = np.array([(d.winner, d.computed.argmin()) for d in ending])
            yield Working(step, shown, self._decision, winners)

    def _learn(self, layers: Layers, p: Floats, target: int, lr: float) -> Floats:
        """Return dW21, which is `train`'s own unless rounding would decide otherwise."""
        d, rule, rates = self._rounding.distances(layers, p), self._rule, np.zeros(len(layers.W21))
        self._decision = Decision(d)
        if not isinstance(rule, Rule):
            seen = replace(layers, W21=_with_ties_in_order(layers.W21, p, d))
            dW21, layers.state = self._as_in_train(seen, p, target, lr), seen.state
        else:
            dW21 = self._as_in_train(layers.copy(), p, target, lr)
            if c := contest(rule.contenders, *d.on_a_line(layers), target):
                on_edge = rule.has_window and _on_edge(d, c, rule.parameters["window"])
                changes = {"lr": lr, "window": 0.0} if on_edge else {"lr": lr}
                rate1, rate2 = rule.decide(c, **rule.parameters | changes)
                rates[c.k2], rates[c.k1] = rate2, rate1  # in this order, as k2 may be NO_NEURON
                left = c._replace(state=c.state.copy())
                self._decision = Decision(d, left, (rate1, rate2), on_edge)
                computers = contest(rule.contenders, layers, p, target)
                if on_edge or not computers or (c.k1, c.k2) != (computers.k1, computers.k2):
                    dW21 = rates[:, None] * (p - layers.W21) + 0.0  # the sum turns -0.0 into 0.0
        self._rounding.update(layers.W21, dW21, rates)
        return dW21


def _on_edge(d: Distances, c: Contest, window: float) -> bool:
    edge = (1 - window) / (1 + window)
    return bool(d.low[c.k1] <= edge * d.high[c.k2] and edge * d.low[c.k2] <= d.high[c.k1])


def _with_ties_in_order(W21: Floats, p: Floats, d: Distances) -> Floats:
    """A user's rule finds its own winner, so set each tied neuron just behind the one before it."""
    order = d.exact.argsort(kind="stable")
    misplaced = order[order != d.computed.argsort(kind="stable")]
    W21 = W21.copy()
    for distance in set(d.exact[misplaced]) - {0}:
        tied = np.flatnonzero(d.exact == distance)
        setbacks = np.arange(len(tied)) * (d.high[tied].max() - d.low[tied].min()) / distance
        W21[tied] += setbacks[:, None] * (W21[tied] - p)
    return W21
