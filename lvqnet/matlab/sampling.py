"""MATLAB's helpers that draw from the shared random stream."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import matrices
from ..core.arrays import Floats
from ..random.stream import rand, randn, randperm, rng, shape_of
from .results import label_vector, number_labels


def randi(imax: ArrayLike, *sizes: Any) -> Any:
    """Draw whole numbers from 1 to `imax`, ends included. Subtract 1 to use them as positions.

    Parameters
    ----------
    imax : int, or a pair [lowest, highest]
    *sizes : int, or one sequence of int
        As in `rand`.

    Returns
    -------
    ndarray of int of that shape, or an int if no size is given

    Examples
    --------
    >>> randi(10, 1, 5)
    array([[ 9, 10,  2, 10,  7]])
    """
    ends = matrices.vector("imax", imax).tolist()
    if len(ends) not in (1, 2):
        raise ValueError(f"imax must be a number or [lowest, highest], got {checks.brief(imax)}")
    lowest = checks.whole("the lowest value", ends[0], -(2**52), 2**52) if len(ends) == 2 else 1
    highest = checks.whole("imax", ends[-1], lowest, 2**52)
    draws = rand(tuple(shape_of("randi", sizes)))
    values = lowest + np.floor(draws * (highest - lowest + 1)).astype(np.int64)
    return values if values.ndim else int(values)


def rands(s: int, r: int = 1) -> Floats:
    """Draw uniform numbers from -1 to 1, such as starting weights.

    Parameters
    ----------
    s, r : int
        The numbers of rows and columns.

    Returns
    -------
    ndarray, shape (s, r)

    Examples
    --------
    >>> rands(1, 3).round(4)
    array([[ 0.6294,  0.8116, -0.746 ]])
    """
    return np.asarray(2 * rand(checks.whole("s", s), checks.whole("r", r)) - 1)


def nngenc(bounds: ArrayLike, clusters: int, points: int, std_dev: float) -> Floats:
    """Draw normal clusters of samples around random centres.

    Parameters
    ----------
    bounds : array_like, shape (R, 2)
        The range of the centres in each input.
    clusters, points : int
        The number of clusters, and of samples in each.
    std_dev : float
        The standard deviation of each cluster.

    Returns
    -------
    ndarray, shape (R, clusters * points)
        Column q belongs to cluster ``q % clusters``.

    Examples
    --------
    >>> nngenc([[0, 10]], 2, 2, 0.01).round(1)
    array([[8.1, 9.1, 8.2, 9. ]])
    """
    ranges = matrices.finite_matrix("bounds", bounds, vector="row")
    if ranges.shape[1] != 2:
        raise ValueError(
            f"bounds must have a row [min, max] for each input, got {checks.brief(bounds)}"
        )
    clusters, points = checks.whole("clusters", clusters), checks.whole("points", points)
    std_dev = checks.finite("std_dev", std_dev, 0)
    checks.within_limit("nngenc's result", (len(ranges), clusters * points))
    low, high = ranges[:, :1], ranges[:, 1:]
    centres = rand(len(ranges), clusters) * (high - low) + low
    return np.asarray(np.tile(centres, points) + randn(len(ranges), clusters * points) * std_dev)


def setdemorandstream(seed: int) -> None:
    """Seed the stream as the toolbox's demonstrations do: ``rng(seed, "v4")``.

    Parameters
    ----------
    seed : int
        0 to 2**32 - 1.

    Examples
    --------
    >>> setdemorandstream(0)
    >>> round(rand(), 4)
    0.219
    >>> rng("default")
    """
    if not (given := checks.finite("seed", seed, 0)).is_integer():
        raise ValueError(
            f"seed must be a whole number, got {given}. What MATLAB does with a fraction is "
            f"unconfirmed; presumably it means setdemorandstream({int(given)})"
        )
    rng(seed, "v4")


def crossvalind(method: str, n: ArrayLike, amount: float | None = None) -> Any:
    """Deal samples at random into folds, or into a training and a test set.

    Parameters
    ----------
    method : "Kfold" or "HoldOut"
    n : int, or array_like of shape (Q,)
        The number of samples; or their labels, to divide each class by itself.
    amount : int or float, optional
        The number of folds (5 by default), or the share that is held out (0.5).

    Returns
    -------
    folds : ndarray of int, shape (Q,)
        With "Kfold": each sample's fold, counted from 1.
    train, test : ndarray of bool, shape (Q,)
        With "HoldOut".

    Examples
    --------
    >>> crossvalind("Kfold", 6, 3)
    array([2, 1, 3, 3, 1, 2])
    """
    if not isinstance(method, str) or method.lower() not in ("kfold", "holdout"):
        raise ValueError(
            f"method must be 'Kfold' or 'HoldOut', got {checks.brief(method)}. "
            "For another division, cut up randperm(n)"
        )
    if np.asarray(n, object).size == 1:
        groups = np.zeros(checks.whole("n", n, 1, checks.MAX_ENTRIES), np.int64)
    else:
        groups = number_labels(label_vector("n", n))
    members = np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])

    if method.lower() == "holdout":
        share = checks.number("the share held out", 0.5 if amount is None else amount, 0, 1)
        test = np.zeros(len(groups), bool)
        for group in members:
            test[group[randperm(len(group))[len(group) - math.floor(share * len(group)) :]]] = True
        return ~test, test

    K = checks.whole("the number of folds", 5 if amount is None else amount, 1, checks.MAX_ENTRIES)
    folds = np.empty(len(groups), np.int64)
    for group in members:
        names, shuffled = randperm(K) + 1, group[randperm(len(group))]
        parts = np.ceil(K * np.arange(1, len(group) + 1) / len(group)).astype(np.int64)
        folds[shuffled] = names[parts - 1]
    return folds
