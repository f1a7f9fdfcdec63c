"""`view`: the network as three layers."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from ..core.arrays import Floats
from ..core.layers import Layers, compet
from ..toolbox import matrices
from ..toolbox.elision import ends, shown
from ..toolbox.network import Network, as_network, layers_of, samples_for
from . import style

# Where things stand, from left to right.
_INPUTS, _NEURONS, _BEND, _OUTPUTS = 0.0, 0.9, 1.95, 2.5


def _column(ax: Axes, x: float, rows: list[int | None]) -> dict[int, float]:
    """Return the height of each row that is shown, and draw dots for those left out."""
    spaces = np.array([0.7 if row is None else 1.0 for row in rows])
    heights = 0.5 - (np.cumsum(spaces) - spaces / 2 - spaces.sum() / 2) / max(spaces.sum(), 5)
    for row, y in zip(rows, heights, strict=True):
        if row is None:
            ax.plot(
                [x] * 3, y + np.array([-0.008, 0, 0.008]), ".", ms=1.5, color=style.INK, gid="gap"
            )
    return {row: y for row, y in zip(rows, heights, strict=True) if row is not None}


def _label(ax: Axes, x: float, y: float, text: str, strong: bool = False, **more: Any) -> None:
    more = {"ha": "left", "va": "center", "fontsize": 9, "zorder": 6, **more}
    gap = {"left": 15, "center": 0, "right": -8}[more["ha"]]  # in points, as markers are
    weight = "bold" if strong else "normal"
    ax.annotate(text, (x, y), (gap, 0), textcoords="offset points", fontweight=weight, **more)


def _headings(ax: Axes, R: object, S1: int, S2: object) -> None:
    for x, text in [
        (_INPUTS, f"Input\nR = {R}"),
        (_NEURONS + 0.25, f"Competitive: compet\nS1 = {S1}"),
        (_OUTPUTS + 0.2, f"Output\nS2 = {S2}"),
    ]:
        _label(ax, x, 1.08, text, ha="center", fontsize=10)
    _label(ax, (_INPUTS + _NEURONS) / 2, -0.07, f"W21: {S1} x {R}, trainable\nnegdist", ha="center")
    _label(
        ax,
        (_BEND + _OUTPUTS) / 2,
        -0.07,
        f"W32: {S2} x {S1}, fixed\nonly its 1s are drawn",
        ha="center",
    )


def _draw_layers(ax: Axes, layers: Layers, p: Floats | None) -> None:
    (S1, R), S2, owners = layers.W21.shape, layers.S2, layers.classes.tolist()
    distances = None if p is None else layers.distances(p)[:, 0]
    winner = None if distances is None else int(compet(-distances))
    inputs = _column(ax, _INPUTS, ends(R, 10))
    neurons = _column(ax, _NEURONS, shown(S1, 10, [] if winner is None else [winner]))
    outputs = _column(ax, _OUTPUTS, shown(S2, 10, [owners[k] - 1 for k in neurons if owners[k]]))
    _headings(ax, R, S1, S2)

    for r, y in inputs.items():
        ax.scatter(_INPUTS, y, s=70, color="white", edgecolors=style.INK, zorder=5)
        value = "" if p is None else f" = {p[r, 0]:.3g}"
        _label(ax, _INPUTS, y, f"p[{r}]{value}", ha="right")

    for k, y in neurons.items():
        wins, owner = k == winner, owners[k]
        fan = [[(_INPUTS, start), (_NEURONS, y)] for start in inputs.values()]
        ink, width = (style.INK, 1.1) if wins else (style.FAINT, 0.6)
        ax.add_collection(
            LineCollection(fan, colors=ink, linewidths=width, zorder=1 + wins, gid=f"W21 {k}")
        )
        ax.scatter(_NEURONS, y, gid=f"neuron {k}", **style.look(owner, 95, outlined=True))
        text = f"neuron {k}" if distances is None else f"{k}: d = {distances[k]:.3g}"
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        _label(ax, _NEURONS, y, text, wins, bbox=backing, gid=f"label {k}")
        if owner:
            path = [_NEURONS, _BEND, _OUTPUTS], [y, y, outputs[owner - 1]]
            ax.plot(
                *path, color=style.colour(owner), linewidth=3.5 if wins else 1.1, gid=f"W32 {k}"
            )
        if wins:
            ax.scatter(_NEURONS, y, gid="winner", **style.ring())

    for row, y in outputs.items():
        fires = winner is not None and owners[winner] == row + 1
        ax.scatter(_OUTPUTS, y, gid=f"output {row + 1}", **style.look(row + 1, 130, outlined=True))
        value = "" if p is None else f": y = {fires:d}"
        _label(ax, _OUTPUTS, y, f"class {row + 1}{value}", fires)
        if fires:
            ax.scatter(_OUTPUTS, y, gid="firing", **style.ring())


def view(net: Network, p: ArrayLike | None = None, *, ax: Axes | None = None) -> Axes:
    """Draw the input, competitive and output layers. A large layer shows ten of its rows.

    Parameters
    ----------
    net : Network
    p : array_like, shape (R,), optional
        A sample. Its distances are shown, and the winner and the output that fires are ringed.
    ax : Axes, optional

    Returns
    -------
    Axes

    Examples
    --------
    >>> ax = view(Network([[2, 2], [1, 5], [6, 4]], [[1, 1, 0], [0, 0, 1]]), [2, 3])
    """
    net = as_network(net)
    sample = None if p is None else matrices.one_sample(samples_for(net, p, "p"))
    ax = style.axes(ax, height=5.2)
    if net.configured:
        _draw_layers(ax, layers_of(net), sample)
    else:
        _headings(ax, "?", net.hiddenSize, "?")
        for y in _column(ax, _NEURONS, shown(net.hiddenSize, 10)).values():
            ax.scatter(_NEURONS, y, **style.look(0, 95, outlined=True))
        _label(ax, _BEND - 0.3, 0.5, "train or configure sets\nthe inputs and the classes")
    ax.set(xlim=(-0.95, 3.6), ylim=(-0.14, 1.15))
    ax.set_axis_off()
    return ax
