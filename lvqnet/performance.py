"""How good a classification is: mean squared error, confusion matrix, ROC curves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks, matrices
from .arrays import Floats, Ints
from .checks import size
from .engine.contest import NO_CLASS


def _same_shape(T: Floats, Y: Floats) -> None:
    if T.shape != Y.shape:
        hint = " Transposing one would fit." if T.shape == Y.shape[::-1] else ""
        raise ValueError(
            f"T and Y must have the same shape, got {size(T.shape)} and {size(Y.shape)}.{hint}"
        )


def mse(*arrays: object) -> float:
    """Return the mean squared error: ``mse(E)``, ``mse(T, Y)`` or ``mse(net, T, Y)``.

    Parameters
    ----------
    *arrays
        The errors T - Y; or the targets and the outputs, each of shape (S2, Q).

    Returns
    -------
    float

    Examples
    --------
    >>> mse([[1, 0], [0, 1]], [[1, 1], [0, 0]])
    0.5
    """
    if len(arrays) == 3 and hasattr(arrays[0], "performFcn"):
        arrays = arrays[1:]
    if len(arrays) == 1:
        E = matrices.finite_matrix("E", arrays[0])
    elif len(arrays) == 2:
        T, Y = matrices.finite_matrix("T", arrays[0]), matrices.finite_matrix("Y", arrays[1])
        _same_shape(T, Y)
        E = T - Y
    else:
        raise TypeError(f"mse takes (E), (T, Y) or (net, T, Y), got {len(arrays)} arguments")
    return float(np.mean(E**2))


def mse_of_classes(targets: Ints, outputs: Ints, S2: int) -> float:
    """Return `mse` from class numbers, without building T and Y."""
    # A mistake makes two entries of T - Y non-zero; an all-zero output, only one.
    mistakes = np.count_nonzero(targets != outputs)
    silent = np.count_nonzero(outputs == NO_CLASS)
    return int(2 * mistakes - silent) / (S2 * len(targets))


class Confusion(NamedTuple):
    """The outputs of `confusion`."""

    c: float
    cm: Ints
    ind: list[list[Ints]]
    per: Floats


def _targets_and_outputs(T: ArrayLike, Y: ArrayLike) -> tuple[Floats, Floats]:
    targets = matrices.matrix("T", T, vector="row")
    outputs = matrices.rankable("Y", matrices.matrix("Y", Y, vector="row"))
    _same_shape(targets, outputs)
    if len(targets) > 1 or not np.isin(targets, [0, 1]).all():
        matrices.target_classes(targets)
    return targets, outputs


def confusion(T: ArrayLike, Y: ArrayLike) -> Confusion:
    """Count which class the samples of each class were given.

    Parameters
    ----------
    T, Y : array_like, shape (S2, Q)
        Targets and outputs. A single 0/1 row stands for two classes, split at 0.5.

    Returns
    -------
    c : float
        The share of samples that are misclassified.
    cm : ndarray of int, shape (S2, S2)
        Counts, with the target as the row and the output as the column.
    ind : list of lists of ndarray
        ``ind[i][j]`` holds the positions of the samples counted in ``cm[i, j]``.
    per : ndarray, shape (S2, 4)
        For each class: false negatives / output negatives, false positives / output positives,
        true positives / output positives, true negatives / output negatives. 0 / 0 is 0.

    Examples
    --------
    >>> c, cm, ind, per = confusion([[1, 1, 0, 0], [0, 0, 1, 1]], [[1, 0, 0, 0], [0, 1, 1, 1]])
    >>> c
    0.25
    >>> cm
    array([[1, 1],
           [0, 2]])
    """
    T, Y = _targets_and_outputs(T, Y)
    if len(T) == 1:
        T, Y = np.vstack([1 - T, T]), np.vstack([Y < 0.5, Y >= 0.5])
    S2, Q = T.shape
    checks.within_limit("the confusion matrix", (S2, S2), 25_000_000)
    cells = T.argmax(axis=0) * S2 + Y.argmax(axis=0)
    cm = np.bincount(cells, minlength=S2 * S2).reshape(S2, S2)
    members = np.split(np.argsort(cells, kind="stable"), np.cumsum(cm)[:-1])

    positives, true_positives = cm.sum(axis=0), np.diag(cm)
    negatives, false_negatives = Q - positives, cm.sum(axis=1) - true_positives
    counts = [
        false_negatives,
        positives - true_positives,
        true_positives,
        negatives - false_negatives,
    ]
    totals = np.maximum([negatives, positives, positives, negatives], 1)
    ind = [members[i * S2 : (i + 1) * S2] for i in range(S2)]
    return Confusion(int(Q - true_positives.sum()) / Q, cm, ind, (np.array(counts) / totals).T)


class Roc(NamedTuple):
    """The outputs of `roc`: one array a class in each list."""

    tpr: list[Floats]
    fpr: list[Floats]
    thresholds: list[Floats]


def roc(T: ArrayLike, Y: ArrayLike) -> Roc:
    """Return each class's receiver operating characteristic, against all other classes.

    Parameters
    ----------
    T : array_like, shape (S2, Q)
        Targets.
    Y : array_like, shape (S2, Q)
        Higher means more likely. ``scores(net, P)`` gives a curve; ``sim`` gives one corner.

    Returns
    -------
    tpr, fpr, thresholds : list of ndarray
        For each class, the true and false positive rates when samples with Y >= threshold are
        called positive. The first point is (0, 0), at an infinite threshold. 0 / 0 is 0.

    Examples
    --------
    >>> tpr, fpr, thresholds = roc([[1, 1, 0], [0, 0, 1]], [[-1, -3, -2], [-2, -1, 0]])
    >>> tpr[0], fpr[0]
    (array([0. , 0.5, 0.5, 1. ]), array([0., 0., 1., 1.]))
    """
    curves = Roc([], [], [])
    for is_member, score in zip(*_targets_and_outputs(T, Y), strict=True):
        levels, level_of = np.unique(score, return_inverse=True)
        for rates, counted in ((curves.tpr, is_member), (curves.fpr, 1 - is_member)):
            called = np.cumsum(np.bincount(level_of, counted)[::-1])
            rates.append(np.append(0, called / max(called[-1], 1)))
        curves.thresholds.append(np.append(np.inf, levels[::-1]))
    return curves
