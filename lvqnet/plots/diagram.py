"""`view`: the network as three layers.

Lengths and x are in units of the font's size. The layers stand from y = 0 to y = 1.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from .. import checks, engine
from ..checks import matrices
from ..core.arrays import Floats
from ..core.layers import NO_CLASS, Layers
from ..text.dialect import worded
from ..text.layout import by_class, ends, shown
from ..toolbox.network import Network, as_network, inputs_for, layers_of, scaled
from . import style
from .lettering import Shrinker, class_labels, input_labels, plain, short_number, widest
from .numbering import checked_first

_MOST_INPUTS, _MOST_NEURONS = 10, 12
_MOST_WEIGHTS = 48  # that can be written on their connections
_ROW, _MARGIN = 2.0, 3.4  # a row's height, and the room for two lines above and below the layers
_LABEL_SIZE, _LABEL_GAP = 0.9, 1.5
_SCALING, _FAN, _BEND = 8.0, 8.5, 6.5  # widths: the scaling step, W21's lines, W32's slanting part


def view(
    net: Network,
    p: ArrayLike | None = None,
    *,
    weights: bool = False,
    first: int = 0,
    ax: Axes | None = None,
) -> Axes:
    """Draw the input layer, any scaling, the competitive layer and the linear output layer.

    It shows up to 10 inputs, 12 neurons and 12 classes. A larger competitive layer is drawn class
    by class, with a count of the neurons left out.

    Parameters
    ----------
    net : Network
    p : array_like, shape (R,), optional
        A sample, in the data's units. Its distances are shown, and the winner and the output that
        fires are ringed. A class that cannot show all its neurons then shows its nearest.
    weights : bool
        Write each weight on its connection. The network can have up to 10 inputs and 12 neurons,
        and 48 entries in W21. They are scaled values if the network scales.
    first : {0, 1}
        The number of the first neuron and input.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> net = Network([[2, 2], [1, 5], [6, 4]], [[1, 1, 0], [0, 0, 1]])
    >>> ax = view(net, [2, 3], weights=True, first=1)
    """
    net, first = as_network(net), checked_first(first)
    x = None if p is None else matrices.one_sample(inputs_for(net, p, "p"))
    if weights := checks.switch("weights", weights):
        S1, R = net.W21.shape
        if R > _MOST_INPUTS or S1 > _MOST_NEURONS or S1 * R > _MOST_WEIGHTS:
            option = worded("weights=True", octave="'weights', true")
            raise ValueError(
                f"{option} has room for {_MOST_WEIGHTS} weights, of up to {_MOST_NEURONS} "
                f"neurons and {_MOST_INPUTS} inputs, but W21 is {S1} x {R}. "
                "plotprototypes(net) draws the weights of a larger network."
            )
    return _draw_layers(ax, net, x, weights, first) if net.configured else _draw_unsized(ax, net)


def _draw_layers(
    ax: Axes | None, net: Network, sample: Floats | None, with_weights: bool, first: int
) -> Axes:
    layers = layers_of(net)
    (S1, R), owners = layers.W21.shape, layers.classes.tolist()
    p = None if sample is None else scaled(net, sample, "p")
    distances = None if p is None else engine.distances(layers, p)[:, 0]
    winner = None if distances is None else int(distances.argmin())
    firing = None if winner is None else owners[winner]
    inputs, outputs = _input_column(net, sample, first), _output_column(net, firing)
    neurons, more = _neuron_column(layers, outputs.rows, distances, first)

    height = _ROW * max(8, *(_spaces(layer.rows).sum() for layer in (inputs, neurons, outputs)))
    fan, fewest_rows = _FAN, 5
    if with_weights:  # each weight needs a line of its own
        height, fan, fewest_rows = max(height, 1.7 * R * (S1 + 1)), max(16, 4.4 * (S1 + 1)), 1
    widths = max(_width(inputs, bold=False), 3), fan, _width(neurons), max(_width(outputs), 5.5)
    ax, (x_input, x_fan, x_neuron, x_output) = _frame(ax, net, widths, height, (R, layers.S2))
    y_input = _heights(ax, x_input, inputs.rows, fewest_rows)
    y_output = _heights(ax, x_output, outputs.rows, fewest_rows)

    for r, y in y_input.items():
        _dot(ax, x_input, y, NO_CLASS, 0.8, marker="o", gid=f"input {r}")
        _label(ax, x_input, y, inputs.labels[r], ha="right")
        if net.processFcn:  # the input passes through a box, and a scaled value comes out
            ax.plot([x_input, x_fan], [y, y], color=style.ink(0.5), lw=0.8)
            _dot(ax, x_input + 2.8, y, NO_CLASS, 0.8, marker="s", gid=f"scaling {r}")
            _dot(ax, x_fan, y, NO_CLASS, 0.25, marker="o")
            if p is not None and net.processSettings:
                value = short_number(p[r, 0])
                _label(ax, x_input + 5.7, y, value, ha="center", va="bottom", gid=f"scaled {r}")

    for k, y in _heights(ax, x_neuron, neurons.rows, fewest_rows).items():
        wins, owner = k == winner, owners[k]
        lines = np.array([[(x_fan, start), (x_neuron, y)] for start in y_input.values()])
        pen = {"colors": style.ink(1 if wins else 0.3), "linewidths": 1.1 if wins else 0.6}
        ax.add_collection(LineCollection(list(lines), zorder=1 + wins, gid=f"W21 {k}", **pen))
        for r, (start, end) in enumerate(lines if with_weights else []):
            # At 1 / (S1 + 1) of the way back from the neurons, all the layer's lines are evenly
            # spaced. A little nearer than that, each neuron's lines form a group.
            place = end + 0.78 * (start - end) / (S1 + 1)
            _write_weight(ax, place, layers.W21[k, r], wins, f"W21 weight {k}, {r}")
        for depth in range(min(more.get(k, 0), 2), 0, -1):  # a pile stands for several
            _dot(ax, x_neuron - 0.25 * depth, y - 0.12 * depth / height, owner)
        _dot(ax, x_neuron, y, owner, ring="winner" if wins else None, gid=f"neuron {k}")
        _label(ax, x_neuron, y, neurons.labels[k], wins, va="bottom", gid=f"label {k}")
        if owner != NO_CLASS:
            path = [x_neuron, x_output - _BEND, x_output], [y, y, y_output[owner]]
            ax.plot(*path, color=style.colour(owner), lw=3.5 if wins else 1.2, gid=f"W32 {k}")
            if with_weights:
                on_slant = x_output - 0.75 * _BEND, 0.75 * y + 0.25 * y_output[owner]
                _write_weight(ax, on_slant, 1, wins, f"W32 weight {k}")

    for k, y in y_output.items():
        _dot(ax, x_output, y, k, 1.1, ring="firing" if k == firing else None, gid=f"output {k}")
        _label(ax, x_output, y, outputs.labels[k], k == firing)
    Shrinker(ax, ax.get_xlim()[1], height + 2 * _MARGIN)
    return ax


def _draw_unsized(ax: Axes | None, net: Network) -> Axes:
    ax, (_, _, x_neuron, _) = _frame(ax, net, (3, 9, 12.5, 6), 8 * _ROW, ("?", "?"))
    for y in _heights(ax, x_neuron, ends(net.hiddenSize, 10)).values():
        _dot(ax, x_neuron, y, NO_CLASS)
    _label(ax, x_neuron + 5, 0.5, "train or configure sets\nthe inputs and the classes")
    Shrinker(ax, ax.get_xlim()[1], 8 * _ROW + 2 * _MARGIN)
    return ax


def _frame(
    ax: Axes | None, net: Network, widths: Sequence[float], height: float, sizes: Sequence[object]
) -> tuple[Axes, Sequence[float]]:
    """Return an Axes with headings, and where the inputs, W21, the neurons and the outputs start.

    `widths` are those of the inputs' labels, W21's lines, and the neurons' and the outputs' labels.
    `sizes` are R and S2.
    """
    (R, S2), S1, (x_input, fan, of_neurons, of_outputs) = sizes, net.hiddenSize, widths
    x_fan = x_input + (_SCALING if net.processFcn else 0)
    x_neuron = x_fan + fan
    x_output = x_neuron + of_neurons + _BEND
    inches = style.inches(x_output + of_outputs + 2), style.inches(height + 2 * _MARGIN + 2)
    ax = style.axes(ax, *np.maximum(inches, (6.4, 4.2)))
    ax.set(xlim=(0, x_output + of_outputs), ylim=(-_MARGIN / height, 1 + _MARGIN / height))
    ax.set_axis_off()

    above = {
        x_input - 1: f"Input\nR = {R}",
        x_neuron + 2: f"Competitive: compet\nS1 = {S1}",
        x_output + 1: f"Output: linear\nS2 = {S2}",
    }
    if net.processFcn:
        above[x_fan - 3.3] = f"Scaling\n{net.processFcn}"
    for x, text in above.items():
        _label(ax, x, 1 + 0.4 / height, text, ha="center", va="bottom", fontsize=style.em())
    distance = "negdist" if net.metric is None else "negdist, learned metric"
    below = partial(_label, ax, y=0, ha="center", va="top")
    below(x_fan + fan / 2, text=f"W21: {S1} x {R}, trainable\n{distance}")
    below(x_output - _BEND / 2, text=f"W32: {S2} x {S1}, fixed\nonly its 1s are drawn")
    return ax, (x_input, x_fan, x_neuron, x_output)


# Which inputs, neurons and outputs are shown, and their labels


class _Column(NamedTuple):
    """A layer: its rows from the top, with None for a gap, and the label of each."""

    rows: list[int | None]
    labels: dict[int, str]
    room_for: list[str]  # typical labels, so that another sample leaves the layout as it is


def _input_column(net: Network, x: Floats | None, first: int) -> _Column:
    """Name the inputs, and give the values of a sample x."""
    R = net.W21.shape[1]
    rows, names = ends(R, _MOST_INPUTS), input_labels(net.inputNames, R, first)
    labels = {r: names[r] for r in rows if r is not None}
    if x is None:
        return _Column(rows, labels, [])
    sign = ": " if any("=" in name for name in names) else " = "  # a category is "colour=red"
    with_values = {r: f"{name}{sign}{short_number(x[r, 0])}" for r, name in labels.items()}
    return _Column(rows, with_values, [f"{name} = -0.000" for name in labels.values()])


def _output_column(net: Network, firing: int | None) -> _Column:
    """Name the classes, and give their outputs if one is `firing`. The rows count from 1."""
    layers = layers_of(net)
    names = class_labels(net.classNames, layers.S2)
    needed = [firing - 1] if firing else []
    if len(layers.classes) <= _MOST_NEURONS:
        needed += [k - 1 for k in layers.classes.tolist() if k != NO_CLASS]
    rows = [None if row is None else row + 1 for row in shown(layers.S2, 10, needed)]
    labels = {k: names[k] + " (no neuron)" * (k not in layers.classes) for k in rows if k}
    if firing is not None:
        labels = {k: f"{label}: y = {k == firing:d}" for k, label in labels.items()}
    return _Column(rows, labels, [])


def _neuron_column(
    layers: Layers, output_rows: list[int | None], distances: Floats | None, first: int
) -> tuple[_Column, dict[int, int]]:
    """Number the neurons, and give their distances.

    Also return how many others a neuron stands for, if it is the last shown of its class.
    """
    S1, more = len(layers.classes), {}
    rows: list[int | None] = list(range(S1))
    if S1 > _MOST_NEURONS:
        kept = [k for k in [*output_rows, NO_CLASS] if k is not None]
        ranks = np.zeros(S1) if distances is None else distances
        groups = dict(zip(kept, by_class(layers.classes, ranks, kept, _MOST_NEURONS), strict=True))
        rows = [n for k in [*output_rows, NO_CLASS] for n in ([None] if k is None else groups[k])]
        counts = np.bincount(layers.classes)
        more = {some[-1]: int(counts[k]) - len(some) for k, some in groups.items() if some}

    def label(k: int) -> str:
        others = f"  (+{more[k]} more)" if more.get(k) else ""
        if distances is None:
            return f"neuron {k + first}{others}"
        return f"{k + first}: d = {short_number(distances[k])}{others}"

    largest_pile = max(more.values(), default=0)
    typical = f"{S1}: d = 0.000" + (f"  (+{largest_pile} more)" if largest_pile else "")
    labels = {k: label(k) for k in rows if k is not None}
    return _Column(rows, labels, [] if distances is None else [typical]), more


# Shapes and text


def _write_weight(ax: Axes, place: Any, weight: float, strong: bool, gid: str) -> None:
    backing = {"facecolor": style.paper(), "edgecolor": "none", "boxstyle": "round,pad=0.1"}
    _label(ax, place[0], place[1], short_number(weight), strong, ha="center", bbox=backing, gid=gid)


def _width(column: _Column, bold: bool = True) -> float:
    return _LABEL_GAP + _LABEL_SIZE * widest([*column.labels.values(), *column.room_for], bold)


def _dot(ax: Axes, x: float, y: float, k: int, size: float = 0.95, **more: Any) -> None:
    """Draw class k's marker. A `ring` is the gid of one to draw around it."""
    if ring := more.pop("ring", None):
        ax.scatter(x, y, gid=ring, **style.ring(s=(1.95 * style.em()) ** 2))
    ax.scatter(x, y, **style.look(k, 0, outlined=True, s=(size * style.em()) ** 2, **more))


def _spaces(rows: list[int | None]) -> Floats:
    return np.array([0.5 if row is None else 1.0 for row in rows])


def _heights(ax: Axes, x: float, rows: list[int | None], fewest_rows: int = 5) -> dict[int, float]:
    """Return the height of each row that is shown, and draw dots for those left out.

    A layer of fewer than `fewest_rows` keeps to the middle.
    """
    spaces = _spaces(rows)
    from_middle = np.cumsum(spaces) - spaces / 2 - spaces.sum() / 2
    heights = 0.5 - from_middle / max(spaces.sum(), fewest_rows)
    for row, y in zip(rows, heights, strict=True):
        if row is None:
            dots, size = y + np.array([-0.01, 0, 0.01]), (0.13 * style.em()) ** 2
            ax.scatter([x] * 3, dots, size, color=style.ink(), linewidths=0, gid="gap", zorder=5)
    return {row: y for row, y in zip(rows, heights, strict=True) if row is not None}


def _label(ax: Axes, x: float, y: float, text: str, strong: bool = False, **more: Any) -> None:
    more = {"ha": "left", "va": "center", "fontsize": _LABEL_SIZE * style.em(), **more}
    gap = {"left": _LABEL_GAP, "center": 0, "right": -1}[more["ha"]]
    lift = {"bottom": 0.2, "center": 0, "top": -0.5}[more["va"]]
    ax.annotate(
        text, (x, y), (gap, lift), textcoords="offset fontsize", zorder=6,
        **plain(text, bold=strong), **more,
    )  # fmt: skip
