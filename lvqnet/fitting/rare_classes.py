"""Keeping a class alive when training would give all its ground to its neighbours."""

import numpy as np

from ..core.arrays import Floats, Ints
from ..toolbox.network import Network
from ..toolbox.simulation import scores
from ..toolbox.transfer import dist

_LEAD = 0.95  # a rescued prototype ends at this share of its rival's distance
_ROUNDS = 5  # one rescue can undo another


def keep_every_class(net: Network, P: Floats, classes: Ints) -> Ints:
    """Make each class win one of its own samples, in place; return each class's surest sample.

    A class that wins none moves one prototype, just far enough, toward the sample that it most
    nearly wins.
    """
    for _ in range(_ROUNDS):
        distances, samples = -scores(net, P), np.arange(len(classes))
        own = distances[classes - 1, samples]
        distances[classes - 1, samples] = np.inf
        rival = distances.min(axis=0)
        ratio = np.divide(
            own, rival, out=np.full(len(own), np.inf), where=(rival > 0) & (own < np.inf)
        )
        members = (np.flatnonzero(classes == k) for k in np.unique(classes))
        surest = np.array([group[ratio[group].argmin()] for group in members])
        lost = [q for q in surest if 1 <= ratio[q] < np.inf]
        if not lost:
            break
        for q in lost:
            mine = np.flatnonzero(net.neuronClasses == classes[q])
            k = mine[dist(net.W21[mine], P[:, [q]]).argmin()]
            net.W21[k] = P[:, q] + (net.W21[k] - P[:, q]) * (_LEAD / ratio[q])
    return surest
