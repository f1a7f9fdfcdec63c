"""Using a network: `sim`, and each step of W32 @ compet(negdist(W21, P))."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks, engine
from ..checks import matrices
from ..core import layers as core
from ..core.arrays import Floats
from ..text.layout import counted
from .network import Network, as_network
from .performance import errors_of
from .ranges import require_measurable

_FAR = 0.25  # of an input's training range: a value that lies so much beyond it is far outside


def sim(net: Network, P: Any) -> Floats:
    """Classify samples: ``W32 @ compet(negdist(W21, P))``, without the S1 x Q matrices.

    A network with a `processFcn` first scales P. For one from `fitlvq`, the learned distance
    ``-|omega (p - w)|`` takes the place of `negdist`.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q)
        One sample a column. A 1-D array is one sample, or Q samples when R = 1. A table, a
        DataFrame or a dict is matched by its names, as for `Network.classify`.

    Returns
    -------
    Y : ndarray, shape (S2, Q)
        A 1 in the row of each sample's class.

    Examples
    --------
    >>> sim(Network([[0], [4]], [[1, 0], [0, 1]]), [1, 3, 5])
    array([[1., 0., 0.],
           [0., 1., 1.]])
    """
    return as_network(net)(P)


def warn_if_out_of_range(net: Network, P: Floats) -> None:
    """Say if samples are probably in other units than the training samples were."""
    if (ranges := net.inputRange) is None:
        return
    low, high = ranges.T[:, :, None]
    margin = _FAR * (high - low)
    is_far = (margin > 0) & ((low - margin > P) | (high + margin < P))
    if len(inputs := np.flatnonzero(2 * is_far.sum(axis=1) > P.shape[1])):
        r = inputs[0]
        name = repr(net.inputNames[r]) if net.inputNames else f"input {r + 1}"
        checks.warn(
            f"most samples lie far outside the training range in {counted(len(inputs), 'input')}. "
            f"For example, {name} ran from {ranges[r, 0]:.3g} to {ranges[r, 1]:.3g} in training, "
            f"and its median here is {np.nanmedian(P[r]):.3g}. If the training samples were "
            "scaled, or in other units, these answers are wrong."
        )


def perform(net: Network, T: ArrayLike, Y: ArrayLike) -> float:
    """Return the network's error: the mean squared one, unless its `performFcn` is "mae".

    Parameters
    ----------
    net : Network
    T, Y : array_like, shape (S2, Q)
        Targets and outputs. A DataFrame's named rows are matched to the network's `classNames`.

    Returns
    -------
    float

    Examples
    --------
    >>> net = Network([[0], [4]], [[1, 0], [0, 1]])
    >>> perform(net, [[1, 1], [0, 0]], net([1, 3]))
    0.5
    """
    E = errors_of(as_network(net), T, Y)
    return float(np.mean(np.abs(E) if net.performFcn == "mae" else E**2)) if E.size else np.nan


def dist(W: ArrayLike, P: ArrayLike | None = None) -> Floats:
    """Return the Euclidean distance from each row of W to each column of P.

    Parameters
    ----------
    W : array_like, shape (S1, R)
    P : array_like, shape (R, Q), optional
        Without it, the distances between the columns of W.

    Returns
    -------
    ndarray, shape (S1, Q)

    Examples
    --------
    >>> dist([[0, 0], [3, 0]], [3, 4])
    array([[5.],
           [4.]])
    """
    W = matrices.weights("W", W)
    if P is None:
        W, P = W.T, W
    P = matrices.inputs(P, W.shape[1])
    checks.within_limit("the distance matrix", (len(W), P.shape[1]))
    require_measurable(P, W)
    return engine.distances(core.Layers(W, np.ones(len(W), np.int64), 1, np.zeros(len(W))), P)


def negdist(W: ArrayLike, P: ArrayLike | None = None) -> Floats:
    """Return the negative distances, so that the nearest neuron has the largest value.

    Parameters
    ----------
    W : array_like, shape (S1, R)
    P : array_like, shape (R, Q), optional

    Returns
    -------
    ndarray, shape (S1, Q)

    Examples
    --------
    >>> negdist([[0, 0], [3, 0]], [3, 4])
    array([[-5.],
           [-4.]])
    """
    return -dist(W, P)


def compet(N: ArrayLike) -> Floats:
    """Put a 1 at the first maximum of each column, and 0 elsewhere.

    Parameters
    ----------
    N : array_like, shape (S1, Q)

    Returns
    -------
    ndarray, shape (S1, Q)

    Examples
    --------
    >>> compet([[-5, 0], [-4, 0]])
    array([[0., 1.],
           [1., 0.]])
    """
    return core.compet(matrices.rankable("N", N))


def purelin(N: ArrayLike) -> Floats:
    """Return a copy of N: the output layer's transfer function changes nothing.

    Parameters
    ----------
    N : array_like, shape (S2, Q)

    Returns
    -------
    ndarray, shape (S2, Q)

    Examples
    --------
    >>> purelin([[1, 0]])
    array([[1., 0.]])
    """
    return matrices.numeric("N", N).copy()
