"""`plotvec` and `plotregions`: samples, prototypes and decision regions."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle
from numpy.typing import ArrayLike

from .. import checks, engine
from ..checks import matrices
from ..checks.names import checked_names, matching_order, row_names
from ..core.arrays import Floats, Ints
from ..tables.coding import Table
from ..toolbox.data import Labelled, in_terms_of, labelled
from ..toolbox.encoding import class_numbers, target_classes, vec2ind
from ..toolbox.network import Network, layers_of, scaled
from . import style
from .lettering import class_key, class_labels, input_labels, key, legend, names_of_rows
from .numbering import checked_first
from .plane import Plane
from .shading import shade

_MOST_NUMBERED = 12
_ROOM_FOR_NUMBER = 0.07  # of the plane's size


def plotvec(
    P: ArrayLike | Table,
    classes: ArrayLike | None = None,
    marker: str | None = None,
    *,
    classNames: Sequence[str] | None = None,
    inputNames: Sequence[str] | None = None,
    first: int = 0,
    ax: Axes | None = None,
) -> Axes:
    """Plot samples by class. More than two inputs are projected onto a plane.

    Parameters
    ----------
    P : array_like, shape (R, Q)
        A table from `read_table` also gives the classes and the names.
    classes : array_like, shape (Q,) or (S2, Q), optional
        Class numbers, or target columns.
    marker : str, optional
        One of Matplotlib's, such as "+" or "o", in place of each class's own.
    classNames, inputNames : list of str, optional
        By default, the text index of a DataFrame given as `classes` or `P`.
    first : {0, 1}
        The number of the first input.
    ax : Axes, optional
        If `plotvec` or `plotregions` has drawn on it, their projection and names are kept.

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = plotvec([[0, 1, 2], [2, 0, 1]], [1, 2, 2], "+", inputNames=["length", "width"])
    >>> plotvec([[0, 1.5], [2, 0.5]], [1, 2], "o", ax=ax).get_xlabel()
    'length'
    """
    if isinstance(P, Table):
        if isinstance(ax, Axes) and (drawn := Overlay.of(ax)):
            P = in_terms_of(P, drawn.inputNames, drawn.classNames)  # so a class keeps its colour
        inputNames = P.inputNames if inputNames is None else inputNames
        if classes is None and P.T is not None:
            classes, classNames = vec2ind(P.T), P.classNames if classNames is None else classNames
        P = P.P
    is_one_sample = classes is not None and matrices.numeric("classes", classes).size == 1
    samples = matrices.finite_matrix("P", P, vector="column" if is_one_sample else "row")
    numbers, first = _classes(classes, samples), checked_first(first)
    inputs = names_of_rows("inputNames", inputNames, P, len(samples))
    names = checked_names("classNames", classNames)
    if names is None and np.ndim(classes) == 2 and 1 not in np.shape(classes):  # type: ignore[arg-type]
        names = row_names(classes)
    S2 = int(numbers.max())
    if names is not None and len(names) < S2:
        raise ValueError(f"classNames must name classes 1 to {S2}, got {checks.brief(names)}")
    if marker is not None and (not isinstance(marker, str) or marker not in MarkerStyle.markers):
        raise ValueError(
            f"marker must be one of Matplotlib's, such as 'o' or '+', got {checks.brief(marker)}"
        )

    ax = style.axes(ax)
    if overlay := Overlay.of(ax):
        samples = samples[overlay.rows_for(samples, inputs)]
        overlay.plane.cover(samples, max(S2, *overlay.markers))
    else:
        overlay = Overlay(ax, Plane(samples, S2))
    overlay.draw_samples(samples, numbers, marker)
    overlay.annotate(inputs, names, first)
    return ax


def _classes(classes: ArrayLike | None, P: Floats) -> Ints:
    Q = P.shape[1]
    given = matrices.matrix("classes", np.ones(Q) if classes is None else classes)
    if 1 in given.shape and not given.size > Q == given.shape[1] == 1:
        numbers = class_numbers("classes", given)
    else:
        numbers = target_classes(given, "classes")
    if len(numbers) != Q:
        hint = " Transposing P would fit." if len(numbers) == len(P) else ""
        raise ValueError(
            f"classes must have one entry for each column of P, which is {checks.size(P.shape)}, "
            f"got {len(numbers)}.{hint}"
        )
    return numbers


def plotregions(
    net: Network,
    P: ArrayLike | Table,
    T: ArrayLike | None = None,
    *,
    window: bool = False,
    first: int = 0,
    ax: Axes | None = None,
) -> Axes:
    """Plot the samples, the prototypes, and the region that each class wins.

    A thick border parts two classes, and a thin one two neurons that W32 joins into one class. A
    prototype that wins no sample is crossed out. In a small network, those with room beside them
    carry their neuron's number.

    With more than two inputs, the points are projected onto a plane through the samples' mean, and
    the regions are those within that plane. It follows the two strongest directions of a learned
    metric (those of omega' omega on standardised inputs, averaged over the classes; among equals,
    those of most spread), and else the samples' principal axes, after any scaling.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q)
        In the data's units, as the plot is. A table from `read_table` stands for both P and T.
    T : array_like, shape (S2, Q)
    window : bool
        Shade where the window of the network's rule lets a sample move neurons. A rule that has
        no window shows that of MATLAB's LVQ2, which acts between any two neurons. Kohonen's LVQ2,
        LVQ2.1 and LVQ3 show it only between classes. The legend gives the rule's title.
    first : {0, 1}
        The number of the first neuron and input.
    ax : Axes, optional
        If `plotvec` or `plotregions` has drawn on it, their projection is kept.

    Returns
    -------
    Axes

    Examples
    --------
    >>> net = Network([[0, 0], [4, 1]], [[1, 0], [0, 1]])
    >>> ax = plotregions(net, [[0, 1, 5], [1, 0, 2]], [[1, 1, 0], [0, 0, 1]], window=True)
    """
    window, first = checks.switch("window", window), checked_first(first)
    prototypes = net.prototypes
    data, net = labelled(P, T, net), net.copy()
    net.inputNames = net.inputNames or data.inputNames
    net.classNames = net.classNames or data.classNames
    ax = style.axes(ax)
    if overlay := Overlay.of(ax):
        if (overlay.rows_for(data.P, net.inputNames) != np.arange(len(data.P))).any():
            raise ValueError(
                "the points already on ax must have their inputs in the network's order, "
                f"{checks.brief(net.inputNames)}, got {checks.brief(overlay.inputNames)}"
            )
        overlay.plane.cover(data.P, max(data.S2, *overlay.markers), prototypes)
    else:
        overlay = Overlay(ax, Plane(data.P, data.S2, prototypes, net=net))
    overlay.keys = shade(ax, overlay.plane, net, 400, window)
    overlay.draw_network(net, data, first)
    return ax


class Overlay(Artist):
    """What the plots on one Axes share: a plane, names and a legend.

    As an artist, it stays with its Axes until that is cleared, but it is never seen itself.
    """

    def __init__(self, ax: Axes, plane: Plane) -> None:
        super().__init__()
        self.ax, self.plane, self.first = ax, plane, 0
        self.inputNames: list[str] | None = None
        self.classNames: list[str] | None = None
        self.markers: dict[int, object] = {}  # the one that each class was first drawn with
        self.keys: list[Artist] = []  # the legend's other entries, once there are regions
        self.set(visible=False, in_layout=False)
        ax.add_artist(self)

    @staticmethod
    def of(ax: Axes) -> Overlay | None:
        """Return what earlier plots left on this Axes."""
        return next((artist for artist in ax.artists if isinstance(artist, Overlay)), None)

    def rows_for(self, P: Floats, inputNames: list[str] | None) -> Ints:
        """Return the rows of P in the order of the inputs that are already drawn."""
        if len(P) != self.plane.R:
            raise ValueError(
                f"P must have {self.plane.R} rows (one an input), as the points already on ax do, "
                f"got {len(P)}. For prototypes, pass net.prototypes.T; for a new plot, clear ax."
            )
        if not (self.inputNames and inputNames):
            return np.arange(len(P))
        if (order := matching_order(self.inputNames, inputNames)) is None:
            raise ValueError(
                "P must have the same inputs as the points already on ax, "
                f"{checks.brief(self.inputNames)}, got {checks.brief(inputNames)}"
            )
        return order

    def draw_samples(self, P: Floats, classes: Ints, marker: str | None = None) -> None:
        points = self.plane.points(P, classes)
        stands_out = marker is not None and bool(self.markers)  # as prototypes over samples must
        size = 8 if len(classes) >= 1000 else 110 if stands_out else 24 if marker is None else 36
        for k in np.unique(classes).tolist():
            look = style.look(k, size, outlined=stands_out, marker=marker or style.marker(k))
            if not MarkerStyle(look["marker"]).is_filled():
                look |= {"edgecolors": None, "linewidths": 2 if stands_out else 1.2}
            self.ax.scatter(*points[:, classes == k], gid=f"samples {k}", **look)
            self.markers.setdefault(k, look["marker"])

    def draw_network(self, net: Network, data: Labelled, first: int, idle: bool = True) -> None:
        """Draw the samples and the prototypes, cross out any `idle` ones, and annotate it all."""
        ax, layers, ink = self.ax, layers_of(net), style.ink()
        owners, points = layers.classes, self.plane.points(net.prototypes.T, layers.classes)
        self.draw_samples(data.P, data.targets)
        for k in {*range(1, layers.S2 + 1), *owners.tolist()}:
            self.markers.setdefault(k, style.marker(k))
        size = 130 if len(owners) <= 24 else 55
        for k in np.unique(owners).tolist():
            ax.scatter(*points[:, owners == k], gid=f"prototypes {k}", **style.look(k, size, True))
        keys = [key("prototype", marker="o", ms=9, color=style.ink(0.4), mec=ink)]

        x, y = np.delete(points, engine.winners(layers, scaled(net, data.P)), axis=1)
        if idle and len(x):
            ax.scatter(x, y, 1.3 * size * style.zoom() ** 2, ink, marker="x", zorder=6, gid="idle")
            keys.append(key(f"idle ({len(x)})", marker="x", ms=9, color=ink))
        places = self.plane.places(points.T)
        if (outside := ((places < 0) | (places > 1)).any(axis=1)).any():
            keys.append(key(f"{outside.sum()} out of view"))
        for k in np.flatnonzero(~outside) if len(owners) <= _MOST_NUMBERED else []:
            if (np.abs(places[~outside] - places[k]).max(axis=1) < _ROOM_FOR_NUMBER).sum() == 1:
                gap = np.where(places[k] < 0.9, 1, -1) * (5.5 * style.zoom() + 0.45 * style.em())
                ax.annotate(
                    str(k + first), tuple(points[:, k]), tuple(gap), textcoords="offset points",
                    ha="center", va="center", fontsize=0.9 * style.em(), weight="bold", zorder=9,
                    path_effects=style.halo(3), gid=f"number {k}",
                )  # fmt: skip
        self.keys = [*keys, *self.keys]
        self.annotate(net.inputNames, net.classNames, first)

    def annotate(self, inputs: list[str] | None, classes: list[str] | None, first: int) -> None:
        """Label the axes and draw the legend, for all that has been plotted, with any new names."""
        ax, plane, S2 = self.ax, self.plane, max(self.markers)
        names = self.inputNames or inputs, classes or self.classNames, first or self.first
        has_news = not ax.get_legend() or names != (self.inputNames, self.classNames, self.first)
        self.inputNames, self.classNames, self.first = names

        known = self.classNames or []
        unnamed = [f"class {k}" for k in range(len(known) + 1, S2 + 1)]
        labels = class_labels(known + unnamed, max(S2, len(known)))
        if has_news or plane.R == 1:  # else keep the labels that a user has set
            inputs = input_labels(self.inputNames, plane.R, self.first)
            plane.label(ax, inputs, labels[1:] if known else None)
        title = f"{plane.R} inputs, projected onto a plane"
        if plane.R > 2 and ax.get_title() in ("", title):
            note = ";\nthe regions hold within that plane only" if self.keys else ""
            ax.set_title(title + note, fontsize="medium")
        if self.keys:
            ax.set(xlim=plane.limits[0], ylim=plane.limits[1])
        keys = [class_key(k, labels[k], marker=self.markers[k]) for k in sorted(self.markers)]
        legend(ax, keys, self.keys)
