"""`probabilities`: how likely each class is, by a calibrated network."""

from __future__ import annotations

from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import Floats
from ..toolbox.network import Network, as_network, inputs_for
from ..toolbox.simulation import class_distances
from .gmlvq import TINY

_NEARLY_ONE = 1 - 1e-15  # odds that division could round to a tie


def probabilities(net: Network, P: ArrayLike) -> Floats:
    """Return each class's probability for each sample.

    Parameters
    ----------
    net : Network
        From `fitlvq`, or an estimator's `network_`. Any other has no `temperature` to turn its
        distances into probabilities, and is refused.
    P : array_like, shape (R, Q), or a table from `read_table`

    Returns
    -------
    ndarray, shape (S2, Q)
        Each column sums to 1, and its largest entry is the class that `sim` gives.

    Examples
    --------
    >>> from lvqnet import fitlvq, iris_dataset
    >>> net = fitlvq(*iris_dataset(), rng=0)
    >>> probabilities(net, [5.0, 3.4, 1.5, 0.2]).round(2)
    array([[1.],
           [0.],
           [0.]])
    """
    if as_network(net).temperature is None:
        raise ValueError(
            "probabilities needs a network that was calibrated, and net was not, or its weights "
            "have changed since: get one from fitlvq(P, T). For this one, scores(net, P) ranks "
            "the classes."
        )
    P = inputs_for(net, P)
    is_tied = np.zeros(P.shape[1], bool)

    def convert(distances: Floats, samples: slice) -> None:
        odds = np.exp(to_log_odds(net, distances), out=distances)
        if np.count_nonzero(is_top := odds >= _NEARLY_ONE) > odds.shape[1]:
            is_tied[samples] = is_top.sum(axis=0) > 1
        total = odds.sum(axis=0)
        odds *= np.reciprocal(total, out=total)

    result = class_distances(net, P, convert)
    if len(tied := np.flatnonzero(is_tied)):  # the winner gets one bit more than the others
        winners = net.classify(P[:, tied]) - 1
        result[winners, tied] = np.nextafter(result[:, tied].max(axis=0), np.inf)
    return result


def to_log_odds(net: Network, values: Floats) -> Floats:
    """Turn each class's distance, in place, into the log of its odds against the winner.

    That is -temperature times a cost: the distance d, or log(d²) under a learned metric.
    """
    if net.metric is not None:
        values *= values
        values += TINY
        np.log(values, out=values)
    least = values.min(axis=0)
    if (overflowed := np.isinf(least)).any():  # far from every neuron, so equally far
        values[np.ix_(net.neuronClasses - 1, overflowed)] = least[overflowed] = 0
    values -= least
    values *= -cast(float, net.temperature)
    return values
