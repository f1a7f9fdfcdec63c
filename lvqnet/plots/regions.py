"""`plotvec` and `plotregions`: samples, prototypes and decision regions."""

from dataclasses import replace

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike

from .. import engine
from ..core.arrays import Flags, Floats, Ints
from ..core.rules import RULES, in_window
from ..toolbox import checks, matrices
from ..toolbox.data import labelled
from ..toolbox.encoding import class_numbers, target_classes
from ..toolbox.network import Network, layers_of, refuse_metric
from ..toolbox.transfer import dist
from . import style
from .plane import Plane

_SHADE = (0.0, 0.0, 0.0, 0.13)
_MOST_NUMBERED = 12
_ROOM_FOR_NUMBER = 0.07  # of the plane's size


def plotvec(P: ArrayLike, classes: ArrayLike | None = None, *, ax: Axes | None = None) -> Axes:
    """Plot samples by class. More than two inputs are projected onto a plane.

    Parameters
    ----------
    P : array_like, shape (R, Q)
    classes : array_like, shape (Q,) or (S2, Q), optional
        Class numbers, or target columns.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> plotvec([[0, 1, 2], [2, 0, 1]], [1, 2, 2]).get_xlabel()
    'p[0]'
    """
    P = matrices.finite_matrix("P", P, vector="row")
    given = matrices.matrix("classes", np.ones(P.shape[1]) if classes is None else classes)
    if 1 in given.shape:
        numbers = class_numbers("classes", given)
    else:
        numbers = target_classes(given, "classes")
    if len(numbers) != P.shape[1]:
        hint = " Transposing P would fit." if len(numbers) == len(P) else ""
        raise ValueError(
            f"classes must have one entry for each column of P, which is {checks.size(P.shape)}, "
            f"got {len(numbers)}.{hint}"
        )
    ax = style.axes(ax)
    Plane(P, int(numbers.max())).draw_samples(ax, P, numbers)
    style.legend(ax, style.class_keys(np.unique(numbers).tolist()))
    return ax


def plotregions(
    net: Network, P: ArrayLike, T: ArrayLike, *, window: bool = False, ax: Axes | None = None
) -> Axes:
    """Plot the samples, the prototypes, and the region that each class wins.

    A prototype that wins no sample is crossed out. In a small network, those with room beside them
    carry their neuron's number. With more than two inputs, the points are projected onto the
    samples' principal plane, and the regions are those within that plane.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q)
    T : array_like, shape (S2, Q)
    window : bool
        Shade LVQ2's window, at the network's `learnParam.window` if it has one.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> net = Network([[0, 0], [4, 1]], [[1, 0], [0, 1]])
    >>> ax = plotregions(net, [[0, 1, 5], [1, 0, 2]], [[1, 1, 0], [0, 0, 1]], window=True)
    """
    refuse_metric(net, "plotregions")
    W21, window = layers_of(net).W21, checks.switch("window", window)
    P, classes, S2, *_ = labelled(P, T, net)
    ax = style.axes(ax)
    draw_network(ax, Plane(P, S2, W21), net, P, classes, window=window)
    return ax


def draw_network(
    ax: Axes,
    plane: Plane,
    net: Network,
    P: Floats,
    classes: Ints,
    resolution: int = 400,
    window: bool = False,
) -> None:
    """Do `plotregions`'s drawing on a given plane."""
    grid, weights, owners = plane.grid(resolution), plane.weights(net.W21), net.neuronClasses
    spans = np.ptp(plane.limits, axis=1)
    to_scale = plane.R > 1 and spans.max() < 1.8 * spans.min()  # so that borders look square-on

    def paint(pixels: Ints | Flags, colours: list[tuple[float, ...]], gid: str) -> None:
        ax.imshow(
            pixels.reshape(resolution, resolution), ListedColormap(colours), gid=gid,
            vmin=-0.5, vmax=len(colours) - 0.5, origin="lower", interpolation="nearest",
            extent=tuple(plane.limits.ravel()), aspect="equal" if to_scale else "auto",
        )  # fmt: skip

    every_class = range(layers_of(net).S2 + 1)
    paint(
        owners[engine.winners(replace(layers_of(net), W21=weights), grid)],
        [style.tint(k) for k in every_class],
        "regions",
    )
    plane.draw_samples(ax, P, classes)
    keys = _draw_prototypes(ax, plane, net, P)
    if window and len(weights) > 1:
        width = dict(net.learnParam).get("window", RULES["learnlv2"].parameters["window"])
        paint(_window_pixels(weights, grid, width), [(0, 0, 0, 0), _SHADE], "window")
        keys.append(Patch(color=_SHADE, linewidth=0, label=f"window {width:g}"))
    if plane.R > 2:
        ax.set_title(f"{ax.get_title()};\nthe regions hold within that plane only", fontsize=10)
    ax.set(xlim=plane.limits[0], ylim=plane.limits[1])
    style.legend(ax, style.class_keys(every_class[1:]), keys)


def _draw_prototypes(ax: Axes, plane: Plane, net: Network, P: Floats) -> list[Artist]:
    owners = net.neuronClasses
    points = plane.points(net.W21.T, owners)
    size = 130 if len(owners) <= 40 else 45
    for k in np.unique(owners).tolist():
        ax.scatter(*points[:, owners == k], gid=f"prototypes {k}", **style.look(k, size, True))
    keys: list[Artist] = [style.key("prototype", marker="o", ms=10, color="white", mec=style.INK)]

    idle = np.bincount(engine.winners(layers_of(net), P), minlength=len(owners)) == 0
    if idle.any():
        x, y = points[:, idle]
        ax.scatter(x, y, s=size * 1.3, marker="x", color=style.INK, zorder=6, gid="idle")
        keys.append(style.key(f"idle ({idle.sum()})", marker="x", ms=9, color=style.INK))
    outside = ((points < plane.limits[:, :1]) | (points > plane.limits[:, 1:])).any(axis=0)
    if outside.any():
        keys.append(style.key(f"{outside.sum()} out of view"))
    if len(owners) <= _MOST_NUMBERED:
        _number_prototypes(ax, plane, points, np.flatnonzero(~outside))
    return keys


def _number_prototypes(ax: Axes, plane: Plane, points: Floats, in_view: Ints) -> None:
    """Give each prototype its number in the network diagram, where there is room."""
    places = (points[:, in_view] - plane.limits[:, :1]) / np.ptp(plane.limits, axis=1)[:, None]
    for k, place in zip(in_view.tolist(), places.T, strict=True):
        if (np.abs(places.T - place).max(axis=1) < _ROOM_FOR_NUMBER).sum() == 1:
            ax.annotate(
                str(k), tuple(points[:, k]), tuple(np.where(place < 0.9, 10, -10)),
                textcoords="offset points", ha="center", va="center", fontsize=9, weight="bold",
                color=style.INK, path_effects=[withStroke(linewidth=3, foreground="white")],
                zorder=9, gid=f"number {k}",
            )  # fmt: skip


def _window_pixels(weights: Floats, grid: Floats, width: float) -> Flags:
    parts = np.array_split(grid, 100, axis=1)  # to keep the distance matrices small
    d1, d2 = np.hstack([np.partition(dist(weights, part), 1, axis=0)[:2].copy() for part in parts])
    with np.errstate(invalid="ignore"):
        return np.asarray(in_window(d1, d2, width))
