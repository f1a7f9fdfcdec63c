"""`plotperform`, `plotconfusion` and `plotroc`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..toolbox import checks
from ..toolbox.performance import confusion, roc
from ..toolbox.record import TrainingRecord
from . import style

_MOST_LABELLED = 20  # classes whose counts still fit in their cells


def plotperform(tr: TrainingRecord, *, ax: Axes | None = None) -> Axes:
    """Plot the error after each epoch, and ring the best epoch.

    Parameters
    ----------
    tr : TrainingRecord
        A trained network's `net.tr`.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> from lvqnet import iris_dataset, lvqnet, train
    >>> ax = plotperform(train(lvqnet(10), *iris_dataset()).tr)
    """
    if not isinstance(tr, TrainingRecord):
        raise TypeError(f"tr must be a trained network's record, net.tr, got {checks.brief(tr)}")
    ax = style.axes(ax)
    # Greys and dashes, because colours stand for classes.
    for label, errors, line, ink in [
        ("training", tr.perf, "-", style.INK),
        ("validation", tr.vperf, "--", "#666666"),
        ("test", tr.tperf, ":", "#888888"),
    ]:
        if not np.isnan(errors).all():
            dots = "." if tr.num_epochs <= 30 else ""
            ax.plot(tr.epoch, errors, line, marker=dots, color=ink, linewidth=1.3, label=label)
    best = tr.best_vperf if len(tr.valInd) else tr.best_perf
    ax.scatter(tr.best_epoch, best, gid="best", label="best epoch", **style.ring(130))
    # A linear axis that starts just below zero: a logarithmic one would hide a perfect epoch.
    top = np.nanmax([tr.perf, tr.vperf, tr.tperf]) or 1
    ax.set(xlabel="epoch", ylabel="mean squared error", ylim=(-0.05 * top, 1.08 * top))
    kind = "validation" if len(tr.valInd) else "training"
    ax.set_title(f"Best {kind} error: {best:.4g}, at epoch {tr.best_epoch}", fontsize=10)
    ax.xaxis.set_major_locator(
        MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])
    )
    ax.grid(axis="y", color="#e8e8e8")
    style.legend(ax, ax.get_legend_handles_labels()[0])
    return ax


def plotconfusion(T: ArrayLike, Y: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Draw the confusion matrix, with a row for each target class, as `confusion` returns it.

    Parameters
    ----------
    T, Y : array_like, shape (S2, Q)
        Targets and outputs.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> plotconfusion([[1, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 1, 1]]).get_title()
    '2 of 3 right (66.7%)'
    """
    wrong, cm, _, _ = confusion(T, Y)
    S2, ax = len(cm), style.axes(ax, 5.6, 5.4)
    ax.imshow(cm, "Greys", vmin=0, vmax=1.2 * cm.max(), extent=(0.5, S2 + 0.5, S2 + 0.5, 0.5))
    if S2 <= _MOST_LABELLED:
        size = min(12, 220 / S2 / (1 + len(str(cm.max()))) * 1.6)
        for (i, j), count in np.ndenumerate(cm):
            ink = "white" if count > 0.65 * cm.max() else style.INK if count else "#999999"
            ax.text(j + 1, i + 1, str(count), ha="center", va="center", color=ink, fontsize=size)
        edge = 0.03 * S2
        for k in range(1, S2 + 1):
            ax.scatter([0.5 - edge, k], [k, S2 + 0.5 + edge], **style.look(k, 50))
        ax.set(xlim=(0.5 - 2 * edge, S2 + 0.5), ylim=(S2 + 0.5 + 2 * edge, 0.5))
        ax.set(xticks=range(1, S2 + 1), yticks=range(1, S2 + 1), frame_on=False)
        ax.tick_params(length=0)
    ax.set(xlabel="output class", ylabel="target class")
    ax.set_title(f"{cm.trace()} of {cm.sum()} right ({1 - wrong:.1%})", fontsize=10)
    return ax


def plotroc(T: ArrayLike, scores: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """Plot each class's ROC curve. The legend gives the area under it.

    Parameters
    ----------
    T : array_like, shape (S2, Q)
    scores : array_like, shape (S2, Q)
        From ``scores(net, P)``.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = plotroc([[1, 1, 0], [0, 0, 1]], [[-1, -3, -2], [-2, -1, 0]])
    >>> ax.get_legend_handles_labels()[1]
    ['class 1: area 0.500', 'class 2: area 1.000']
    """
    curves, ax = roc(T, scores), style.axes(ax)
    ax.plot([0, 1], [0, 1], ":", color=style.FAINT)
    for k, (tpr, fpr) in enumerate(zip(curves.tpr, curves.fpr, strict=True), 1):
        area = f"area {np.trapezoid(tpr, fpr):.3f}" if tpr[-1] and fpr[-1] else "no curve"
        ax.plot(
            fpr, tpr, color=style.colour(k), marker=style.marker(k), markersize=5,
            markevery=(0.03 * k % 0.25, 0.25), label=f"class {k}: {area}",
        )  # fmt: skip
    ax.set(xlabel="false positive rate", ylabel="true positive rate", aspect="equal")
    style.legend(ax, ax.get_legend_handles_labels()[0])
    return ax
