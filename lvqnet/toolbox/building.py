"""Making networks: their size, their classes and their first weights."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import matrices
from ..core.arrays import Floats, Ints
from ..core.layers import NO_CLASS, Layers
from ..random.stream import Stream, stream_for
from ..tables.coding import Table
from ..text.dialect import worded
from .data import Labelled, labelled
from .diagnosis import TrainingWarning
from .mode import MATLAB, Mode, mode_for
from .network import (
    Network,
    blank,
    layers_of,
    midpoint_of,
    mode_of,
    refuse_metric,
    scaled,
    sizes_of,
    with_layers,
    with_scaling,
    without_record,
    without_scaling,
)
from .ranges import box_of
from .scaling import learned_from, without_rounding
from .settings import FRACTION
from .starts import place_neurons


def _with_rule(net: Network, lr: float | None, learnFcn: Any) -> Network:
    net.learnFcn = learnFcn
    lr = mode_of(net).lr if lr is None else lr
    if lr is not None and ("lr" in net.learnParam or lr != MATLAB.lr):  # a rule may have none
        net.learnParam["lr"] = lr
    return net


def _waiting(net: Network, ranges: Floats, classes: Ints, S2: int) -> Network:
    layers = Layers(midpoint_of(net, len(classes), ranges), classes, S2, np.zeros(len(classes)))
    return with_layers(net, layers, ranges=ranges, waiting=True)


def newlvq(
    PR: ArrayLike,
    S1: int,
    pc: ArrayLike = (0.5, 0.5),
    lr: float | None = None,
    learnFcn: str | Callable[..., Any] = "learnlv1",
    *,
    as_matlab: bool = False,
) -> Network:
    """Build an LVQ network. It waits at the middle of the inputs' ranges for its first data.

    Parameters
    ----------
    PR : array_like, shape (R, 2) or (R, Q)
        The range of each input, or data to take it from.
    S1 : int
        The number of hidden neurons.
    pc : array_like, shape (S2,)
        Each class's share of the neurons. The shares sum to 1. By default, two equal classes.
    lr : float, optional
        The learning rate, 0 to 1. By default, the rule's own; 0.01 in MATLAB's mode.
    learnFcn : str or function
        The learning rule. "learnlv2" is MATLAB's LVQ2; the textbook's is "learnlv20".
    as_matlab : bool
        Give MATLAB's results bit for bit: start at the midpoint instead of by k-means, keep the
        last epoch's weights instead of the best, and keep MATLAB's neuron counts even where they
        drop a neuron or a class.

    Returns
    -------
    Network

    Examples
    --------
    >>> newlvq([[0, 1], [-2, 2]], 5, [0.4, 0.6]).W32
    array([[1., 1., 0., 0., 0.],
           [0., 0., 1., 1., 1.]])
    """
    S1 = checks.whole("S1", S1, 1, checks.MAX_NEURONS)
    net = blank(S1, mode_for(as_matlab))
    net = _with_rule(net, None if lr is None else FRACTION("lr", lr), learnFcn)
    ranges, shares = box_of(matrices.finite_matrix("PR", PR, vector="row")), _class_shares(pc)
    return _waiting(net, ranges, _deal_neurons(shares, S1, mode_of(net)), len(shares))


def lvqnet(
    hiddenSize: int = 20,
    lr: float | None = None,
    learnFcn: str | Callable[..., Any] = "learnlv1",
    *,
    as_matlab: bool = False,
) -> Network:
    """Build an LVQ network that takes its ranges and class shares from its first data.

    Parameters
    ----------
    hiddenSize : int
        The number of hidden neurons.
    lr, learnFcn, as_matlab
        As in `newlvq`.

    Returns
    -------
    Network
        It has no weights until `train` or `configure` sizes it.

    Examples
    --------
    >>> lvqnet(10).configured
    False
    """
    S1 = checks.whole("hiddenSize", hiddenSize, 1, checks.MAX_NEURONS)
    net = blank(S1, mode_for(as_matlab), shares_from_data=True)
    return _with_rule(net, lr, learnFcn)


def configure(net: Network, P: ArrayLike | Table | Labelled, T: ArrayLike | None = None) -> Network:
    """Size a network for a data set, with every neuron at the data's midpoint.

    An `lvqnet` also takes its class shares from T; other networks keep their W32.
    The network then waits for `train` to place it as its `initFcn` says.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q)
    T : array_like, shape (S2, Q)

    Returns
    -------
    Network
        A new network.

    Examples
    --------
    >>> configure(lvqnet(2), [[0, 4]], [[1, 0], [0, 1]]).W21
    array([[2.],
           [2.]])
    """
    refuse_metric(net, "configure")
    data = labelled(P, T, mode=mode_of(net))
    if not net.sharesFromData and (S2 := layers_of(net).S2) != data.S2:
        raise ValueError(
            f"T must have {S2} rows (one a class), got {data.S2}. ind2vec(classes, {S2}) keeps a "
            "row for each."
        )
    if net.configured:  # names of other sizes were those of other data
        net, (R, S2) = without_scaling(net), sizes_of(net)
        net.coding = net.coding if len(data.P) == R else None
        net.inputNames = net.inputNames if len(data.P) == R else None
        net.classNames = net.classNames if data.S2 == S2 else None
    return scaled_for(_sized(net, data), data)


def _sized(net: Network, data: Labelled) -> Network:
    if net.sharesFromData:
        counts = np.bincount(data.targets, data.weights, data.S2 + 1)[1:]
        classes = _deal_neurons(counts / counts.sum(), net.hiddenSize, mode_of(net))
    else:
        classes = layers_of(net).classes
    sized = _waiting(net, box_of(data.P), classes, data.S2)
    sized.inputNames = data.inputNames or net.inputNames  # which checks their number
    sized.classNames = data.classNames or net.classNames
    sized.coding = data.coding or net.coding
    return sized


def ready_for(net: Network, data: Labelled) -> Network:
    """Return a copy of a network without its record: sized, and with any names of the data's."""
    if not net.configured:
        return _sized(net, data)
    ready = without_record(net)
    ready.inputNames = net.inputNames or data.inputNames
    ready.classNames = net.classNames or data.classNames
    ready.coding = net.coding or data.coding
    return ready


def scaled_for(net: Network, data: Labelled, training: Ints | None = None) -> Network:
    """Return a sized network whose `processFcn`, if it has one, has learned its settings.

    Placed weights keep the settings that they were placed under. In MATLAB's mode, so does a
    network that `configure` has seen.
    """
    by_all = mode_of(net).scales_by_all_samples
    if net.processFcn is None or (net.processSettings and (by_all or not net.waiting)):
        return net
    P = data.P if by_all or training is None else data.subset(training).P
    P = P if mode_of(net).scales_rounding else without_rounding(P)
    return with_scaling(net, learned_from(net.processFcn, P))


def placed(net: Network, data: Labelled, stream: Stream) -> Network:
    """Return a waiting network as its `initFcn` places it on all the data."""
    net = scaled_for(net, data)
    layers = layers_of(net).copy()
    place_neurons(net.initFcn, layers, data._replace(P=scaled(net, data.P)), stream)
    return with_layers(net, layers, waiting=net.initFcn == "midpoint")


def _afresh(net: Network, ranges: Floats) -> Network:
    layers = layers_of(net)
    return _waiting(
        net, ranges if net.inputRange is None else net.inputRange, layers.classes, layers.S2
    )


def init(net: Network, P: ArrayLike | None = None, T: ArrayLike | None = None) -> Network:
    """Start a network afresh, as its `initFcn` says. Random starts use the shared stream.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q), optional
    T : array_like, shape (S2, Q), optional
        Without data, the network waits at the midpoint for `train` to place it.

    Returns
    -------
    Network
        A new network.

    Examples
    --------
    >>> init(lvqnet(2), [[0, 2, 7, 9]], [[1, 1, 0, 0], [0, 0, 1, 1]]).W21
    array([[1.],
           [8.]])
    """
    refuse_metric(net, "init")
    if P is not None and (T is not None or isinstance(P, Table)):
        data = labelled(P, T, net)
        return placed(_afresh(ready_for(net, data), box_of(data.P)), data, stream_for(None))
    if P is not None or T is not None:
        raise ValueError(
            f"init needs both P and T or neither, got only {'T' if P is None else 'P'}"
        )
    if not net.configured:
        return net.copy()
    if net.inputRange is None and net.initFcn == "midpoint":
        raise ValueError("net has no input range to find a midpoint in: call init(net, P, T)")
    return _afresh(net, box_of(net.prototypes.T))


def _class_shares(pc: ArrayLike) -> Floats:
    """Check `newlvq`'s class shares."""
    shares = matrices.vector("pc", pc)
    if not (shares >= 0).all() or not abs(shares.sum() - 1) <= 1e-10:
        raise ValueError(
            "pc must hold shares that are not negative and sum to 1, got "
            f"{checks.brief(shares.tolist())}, which sums to {shares.sum():.12g}"
        )
    return shares


def _deal_neurons(shares: Floats, S1: int, mode: Mode) -> Ints:
    """Return each neuron's class: MATLAB's choice, mended if the mode says so."""
    checks.within_limit("W32", (len(shares), S1), checks.MAX_WEIGHTS)
    last_neurons = np.floor(np.cumsum(shares) * S1).astype(np.int64)
    counts = np.diff(last_neurons, prepend=0)
    if mode.mends_shares:
        counts = _mended(counts, shares, S1)
    owners = np.full(S1, NO_CLASS)
    owners[: counts.sum()] = np.repeat(np.arange(1, len(shares) + 1), counts)
    return owners


def _mended(matlab_counts: Ints, shares: Floats, S1: int) -> Ints:
    if np.count_nonzero(shares) > S1:
        raise ValueError(
            f"the hidden layer (S1, hiddenSize) needs a neuron for each of "
            f"{np.count_nonzero(shares)} classes, got {S1} neurons"
        )
    counts = matlab_counts.copy()
    while counts.sum() < S1:
        counts[np.argmax(shares * S1 - counts)] += 1
    for k in np.flatnonzero((shares > 0) & (counts == 0)):
        counts[counts.argmax()] -= 1
        counts[k] += 1
    changed = np.flatnonzero(counts != matlab_counts).tolist()
    if changed:
        changes = (f"class {k + 1} gets {counts[k]}, not {matlab_counts[k]}" for k in changed)
        remedy = worded("as_matlab=True", octave="MATLAB's mode")
        warning = TrainingWarning(
            f"MATLAB's rounding would leave one of the {S1} neurons without a class, or a class "
            f"without a neuron. So {checks.listed(changes, '; ')}. {remedy} keeps MATLAB's counts."
        )
        checks.warn(warning)
    return counts
