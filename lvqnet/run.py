"""The loop over epochs: which samples come next, the errors, the best epoch, and when to stop."""

import math
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from . import engine
from .arrays import Floats, Ints
from .learner import Learner
from .network import Network
from .performance import mse_of_classes
from .record import TrainingRecord


class _Checkpoint(NamedTuple):
    epoch: int
    W21: Floats
    state: Floats
    winners: Ints


class Run:
    """One call of `train`. The caller makes the updates for each epoch that `epochs` yields."""

    def __init__(
        self, learner: Learner, callback: Callable[[Network], object] | None = None
    ) -> None:
        self.learner, self.callback = learner, callback
        self.settings = learner.net.trainParam
        if self.settings.decay != "none" and math.isinf(self.settings.epochs):
            raise ValueError("trainParam.decay needs a finite trainParam.epochs, got inf")
        self.epoch, self.val_fail = 0, 0
        self.stop: str | None = None
        engine.prepare(learner.rule.decide)
        self._started = time.perf_counter()
        self._history = np.empty((64, 5))
        self._lowest_vperf = self._lowest_error = math.inf
        self._sets = [(positions, learner.targets[positions]) for positions in learner.division]
        self._evaluate()

    def epochs(self) -> Iterator[tuple[Ints, Floats]]:
        """Yield each epoch's samples and rates, and evaluate when the caller comes back."""
        self.stop = self._reason_to_stop(self.last.W21)
        while self.stop is None:
            before = self.last.W21
            yield self._next_samples(), self._next_rates()
            if self.learner.diverged():
                self.stop = "diverged"
                return
            self.epoch += 1
            self._evaluate()
            asked_to_stop = self.callback is not None and self.callback(self._network(self.last))
            self.stop = self._reason_to_stop(before) or ("callback" if asked_to_stop else None)

    def result(self) -> Network:
        """Return the trained network."""
        return self._network(self.best if self.settings.keep == "best" else self.last)

    def _next_samples(self) -> Ints:
        training = self.learner.division.trainInd
        if self.learner.net.trainFcn == "trainc":
            return training
        n = len(training)
        return training[(self.learner.stream.random(n) * n).astype(np.int64)]  # with replacement

    def _next_rates(self) -> Floats:
        n = len(self.learner.division.trainInd)
        if self.settings.decay == "none":
            return np.full(n, self.learner.lr)
        total = float(n * self.settings.epochs)
        return self.learner.lr * (total - self.epoch * n - np.arange(n)) / total

    def _evaluate(self) -> None:
        learner = self.learner
        winners = learner.winners()
        outputs = learner.net._owners[winners]
        self.perf, vperf, tperf = (
            mse_of_classes(targets, outputs[positions], learner.net._S2)
            if len(targets)
            else math.nan
            for positions, targets in self._sets
        )
        if vperf < self._lowest_vperf:
            self._lowest_vperf, self.val_fail = vperf, 0
        elif vperf > self._lowest_vperf:
            self.val_fail += 1

        self.last = _Checkpoint(self.epoch, learner.W21.copy(), learner.state.copy(), winners)
        error = self.perf if math.isnan(vperf) else vperf
        # Epoch 1 always replaces epoch 0: on imbalanced data, no training at all often scores best.
        if self.epoch <= 1 or error < self._lowest_error:
            self.best, self._lowest_error = self.last, error

        self.seconds = time.perf_counter() - self._started
        if self.epoch == len(self._history):
            self._history = np.resize(self._history, (2 * self.epoch, 5))
        self._history[self.epoch] = self.perf, vperf, tperf, self.val_fail, self.seconds

    def _reason_to_stop(self, W21_before: Floats) -> str | None:
        settings = self.settings
        if self.perf <= settings.goal:
            return "goal"
        if self.epoch >= settings.epochs:
            return "epochs"
        if self.seconds >= settings.time:
            return "time"
        if len(self.learner.division.valInd) and self.val_fail >= settings.max_fail:
            return "validation"
        if self.epoch > 0 and settings.min_change is not None:
            with np.errstate(over="ignore"):
                longest_move = np.linalg.norm(self.last.W21 - W21_before, axis=1).max()
            if longest_move <= settings.min_change:
                return "min_change"
        return None

    def _network(self, checkpoint: _Checkpoint) -> Network:
        net = self.learner.network(checkpoint.W21, checkpoint.state)
        perf, vperf, tperf, val_fail, seconds = self._history[: self.epoch + 1].T.copy()
        trainInd, valInd, testInd = (positions.copy() for positions in self.learner.division)
        net._tr = TrainingRecord(
            perf=perf,
            vperf=vperf,
            tperf=tperf,
            val_fail=val_fail.astype(np.int64),
            time=seconds,
            best_epoch=self.best.epoch,
            stop=self.stop,
            trainInd=trainInd,
            valInd=valInd,
            testInd=testInd,
            hits=np.bincount(checkpoint.winners[trainInd], minlength=len(net.W21)),
        )
        return net
