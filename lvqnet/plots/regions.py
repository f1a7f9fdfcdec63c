"""`plotvec` and `plotregions`: samples, prototypes and decision regions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.markers import MarkerStyle
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from .. import checks, engine
from ..checks import matrices
from ..checks.names import checked_names, matching_order, row_names
from ..core.arrays import Flags, Floats, Ints
from ..toolbox.data import labelled
from ..toolbox.encoding import class_numbers, target_classes, vec2ind
from ..toolbox.network import Network, layers_of, scaled
from ..toolbox.table import Table, in_terms_of
from . import style
from .legends import class_key, key, legend
from .lettering import class_labels, input_labels, names_of_rows
from .numbering import checked_first
from .plane import Plane
from .shading import shade_regions, shade_window, thin_pen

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
        if isinstance(ax, Axes) and (drawn := _Overlay.of(ax)):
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
    if overlay := _Overlay.of(ax):
        samples = samples[overlay.rows_for(samples, inputs)]
        overlay.plane.cover(samples, max(S2, *overlay.markers))
    else:
        overlay = _Overlay(ax, Plane(samples, S2))
    _draw_samples(overlay, samples, numbers, marker)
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


def _draw_samples(overlay: _Overlay, P: Floats, classes: Ints, marker: str | None = None) -> None:
    points = overlay.plane.points(P, classes)
    stands_out = marker is not None and bool(overlay.markers)  # as prototypes over samples must
    size = 8 if len(classes) >= 1000 else 110 if stands_out else 24 if marker is None else 36
    for k in np.unique(classes).tolist():
        look: dict[str, Any] = style.look(k, size, outlined=stands_out)
        look["marker"] = marker or look["marker"]
        if not MarkerStyle(look["marker"]).is_filled():
            look |= {"edgecolors": None, "linewidths": 2 if stands_out else 1.2}
        overlay.ax.scatter(*points[:, classes == k], gid=f"samples {k}", **look)
        overlay.markers.setdefault(k, look["marker"])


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
    if overlay := _Overlay.of(ax):
        rows, plane = overlay.rows_for(data.P, net.inputNames), overlay.plane
        if (rows != np.arange(len(rows))).any():
            raise ValueError(
                "the points already on ax must have their inputs in the network's order, "
                f"{checks.brief(net.inputNames)}, got {checks.brief(overlay.inputNames)}"
            )
        plane.cover(data.P, max(data.S2, *overlay.markers), prototypes)
    else:
        plane = Plane(data.P, data.S2, prototypes, net=net)
    draw_network(ax, plane, net, data.P, data.targets, window=window, first=first)
    return ax


def draw_network(
    ax: Axes,
    plane: Plane,
    net: Network,
    P: Floats,
    classes: Ints,
    resolution: int = 400,
    window: bool = False,
    first: int = 0,
    mark_idle: bool = True,
    more_keys: Sequence[Artist] = (),
) -> None:
    """Do `plotregions`'s drawing on a given plane. P is in the data's units."""
    layers, overlay = layers_of(net), _Overlay.of(ax) or _Overlay(ax, plane)
    section = plane.section(net, resolution)
    shade_regions(ax, plane, section)
    _draw_samples(overlay, P, classes)
    for k in {*range(1, layers.S2 + 1), *layers.classes.tolist()}:
        overlay.markers.setdefault(k, style.marker(k))
    hits = np.bincount(engine.winners(layers, scaled(net, P)), minlength=len(layers.W21))
    keys = _draw_prototypes(ax, plane, net, (hits == 0) & mark_idle, first)
    if np.bincount(layers.classes).max() > 1:
        keys.append(key("border within\na class", linestyle="-", **thin_pen()))
    if window:
        keys.append(shade_window(ax, plane, section, net))
    overlay.other_keys, overlay.has_regions = [*keys, *more_keys], True
    overlay.annotate(net.inputNames, net.classNames, first)


def _draw_prototypes(ax: Axes, plane: Plane, net: Network, idle: Flags, first: int) -> list[Artist]:
    owners, ink = net.neuronClasses, style.ink()
    points = plane.points(net.prototypes.T, owners)
    size = 130 if len(owners) <= 24 else 55
    for k in np.unique(owners).tolist():
        ax.scatter(*points[:, owners == k], gid=f"prototypes {k}", **style.look(k, size, True))
    keys: list[Artist] = [key("prototype", marker="o", ms=9, color=style.ink(0.4), mec=ink)]

    if idle.any():
        x, y = points[:, idle]
        ax.scatter(x, y, 1.3 * size * style.zoom() ** 2, ink, marker="x", zorder=6, gid="idle")
        keys.append(key(f"idle ({idle.sum()})", marker="x", ms=9, color=ink))
    outside = ((points < plane.limits[:, :1]) | (points > plane.limits[:, 1:])).any(axis=0)
    if outside.any():
        keys.append(key(f"{outside.sum()} out of view"))
    if len(owners) <= _MOST_NUMBERED:
        _number_prototypes(ax, plane, points, np.flatnonzero(~outside), first)
    return keys


def _number_prototypes(ax: Axes, plane: Plane, points: Floats, in_view: Ints, first: int) -> None:
    """Give each prototype its number in the network diagram, where there is room."""
    places = (points[:, in_view] - plane.limits[:, :1]) / np.ptp(plane.limits, axis=1)[:, None]
    halo = withStroke(linewidth=3, foreground=style.paper())
    gap = 5.5 * style.zoom() + 0.45 * style.em()
    for k, place in zip(in_view.tolist(), places.T, strict=True):
        if (np.abs(places.T - place).max(axis=1) < _ROOM_FOR_NUMBER).sum() == 1:
            ax.annotate(
                str(k + first), tuple(points[:, k]), tuple(np.where(place < 0.9, gap, -gap)),
                textcoords="offset points", ha="center", va="center", fontsize=0.9 * style.em(),
                weight="bold", path_effects=[halo], zorder=9, gid=f"number {k}",
            )  # fmt: skip


class _Overlay(Artist):
    """What the plots on one Axes share: a plane, names and a legend.

    It draws nothing. As an artist, it stays with its Axes until that is cleared.
    """

    def __init__(self, ax: Axes, plane: Plane) -> None:
        super().__init__()
        self.ax, self.plane = ax, plane
        self.inputNames: list[str] | None = None
        self.classNames: list[str] | None = None
        self.markers: dict[int, object] = {}  # the one that each class was first drawn with
        self.other_keys: Sequence[Artist] = ()
        self.first, self.has_regions = 0, False
        self.set(visible=False, in_layout=False)
        ax.add_artist(self)

    @staticmethod
    def of(ax: Axes) -> _Overlay | None:
        """Return what earlier plots left on this Axes."""
        return next((artist for artist in ax.artists if isinstance(artist, _Overlay)), None)

    def rows_for(self, P: Floats, inputNames: list[str] | None) -> Ints:
        """Return the rows of P in the order of the inputs that are already drawn."""
        if len(P) != self.plane.R:
            raise ValueError(
                f"P must have {self.plane.R} rows (one an input), as the points already on ax do, "
                f"got {len(P)}. Prototypes are drawn from net.W21.T; for a new plot, clear ax."
            )
        if not (self.inputNames and inputNames):
            return np.arange(len(P))
        if (order := matching_order(self.inputNames, inputNames)) is None:
            raise ValueError(
                "P must have the same inputs as the points already on ax, "
                f"{checks.brief(self.inputNames)}, got {checks.brief(inputNames)}"
            )
        return order

    def annotate(
        self, inputNames: list[str] | None, classNames: list[str] | None, first: int
    ) -> None:
        """Label the axes and draw the legend, for all that has been plotted."""
        ax, plane, S2 = self.ax, self.plane, max(self.markers)
        is_first_plot = ax.get_legend() is None
        names = self.inputNames or inputNames, classNames or self.classNames, first or self.first
        has_news = names != (self.inputNames, self.classNames, self.first)
        self.inputNames, self.classNames, self.first = names

        known = self.classNames or []
        unnamed = [f"class {k}" for k in range(len(known) + 1, S2 + 1)]
        labels = class_labels(known + unnamed, max(S2, len(known)))
        if is_first_plot or has_news or plane.R == 1:  # else keep the labels that a user has set
            inputs = input_labels(self.inputNames, plane.R, self.first)
            plane.label(ax, inputs, labels[1:] if known else None)
        if plane.R > 2:
            title = f"{plane.R} inputs, projected onto a plane"
            if ax.get_title() in ("", title):
                note = ";\nthe regions hold within that plane only" if self.has_regions else ""
                ax.set_title(title + note, fontsize="medium")
        if self.has_regions:
            ax.set(xlim=plane.limits[0], ylim=plane.limits[1])
        keys = [class_key(k, labels[k], marker=self.markers[k]) for k in sorted(self.markers)]
        legend(ax, keys, self.other_keys)
