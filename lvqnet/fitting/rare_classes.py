"""What to do about a class that training has left without any of its own samples."""

import numpy as np

from .. import engine
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..toolbox.data import Labelled
from ..toolbox.diagnosis import lost_classes

_BUDGET = 0.005  # the accuracy that all rescues together may cost
_LEAD = 0.95  # a rescued prototype ends at this share of its rival's distance
_MOST_CLASSES, _MOST_SAMPLES = 10, 200  # that are tried; each class costs a pass over the data


def rescue_lost_classes(layers: Layers, data: Labelled, outputs: Ints) -> Ints:
    """Let each lost class win one of its samples, in place, where that costs the others little.

    `outputs` are the classes that the layers now give. Return the new ones.
    """
    budget = _BUDGET * len(outputs)  # in samples
    for k in lost_classes(data.targets, outputs)[:_MOST_CLASSES].tolist():
        if (moved := _moved_to_win(layers, k, data.P[:, data.targets == k])) is None:
            continue
        new_outputs = moved.outputs(engine.winners(moved, data.P))
        # On new data, expect one sample fewer to be won, and one more to be taken from others.
        cost = 2 + _mistakes(data, new_outputs) - _mistakes(data, outputs)
        if cost <= budget:
            layers.W21, outputs, budget = moved.W21, new_outputs, budget - cost
    return outputs


def _mistakes(data: Labelled, outputs: Ints) -> float:
    """Count the wrong outputs, each by its sample's weight."""
    return float(np.average(outputs != data.targets, weights=data.weights)) * len(outputs)


def _moved_to_win(layers: Layers, k: int, members: Floats) -> Layers | None:
    """Move one of class k's prototypes just far enough to win the member that it most nearly wins.

    Return None if all the members lie exactly on other classes' prototypes.
    """
    distances, is_mine = engine.distances(layers, members[:, :_MOST_SAMPLES]), layers.classes == k
    own, rival = distances[is_mine].min(axis=0), distances[~is_mine].min(axis=0)
    nearness = np.divide(rival, own, out=np.zeros_like(own), where=own > 0)
    q = nearness.argmax()
    if not 0 < nearness[q] <= 1:
        return None
    moved, neuron = layers.copy(), np.flatnonzero(is_mine)[distances[is_mine, q].argmin()]
    moved.W21[neuron] = members[:, q] + (layers.W21[neuron] - members[:, q]) * _LEAD * nearness[q]
    return moved
