"""`train` and `adapt`."""

from collections.abc import Callable
from contextlib import closing

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .learner import Learner
from .network import Network
from .progress import ProgressBar
from .run import Run
from .stream import Seed, stream_for


def train(
    net: Network,
    P: ArrayLike,
    T: ArrayLike,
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
        One sample a column.
    T : array_like, shape (S2, Q)
        The targets, as ``ind2vec(classes)``.
    rng : int or numpy.random.Generator, optional
        A MATLAB seed or a generator, for this call alone. By default, the shared stream.
    callback : function, optional
        Gets a snapshot of the network after each epoch. A true result stops the run.

    Returns
    -------
    Network
        A new network with the best epoch's weights, or the last epoch's if `trainParam.keep` is
        "last". Its record is `net.tr`.

    Examples
    --------
    >>> from lvqnet import iris_dataset, lvqnet
    >>> net = lvqnet(10)
    >>> net.trainParam.epochs = 50
    >>> train(net, *iris_dataset(), rng=0).tr
    TrainingRecord(num_epochs=50, stop='epochs', best_epoch=6, best_perf=0.03556)
    """
    if callback is not None and not callable(callback):
        raise TypeError(f"callback must be a function of the network, got {checks.brief(callback)}")
    learner = Learner(net, P, T, stream_for(rng))
    run = Run(learner, callback)
    settings = run.settings

    def status() -> str:
        return f"Epoch {run.epoch}/{settings.epochs}, perf {run.perf:.4g}, {run.seconds:.1f} s"

    def tick() -> None:
        bar.show(run.epoch, run.perf)

    with closing(ProgressBar("train", settings.epochs, "epoch", settings.showWindow)) as bar:
        for order, rates in run.epochs():
            if settings.showCommandLine and run.epoch % settings.show == 0:
                bar.print(status())
            learner.present(order, rates, tick)
        tick()
        if settings.showCommandLine:
            bar.print(f"{status()}; stop: {run.stop}")
    return run.result()


def adapt(net: Network, P: ArrayLike, T: ArrayLike) -> Network:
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

    Examples
    --------
    >>> net = Network([[0], [4]], [[1, 0], [0, 1]])
    >>> net.learnParam.lr = 0.5
    >>> adapt(net, [1], [1, 0]).W21
    array([[0.5],
           [4. ]])
    """
    learner = Learner(net, P, T, stream_for(None), divided=False)
    order = learner.division.trainInd
    learner.present(order, np.full(len(order), learner.lr))
    if learner.diverged():
        raise OverflowError("the weights diverged to NaN or Inf: lower learnParam.lr or scale P")
    return learner.network(learner.W21, learner.state)
