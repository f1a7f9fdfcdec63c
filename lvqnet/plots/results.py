"""`plotperform` and `plotroc`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import checks
from ..toolbox.performance import Roc, roc
from ..toolbox.record import TrainingRecord
from . import style
from .given_labels import titled_sets
from .lettering import class_labels, key, legend, names_of_rows, plain

_LINES: dict[str, dict[str, Any]] = {
    "training": {"linestyle": "-"},
    "validation": {"linestyle": "--", "alpha": 0.7},
    "test": {"linestyle": ":", "alpha": 0.55},
}
_MOST_MARKED_EPOCHS = 30


def plotperform(tr: TrainingRecord, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """Plot the error after each epoch, and ring the best epoch.

    To compare several runs, plot them on one Axes. Each gets its own colour and marker.

    Parameters
    ----------
    tr : TrainingRecord
        A trained network's `net.tr`.
    label : str, optional
        What the legend calls this run.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> from lvqnet import iris_dataset, lvqnet, train
    >>> ax = None
    >>> for lr in (0.01, 0.1):
    ...     net = lvqnet(10, lr)
    ...     net.trainParam.epochs = 5
    ...     ax = plotperform(train(net, *iris_dataset()).tr, label=f"lr = {lr}", ax=ax)
    """
    if not isinstance(tr, TrainingRecord):
        raise TypeError(f"tr must be a trained network's record, net.tr, got {checks.brief(tr)}")
    ax = style.axes(ax)
    earlier_runs = sum(line.get_gid() == "training" for line in ax.lines)
    if earlier_runs:
        label = f"run {earlier_runs + 1}" if label is None else label
        for line in ax.lines:
            if line.get_label() == line.get_gid():  # the first run had no label
                line.set_label(f"run 1, {line.get_gid()}".removesuffix(", training"))

    colour = style.colour(earlier_runs) if earlier_runs else style.ink()
    for kind, errors in zip(_LINES, [tr.perf, tr.vperf, tr.tperf], strict=True):
        if not np.isnan(errors).all():
            ax.plot(
                tr.epoch, errors, color=colour, linewidth=1.3, gid=kind, **_LINES[kind],
                label=kind if label is None else f"{label}, {kind}".removesuffix(", training"),
                marker=style.marker(earlier_runs + 1), markersize=3.5 * style.zoom(),
                markevery=None if tr.num_epochs <= _MOST_MARKED_EPOCHS else 0.1,
            )  # fmt: skip
    kind, best = ("validation", tr.best_vperf) if len(tr.valInd) else ("training", tr.best_perf)
    ax.scatter(tr.best_epoch, best, gid="best", **style.ring(130)).set_edgecolor(colour)

    title = f"Best {kind} error: {best:.4g}, at epoch {tr.best_epoch}"
    ax.set_title("The error of each run" if earlier_runs else title, fontsize="medium")
    # A linear axis that starts just below zero: a logarithmic one would hide a perfect epoch.
    top = ax.dataLim.y1 or 1
    ax.set(xlabel="epoch", ylabel="mean squared error", ylim=(-0.05 * top, 1.08 * top))
    ax.xaxis.set_major_locator(style.whole_ticks("auto"))
    ax.grid(axis="y", color=style.ink(0.12))
    labelled = ax.get_legend_handles_labels()[0]  # the user's own lines too
    curves = [line for line in ax.lines if line.get_gid() in _LINES or line in labelled]
    ring = key("best epoch", marker="o", ms=10, mew=1.8, fillstyle="none", color=style.ink())
    legend(ax, curves, [ring])
    return ax


def plotroc(
    T: ArrayLike,
    scores: ArrayLike,
    *more: Any,
    classNames: Sequence[str] | None = None,
    ax: Axes | Sequence[Axes] | None = None,
) -> Any:
    """Plot each class's ROC curve. The legend gives the area under it.

    Parameters
    ----------
    T : array_like, shape (S2, Q)
    scores : array_like, shape (S2, Q)
        From ``scores(net, P)``.
    *more
        A title; or several sets, as in ``plotroc(T1, Y1, "Train", T2, Y2, "Test")``.
    classNames : list of str, optional
        By default, the text index of a DataFrame given as T.
    ax : Axes, or one for each set, optional

    Returns
    -------
    Axes, or for several sets an array of them

    Examples
    --------
    >>> ax = plotroc([[1, 1, 0], [0, 0, 1]], [[-1, -3, -2], [-2, -1, 0]])
    >>> ax.get_legend_handles_labels()[1]
    ['class 1: area 0.500', 'class 2: area 1.000']
    """
    pairs, titles = titled_sets("plotroc", [T, scores, *more])
    curves = [roc(*pair) for pair in pairs]
    rows = [len(one.tpr) for one in curves]
    if len(set(rows)) > 1:
        raise ValueError(f"every set must have one row a class, got {checks.listed(rows)} rows")
    S2 = max(rows[0], 2)  # a single row of targets marks the second of two classes
    labels = class_labels(names_of_rows("classNames", classNames, T, S2), S2)
    panels = style.panels(ax, len(pairs), 6.8, 4.8)
    for panel, of_set, title in zip(panels, curves, titles, strict=True):
        _draw_curves(panel, of_set, labels)
        if title:
            panel.set_title(title, fontsize="medium", **plain(title))
    return np.array(panels) if panels[1:] else panels[0]


def _draw_curves(ax: Axes, curves: Roc, labels: list[str]) -> None:
    ax.plot([0, 1], [0, 1], ":", color=style.ink(0.35))
    first_class = len(labels) - len(curves.tpr)
    for k, (tpr, fpr) in enumerate(zip(curves.tpr, curves.fpr, strict=True), first_class):
        area = f"area {np.trapezoid(tpr, fpr):.3f}" if tpr[-1] and fpr[-1] else "no curve"
        ax.plot(
            fpr, tpr, color=style.colour(k), marker=style.marker(k), markersize=5 * style.zoom(),
            markevery=(0.03 * k % 0.25, 0.25), label=f"{labels[k]}: {area}",
        )  # fmt: skip
    ax.set(xlabel="false positive rate", ylabel="true positive rate", aspect="equal")
    legend(ax, ax.lines[-len(curves.tpr) :])
