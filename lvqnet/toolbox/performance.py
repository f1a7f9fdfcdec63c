"""How good a classification is: mean squared error, confusion matrix, ROC curves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import matrices, size
from ..checks.names import checked_names, class_label, in_class_order, row_names
from ..core.arrays import Floats, Ints
from ..core.layers import NO_CLASS
from ..text.layout import as_html, shown
from .encoding import target_classes, target_matrix, unmasked


def _same_shape(T: Floats, Y: Floats) -> None:
    if T.shape != Y.shape:
        hint = " Transposing one would fit." if T.shape == Y.shape[::-1] else ""
        raise ValueError(
            f"T and Y must have the same shape, got {size(T.shape)} and {size(Y.shape)}.{hint}"
        )


def _in_one_order(T: Any, Y: Any, classNames: Sequence[str] | None = None) -> tuple[Any, Any]:
    """Order the rows of DataFrames by their names: as the classes are, or else as T's are."""
    names = classNames or row_names(T)
    return in_class_order("T", T, names), in_class_order("Y", Y, names)


def mse(*arrays: object) -> float:
    """Return the mean squared error: ``mse(E)``, ``mse(T, Y)`` or ``mse(net, T, Y)``.

    Parameters
    ----------
    *arrays
        The errors T - Y; or the targets and the outputs, each of shape (S2, Q). A sample whose
        targets are all NaN is left out, so ``T * tr.testMask[1]`` gives the test set's error. With
        a network in MATLAB's mode, a single row is repeated to fit the other array, as in MATLAB.

    Returns
    -------
    float

    Examples
    --------
    >>> mse([[1, 0], [0, 1]], [[1, 1], [0, 0]])
    0.5
    """
    E = errors_of(*arrays)
    return float(np.mean(E**2)) if E.size else np.nan


def errors_of(*arrays: object) -> Floats:
    """Check the arguments of `mse`, and return the errors of the samples that have targets."""
    net: Any = None
    if len(arrays) == 3 and hasattr(arrays[0], "performFcn"):
        net, arrays = arrays[0], arrays[1:]
    if len(arrays) == 1:
        E = matrices.matrix("E", arrays[0])
    elif len(arrays) == 2:
        T, Y = _in_one_order(*arrays, None if net is None else net.classNames)
        T, Y = matrices.matrix("T", T), matrices.finite_matrix("Y", Y)
        expands = net is not None and net.as_matlab and 1 in (len(T), len(Y))
        if not (expands and T.shape[1] == Y.shape[1]):
            _same_shape(T, Y)
        E = T - Y
    else:
        raise TypeError(f"mse takes (E), (T, Y) or (net, T, Y), got {len(arrays)} arguments")
    masked = np.isnan(E).all(axis=0)
    matrices.require_finite("E" if len(arrays) == 1 else "T", np.where(masked, 0, E))
    return E[:, ~masked] if masked.any() else E


class _Outputs(NamedTuple):
    c: float
    cm: Ints
    ind: list[list[Ints]]
    per: Floats


class Confusion(_Outputs):
    """The four outputs of `confusion`. A notebook shows them as a table."""

    classNames: list[str] | None = None
    unclassified = 0  # samples whose output is all zeros: mistakes that have no cell in `cm`

    def _repr_html_(self) -> str:
        some = shown(len(self.cm), 24)
        labels = ["..." if i is None else class_label(self.classNames, i + 1) for i in some]
        rows = [
            [label, *("" if i is None or j is None else self.cm[i, j] for j in some)]
            for label, i in zip(labels, some, strict=True)
        ]
        title = f"{self.cm.trace()} of {self.cm.sum() + self.unclassified} right ({1 - self.c:.1%})"
        return as_html(title, rows, ["target \\ output", *labels])


def _targets_and_outputs(T: ArrayLike, Y: ArrayLike) -> tuple[Ints, Floats]:
    """Return each sample's class, and Y. A single row of 0s and 1s stands for two classes.

    A sample whose targets are all NaN, as after ``T * tr.testMask[1]``, gets NO_CLASS.
    """
    targets = target_matrix("T", T, vector="row")
    outputs = matrices.rankable("Y", matrices.matrix("Y", Y, vector="row"))
    _same_shape(targets, outputs)
    masked = np.zeros(targets.shape[1], bool)
    if not matrices.is_sparse(targets) and np.isnan(targets[0]).any():
        targets, masked = unmasked(targets)
    if len(outputs) == 1 and np.isin(row := matrices.vector("T", targets), [0, 1]).all():
        return np.where(masked, NO_CLASS, row.astype(np.int64) + 1), outputs
    return np.where(masked, NO_CLASS, target_classes(targets)), outputs


def confusion(T: ArrayLike, Y: ArrayLike, *, classNames: Sequence[str] | None = None) -> Confusion:
    """Count which class the samples of each class were given.

    Parameters
    ----------
    T, Y : array_like, shape (S2, Q)
        Targets and outputs. A single 0/1 row stands for two classes, split at 0.5.
    classNames : list of str, optional
        For the table that a notebook shows.

    Returns
    -------
    c : float
        The share of samples that are misclassified. An all-zero output is a mistake, as it is for
        `perform`, and is in no cell of `cm`.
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
    names = checked_names("classNames", classNames)
    targets, Y = _targets_and_outputs(*_in_one_order(T, Y, names))
    if len(Y) > 1:
        outputs = np.where(Y.any(axis=0), Y.argmax(axis=0) + 1, NO_CLASS)
    elif Y.min() >= 0 and Y.max() <= 1:
        outputs = 1 + (Y[0] >= 0.5)
    else:
        raise ValueError(
            f"Y must hold outputs, and a single row of them lies from 0 to 1, but it has "
            f"{Y.max() if Y.max() > 1 else Y.min():g}. For class numbers from 1, pass ind2vec of "
            "both T and Y."
        )
    S2 = max(len(Y), 2)
    return confusion_of_classes(targets, outputs, S2, checked_names("classNames", names, S2))


def confusion_of_classes(
    targets: Ints, outputs: Ints, S2: int, classNames: list[str] | None = None
) -> Confusion:
    """`confusion`, from checked class numbers."""
    checks.within_limit("the confusion matrix", (S2, S2), 25_000_000)
    Q = int(np.count_nonzero(targets != NO_CLASS))
    if Q == 0:
        raise ValueError("T must have at least one sample, got only NaN")
    counted = np.flatnonzero((targets != NO_CLASS) & (outputs != NO_CLASS))
    cells = (targets[counted] - 1) * S2 + outputs[counted] - 1
    cm = np.bincount(cells, minlength=S2 * S2).reshape(S2, S2)
    ind = [[counted[:0]] * S2 for _ in range(S2)]
    by_cell, start = counted[np.argsort(cells, kind="stable")], 0
    for cell, count in zip(*np.unique(cells, return_counts=True), strict=True):
        ind[cell // S2][cell % S2], start = by_cell[start : start + count], start + count

    positives, true_positives = cm.sum(axis=0), np.diag(cm)
    negatives = Q - positives
    false_negatives = np.bincount(targets, minlength=S2 + 1)[1:] - true_positives
    counts = [
        false_negatives,
        positives - true_positives,
        true_positives,
        negatives - false_negatives,
    ]
    totals = np.maximum([negatives, positives, positives, negatives], 1)
    result = Confusion(int(Q - true_positives.sum()) / Q, cm, ind, (np.array(counts) / totals).T)
    result.classNames, result.unclassified = classNames, Q - len(counted)
    return result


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
    targets, Y = _targets_and_outputs(*_in_one_order(T, Y))
    targets, Y = targets[targets != NO_CLASS], Y[:, targets != NO_CLASS]
    for k, score in enumerate(Y, 1 if len(Y) > 1 else 2):
        is_member = (targets == k).astype(float)
        levels, level_of = np.unique(score, return_inverse=True)
        for rates, counted in ((curves.tpr, is_member), (curves.fpr, 1 - is_member)):
            called = np.cumsum(np.bincount(level_of, counted)[::-1])
            rates.append(np.append(0, called / max(called[-1], 1)))
        curves.thresholds.append(np.append(np.inf, levels[::-1]))
    return curves
