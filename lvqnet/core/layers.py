"""The network, and how it classifies.

input layer           p                       R numbers
competitive layer     Hv = negdist(W21, p)    row k of W21 is neuron k's position
                      Ha = compet(Hv)         1 for the nearest neuron, 0 for the others
output layer          y  = W32 @ Ha           column k of W32 is neuron k's class
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints
from .distance import Metric, dist, negdist

NO_CLASS = 0  # classes count from 1, and MATLAB's rounding can leave a neuron without one


def one_hot(numbers: Ints, rows: int) -> Floats:
    """Return a column for each number, with a 1 in that row, counted from 1; none for NO_CLASS."""
    return np.asarray(np.arange(1, rows + 1)[:, None] == numbers, float)


def compet(Hv: Floats) -> Floats:
    """Return Ha: a 1 at the first maximum of each column, and 0 elsewhere."""
    return one_hot(Hv.argmax(axis=0) + 1, len(Hv))


class Signals(NamedTuple):
    """What passes through the layers. Each matrix has a column for each sample."""

    Hv: Floats  # S1 x Q
    Ha: Floats  # S1 x Q
    Y: Floats  # S2 x Q


@dataclass(slots=True)
class Layers:
    """The weights. A column of W32 has a single 1, so only its row, the class, is stored."""

    W21: Floats  # S1 x R
    classes: Ints  # S1
    S2: int
    state: Floats  # S1: one number a neuron, which a learning rule may keep between updates
    metric: Metric | None = None

    @property
    def W32(self) -> Floats:
        return one_hot(self.classes, self.S2)

    def forward(self, P: Floats) -> Signals:
        """Pass samples through the network."""
        if self.metric is None:
            Hv = negdist(self.W21, P)
        else:
            Hv = self.metric.negdist(self.W21, self.classes, P)
        Ha = compet(Hv)
        Y = self.W32 @ Ha
        return Signals(Hv, Ha, Y)

    # Ha and Y are nearly all zeros. The next three methods find where their 1s are, without them.

    def distances(self, P: Floats) -> Floats:
        """Return the distance from each neuron to each sample: S1 x Q."""
        if self.metric is None:
            return dist(self.W21, P)
        return self.metric.dist(self.W21, self.classes, P)

    def winners(self, P: Floats) -> Ints:
        """Return the neuron that fires for each sample: the row of the 1 in Ha."""
        winners: Ints = self.distances(P).argmin(axis=0)
        return winners

    def outputs(self, winners: Ints) -> Ints:
        """Return each sample's class: W32 @ Ha picks the winner's column of W32."""
        return self.classes.take(winners)

    def copy(self) -> "Layers":
        """Return layers that learn apart from these. The classes and the metric never change."""
        return Layers(self.W21.copy(), self.classes, self.S2, self.state.copy(), self.metric)
