"""The ground under a scatter plot: each class's region, their borders, and LVQ2's window."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.patches import Patch
from matplotlib.typing import ColorType

from .. import engine
from ..core.arrays import Flags, Floats, Ints
from ..core.layers import NO_CLASS, Layers
from ..core.rules import RULES, Contest, Rule, in_window
from ..toolbox.network import Network, layers_of, rule_of
from . import style
from .plane import Plane

_DISTANCES_AT_ONCE = 1_000_000


def paint_regions(ax: Axes, plane: Plane, layers: Layers, resolution: int) -> None:
    """Tint the plane by the class that wins each point, and draw the borders."""
    section, pixels = plane.section(layers, resolution)
    owners = section.outputs(engine.winners(section, pixels)).reshape(resolution, resolution)
    _paint(ax, plane, owners, [style.tint(k) for k in range(layers.S2 + 1)], "regions")

    # A border runs where the winner's lead over the other classes is 0. Interpolating the leads of
    # the pixels beside it gives a smooth line, where their edges would give a staircase.
    padded = np.pad(owners, 1, "edge")
    neighbours = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    beside = (owners != np.array(neighbours)).any(axis=0)
    leads = np.ones(owners.shape)
    if beside.any():
        parts = _in_parts(section, pixels[:, beside.ravel()])
        found = np.concatenate([_lead(section, part) for part in parts])
        leads[beside] = np.nan_to_num(found).clip(1e-200, 1e200)
    for k in np.unique(owners[beside]).tolist():
        ax.contour(
            *plane.pixel_centres(resolution), np.where(owners == k, leads, -leads), [0],
            colors=style.ink(0.65), linewidths=0.8 * style.zoom(), zorder=2,
        ).set_gid(f"border {k}")  # fmt: skip


def _lead(layers: Layers, P: Floats) -> Floats:
    """Return how much nearer each winner is than the nearest neuron of another class."""
    distances = engine.distances(layers, P)
    is_rival = layers.classes[:, None] != layers.classes[distances.argmin(axis=0)]
    with np.errstate(invalid="ignore"):  # weights that have diverged are infinitely far
        return np.asarray(np.where(is_rival, distances, np.inf).min(axis=0) - distances.min(axis=0))


def paint_window(ax: Axes, plane: Plane, net: Network, resolution: int) -> Artist:
    """Shade where a sample would move neurons by being in the window. Return the legend's entry."""
    rule = rule_of(net)
    width = rule.parameters.get("window", RULES["learnlv2"].parameters["window"])
    if not isinstance(rule, Rule) or "window" not in rule.parameters:
        rule = RULES["learnlv2"]
    section, pixels = plane.section(layers_of(net), resolution)
    shaded = np.zeros(pixels.shape[1], bool)
    if len(section.W21) > 1:
        parts = _in_parts(section, pixels)
        shaded = np.concatenate([_window(section, rule, width, part) for part in parts])
    shade = to_rgba(style.ink(), 0.17)
    _paint(ax, plane, shaded.reshape(resolution, resolution), ["none", shade], "window")
    return Patch(color=shade, linewidth=0, label=f"{rule.name}'s\nwindow, {width:g}")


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
    ties = (Contest(target, layers.state, 0, class1, 1, class2, 1.0, 1.0) for target in targets)
    return any(rule.decide(tie) != rule.decide(tie._replace(d1=0.0)) for tie in ties)


def _in_parts(layers: Layers, P: Floats) -> list[Floats]:
    count = 1 + len(layers.W21) * P.shape[1] // _DISTANCES_AT_ONCE
    return np.array_split(P, min(count, P.shape[1]), axis=1)


def _paint(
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
