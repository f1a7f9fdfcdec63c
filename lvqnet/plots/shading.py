"""The ground under a scatter plot: each class's region, the borders, and LVQ2's window.

A border runs where the winner's lead over its rivals is 0. Interpolating the leads of the pixels
beside it gives a smooth line, where the pixels' edges would give a staircase.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.patches import Patch
from matplotlib.typing import ColorType

from .. import engine
from ..core.arrays import Flags, Floats, Ints
from ..core.layers import NO_CLASS, Layers
from ..core.rules import RULES, Contest, Rule, in_window
from ..toolbox.network import Network, rule_of
from . import style
from .plane import Plane, Section


def shade_regions(ax: Axes, plane: Plane, section: Section) -> None:
    """Tint the plane by the class that wins each point, and draw the borders."""
    layers = section.layers
    winners = section.image(engine.winners(layers, section.pixels))
    tints = [style.tint(k) for k in range(layers.S2 + 1)]
    _shade(ax, plane, layers.outputs(winners), tints, "regions")

    # A neuron that lies hidden under another would leave that one no lead anywhere.
    visible = np.unique(winners)
    layers = replace(layers, W21=layers.W21[visible], classes=layers.classes[visible])
    section, winners = section._replace(layers=layers), np.searchsorted(visible, winners)
    _between_classes(ax, section, winners)
    _within_classes(ax, section, winners)


def shade_window(ax: Axes, plane: Plane, section: Section, net: Network) -> Artist:
    """Shade where a sample would move neurons by being in the window. Return the legend's entry."""
    own_rule = rule_of(net)
    rule = own_rule if isinstance(own_rule, Rule) and own_rule.has_window else RULES["learnlv2"]
    width = own_rule.parameters.get("window", rule.parameters["window"])
    shaded = np.zeros(section.pixels.shape[1], bool)
    if len(section.layers.W21) > 1:
        parts = section.in_parts(section.pixels)
        shaded = np.concatenate([_window(section.layers, rule, width, part) for part in parts])
    shade = to_rgba(style.ink(), 0.17)
    _shade(ax, plane, section.image(shaded), ["none", shade], "window")
    return Patch(color=shade, linewidth=0, label=f"{rule.title}\nwindow, {width:g}")


def _window(layers: Layers, rule: Rule, width: float, P: Floats) -> Flags:
    distances = engine.distances(layers, P)
    nearest = distances.argsort(axis=0, kind="stable")[:2]
    d1, d2 = np.take_along_axis(distances, nearest, axis=0)
    class1, class2 = layers.classes[nearest]
    pairs, pair_of = np.unique(class1 * (layers.S2 + 1) + class2, return_inverse=True)
    acts = [_window_decides(rule, layers, *divmod(pair, layers.S2 + 1)) for pair in pairs.tolist()]
    with np.errstate(invalid="ignore"):
        return np.asarray(in_window(d1, d2, width) & np.array(acts)[pair_of])


def _window_decides(rule: Rule, layers: Layers, class1: int, class2: int) -> bool:
    """Ask the rule: between neurons of these classes, is any sample treated otherwise in a tie?"""
    # Of three classes, one belongs to neither neuron.
    targets = {class1, class2, *range(1, min(layers.S2, 3) + 1)} - {NO_CLASS}
    ties = (Contest(target, np.zeros(2), 0, class1, 1, class2, 1.0, 1.0) for target in targets)
    return any(rule.decide(tie) != rule.decide(tie._replace(d1=0.0)) for tie in ties)


def _shade(
    ax: Axes, plane: Plane, pixels: Ints | Flags, colours: Sequence[ColorType], gid: str
) -> None:
    spans = np.ptp(plane.limits, axis=1)
    to_scale = plane.R > 1 and spans.max() < 1.8 * spans.min()  # so that borders look square-on
    ax.imshow(
        pixels, ListedColormap(colours), vmin=-0.5, vmax=len(colours) - 0.5, gid=gid,
        origin="lower", interpolation="nearest", extent=tuple(plane.limits.ravel()),
        aspect="equal" if to_scale else "auto",
    )  # fmt: skip
    ax.grid(False)


# The borders: thick between classes, and thin between neurons of one class


def thin_pen() -> dict[str, Any]:
    """Return the look of a border between two neurons of one class."""
    return {"color": style.ink(0.45), "linewidth": 0.6 * style.zoom()}


def _between_classes(ax: Axes, section: Section, winners: Ints) -> None:
    owners = section.layers.outputs(winners)
    if np.ptp(owners) == 0:
        return
    leads = _leads(section, winners, section.layers.classes)
    for k in np.unique(owners).tolist():
        ax.contour(
            section.x, section.y, np.where(owners == k, leads, -leads), [0],
            colors=style.ink(0.75), linewidths=1.3 * style.zoom(), zorder=2,
        ).set_gid(f"border {k}")  # fmt: skip


def _within_classes(ax: Axes, section: Section, winners: Ints) -> None:
    classes, lines = section.layers.classes, list[Any]()
    leads = _leads(section, winners, np.arange(len(classes)))
    for neuron, k in enumerate(classes.tolist()):
        rows, columns = map(_span, np.nonzero(winners == neuron))
        near, lead = winners[rows, columns], leads[rows, columns]
        # Leave out the other classes, and the neurons whose borders are already drawn.
        is_left_out = (classes[near] != k) | (near < neuron)
        heights = np.ma.masked_array(np.where(near == neuron, lead, -lead), is_left_out)
        lines += contour_generator(section.x[columns], section.y[rows], heights).lines(0)
    if lines:
        ax.add_collection(LineCollection(lines, zorder=1.5, gid="thin borders", **thin_pen()))


def _span(positions: Ints) -> slice:
    """Return the slice that covers some positions, and one more on each side."""
    return slice(max(positions.min() - 1, 0), positions.max() + 2)


def _leads(section: Section, winners: Ints, groups: Ints) -> Floats:
    """Return each pixel's lead over the other groups of neurons. It is 1 away from any border."""
    image = groups[winners]
    padded = np.pad(image, 1, "edge")
    neighbours = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    beside = (image != np.array(neighbours)).any(axis=0)
    leads = np.ones(image.shape)
    if beside.any():
        parts = section.in_parts(section.pixels[:, beside.ravel()])
        found = np.concatenate([_lead(section.layers, groups, part) for part in parts])
        leads[beside] = np.nan_to_num(found).clip(1e-200, 1e200)
    return leads


def _lead(layers: Layers, groups: Ints, P: Floats) -> Floats:
    """Return how much nearer each winner is than the nearest neuron of another group."""
    distances = engine.distances(layers, P)
    is_rival = groups[:, None] != groups[distances.argmin(axis=0)]
    with np.errstate(invalid="ignore"):  # weights that have diverged are infinitely far
        return np.asarray(np.where(is_rival, distances, np.inf).min(axis=0) - distances.min(axis=0))
