"""Turning costs, such as distances, into probabilities: softmax(-temperature * cost).

Costs are S2 x Q, and Inf for a class that has no neuron.
"""

import math
from typing import NamedTuple

import numpy as np

from .. import engine
from ..core.arrays import Floats, Ints
from ..core.layers import Layers

_RANGE = (-7.0, 9.0)  # of log(temperature * the typical gap between two classes' costs)
_MOST_DISTANCES = 250_000  # that a thermostat looks at in one batch
_MEMORY = 0.998  # what a thermostat's evidence keeps with each new sample


def log_softmax(costs: Floats, temperature: float) -> Floats:
    """Return the logarithm of each class's probability."""
    logits = temperature * (costs.min(axis=0) - costs)
    return np.asarray(logits - np.log(np.exp(logits).sum(axis=0)))


def with_winner_first(values: Floats, classes: Ints) -> Floats:
    """Where rounding has made a tie, raise the winning class's value by one bit, in place."""
    tied = np.flatnonzero(values.argmax(axis=0) != classes - 1)
    values[classes[tied] - 1, tied] = np.nextafter(values[:, tied].max(axis=0), np.inf)
    return values


def calibrate(costs: Floats, targets: Ints, weights: Floats) -> tuple[float, float]:
    """Return the temperature with the least log loss, and that loss.

    The targets are smoothed by 1 / (Q + 1), so that making no mistakes does not mean certainty.
    """
    from scipy.optimize import minimize_scalar

    judged = np.isfinite(costs[targets - 1, np.arange(len(targets))])
    costs, targets, weights = costs[:, judged], targets[judged], weights[judged]
    possible = np.isfinite(costs)
    gaps = np.where(possible, costs - costs.min(axis=0), 0)
    if not gaps.any():
        return 1.0, math.inf
    unit, doubt = np.median(gaps[gaps > 0]), 1 / (len(targets) + 1)
    own = gaps[targets - 1, np.arange(len(targets))]
    expected_gap = (1 - doubt) * own + doubt * gaps.sum(axis=0) / possible.sum(axis=0)

    def loss(exponent: float) -> float:
        temperature = math.exp(exponent) / unit
        total = (np.exp(-temperature * gaps) * possible).sum(axis=0)
        return float(np.average(temperature * expected_gap + np.log(total), weights=weights))

    found = minimize_scalar(loss, bounds=_RANGE, method="bounded", options={"xatol": 0.01})
    return float(math.exp(found.x) / unit), float(found.fun)


def evenly_spaced(count: int, most: int) -> Ints:
    """Return the positions below `count`, or `most` of them."""
    taken = min(count, max(most, 1))
    return np.arange(taken) * count // taken


class Thermostat(NamedTuple):
    """The temperature of a Euclidean network's distances, kept right from batch to batch."""

    temperature: float = 1.0
    evidence: float = 0.0  # the curvature of the log loss so far, by log(temperature)

    def after(self, layers: Layers, P: Floats, targets: Ints, weights: Floats) -> "Thermostat":
        """Calibrate on the first samples. On later ones, take one step of Newton's method."""
        if len(targets) * layers.S2 > _MOST_DISTANCES:
            some = evenly_spaced(len(targets), _MOST_DISTANCES // layers.S2)
            P, targets, weights = P[:, some], targets[some], weights[some]
        costs, temperature = engine.class_distances(layers, P), self.temperature
        if not self.evidence:
            temperature, loss = calibrate(costs, targets, weights)
            if math.isinf(loss):  # there is only one class so far
                return self

        z = np.minimum(temperature * (costs - costs.min(axis=0)), 700)  # finite, even if unseen
        p = np.exp(-z)
        p /= p.sum(axis=0)
        mean = (p * z).sum(axis=0)
        curvature = weights @ (p * (z - mean) ** 2).sum(axis=0)
        if not self.evidence:
            return Thermostat(temperature, 1 + curvature)
        evidence = 1 + (self.evidence - 1) * _MEMORY ** len(targets) + curvature
        slope = weights @ (z[targets - 1, np.arange(len(targets))] - mean)
        return Thermostat(temperature * math.exp(-min(max(slope / evidence, -1), 1)), evidence)
