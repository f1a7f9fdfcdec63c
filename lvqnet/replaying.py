"""Training again as MATLAB would, from any position in its random stream."""

import copy
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from . import engine
from .arrays import Floats
from .division import divide
from .learner import Learner
from .network import Network
from .performance import mse_of_classes
from .run import Run
from .stream import Stream, stream_for

_QUICK_RUN = 1_000_000_000  # multiply-adds that one compiled call may take without delaying Ctrl-C
_BATCH = 1 << 16


class Outcome(NamedTuple):
    """How one replay ended."""

    skip_draws: int
    max_abs_diff: float
    epochs: int
    passed_at: int | None  # the first epoch whose weights were the wanted ones


class _Drawn:
    """A stream of numbers that are already drawn."""

    def __init__(self, draws: Floats) -> None:
        self.left = draws

    def random(self, size: int, /) -> Floats:
        taken, self.left = self.left[:size], self.left[size:]
        return taken


class Replayer:
    """Tries to arrive at a network's weights from `start`, with its settings."""

    def __init__(self, net: Network, P: Floats, T: Floats, start: Floats, seed: int) -> None:
        self.wanted, self.data, self.seed = net.W21, (P, T), seed
        self.net = net.copy()
        self.net.W21, self.net._state = start, None
        self.net.trainParam = {"keep": "last", "min_change": None, "decay": "none"}

    def replay(self, skip_draws: int) -> Outcome:
        """Run the ordinary training loop after `skip_draws` draws."""
        stream = stream_for(self.seed)
        for drawn in range(0, skip_draws, _BATCH):
            stream.random(min(_BATCH, skip_draws - drawn))
        return self._replay_on(stream, skip_draws)

    def _replay_on(self, stream: Stream, skip_draws: int) -> Outcome:
        learner = Learner(self.net, *self.data, stream)
        run, passed_at = Run(learner), None
        for order, rates in run.epochs():
            learner.present(order, rates)
            if passed_at is None and np.array_equal(learner.W21, self.wanted):
                passed_at = run.epoch + 1
        gap = float(np.abs(run.last.W21 - self.wanted).max())
        return Outcome(skip_draws, gap, run.epoch, passed_at)

    def gaps(self) -> Iterator[float]:
        """Yield, for positions 0, 1, 2 and on, how near some epoch comes to the wanted weights."""
        learner = Learner(self.net, *self.data, stream_for(self.seed))
        updates = len(learner.division.trainInd) * self.net.trainParam.epochs
        is_quick = 0 < updates * engine.work_per_sample(self.wanted) <= _QUICK_RUN
        if is_quick and learner.rule.decide and self.net.trainFcn == "trainr":
            yield from self._compiled_gaps(learner, updates)
        else:
            stream = stream_for(self.seed)
            while True:
                outcome = self._replay_on(copy.deepcopy(stream), 0)
                yield outcome.max_abs_diff if outcome.passed_at is None else 0.0
                stream.random(1)

    def _compiled_gaps(self, learner: Learner, updates: int) -> Iterator[float]:
        from .engine.compiler import rule_address
        from .engine.replay import closest_approach

        net, rule, Q = self.net, learner.rule, len(learner.samples)
        assert rule.decide is not None
        how = rule_address(rule.decide), rule.contenders, learner.options, learner.lr
        wanted = self.wanted, self._mistakes_allowed(learner)
        stream, training = stream_for(self.seed), learner.division.trainInd
        draws = stream.random(Q + updates)
        while True:
            draws = np.concatenate([draws[-(Q + updates) :], stream.random(_BATCH)])
            for offset in range(_BATCH):
                drawn = _Drawn(draws[offset:])
                if net.divideFcn == "dividerand":
                    training = divide(net.divideFcn, net.divideParam, Q, drawn).trainInd
                data = learner.samples[training], learner.targets[training], drawn.random(updates)
                yield closest_approach(*how, net.W21, net._owners, *data, *wanted)

    def _mistakes_allowed(self, learner: Learner) -> int:
        """Return how few mistakes surely meet the goal; -1 if it is not worth counting them."""
        net, training = self.net, learner.division.trainInd
        outputs = net._owners[engine.nearest(self.wanted, learner.samples[training].T)]
        if mse_of_classes(learner.targets[training], outputs, net._S2) > net.trainParam.goal:
            return -1
        return math.floor(min(net.trainParam.goal, 2) * net._S2 * len(training) / 2 * (1 - 1e-9))
