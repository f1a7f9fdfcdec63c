"""Training: present the samples epoch after epoch, measure the error, and keep the best W21."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from .arrays import Floats, Ints
from .layers import Layers

Learn: TypeAlias = Callable[[Layers, Floats, int, float], Floats]  # a rule: it returns dW21


class Samples(NamedTuple):
    """The data, and the positions of its training, validation and test sets."""

    P: Floats  # R x Q
    targets: Ints  # Q classes
    sets: tuple[Ints, Ints, Ints]


class Update(NamedTuple):
    """A change that was just made to W21, for sample q."""

    q: int
    lr: float
    dW21: Floats


class Epoch(NamedTuple):
    """The network after an epoch. Epoch 0 is the start."""

    number: int
    layers: Layers
    winners: Ints
    error: float  # on the validation set or, if there is none, on the training set


def present(
    layers: Layers, rule: Learn, samples: Samples, order: Ints, rates: Floats
) -> Iterator[Update]:
    """Update W21 once for each sample in `order`. Whoever watches sees each update."""
    for q, lr in zip(order.tolist(), rates.tolist(), strict=True):
        dW21 = rule(layers, samples.P[:, q], samples.targets.item(q), lr)
        layers.W21 += dW21
        yield Update(q, lr, dW21)


# `present`, or a function that makes the same updates. It may yield None in place of many of them.
Present: TypeAlias = Callable[[Layers, Learn, Samples, Ints, Floats], Iterator[Update | None]]


def error(targets: Ints, outputs: Ints, S2: int) -> float:
    """Return the mean of (T - Y)^2, from class numbers."""
    # A mistake makes two entries of T - Y non-zero; an all-zero output, only one.
    mistakes = np.count_nonzero(targets != outputs)
    all_zero = len(outputs) - np.count_nonzero(outputs)
    return (2 * int(mistakes) - int(all_zero)) / (S2 * len(targets))


def errors(layers: Layers, winners: Ints, samples: Samples) -> Sequence[float]:
    """Return the error of each set, given each sample's winner; NaN for an empty set."""
    targets, outputs = samples.targets, layers.outputs(winners)
    return [error(targets[s], outputs[s], layers.S2) if len(s) else math.nan for s in samples.sets]


@dataclass
class Record:
    """What a run has done so far. Each list has an entry an epoch."""

    perf: list[float] = field(default_factory=list)
    vperf: list[float] = field(default_factory=list)
    tperf: list[float] = field(default_factory=list)
    val_fail: list[int] = field(default_factory=list)
    time: list[float] = field(default_factory=list)
    start: Epoch = field(init=False)
    best: Epoch = field(init=False)  # the trained epoch with the lowest error; till then, the start
    last: Epoch = field(init=False)
    before_last: Epoch = field(init=False)
    stop: str | None = None

    def add(self, layers: Layers, winners: Ints, errors: Sequence[float], seconds: float) -> Epoch:
        """Note an epoch that has just ended, and return it with a copy of its weights."""
        number, (perf, vperf, tperf) = len(self.perf), errors
        self.perf.append(perf)
        self.vperf.append(vperf)
        self.tperf.append(tperf)
        self.time.append(seconds)

        if number == 0 or vperf < self._lowest_vperf:
            self._lowest_vperf: float = vperf
            self.val_fail.append(0)
        else:
            self.val_fail.append(self.val_fail[-1] + (vperf > self._lowest_vperf))

        epoch = Epoch(number, layers.copy(), winners, perf if math.isnan(vperf) else vperf)
        if number == 0:
            self.start = self.last = epoch
        self.before_last, self.last = self.last, epoch
        return epoch


def overflowed(W21: Floats) -> bool:
    """Whether a weight has become Inf or NaN."""
    return not np.isfinite(W21).all()


def in_turn(training: Ints) -> Ints:
    """Return an epoch's samples as `trainc` takes them: each once, in order."""
    return training


def at_random(training: Ints, draw: Callable[[int], Floats]) -> Ints:
    """Return an epoch's samples as `trainr` takes them: drawn with replacement."""
    n = len(training)
    return training.take((draw(n) * n).astype(np.int64))


@dataclass(slots=True)
class Plan:
    """Which samples come next, at what rate, and when to stop."""

    lr: float
    order: Callable[[Ints], Ints]  # picks an epoch's samples from the training set
    epochs: float
    goal: float = -math.inf
    time: float = math.inf
    max_fail: float = math.inf
    min_change: float | None = None
    min_epochs: int = 0
    decay: float = 1.0  # multiplies the rate after each epoch
    linear: bool = False  # whether the rate falls with each update, toward 0 at `epochs`
    diverged: Callable[[Floats], bool] = overflowed  # asked of W21 after each epoch

    def rates(self, n: int, epochs_done: int) -> Floats:
        """Return the rate of each of an epoch's n updates."""
        if not self.linear:
            return np.full(n, self.lr)
        total = float(n * self.epochs)
        return self.lr * (total - epochs_done * n - np.arange(n)) / total

    def reason_to_stop(self, record: Record) -> str | None:
        """Return the first that holds, in MATLAB's order."""
        epoch = record.last.number
        if epoch < min(self.min_epochs, self.epochs):
            return None
        if record.perf[-1] <= self.goal:
            return "goal"
        if epoch >= self.epochs:
            return "epochs"
        if record.time[-1] >= self.time:
            return "time"
        if record.val_fail[-1] >= self.max_fail:
            return "validation"
        if self.min_change is not None and epoch > 0:
            move = record.last.layers.W21 - record.before_last.layers.W21
            return "min_change" if np.linalg.norm(move, axis=1).max() <= self.min_change else None
        return None


@dataclass(slots=True)
class Run:
    """One training run. The engine can replace the last three fields with faster equivalents."""

    layers: Layers
    rule: Learn
    samples: Samples
    plan: Plan
    record: Record = field(default_factory=Record)
    winners: Callable[[Layers, Floats], Ints] = Layers.winners
    errors: Callable[[Layers, Ints, Samples], Sequence[float]] = errors
    clock: Callable[[], float] = time.perf_counter

    def train(self, present: Present = present) -> Iterator[Update | Epoch | None]:
        """Train `layers` and fill in `record`, and yield each update and epoch to any watcher."""
        layers, samples, plan, record = self.layers, self.samples, self.plan, self.record
        training, start = samples.sets[0], self.clock()
        while True:
            winners = self.winners(layers, samples.P)
            errors = self.errors(layers, winners, samples)
            epoch = record.add(layers, winners, errors, self.clock() - start)
            if epoch.number <= 1 or epoch.error < record.best.error:  # the earliest wins a tie
                record.best = epoch
            yield epoch
            record.stop = plan.reason_to_stop(record) or record.stop  # a watcher can stop it too
            if record.stop:
                return
            order, rates = plan.order(training), plan.rates(len(training), epoch.number)
            yield from present(layers, self.rule, samples, order, rates)
            if plan.diverged(layers.W21):
                record.stop = "diverged"  # this epoch is dropped
                return
            plan.lr *= plan.decay
