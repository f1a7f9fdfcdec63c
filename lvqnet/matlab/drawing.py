"""The toolbox's plots that the top level lacks, or draws in another way."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, cast

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from .. import checks
from ..checks import matrices
from ..checks.names import checked_names
from ..core.arrays import Floats, Ints
from ..plots import style
from ..plots.confusion_matrix import draw_counts
from ..plots.lettering import class_key, class_labels, key, legend
from ..toolbox.encoding import target_classes
from ..toolbox.record import TrainingRecord
from .results import counts_and_order, label_vector

_MARKERS = {sign: sign for sign in "+o*.xs^v><_|"} | {"square": "s", "d": "D", "diamond": "D"}
_MARKERS |= {"p": "*", "pentagram": "*", "h": "H", "hexagram": "H"}
_COLOUR_LETTERS = "rgbcmykw"


def plotvec(
    X: ArrayLike,
    C: ArrayLike | None = None,
    marker: str = "+",
    *,
    classNames: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot vectors in their classes' colours, over whatever the current axes hold.

    Parameters
    ----------
    X : array_like, shape (R, Q)
        The first three rows are the coordinates. On 2-D axes that already hold a plot, only the
        first two are used.
    C : array_like, shape (Q,) or (S2, Q), optional
        Class numbers, or target columns.
    marker : str
        One of MATLAB's, such as "o" or "x".
    classNames : list of str, optional
        If given, a legend shows them.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> samples = plotvec([[0, 1, 2], [2, 0, 1]], [1, 2, 2])
    >>> plotvec([[0, 1.5], [2, 0.5]], [1, 2], "o") is samples
    True
    """
    X, classes = plotvec_classes(X, C)
    if isinstance(marker, str) and marker not in _MARKERS:
        marker = marker.strip(_COLOUR_LETTERS)  # the class decides the colour
    shape = _MARKERS[checks.choice("marker", marker, _MARKERS)]
    names, present = checked_names("classNames", classNames), np.unique(classes).tolist()
    if names and len(names) < present[-1]:
        raise ValueError(
            f"classNames must name classes 1 to {present[-1]}, got {checks.brief(names)}"
        )
    ax = _axes_for(X, ax)
    for k in present:
        _scatter(ax, X[:, classes == k], k, shape)
    if names:
        labels = class_labels(names, len(names))
        legend(ax, [class_key(k, labels[k], marker=shape, fillstyle="none") for k in present])
    return ax


def _vectors(name: str, X: ArrayLike, classes: ArrayLike | None) -> Floats:
    """Return R x Q. A 1-D array is one vector if it comes with one class, and else one row."""
    is_one = classes is not None and matrices.numeric("the classes", classes).size == 1
    return matrices.finite_matrix(name, X, vector="column" if is_one else "row")


def plotvec_classes(X: ArrayLike, C: ArrayLike | None) -> tuple[Floats, Ints]:
    """Check `plotvec`'s arguments. Return the vectors as R x Q, and each one's class."""
    X = _vectors("X", X, C)
    if C is None:
        return X, np.ones(X.shape[1], np.int64)
    given = matrices.finite_matrix("C", C, vector="row")
    if 1 not in given.shape or (given.size > X.shape[1] == given.shape[1]):
        classes = target_classes(given, "C")
    elif (given >= 1).all() and (given % 1 == 0).all():
        classes = matrices.counts("C", given)
    else:  # MATLAB takes any numbers as colours
        classes = np.unique(given.ravel(), return_inverse=True)[1] + 1
    _one_a_column("C", len(classes), "X", X)
    return X, classes


def plotpv(
    P: ArrayLike, T: ArrayLike, V: ArrayLike | None = None, *, ax: Axes | None = None
) -> Axes:
    """Plot samples on the current axes, with a marker for each different target column.

    Parameters
    ----------
    P : array_like, shape (R, Q)
        Drawn as in `plotvec`.
    T : array_like, shape (S2, Q)
        Zeros and ones.
    V : array_like, shape (4,), optional
        The limits: xmin, xmax, ymin, ymax.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> len(plotpv([[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1]).collections)
    2
    """
    P, kinds = plotpv_classes(P, T)
    limits = None if V is None else matrices.vector("V", V).tolist()
    if limits is not None and len(limits) != 4:
        raise ValueError(f"V must be [xmin, xmax, ymin, ymax], got {checks.brief(V)}")
    ax = _axes_for(P, ax)
    for k in np.unique(kinds).tolist():
        _scatter(ax, P[:, kinds == k], k, style.marker(k))
    if limits is not None:
        ax.set(xlim=limits[:2], ylim=limits[2:])
    return ax


def plotpv_classes(P: ArrayLike, T: Any) -> tuple[Floats, Ints]:
    """Check `plotpv`'s arguments. Return the samples, and a number for each different target."""
    P = _vectors("P", P, T)
    T = matrices.finite_matrix("T", T, vector="row")
    _one_a_column("T", T.shape[1], "P", P)
    if not np.isin(T, [0, 1]).all():
        raise ValueError("T must hold only 0 and 1. For class numbers, call plotvec(P, classes)")
    if len(T) > 1 and (T.sum(axis=0) == 1).all():
        kinds = T.argmax(axis=0) + 1
    else:  # a column of zeros is always the first kind
        kinds = np.unique(np.c_[0 * T[:, 0], T], axis=1, return_inverse=True)[1].ravel()[1:] + 1
    return P, kinds


def _one_a_column(name: str, count: int, of: str, X: Floats) -> None:
    if count != X.shape[1]:
        hint = f" Transposing {of} would fit." if count == len(X) else ""
        raise ValueError(
            f"{name} must have one entry for each column of {of}, which is "
            f"{checks.size(X.shape)}, got {count}.{hint}"
        )


def _axes_for(X: Floats, ax: Axes | None) -> Axes:
    """Return the given or current axes. If X has three rows, empty current axes become 3-D."""
    if ax is not None:
        return style.axes(ax)
    flat = plt.gca()
    if len(X) < 3 or flat.name == "3d" or flat.has_data() or not flat.get_subplotspec():
        return flat
    texts = {"title": flat.get_title(), "xlabel": flat.get_xlabel(), "ylabel": flat.get_ylabel()}
    deep: Axes = plt.gcf().add_subplot(flat.get_subplotspec(), projection="3d", **texts)
    flat.remove()
    return deep


def _scatter(ax: Axes, X: Floats, k: int, marker: str) -> None:
    zeros = np.zeros(X.shape[1])
    x, y, z, *_ = *X, zeros, zeros
    depth: dict[str, Any] = {"zs": z, "depthshade": False} if ax.name == "3d" else {}
    outline = MarkerStyle(marker, "full" if marker == "." else "none")
    ax.scatter(x, y, s=50, color=style.colour(k), marker=outline, **depth)


def confusionchart(first: ArrayLike, second: ArrayLike | None = None, *options: Any) -> Axes:
    """Draw a confusion matrix from labels, or from counts. The true class is the row.

    Parameters
    ----------
    first, second : array_like
        The true and the given labels, each of shape (Q,). Or square counts with the true class as
        the row, as from `confusionmat`, and perhaps a name for each class.
    *options
        Pairs of a name and a value. "Title" is used, and the others are ignored.

    Returns
    -------
    Axes

    Examples
    --------
    >>> confusionchart([[2, 1], [0, 3]], ["cat", "dog"]).get_title()
    '5 of 6 right (83.3%)'
    """
    if isinstance(second, str):
        second, options = None, (second, *options)
    title = next((value for name, value in pairwise(options) if str(name).lower() == "title"), "")
    if np.ndim(first) == 2 and (S2 := np.shape(first)[0]) == np.shape(first)[1] > 1:
        counts = matrices.counts("the counts", np.ravel(first)).reshape(S2, S2)
        labels = np.arange(1, S2 + 1) if second is None else label_vector("the names", second)
    else:
        counts, labels = counts_and_order(first, cast(ArrayLike, second))
        order = np.argsort(labels)
        counts, labels = counts[np.ix_(order, order)], labels[order]
    names = [label if isinstance(label, str) else f"{label:g}" for label in labels.tolist()]
    checked_names("the names", names, len(counts))
    if not counts.any():
        raise ValueError("the confusion matrix must count at least one sample, got none")
    [ax] = draw_counts([counts], names, [str(title)], ("predicted class", "true class"))
    return ax


def plottrainstate(tr: TrainingRecord, *, ax: Axes | None = None) -> Axes:
    """Plot `val_fail` by epoch: how often the validation error has been worse than its best.

    Parameters
    ----------
    tr : TrainingRecord
        The record from ``net, tr = train(...)``.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> from lvqnet.matlab import iris_dataset, lvqnet, train
    >>> net = lvqnet(3)
    >>> net.divideFcn, net.trainParam.epochs = "dividerand", 3
    >>> net, tr = train(net, *iris_dataset())
    >>> plottrainstate(tr).get_ylabel()
    'val_fail'
    """
    if not isinstance(tr, TrainingRecord):
        raise TypeError(f"tr must be the second output of train, got {checks.brief(tr)}")
    ax = style.axes(ax, height=3.2)
    ax.plot(tr.epoch, tr.val_fail, color=style.colour(1), marker=".", clip_on=False)
    title = f"Validation checks: {tr.val_fail[-1]} at epoch {tr.num_epochs}"
    ax.set(xlabel="epoch", ylabel="val_fail", ylim=(0, tr.val_fail.max() + 1))
    ax.set_title(title if len(tr.valInd) else "No validation set")
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True))
    return ax


def ploterrhist(E: ArrayLike, *more: Any, ax: Axes | None = None) -> Axes:
    """Plot a histogram of errors. NaN, as from a mask, is left out.

    Parameters
    ----------
    E : array_like
        The errors, T - Y.
    *more
        Its name, then further errors and names, which are stacked. ``"bins", n`` may come last;
        the default is 20.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> len(ploterrhist([[0, 1, 0], [0, -1, 0]]).patches)
    20
    """
    parts: list[Any] = [E, *more]
    bins = 20
    if len(more) >= 2 and isinstance(more[-2], str) and more[-2].lower() == "bins":
        parts, bins = parts[:-2], checks.whole("bins", more[-1], 1, 10_000)
    names = parts[1::2]
    if not all(isinstance(name, str) for name in names) or (names and len(parts) % 2):
        raise ValueError("ploterrhist takes (E), or errors and names in turn: (E1, 'Train', ...)")
    sets = [matrices.matrix("E", errors) for errors in parts[::2]]
    sets = [matrices.require_finite("E", errors[None, ~np.isnan(errors)])[0] for errors in sets]
    ax = style.axes(ax)
    colours = [style.colour(k + 1) for k in range(len(sets))]
    ax.hist(sets, bins, stacked=True, color=colours, rwidth=0.9)
    ax.set(xlabel="error: target - output", ylabel="entries", title=f"Errors, in {bins} bins")
    if names:
        named = zip(names, colours, strict=True)
        legend(ax, [key(name, color=colour, marker="s") for name, colour in named])
    return ax
