"""The plane on which samples and prototypes are drawn, for any number of inputs."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.linalg
import scipy.sparse
from matplotlib.axes import Axes

from ..core.arrays import Floats, Ints
from ..core.distance import Metric, project
from ..core.layers import Layers
from ..fitting.relevance import relevance_matrix, relevances
from ..toolbox.network import Network, layers_of, scaled
from . import style
from .lettering import plain

_MOST_FITTED = 1000  # samples that fix the projection
_MOST_CLASS_TICKS = 26


class Plane:
    """Two inputs as they are; one input against the class; more, projected.

    All points are given in the data's units. The projection is onto the strongest directions of
    `net`'s learned metric if it has one, and else onto the principal axes of P, as `net` scales it.
    The limits cover the samples, and those of the prototypes that have not run far away.
    """

    def __init__(self, P: Floats, S2: int, *prototypes: Floats, net: Network | None = None) -> None:
        self.R, self._is_learned = len(P), False
        self._centre, self._scale = np.zeros((self.R, 1)), np.ones((self.R, 1))
        self._axes = np.eye(2, self.R)
        self._is_scaled = net is not None and net.processSettings is not None
        if self.R > 2:
            self._centre = P.mean(axis=1, keepdims=True)
            some = P[:, :: math.ceil(P.shape[1] / _MOST_FITTED)] - self._centre
            if net is not None and net.metric is not None:
                self._scale = net.metric.scale[:, None]
                self._axes, self._is_learned = _strongest_axes(net, some / self._scale)
            else:
                self._scale = self._scale / _gains(net)
                self._axes = _principal_axes(some / self._scale)
            # An axis points the way of its largest input, whichever sign LAPACK chose.
            self._axes *= np.sign(self._axes[[0, 1], np.abs(self._axes).argmax(axis=1)])[:, None]
        self._covered = np.empty((2, 0))
        self.cover(P, S2, *prototypes)

    def cover(self, P: Floats, S2: int, *prototypes: Floats) -> None:
        """Widen the limits to take in more samples and prototypes."""
        samples = np.column_stack([self._covered, self._project(P)])
        middle, span = samples.mean(axis=1, keepdims=True), np.ptp(samples, axis=1).max()
        others = np.column_stack([samples[:, :0], *(self._project(W21.T) for W21 in prototypes)])
        near = (np.abs(others - middle) <= 3 * span).all(axis=0) | (span == 0)
        points = np.column_stack([samples, others[:, near]])
        low, high = points.min(axis=1), points.max(axis=1)
        fallback = (high - low).max() or np.abs(high).max() or 1
        is_spread = high - low > 1e-9 * np.abs(points).max(axis=1)
        margin = 0.08 * np.where(is_spread, high - low, fallback)
        self._covered = np.column_stack([low, high])
        self.limits = np.column_stack([low - margin, high + margin])
        if self.R == 1:
            self.limits[1] = 0.4, S2 + 0.6

    def _project(self, P: Floats) -> Floats:
        return np.asarray(self._axes @ ((P - self._centre) / self._scale))

    def points(self, P: Floats, classes: Ints) -> Floats:
        """Return where the columns of P are drawn, 2 x Q."""
        return np.vstack([P[0], np.maximum(classes, 0.55)]) if self.R == 1 else self._project(P)

    def places(self, points: Floats) -> Floats:
        """Return rows of x and y as shares of the limits: from 0 to 1, if they are in view."""
        return np.asarray((points - self.limits[:, 0]) / np.ptp(self.limits, axis=1))

    def section(self, net: Network, x: Floats, y: Floats) -> tuple[Layers, Floats]:
        """Cut the plane out of a network's space. Return layers, and their samples on a grid.

        Their distances are the network's within the plane, but they have at most three inputs: each
        neuron becomes the point of the plane that is nearest to it, and a height above that.
        """
        pixels = np.stack(np.meshgrid(x, y, 0.0)).reshape(3, -1)
        layers = layers_of(net)
        if self.R <= 2:
            return layers, scaled(net, pixels[: self.R])

        centre, directions = scaled(net, self._centre), _gains(net) * self._scale * self._axes.T
        metric = layers.metric or Metric(np.ones(self.R), np.ones(self.R))
        W21, omegas = np.empty((len(layers.W21), 3)), np.tile(np.eye(3), (layers.S2, 1, 1))
        for omega, neurons in metric.groups(layers.classes):
            steps = project(omega, directions)
            offsets = project(omega, layers.W21[neurons].T - centre)
            places = np.linalg.lstsq(steps, offsets)[0]
            W21[neurons, :2] = places.T
            W21[neurons, 2] = np.hypot.reduce(offsets - steps @ places, axis=0)
            omegas[layers.classes[neurons] - 1, :2, :2] = np.linalg.qr(steps, "r")
        within = omegas if metric.omega.ndim == 3 else omegas[layers.classes[0] - 1]
        return replace(layers, W21=W21, metric=layers.metric and Metric(within, np.ones(3))), pixels

    def label(self, ax: Axes, inputs: Sequence[str], classes: Sequence[str] | None) -> None:
        """Say what the axes are, given the inputs' labels and the classes' names."""
        x, y, *_ = *inputs, "class"
        if self._is_learned:
            x, y = map(_direction, ("strongest", "second"), self._axes, (inputs, inputs))
        elif self.R > 2:
            of_what = "\nof the scaled inputs" if self._is_scaled else ""
            x, y = f"first principal component{of_what}", f"second principal component{of_what}"
        ax.set_xlabel(x, **plain(x))
        ax.set_ylabel(y, **plain(y))
        if self.R == 1:
            if classes and len(classes) <= _MOST_CLASS_TICKS:
                ax.set_yticks(range(1, len(classes) + 1), classes, **plain("".join(classes)))
            else:
                ax.yaxis.set_major_locator(style.whole_ticks())
            ax.set(ylim=self.limits[1])


def _gains(net: Network | None) -> Floats:
    """Return what a network's scaling multiplies the inputs by, as a column."""
    scaling = None if net is None else net.processSettings
    return np.ones((1, 1)) if scaling is None else scaling.gain[:, None]


def _principal_axes(centred: Floats) -> Floats:
    padded = np.column_stack([centred, np.zeros(len(centred))])  # a lone sample needs two axes too
    return np.asarray(scipy.linalg.svd(padded, full_matrices=False)[0][:, :2].T)


def _strongest_axes(net: Network, centred: Floats) -> tuple[Floats, bool]:
    """Return a metric's two strongest directions, and whether their strength singles any out.

    Among directions that are equally strong, those along which the samples spread most are taken.
    """
    directions: Any
    if net.metric and net.metric.omega.ndim == 1:  # the inputs are its directions: spare R x R
        strengths, directions = relevances(net), scipy.sparse.identity(len(centred), format="csc")
    else:
        strengths, directions = np.linalg.eigh(relevance_matrix(net))
    second, top = np.sort(strengths)[-2:]
    tied = np.abs(strengths - second) <= 1e-9 * top
    widest = _principal_axes(directions[:, tied].T @ centred) @ directions[:, tied].T
    if tied[strengths.argmax()]:
        return widest, False
    return np.stack([directions @ (strengths == top), widest[0]]), True


def _direction(rank: str, axis: Floats, inputs: Sequence[str]) -> str:
    share, name = (axis**2).max(), inputs[int(np.abs(axis).argmax())]
    label = f"the metric's {rank} direction"
    if share > 0.9999:
        return f"{label}\n{name}, standardised"
    return f"{label}\nmostly {name}" if share > 0.5 else label
