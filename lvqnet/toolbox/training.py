"""`train` and `adapt`."""

from __future__ import annotations

from collections.abc import Callable

from numpy.typing import ArrayLike

from .. import checks
from ..core.loop import Epoch
from ..random.stream import Seed, stream_for
from ..tables.coding import Table
from ..text.progress import ProgressBar
from . import diagnosis
from .data import Labelled, labelled
from .network import Network, as_network, mode_of, with_layers
from .trainer import Trainer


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
    trained = trainer.network_at(trainer.kept())
    _warn_of_faults(trainer, trained)
    return trained


def _warn_of_faults(trainer: Trainer, trained: Network) -> None:
    kept, training = trainer.kept(), trainer.run.samples.sets[0]
    # One epoch proves nothing: it may be a step of the caller's own loop.
    is_judged = mode_of(trained).start_competes and trainer.run.record.last.number > 1
    faults = diagnosis.run_faults(trained, is_judged and diagnosis.verdict_on(trained.tr).worsened)
    targets, outputs = trainer.run.samples.targets[training], kept.layers.outputs(kept.winners)
    cause = "midpoint" if trainer.start == "midpoint" else "lost class"
    diagnosis.warn_of(faults + diagnosis.class_faults(trained, targets, outputs[training], cause))


def _call_back(callback: Callable[[Network], object], trainer: Trainer, original: Network) -> None:
    """Show the callback a snapshot. It may change the rule there, or on the network it trains."""
    snapshot = trainer.network_at(trainer.run.record.last)
    if "lr" in snapshot.learnParam:
        snapshot.learnParam["lr"] = trainer.run.plan.lr  # after any decay
    before = [(net, net.learnFcn, dict(net.learnParam)) for net in (original, snapshot)]
    if callback(snapshot):
        trainer.stop("callback")
    for net, learnFcn, learnParam in before:
        now = dict(net.learnParam)
        if net.learnFcn != learnFcn:
            trainer.change_rule(now, net.learnFcn)
        elif changed := {name: now[name] for name in now if now[name] is not learnParam[name]}:
            trainer.change_rule(changed)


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
    layers = trainer.one_pass()
    if trainer.run.plan.diverged(layers.W21):
        raise OverflowError(diagnosis.described([diagnosis.divergence(trainer.net)]))
    if trainer.has_run_away(layers.W21):
        diagnosis.warn_of([diagnosis.divergence(trainer.net)])
    return with_layers(trainer.net, layers)
