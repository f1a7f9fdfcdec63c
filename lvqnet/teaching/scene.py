"""The two views of one moment of training: the network diagram and the prototype plane."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.patheffects import withStroke

from ..core.arrays import Floats, Ints
from ..plots import style
from ..plots.diagram import view
from ..plots.plane import Plane
from ..plots.regions import draw_network
from ..toolbox.network import Network
from .stepping import Step

_SHORTEST_ARROW = 0.1  # of the plane's size


class Moment(NamedTuple):
    """Weights to draw, and the update that is about to change them."""

    W21: Floats
    step: Step | None


def draw_moment(
    diagram: Axes, ax: Axes, plane: Plane, W32: Floats, P: Floats, classes: Ints, moment: Moment
) -> str:
    """Redraw both views, and return a caption."""
    net, step = Network(moment.W21, W32), moment.step
    diagram.clear()
    ax.clear()
    view(net, None if step is None else P[:, step.sample], ax=diagram)
    draw_network(ax, plane, net, P, classes, resolution=200)
    if step is None:
        return ""

    [sample] = plane.points(P[:, [step.sample]], classes[[step.sample]]).T
    ax.scatter(*sample, gid="sample", **style.ring())
    moved = np.flatnonzero(step.dW21.any(axis=1))
    tails, heads = (
        plane.points(W[moved].T, net.neuronClasses[moved]).T for W in (net.W21, step.W21)
    )
    longest = np.linalg.norm((heads - tails) / np.ptp(plane.limits, axis=1), axis=1).max(initial=0)
    stretch = max(1, round(_SHORTEST_ARROW / longest)) if longest > 1e-9 else 1
    for k, tail, head in zip(moved, tails, heads, strict=True):
        ax.plot(*np.transpose([tail, sample]), ":", color=style.ink(), linewidth=1)
        arrow = FancyArrowPatch(
            tuple(tail), tuple(tail + stretch * (head - tail)), arrowstyle="-|>", mutation_scale=15,
            shrinkA=0, shrinkB=0, color=style.ink(), linewidth=1.8, zorder=8, gid=f"move {k}",
        )  # fmt: skip
        arrow.set_path_effects([withStroke(linewidth=4, foreground=style.paper())])
        ax.add_artist(arrow)

    def names(neurons: list[int]) -> str:
        return f"neuron {neurons[0]}" if len(neurons) == 1 else f"{len(neurons)} neurons"

    moves = [("pulls", step.pulled), ("pushes", step.pushed)]
    action = " and ".join(f"{verb} {names(neurons)}" for verb, neurons in moves if neurons)
    scale = f" (arrows at {stretch} times their length)" if stretch > 1 else ""
    sample_text = f"sample {step.sample} (class {classes[step.sample]})"
    return f"Epoch {step.epoch}: {sample_text} {action or 'pulls and pushes nothing'}{scale}"
