"""`train` and `adapt`, and the `Trainer` that sets up the core's loop for them."""

from __future__ import annotations

import contextvars
import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from .. import checks, engine
from ..core import loop
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..core.loop import Epoch, Plan, Present, Record, Run, Samples, Update
from ..random.stream import Seed, Stream, stream_for
from ..tables.coding import Table
from ..text.progress import ProgressBar
from .building import ready_for, scaled_for
from .data import Labelled, labelled
from .diagnosis import class_faults, described, divergence, run_faults, verdict_on, warn_of
from .division import divide
from .network import (
    Network,
    as_network,
    layers_of,
    mode_of,
    refuse_metric,
    rule_of,
    scaled,
    with_layers,
)
from .own_rule import for_the_loop
from .ranges import divergence_test
from .record import TrainingRecord
from .starts import label_noise, place_neurons

_FORESIGHT = 10  # a run may meet its goal soon, so it is expected to last ten times as long so far


def train(
    net: Network,
    P: ArrayLike | Table | Labelled,
    T: ArrayLike | None = None,
    *,
    rng: Seed = None,
    callback: Callable[[Network], object] | None = None,
) -> Network:
    """Train a network, one sample at a time, until `net.trainParam` says to stop.

    Parameters
    ----------
    net : Network
        It is left unchanged.
    P : array_like, shape (R, Q)
        One sample a column. A table from `read_table` stands for both P and T, and gives the
        network its names and its coding.
    T : array_like, shape (S2, Q)
        The targets, as ``ind2vec(classes)``; dense or sparse.
    rng : int or numpy.random.Generator, optional
        A MATLAB seed or a generator, for this call alone. By default, the shared stream.
    callback : function, optional
        Gets a snapshot of the network after each epoch. A true result stops the run, and a
        change to the snapshot's `learnParam` or `learnFcn` holds from the next epoch on. A change
        to its weights has no effect.

    Returns
    -------
    Network
        A new network with the best epoch's weights, or the last epoch's if `trainParam.keep` is
        "last". Its record is `net.tr`, and ``net, tr = train(...)`` works too.

    Warns
    -----
    UserWarning
        If the run diverged, or a class wins none of its own training samples. Outside MATLAB's
        mode, also if each of several epochs was worse than the start.

    Examples
    --------
    >>> from lvqnet import iris_dataset, lvqnet
    >>> net = lvqnet(10, as_matlab=True)
    >>> net.trainParam.epochs = 50
    >>> train(net, *iris_dataset(), rng=0).tr
    TrainingRecord(num_epochs=50, stop='epochs', best_epoch=6, best_perf=0.03556)
    """
    if callback is not None and not callable(callback):
        raise TypeError(f"callback must be a function of the network, got {checks.brief(callback)}")
    trainer = Trainer(net, labelled(P, T, as_network(net)), stream_for(rng))
    record, settings = trainer.run.record, trainer.net.trainParam
    shows_lines, show, epochs = settings["showCommandLine"], settings["show"], settings["epochs"]

    def status() -> str:
        perf, seconds = record.perf[-1], record.time[-1]
        return f"Epoch {record.last.number}/{epochs}, perf {perf:.4g}, {seconds:.1f} s"

    bar = ProgressBar("train", epochs, "epoch", settings["showWindow"])
    try:
        for event in trainer.events():
            if isinstance(event, Epoch):
                if shows_lines and event.number % show == 0 and event.number < epochs:
                    bar.print(status())
                if callback is not None and event.number > 0:
                    _call_back(callback, trainer, net)
            bar.show(record.last.number, record.perf[-1])
        if shows_lines:
            bar.print(f"{status()}; stop: {record.stop}")
    finally:
        bar.close()

    kept, (_, targets, (training, _, _)) = trainer.kept(), trainer.run.samples
    trained, outputs = trainer.network_at(kept), kept.layers.outputs(kept.winners[training])
    # One epoch proves nothing: it may be a step of the caller's own loop.
    is_judged = mode_of(net).start_competes and record.last.number > 1
    faults = run_faults(trained, failed=is_judged and verdict_on(trained.tr).worsened)
    cause = "midpoint" if trainer.start == "midpoint" else "lost class"
    warn_of(faults + class_faults(trained, targets[training], outputs, cause))
    return trained


def _call_back(callback: Callable[[Network], object], trainer: Trainer, original: Network) -> None:
    """Show the callback a snapshot. It may change the rule there, or on the network it trains."""
    run = trainer.run
    snapshot = trainer.network_at(run.record.last)
    if "lr" in snapshot.learnParam:
        snapshot.learnParam["lr"] = run.plan.lr  # after any decay
    before = [(net, net.learnFcn, dict(net.learnParam)) for net in (original, snapshot)]
    if callback(snapshot):
        run.record.stop = "callback"
    for net, learnFcn, learnParam in before:
        now = dict(net.learnParam)
        if net.learnFcn != learnFcn:
            trainer.net.learnFcn, run.layers.state = net.learnFcn, np.zeros(net.hiddenSize)
        elif not (now := {name: now[name] for name in now if now[name] is not learnParam[name]}):
            continue
        trainer.net.learnParam = now
        run.rule = for_the_loop(rule_of(trainer.net), run.layers)
        run.plan.lr = now.get("lr", run.plan.lr)


def adapt(net: Network, P: ArrayLike | Table | Labelled, T: ArrayLike | None = None) -> Network:
    """Present every sample once, in order. `trainParam` and `divideFcn` play no part.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q)
    T : array_like, shape (S2, Q)

    Returns
    -------
    Network
        A new network, without a record.

    Raises
    ------
    OverflowError
        If the weights diverge.

    Examples
    --------
    >>> net = Network([[0], [4]], [[1, 0], [0, 1]])
    >>> net.learnParam.lr = 0.5
    >>> adapt(net, [1], [1, 0]).W21
    array([[0.5],
           [4. ]])
    """
    trainer = Trainer(net, labelled(P, T, as_network(net)), stream_for(None), single_pass=True)
    run, order = trainer.run, trainer.run.samples.sets[0]
    updates = engine.present(
        run.layers, run.rule, run.samples, order, run.plan.rates(len(order), 0)
    )
    _quiet_context().run(deque, updates, 0)
    if run.plan.diverged(run.layers.W21):
        raise OverflowError(described([divergence(trainer.net)]))
    if trainer.has_run_away(run.layers.W21):  # which MATLAB's mode allows
        warn_of([divergence(trainer.net)])
    return with_layers(trainer.net, run.layers)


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
            is_noise = label_noise(training, more_to_come=single_pass)
            place_neurons(net.initFcn, layers, training, stream, is_noise)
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
        run, stops_divergence = self.run, mode_of(self.net).stops_divergence
        events, quietly = run.train(present), _quiet_context().run
        while (event := quietly(next, events, self)) is not self:
            if isinstance(event, Epoch):
                if not (stops_divergence or self.diverged):
                    self.diverged = self.has_run_away(event.layers.W21)
                if event.number.bit_count() == 1 and event.number < run.plan.epochs:  # 1, 2, 4, ...
                    ahead = min(run.plan.epochs - event.number, _FORESIGHT * event.number)
                    updates = len(run.samples.sets[0]) * ahead
                    engine.expect(run.layers, run.rule, updates, updates)
            yield event  # type: ignore[misc]
        self.diverged |= run.record.stop == "diverged"

    def best(self) -> Epoch:
        """Choose between the best epoch that the loop kept and the start, by the start's origin.

        On imbalanced data the untrained midpoint often scores best, so it does not count. Given
        weights count only after a divergence, so that a loop of short runs keeps learning.
        """
        record = self.run.record
        start, best = record.start, record.best
        counts = record.stop == "diverged" if self.start == "given" else self.start != "midpoint"
        if counts and mode_of(self.net).start_competes:
            return start if start.error < best.error else best
        if self.net.trainParam["keep"] == "last":  # the best is then only a note, as in MATLAB
            return start if start.error <= best.error else best
        return best

    def kept(self) -> Epoch:
        """Return the epoch whose weights `train` gives back."""
        return self.run.record.last if self.net.trainParam["keep"] == "last" else self.best()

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
