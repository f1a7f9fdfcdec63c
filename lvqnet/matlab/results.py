"""Measures of a classification, in MATLAB's forms. Its labels are any numbers, or text."""

from __future__ import annotations

from collections import Counter
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import checks
from ..checks import matrices
from ..core.arrays import Ints
from ..toolbox import performance


def roc(T: ArrayLike, Y: ArrayLike) -> performance.Roc:
    """Return each class's receiver operating characteristic, at the toolbox's thresholds.

    Parameters
    ----------
    T, Y : array_like, shape (S2, Q)
        Targets and outputs.

    Returns
    -------
    tpr, fpr, thresholds : list of ndarray, or one ndarray each if T is a single row
        A class's thresholds are its different outputs, and 0 and 1, from the highest down.
        The rates count the samples whose output is strictly above each.

    Examples
    --------
    >>> tpr, fpr, thresholds = roc([1, 1, 0], [0.9, 0.4, 0.6])
    >>> tpr, thresholds
    (array([0. , 0. , 0.5, 0.5, 1. ]), array([1. , 0.9, 0.6, 0.4, 0. ]))
    """
    curves = performance.Roc([], [], [])
    for tpr, fpr, (_, *outputs) in zip(*performance.roc(T, Y), strict=True):
        thresholds = np.union1d(outputs, [0, 1])[::-1]
        outputs_above = np.searchsorted(np.negative(outputs), -thresholds)
        curves.tpr.append(tpr[outputs_above])
        curves.fpr.append(fpr[outputs_above])
        curves.thresholds.append(thresholds)
    fields: list[Any] = [rows if len(rows) > 1 else rows[0] for rows in curves]
    return performance.Roc(*fields)


def confusionmat(t: ArrayLike, y: ArrayLike, *options: Any) -> Ints:
    """Count which label the samples of each true label were given.

    Parameters
    ----------
    t, y : array_like, shape (Q,)
        True and given labels: numbers, or text. A sample with NaN or empty text is left out.
    *options
        ``"Order", labels`` fixes the rows and columns. By default, the labels that occur are
        used: numbers from the lowest up, and text as it first appears.

    Returns
    -------
    ndarray of int, shape (labels, labels)
        The true label is the row.

    Examples
    --------
    >>> confusionmat([1, 1, 2, 2], [1, 2, 2, 2])
    array([[1, 1],
           [0, 2]])
    """
    return counts_and_order(t, y, *options)[0]


def counts_and_order(t: ArrayLike, y: ArrayLike, *options: Any) -> tuple[Ints, NDArray[Any]]:
    """Return both outputs of MATLAB's `confusionmat`: the counts, and the label of each row."""
    if options and (len(options) != 2 or str(options[0]).lower() != "order"):
        raise ValueError(f"confusionmat's only option is 'Order', got {checks.brief(options)}")
    true, given = label_vector("t", t, has_gaps=True), label_vector("y", y, has_gaps=True)
    order = label_vector("Order", options[1]) if options else true[:0]
    if len(true) != len(given):
        raise ValueError(
            f"t and y must have one label for each sample, got {len(true)} and {len(given)}"
        )
    if not true.dtype.kind == given.dtype.kind == order.dtype.kind:
        raise ValueError("the labels must be all numbers or all text, got some of each")
    labels = np.concatenate([order, true, given])
    known = labels[labels != "" if labels.dtype.kind == "U" else ~np.isnan(labels)]
    found = known[np.unique(number_labels(known), return_index=True)[1]]
    if sorted(order := order if options else found) != sorted(found):
        raise ValueError(f"Order must list each label once, got {checks.brief(options[1])}")
    checks.within_limit("the confusion matrix", (len(order), len(order)), 25_000_000)
    counts, place = np.zeros((len(order), len(order)), np.int64), dict(zip(order, count()))
    for (row, column), times in Counter(zip(true.tolist(), given.tolist(), strict=True)).items():
        if row in place and column in place:
            counts[place[row], place[column]] = times
    return counts, order


def label_vector(name: str, value: Any, has_gaps: bool = False) -> NDArray[Any]:
    """Check a vector with one label for each sample. The labels are all text, or all numbers."""
    cells = np.asarray(value, object)
    if cells.size == 0 or cells.size != max(cells.shape, default=1):
        raise ValueError(
            f"{name} must hold one label for each sample, got shape {checks.size(cells.shape)}. "
            "For target or output columns, pass vec2ind of them"
        )
    if all(isinstance(cell, str) for cell in cells.flat):
        return cells.ravel().astype(str)
    labels = matrices.vector(name, value)
    return labels if has_gaps else matrices.require_finite(name, labels[None]).ravel()


def number_labels(labels: NDArray[Any]) -> Ints:
    """Number the different labels from 0: numbers by size, and text by first appearance."""
    _, first, numbers = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[numbers] if labels.dtype.kind == "U" else numbers
