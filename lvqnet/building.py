"""Making networks: their size, their classes and their first weights."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks, matrices
from .arrays import Floats, Ints
from .network import Network, as_network, checked_weights
from .ranges import midpoint, minmax
from .settings import FRACTION
from .shares import class_shares, deal_neurons
from .starts import place_neurons
from .stream import Stream, stream_for


def _unconfigured(S1: int, lr: float, learnFcn: Any, as_matlab: bool) -> Network:
    net = Network._unconfigured(S1, checks.switch("as_matlab", as_matlab))
    net.learnFcn = learnFcn
    lr = FRACTION("lr", lr)
    if "lr" in net.learnParam or lr != 0.01:  # a user's rule need not have a rate
        net.learnParam.lr = lr
    return net


def newlvq(
    PR: ArrayLike,
    S1: int,
    pc: ArrayLike,
    lr: float = 0.01,
    learnFcn: str | Callable[..., Any] = "learnlv1",
    *,
    as_matlab: bool = False,
) -> Network:
    """Build an LVQ network with every neuron at the middle of the inputs' ranges.

    Parameters
    ----------
    PR : array_like, shape (R, 2) or (R, Q)
        The range of each input, or data to take it from.
    S1 : int
        The number of hidden neurons.
    pc : array_like, shape (S2,)
        Each class's share of the neurons. The shares sum to 1.
    lr : float
        The learning rate, 0 to 1.
    learnFcn : str or function
        The learning rule.
    as_matlab : bool
        Give MATLAB's results bit for bit: keep the last epoch's weights instead of the best, and
        keep MATLAB's neuron counts even where they drop a neuron or a class.

    Returns
    -------
    Network

    Examples
    --------
    >>> newlvq([[0, 1], [-2, 2]], 5, [0.4, 0.6]).W32
    array([[1., 1., 0., 0., 0.],
           [0., 0., 1., 1., 1.]])
    """
    net = _unconfigured(checks.whole("S1", S1, 1, checks.MAX_NEURONS), lr, learnFcn, as_matlab)
    _set_ranges(net, matrices.finite_matrix("PR", PR, vector="row"))
    _set_classes(net, class_shares(pc))
    return net


def lvqnet(
    hiddenSize: int = 20,
    lr: float = 0.01,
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
    net = _unconfigured(S1, lr, learnFcn, as_matlab)
    net._shares_from_data = True
    return net


def _set_ranges(net: Network, P: Floats) -> None:
    net._ranges = minmax(P)
    net._W21 = midpoint(len(net._owners), net._ranges)


def _set_classes(net: Network, shares: Floats) -> None:
    net._owners, net._S2 = deal_neurons(shares, len(net._owners), net.as_matlab), len(shares)


def _fit_to_data(net: Network, P: Floats, targets: Ints, S2: int) -> None:
    _set_ranges(net, P)
    if net._shares_from_data:
        _set_classes(net, np.bincount(targets, minlength=S2 + 1)[1:] / len(targets))
    net._state, net._tr = None, None
    net._start_pending = net.initFcn != "midpoint"


def configure(net: Network, P: ArrayLike, T: ArrayLike) -> Network:
    """Size a network for a data set, with every neuron at the data's midpoint.

    An `lvqnet` also takes its class shares from T; other networks keep their W32.
    A "sample" or "kmeans" start follows at the next `init` or `train`.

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
    net = as_network(net).copy()
    S2 = None if net._shares_from_data else net._S2
    _fit_to_data(net, *matrices.labelled_samples(P, T, S2=S2))
    return net


def sized_copy(net: Network, P: ArrayLike, T: ArrayLike) -> tuple[Network, Floats, Ints]:
    """Check a training set against a network. Return a sized copy, P, and each sample's class."""
    net = as_network(net).copy()
    sizes = (checked_weights(net).shape[1], net._S2) if net.configured else ()
    P, targets, S2 = matrices.labelled_samples(P, T, *sizes)
    if not net.configured:
        _fit_to_data(net, P, targets, S2)
    return net, P, targets


def restart(net: Network, samples: Floats, targets: Ints, stream: Stream) -> None:
    """Put the neurons where `initFcn` says, in place. `samples` has one sample a row."""
    W21 = midpoint(len(net._owners), samples.T if net._ranges is None else net._ranges)
    place_neurons(net.initFcn, W21, net._owners, samples, targets, stream)
    net.W21 = W21
    net._state, net._tr = None, None


def init(net: Network, P: ArrayLike | None = None, T: ArrayLike | None = None) -> Network:
    """Start a network afresh, as its `initFcn` says. Random starts use the shared stream.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q), optional
    T : array_like, shape (S2, Q), optional
        The data, which the "sample" and "kmeans" starts need.

    Returns
    -------
    Network
        A new network.

    Examples
    --------
    >>> net = lvqnet(2)
    >>> net.initFcn = "kmeans"
    >>> init(net, [[0, 2, 7, 9]], [[1, 1, 0, 0], [0, 0, 1, 1]]).W21
    array([[1.],
           [8.]])
    """
    if P is not None and T is not None:
        net, P, targets = sized_copy(net, P, T)
        restart(net, P.T, targets, stream_for(None))
        return net
    if P is not None or T is not None:
        raise ValueError(
            f"init needs both P and T or neither, got only {'T' if P is None else 'P'}"
        )
    net = as_network(net).copy()
    if net.configured:
        if net.initFcn != "midpoint" or net._ranges is None:
            raise ValueError(
                f"init needs data for this network's {net.initFcn!r} start: call init(net, P, T)"
            )
        restart(net, net._ranges.T, np.empty(0, np.int64), stream_for(None))
    return net
