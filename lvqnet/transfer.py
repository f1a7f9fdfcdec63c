"""The functions that make up the forward pass: y = W32 @ compet(negdist(W21, p))."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks, matrices
from .arrays import Floats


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
    P = matrices.require_finite("P", matrices.inputs(P, W.shape[1]))
    checks.within_limit("the distance matrix", (len(W), P.shape[1]))
    # The squares are added one feature after another, as in MATLAB; np.sum rounds otherwise.
    with np.errstate(over="ignore"):
        if P.shape[1] == 1:
            squares = np.cumsum((W - P.T) ** 2, axis=1)[:, -1:]
        else:
            squares = np.zeros((len(W), P.shape[1]))
            for w, p in zip(W.T, P, strict=True):
                squares += (w[:, None] - p) ** 2
    return np.sqrt(squares)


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
    N = matrices.rankable("N", N)
    A = np.zeros(N.shape)
    A[N.argmax(axis=0), np.arange(N.shape[1])] = 1
    return A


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
