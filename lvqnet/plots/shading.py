"""The ground under a scatter plot: each class's region, the borders, and LVQ2's window.

A border runs where the winner's lead over its rivals is 0. Interpolating the leads of the pixels
beside it gives a smooth line, where the pixels' edges would give a staircase.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.patches import Patch
from scipy import ndimage

from .. import engine
from ..core.arrays import Floats, Ints
from ..core.layers import NO_CLASS, Layers
from ..core.rules import RULES, Contest, Rule, in_window
from ..toolbox.network import Network, rule_of
from . import style
from .lettering import key
from .plane import Plane

_DISTANCES_AT_ONCE = 1_000_000


def shade(ax: Axes, plane: Plane, net: Network, resolution: int, window: bool) -> list[Artist]:
    """Tint the plane by the class that wins each point, and draw the borders and any window.

    Return the entries for the legend.
    """
    fractions = (np.arange(resolution) + 0.5) / resolution
    x, y = (low + (high - low) * fractions for low, high in plane.limits)
    layers, pixels = plane.section(net, x, y)
    winners = engine.winners(layers, pixels).reshape(resolution, -1)
    owners, keys = layers.outputs(winners), list[Artist]()
    tints = [style.ink(0.25, style.colour(k)) for k in range(layers.S2 + 1)]
    _paint(ax, plane, owners, tints, "regions")

    leads = _leads(layers, pixels, winners, layers.classes)
    for k in np.unique(owners).tolist() if np.ptp(owners) else []:
        border = ax.contour(x, y, np.where(owners == k, leads, -leads), [0], colors=style.ink(0.75))
        border.set(linewidth=1.3 * style.zoom(), zorder=2, gid=f"border {k}")
    if np.bincount(layers.classes).max() > 1:
        leads = _leads(layers, pixels, winners, np.arange(len(layers.classes)))
        lines = _thin_borders(x, y, winners, owners, leads)
        thin: dict[str, Any] = {"color": style.ink(0.45), "linewidth": 0.6 * style.zoom()}
        ax.add_collection(LineCollection(lines, zorder=1.5, gid="thin borders", **thin))
        keys.append(key("border within\na class", linestyle="-", **thin))

    if window:
        own, grey = rule_of(net), to_rgba(style.ink(), 0.17)
        rule = own if isinstance(own, Rule) and own.has_window else RULES["learnlv2"]
        width = own.parameters.get("window", rule.parameters["window"])
        shaded = _window(layers, pixels, rule, width).reshape(resolution, -1)
        _paint(ax, plane, shaded, ["none", grey], "window")
        keys.append(Patch(color=grey, linewidth=0, label=f"{rule.title}\nwindow, {width:g}"))
    return keys


def _paint(ax: Axes, plane: Plane, image: Ints, colours: list[Any], gid: str) -> None:
    spans = np.ptp(plane.limits, axis=1)
    to_scale = plane.R > 1 and spans.max() < 1.8 * spans.min()  # so that borders look square-on
    ax.imshow(
        image, ListedColormap(colours), vmin=-0.5, vmax=len(colours) - 0.5, gid=gid,
        origin="lower", interpolation="nearest", extent=tuple(plane.limits.ravel()),
        aspect="equal" if to_scale else "auto",
    )  # fmt: skip
    ax.grid(False)


@np.errstate(invalid="ignore")  # weights that have diverged are infinitely far
def _from_distances(layers: Layers, pixels: Floats, function: Callable[[Floats], Any]) -> Any:
    """Apply a function to the pixels' distances, in parts that take little memory."""
    step = 1 + _DISTANCES_AT_ONCE // len(layers.W21)
    parts = np.split(pixels, range(step, pixels.shape[1], step), axis=1)
    return np.concatenate([function(engine.distances(layers, part)) for part in parts])


def _window(layers: Layers, pixels: Floats, rule: Rule, width: float) -> Any:
    """Flag the pixels where a sample would move neurons by being in the window."""

    @cache
    def decides(class1: int, class2: int) -> bool:
        """Ask the rule: between neurons of these classes, is a tie ever treated differently?"""
        targets = {class1, class2, *range(1, min(layers.S2, 3) + 1)} - {NO_CLASS}  # and a third
        ties = (Contest(target, np.zeros(2), 0, class1, 1, class2, 1.0, 1.0) for target in targets)
        return any(rule.decide(tie) != rule.decide(tie._replace(d1=0.0)) for tie in ties)

    def flags(distances: Floats) -> Any:
        nearest = distances.argsort(axis=0, kind="stable")[:2]
        d1, d2 = np.take_along_axis(distances, nearest, axis=0)
        return in_window(d1, d2, width) & np.vectorize(decides)(*layers.classes[nearest])

    is_alone = len(layers.W21) == 1
    return np.zeros(pixels.shape[1], bool) if is_alone else _from_distances(layers, pixels, flags)


def _leads(layers: Layers, pixels: Floats, winners: Ints, groups: Ints) -> Floats:
    """Return how much nearer each pixel's winner is than any neuron of another group.

    It is 1 away from the borders.
    """
    visible = np.unique(winners)  # a neuron that lies hidden under another would leave it no lead
    seen = replace(layers, W21=layers.W21[visible], classes=layers.classes[visible])

    def lead(distances: Floats) -> Any:
        is_rival = groups[visible, None] != groups[visible[distances.argmin(axis=0)]]
        return np.where(is_rival, distances, np.inf).min(axis=0) - distances.min(axis=0)

    leads = np.ones(winners.shape)
    if (beside := ndimage.morphological_gradient(groups[winners], (3, 3)) > 0).any():
        found = _from_distances(seen, pixels[:, beside.ravel()], lead)
        leads[beside] = np.nan_to_num(found).clip(1e-200, 1e200)
    return leads


def _thin_borders(x: Floats, y: Floats, winners: Ints, owners: Ints, leads: Floats) -> list[Any]:
    """Return the lines between neurons of one class."""
    lines: list[Any] = []
    for neuron in np.unique(winners):
        wins = winners == neuron
        rows, columns = (slice(max(at.min() - 1, 0), at.max() + 2) for at in wins.nonzero())
        near, lead = winners[rows, columns], leads[rows, columns]
        # Leave out the other classes, and the neurons whose borders are already drawn.
        is_left_out = (owners[rows, columns] != owners[wins][0]) | (near < neuron)
        heights = np.ma.masked_array(np.where(near == neuron, lead, -lead), is_left_out)
        lines += contour_generator(x[columns], y[rows], heights).lines(0)
    return lines
