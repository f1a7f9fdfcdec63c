"""A training run: a network and checked data go into the core's loop, and a network comes out."""

import contextvars
import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from .. import engine
from ..core import loop
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..core.loop import Epoch, Plan, Present, Record, Run, Samples, Update
from ..random.stream import Stream
from .building import ready_for, scaled_for
from .data import Labelled
from .division import divide
from .magnitudes import divergence_test
from .network import Network, layers_of, mode_of, refuse_metric, rule_of, scaled, with_layers
from .own_rule import for_the_loop
from .record import TrainingRecord
from .starts import on_foreign_ground, place_neurons

_FORESIGHT = 10  # a run may meet its goal soon, so it is expected to last ten times as long so far


class Trainer:
    """Runs the training that `train`, `adapt`, `steps`, `animate` and `compare` share.

    With `single_pass`, the network's `trainParam` and `divideFcn` play no part, as in `adapt`.

    Attributes
    ----------
    net : Network
        A private copy, sized for the data, that holds the settings and the scaling.
    run : core.loop.Run
        Its samples and weights are scaled, if the network has a `processFcn`.
    start : str
        Where the first weights came from: the network's `initFcn`, or "given".
    diverged : bool
        Whether a weight has run away so far.
    """

    def __init__(
        self, net: Network, data: Labelled, stream: Stream, single_pass: bool = False
    ) -> None:
        refuse_metric(net, "training")
        net, mode = ready_for(net, data), mode_of(net)
        declared, Q = rule_of(net), len(data.targets)
        lr, rule = declared.parameters.get("lr", 0.0), for_the_loop(declared, layers_of(net))
        plan = Plan(lr, loop.in_turn, 1) if single_pass else _plan(net, lr, data.weights, stream)
        sets = divide(None if single_pass else net.divideFcn, net.divideParam, Q, stream, mode)
        if len(sets.valInd) == 0:
            plan.max_fail = math.inf

        self.net = net = scaled_for(net, data, sets.trainInd)
        layers = layers_of(net).copy()
        updates = len(sets.trainInd) * min(plan.epochs, _FORESIGHT)
        engine.expect(layers, rule, updates, 0 if single_pass else updates)
        data = data._replace(P=engine.by_sample(scaled(net, data.P)))

        self.start = net.initFcn if net.waiting else "given"
        if self.start not in ("given", "midpoint"):
            training = data.subset(sets.trainInd)
            is_foreign = on_foreign_ground(training, more_to_come=single_pass)
            place_neurons(net.initFcn, layers, training, stream, is_foreign)
        layers.W21 += 0.0  # -0.0 becomes 0.0, as it would in any update

        # Over a stream of batches, each start may lie a little further out than the one before.
        ranges = net.inputRange if single_pass else None
        home = layers.W21.T if ranges is None else scaled(net, ranges)
        self.has_run_away, self.diverged = divergence_test(data.P, layers.W21, home), False
        plan.min_epochs = mode.min_epochs
        if mode.stops_divergence:
            plan.diverged = self.has_run_away
        errors = engine.errors if data.weights is None else partial(_weighted_errors, data.weights)
        samples = Samples(data.P, data.targets, sets)
        self.run = Run(layers, rule, samples, plan, Record(), engine.winners, errors, engine.clock)

    def events(self, present: Present = engine.present) -> Iterator[Update | Epoch | None]:
        """Train, and yield what the core's loop yields. The core's `present` shows every update."""
        events, quietly = self.run.train(present), _quiet_context().run
        while (event := quietly(next, events, self)) is not self:
            if isinstance(event, Epoch):
                self._note(event)
            yield event  # type: ignore[misc]
        self.diverged |= self.run.record.stop == "diverged"

    def _note(self, epoch: Epoch) -> None:
        run = self.run
        if not mode_of(self.net).stops_divergence:
            self.diverged = self.diverged or self.has_run_away(epoch.layers.W21)
        if epoch.number.bit_count() == 1 and epoch.number < run.plan.epochs:  # ever more seldom
            ahead = min(run.plan.epochs - epoch.number, _FORESIGHT * epoch.number)
            updates = len(run.samples.sets[0]) * ahead
            engine.expect(run.layers, run.rule, updates, updates)

    def one_pass(self) -> Layers:
        """Present each sample once, in order, and measure nothing."""
        run, order = self.run, self.run.samples.sets[0]
        rates = run.plan.rates(len(order), 0)
        updates = engine.present(run.layers, run.rule, run.samples, order, rates)
        _quiet_context().run(deque, updates, 0)
        return run.layers

    def stop(self, reason: str) -> None:
        """End the run with the epoch that has just been yielded."""
        self.run.record.stop = reason

    def change_rule(self, parameters: dict[str, Any], learnFcn: Any = None) -> None:
        """Go on with other values of some parameters, or with another rule."""
        if learnFcn is not None:
            self.net.learnFcn, self.run.layers.state = learnFcn, np.zeros(self.net.hiddenSize)
        self.net.learnParam = parameters
        self.run.rule = for_the_loop(rule_of(self.net), self.run.layers)
        self.run.plan.lr = parameters.get("lr", self.run.plan.lr)

    def best(self) -> Epoch:
        """Return the epoch with the lowest error. Whether the start counts depends on its origin.

        On imbalanced data the untrained midpoint often scores best, so it does not count. Given
        weights count only after a divergence, so that a loop of short runs keeps learning.
        """
        record, trained = self.run.record, self.run.record.best
        lead = trained.error - record.start.error
        counts = record.stop == "diverged" if self.start == "given" else self.start != "midpoint"
        if counts and mode_of(self.net).start_competes:
            return record.start if lead > 0 else trained
        if self._keeps_last():  # the best epoch is then only a note, which follows MATLAB's
            return record.start if lead >= 0 else trained
        return trained

    def kept(self) -> Epoch:
        """Return the epoch whose weights `train` gives back."""
        return self.run.record.last if self._keeps_last() else self.best()

    def _keeps_last(self) -> bool:
        return bool(self.net.trainParam["keep"] == "last")

    def network_at(self, epoch: Epoch) -> Network:
        """Return a new network with an epoch's weights, and the record so far."""
        record, samples = self.run.record, self.run.samples
        tr = TrainingRecord(
            perf=np.array(record.perf),
            vperf=np.array(record.vperf),
            tperf=np.array(record.tperf),
            val_fail=np.array(record.val_fail, np.int64),
            time=np.array(record.time),
            best_epoch=self.best().number,
            stop=record.stop,
            trainInd=samples.sets[0].copy(),
            valInd=samples.sets[1].copy(),
            testInd=samples.sets[2].copy(),
            hits=np.bincount(epoch.winners.take(samples.sets[0]), minlength=len(epoch.layers.W21)),
            target_shape=(epoch.layers.S2, len(samples.targets)),
            ran_away=self.diverged and record.stop != "diverged",
        )
        is_untouched = self.start == "midpoint" and epoch.number == 0
        return with_layers(self.net, epoch.layers, tr=tr, waiting=is_untouched)


def _plan(net: Network, lr: float, weights: Floats | None, stream: Stream) -> Plan:
    settings = net.trainParam
    decay, goal = settings["decay"], settings["goal"]
    if decay == "linear" and math.isinf(settings["epochs"]):
        raise ValueError("a linear trainParam.decay needs a finite trainParam.epochs, got inf")
    order: Callable[[Ints], Ints] = loop.in_turn
    if weights is not None:
        order = partial(_in_proportion, weights, stream)
    elif net.trainFcn == "trainr":
        order = partial(loop.at_random, draw=stream.random)
    return Plan(
        lr=lr,
        order=order,
        epochs=settings["epochs"],
        goal=-math.inf if goal is None else goal,
        time=settings["time"],
        max_fail=settings["max_fail"],
        min_change=settings["min_change"],
        decay=1.0 if isinstance(decay, str) else decay,
        linear=decay == "linear",
    )


def _in_proportion(weights: Floats, stream: Stream, training: Ints) -> Ints:
    """Draw an epoch's samples with replacement, each with a chance that follows its weight."""
    edges = np.cumsum(weights[training])
    chosen: Ints = training[edges.searchsorted(stream.random(len(training)) * edges[-1])]
    return chosen


def _weighted_errors(
    weights: Floats, layers: Layers, winners: Ints, samples: Samples
) -> Sequence[float]:
    """Return what `loop.errors` would if each sample were repeated as its weight says."""
    outputs = layers.outputs(winners)
    wrong_entries = 2 * (outputs != samples.targets) - (outputs == 0)
    return [
        float(np.average(wrong_entries[s], weights=weights[s])) / layers.S2 if len(s) else math.nan
        for s in samples.sets
    ]


def _quiet_context() -> contextvars.Context:
    """NumPy need not warn of an overflow: the run reports it. A watcher's own code is not muted."""
    context = contextvars.copy_context()
    context.run(np.seterr, all="ignore")
    return context
