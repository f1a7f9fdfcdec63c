"""`plotprototypes` and `plotrelevances`: what a network has learned about each input."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from .. import checks
from ..checks import matrices
from ..core.arrays import Floats
from ..core.layers import NO_CLASS
from ..fitting.relevance import relevances
from ..text.layout import by_class
from ..toolbox.network import Network, layers_of
from . import lettering, style
from .lettering import Shrinker, class_key, class_labels, legend, plain, short_number, widest
from .numbering import checked_first

_MOST_NEURONS = 120
_MOST_NAMED = 32  # inputs
_MOST_NUMBERED = 12  # profiles
_FLAT = 0.03  # of the plot's height: inputs that vary less than this cannot be read


def plotprototypes(
    net: Network, shape: Sequence[int] | None = None, *, first: int = 0, ax: Axes | None = None
) -> Axes:
    """Draw each prototype, in the data's units: as a profile across the inputs, or as an image.

    Inputs of very different sizes are each drawn on their own range in the profiles. Of more
    than 120 neurons, the first few of each class are drawn.

    Parameters
    ----------
    net : Network
    shape : (height, width), optional
        Draw images, filled row by row, on one grey scale. Images that MATLAB flattened column by
        column come out transposed.
    first : {0, 1}
        The number of the first neuron and input.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> net = Network([[1, 1, 0, 0], [1, 0, 1, 0]], [[1, 0], [0, 1]])
    >>> plotprototypes(net).lines[1].get_ydata()
    array([1., 0., 1., 0.])
    >>> len(plotprototypes(net, (2, 2)).images)
    2
    """
    layers, first = layers_of(net), checked_first(first)
    S1, R = layers.W21.shape
    classes = np.unique(layers.classes).tolist()[:_MOST_NEURONS]
    groups = by_class(layers.classes, np.zeros(S1), classes, _MOST_NEURONS)
    neurons = [k for group in groups for k in group]
    labels = class_labels(net.classNames, layers.S2)
    if shape is None:
        ax = _draw_profiles(ax, net, neurons, first)
        legend(ax, [class_key(k, labels[k], linestyle="-") for k in classes])
    else:
        sides = matrices.counts("shape", shape).tolist()
        if len(sides) != 2 or math.prod(sides) != R:
            raise ValueError(
                f"shape must be (height, width), with as many pixels as the network's {R} inputs, "
                f"got {checks.brief(shape)}"
            )
        captions = {k: f"{labels[layers.classes[k]]}\nneuron {k + first}" for k in neurons}
        ax = _draw_images(ax, net, sides, groups, captions)
    if len(neurons) < S1:
        ax.set_title(f"{len(neurons)} of the {S1} neurons", fontsize="medium")
    return ax


def _quantity(net: Network) -> str:
    return "weight" if net.processSettings is None else "weight in the data's units"


def _draw_profiles(ax: Axes | None, net: Network, neurons: list[int], first: int) -> Axes:
    heights, R = net.prototypes, net.W21.shape[1]
    spreads = np.ptp(heights, axis=0)
    spreads = spreads[spreads > 0]
    own_scales = len(spreads) > 1 and np.mean(spreads < _FLAT * np.ptp(heights)) >= 0.5
    if own_scales:
        known = heights if net.inputRange is None else np.vstack([heights, net.inputRange.T])
        low, high = known.min(axis=0), known.max(axis=0)
        middle = np.full(heights.shape, 0.5)
        heights = np.divide(heights - low, high - low, middle, where=high > low)

    ax = _input_axes(ax, net.inputNames, -np.arange(R, dtype=float), first)
    for k in neurons:
        owner = int(net.neuronClasses[k])
        ax.plot(
            np.arange(R) + first, heights[k],
            color=style.ink(0.5) if owner == NO_CLASS else style.colour(owner),
            marker=style.marker(owner), ms=(7 if len(neurons) <= 24 else 4) * style.zoom(),
            markevery=slice(k % math.ceil(R / 16), None, math.ceil(R / 16)),
            linewidth=1.6 if len(neurons) <= 24 else 0.9, gid=f"profile {k}",
        )  # fmt: skip
    ax.grid(R <= _MOST_NAMED, axis="x")
    ax.tick_params(grid_color=style.ink(0.15))
    ax.set_ylabel("weight, each input on its own scale" if own_scales else _quantity(net))
    if own_scales:
        _write_ends(ax, low, high, first)
    if len(neurons) <= _MOST_NUMBERED:
        _number_profiles(ax, heights, neurons, first)
    return ax


def _write_ends(ax: Axes, low: Floats, high: Floats, first: int) -> None:
    ax.set_yticks([0, 1], ["least", "most"])
    if len(low) > _MOST_NAMED:
        return
    is_crowded = len(low) > 8
    angle = 90 if is_crowded else 0
    for y, values, side in [(-0.03, low, "top"), (1.03, high, "bottom")]:
        is_zero = np.abs(values) < 1e-12 * (high - low)  # undoing a scaling leaves rounding errors
        for x, value in enumerate(np.where(is_zero, 0, values), first):
            ax.text(x, y, short_number(value), ha="center", va=side, size="small", rotation=angle)
    room = 0.3 if is_crowded else 0.13
    ax.set_ylim(-room, 1 + room)
    Shrinker(ax, len(low) * (1.1 if is_crowded else 4), 1)


def _number_profiles(ax: Axes, heights: Floats, neurons: list[int], first: int) -> None:
    """Write the neurons' numbers at the profiles' ends. Those that end together share a line."""
    ends, lines = heights[:, -1], list[list[int]]()
    for k in sorted(neurons, key=lambda k: -ends[k]):
        if lines and ends[lines[-1][0]] - ends[k] <= 0.05 * np.ptp(heights):
            lines[-1].append(k)
        else:
            lines.append([k])
    R, longest = heights.shape[1], max(map(len, lines))
    for line in lines:
        ax.annotate(
            ", ".join(str(k + first) for k in line), (R - 1 + first, ends[line].mean()), (0.9, 0),
            textcoords="offset fontsize", va="center", size="small", weight="bold", gid="numbers",
        )  # fmt: skip
    ax.set_xlim(right=R - 1 + first + max(0.5, R * (0.03 + 0.055 * longest)))


def _draw_images(
    ax: Axes | None, net: Network, shape: list[int], groups: list[list[int]], texts: dict[int, str]
) -> Axes:
    """Lay the images out in one Axes under their captions, in units of the font's size."""
    count, (height, width), images = len(texts), shape, net.prototypes.reshape(-1, *shape)
    each = max(map(len, groups))
    if 1 < len(groups) <= 12 and 1 < each <= 12:
        # A class to a column, or to a row if that is wider.
        places = [(n, place) for n, group in enumerate(groups) for place in range(len(group))]
        places = places if len(groups) > each else [(x, y) for y, x in places]
    else:
        columns = count if count <= 5 else math.ceil(math.sqrt(2 * count))
        places = [(n % columns, n // columns) for n in range(count)]
    columns, rows = np.max(places, axis=0) + 1

    side = max(5, 24 / max(columns, rows), 0.85 * widest("\n".join(texts.values()).split("\n")))
    tall = side * np.clip(height / width, 0.2, 3)
    step_x, step_y = side + 0.8, tall + 3
    room = columns * step_x, rows * step_y
    fit = min(1, 110 / max(room))
    ax = style.axes(ax, style.inches(fit * room[0] + 8), style.inches(fit * room[1] + 3))
    scale = Normalize(images.min(), images.max())
    for (k, text), (column, row) in zip(texts.items(), places, strict=True):
        x, y = column * step_x + 0.4, row * step_y + 2.7
        image = ax.imshow(
            images[k], "gray", scale, extent=(x, x + side, y + tall, y), origin="upper",
            interpolation="nearest", gid=f"image {k}",
        )  # fmt: skip
        ax.add_patch(Rectangle((x, y), side, tall, fill=False, ec=style.ink(0.5), lw=0.6))
        ax.text(x + side / 2, y - 0.25, text, ha="center", va="bottom", size="small", **plain(text))
    ax.set(xlim=(0, room[0]), ylim=(room[1], 0))
    ax.set_axis_off()
    bar = ax.inset_axes((room[0] + 0.4, 2.7, 0.9, min(room[1] - 3, 24)), transform=ax.transData)
    ax.figure.colorbar(image, bar, label=_quantity(net))
    Shrinker(ax, *room)
    return ax


def plotrelevances(net: Network, *, first: int = 0, ax: Axes | None = None) -> Axes:
    """Draw a bar for each input's share in the learned distance, as `relevances` gives it.

    Parameters
    ----------
    net : Network
        From `fitlvq`.
    first : {0, 1}
        The number of the first input.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> from lvqnet import fitlvq, iris_dataset
    >>> len(plotrelevances(fitlvq(*iris_dataset(), metric="diagonal", rng=0)).patches)
    4
    """
    shares, first = relevances(net), checked_first(first)
    R = len(shares)
    ax = _input_axes(ax, net.inputNames, shares, first)
    # Grey, because colours stand for classes. The outline keeps a very thin bar in sight.
    grey = style.ink(0.6)
    ax.bar(np.arange(R) + first, shares, color=grey, edgecolor=grey, linewidth=0.5)
    ax.set_ylabel("relevance")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(axis="y", color=style.ink(0.12))
    ax.set_axisbelow(True)
    return ax


def _input_axes(ax: Axes | None, names: list[str] | None, priority: Floats, first: int) -> Axes:
    """Return an Axes with the inputs along x. Of many, it names those of highest priority."""
    R = len(priority)
    if R > _MOST_NAMED and not names:
        ax = style.axes(ax)
        ax.set_xlabel("input")
        ax.xaxis.set_major_locator(style.whole_ticks())
    else:
        labels = lettering.input_labels(names, R, first)
        longest = widest(sorted(labels, key=len)[-_MOST_NAMED:])
        ax = style.axes(ax, height=4.2 + style.inches(0.7 * longest))
        _name_inputs(ax, labels, longest, priority, first)
    ax.set_xlim(first - 0.6 - R / 100, first + R - 0.4 + R / 100)
    return ax


def _name_inputs(ax: Axes, labels: list[str], longest: float, priority: Floats, first: int) -> None:
    # In units of the font's size. The layout is yet to settle, and a legend may take its share.
    R, room = len(labels), 0.8 * ax.bbox.width * 72 / ax.figure.dpi / style.em()
    apart = 1 if R <= _MOST_NAMED else math.ceil(1.1 * R / room)
    named: list[int] = []
    for r in np.argsort(-priority, kind="stable").tolist():
        if all(abs(r - other) >= apart for other in named):
            named.append(r)
    texts = [labels[r] for r in sorted(named)]
    font = plain("".join(texts)) | {"size": style.em() * np.clip(0.85 * apart * room / R, 0.5, 1)}
    if R * (longest + 0.6) > room:
        angle, va = (45, "top") if room / R >= 1.6 else (90, "center")
        font |= {"rotation": angle, "ha": "right", "va": va, "rotation_mode": "anchor"}
    ax.set_xticks(np.add(sorted(named), first), texts, **font)
