"""Training again as MATLAB would, from any position in its random stream."""

import copy
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from .. import engine
from ..core.arrays import Floats, Ints
from ..core.loop import Epoch, error
from ..random.stream import Stream
from ..toolbox.data import Labelled
from ..toolbox.division import divide
from ..toolbox.mode import MATLAB
from ..toolbox.network import Network, layers_of
from ..toolbox.training import Trainer

_QUICK_RUN = 100_000_000  # distance terms that one compiled call may take without delaying Ctrl-C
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

    def __init__(self, net: Network, data: Labelled, start: Floats, stream: Stream) -> None:
        self.wanted, self.data = net.W21, data
        self._new_stream = partial(copy.deepcopy, stream)
        self.net = net.copy()
        self.net.W21, self.net.learnState = start, np.zeros(len(start))
        self.net.trainParam = {"keep": "last", "min_change": None, "decay": "none"}

    def replay(self, skip_draws: int) -> Outcome:
        """Run the ordinary training loop after `skip_draws` draws."""
        stream = self._new_stream()
        for drawn in range(0, skip_draws, _BATCH):
            stream.random(min(_BATCH, skip_draws - drawn))
        return self._replay_on(stream, skip_draws)

    def _replay_on(self, stream: Stream, skip_draws: int) -> Outcome:
        trainer, passed_at = Trainer(self.net, self.data, stream), None
        for event in trainer.events():
            is_first = passed_at is None and isinstance(event, Epoch) and event.number > 0
            if is_first and np.array_equal(trainer.run.layers.W21, self.wanted):
                passed_at = trainer.run.record.last.number
        last = trainer.run.record.last
        gap = float(np.abs(last.layers.W21 - self.wanted).max())
        return Outcome(skip_draws, gap, last.number, passed_at)

    def gaps(self, positions: int) -> Iterator[float]:
        """Yield, for positions 0, 1, 2 and on, how near some epoch comes to the wanted weights."""
        trainer = Trainer(self.net, self.data, self._new_stream())
        run, net = trainer.run, self.net
        updates = len(run.samples.sets[0]) * net.trainParam.epochs
        if net.trainFcn == "trainr" and 0 < updates * net.W21.size <= _QUICK_RUN:
            allowed = self._mistakes_allowed(trainer)
            closest = engine.replayer(
                run.layers, run.rule, updates * positions, self.wanted, allowed
            )
            if closest:
                return self._compiled_gaps(trainer, closest, updates)
        return self._ordinary_gaps()

    def _ordinary_gaps(self) -> Iterator[float]:
        stream = self._new_stream()
        while True:
            outcome = self._replay_on(copy.deepcopy(stream), 0)
            yield outcome.max_abs_diff if outcome.passed_at is None else 0.0
            stream.random(1)

    def _compiled_gaps(
        self, trainer: Trainer, closest: Callable[[Floats, Ints, Floats], float], updates: int
    ) -> Iterator[float]:
        net, (P, targets, (training, _, _)) = self.net, trainer.run.samples
        stream, Q = self._new_stream(), len(targets)
        draws = stream.random(Q + updates)
        while True:
            draws = np.concatenate([draws[-(Q + updates) :], stream.random(_BATCH)])
            for offset in range(_BATCH):
                drawn = _Drawn(draws[offset:])
                if net.divideFcn == "dividerand":
                    training = divide(net.divideFcn, net.divideParam, Q, drawn, MATLAB).trainInd
                yield closest(P.T[training], targets[training], drawn.random(updates))

    def _mistakes_allowed(self, trainer: Trainer) -> int:
        """Return how few mistakes surely meet the goal; -1 if it is not worth counting them."""
        (P, targets, (training, _, _)), goal = trainer.run.samples, trainer.run.plan.goal
        wanted = replace(layers_of(self.net), W21=self.wanted)
        outputs = wanted.outputs(engine.winners(wanted, P[:, training]))
        if error(targets[training], outputs, wanted.S2) > goal:
            return -1
        return math.floor(min(goal, 2) * wanted.S2 * len(training) / 2 * (1 - 1e-9))
