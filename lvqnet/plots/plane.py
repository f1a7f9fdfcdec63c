"""The plane on which samples and prototypes are drawn, for any number of inputs."""

import numpy as np
import scipy.linalg
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..core.arrays import Floats, Ints
from . import style

_MOST_FITTED = 1000  # samples that fix the projection


class Plane:
    """Two inputs as they are; one input against the class; more, projected.

    The limits cover the samples, and those of the prototypes that have not run far away.
    """

    def __init__(self, P: Floats, S2: int, *prototypes: Floats) -> None:
        self.R = len(P)
        self._centre, self._axes = np.zeros((self.R, 1)), np.eye(2, self.R)
        if self.R > 2:
            self._centre = P.mean(axis=1, keepdims=True)
            some = P[:, :: -(-P.shape[1] // _MOST_FITTED)] - self._centre
            padded = np.column_stack([some, np.zeros(self.R)])  # a lone sample needs two axes too
            self._axes = scipy.linalg.svd(padded, full_matrices=False)[0][:, :2].T
        samples = self._project(P)
        middle, span = samples.mean(axis=1, keepdims=True), np.ptp(samples, axis=1).max()
        others = np.column_stack([samples, *(self._project(W21.T) for W21 in prototypes)])
        points = others[:, (np.abs(others - middle) <= 3 * span).all(axis=0) | (span == 0)]
        low, high = points.min(axis=1), points.max(axis=1)
        fallback = (high - low).max() or np.abs(high).max() or 1
        margin = 0.08 * np.where(
            high - low > 1e-9 * np.abs(points).max(axis=1), high - low, fallback
        )
        self.limits = np.column_stack([low - margin, high + margin])
        if self.R == 1:
            self.limits[1] = 0.4, S2 + 0.6

    def _project(self, P: Floats) -> Floats:
        return np.asarray(self._axes @ (P - self._centre))

    def points(self, P: Floats, classes: Ints) -> Floats:
        """Return where the columns of P are drawn, 2 x Q."""
        return np.vstack([P[0], np.maximum(classes, 0.55)]) if self.R == 1 else self._project(P)

    def weights(self, W21: Floats) -> Floats:
        """Return each neuron's place in the plane and its height above it, S1 x 3.

        These weights are as far from a point of `grid` as the real ones are.
        """
        places = self._project(W21.T)
        heights = np.hypot.reduce(W21.T - self._centre - self._axes.T @ places, axis=0)
        return np.column_stack([places.T, heights])

    def grid(self, resolution: int) -> Floats:
        """Return the centres of an image's pixels, row by row from the bottom, 3 x resolution^2."""
        fractions = (np.arange(resolution) + 0.5) / resolution
        x, y = np.meshgrid(*(low + (high - low) * fractions for low, high in self.limits))
        return np.stack([x.ravel(), y.ravel() * (self.R > 1), np.zeros(x.size)])

    def draw_samples(self, ax: Axes, P: Floats, classes: Ints) -> None:
        """Scatter the samples, and label the axes."""
        points = self.points(P, classes)
        for k in np.unique(classes).tolist():
            look = style.look(k, 24 if len(classes) < 1000 else 8)
            ax.scatter(*points[:, classes == k], gid=f"samples {k}", **look)
        if self.R > 2:
            ax.set(xlabel="first principal component", ylabel="second principal component")
            ax.set_title(f"{self.R} inputs, projected onto a plane", fontsize=10)
        else:
            ax.set(xlabel="p[0]", ylabel="p[1]" if self.R == 2 else "class")
        if self.R == 1:
            ax.set(ylim=self.limits[1])
            ax.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
