"""`scores` and `probabilities`: how strongly a network favours each class.

Both come from a class's cost. That is the distance d to its nearest neuron, or log(d²) under a
learned metric.
"""

from __future__ import annotations

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from .. import engine
from ..core.arrays import Floats, Ints
from ..toolbox.network import (
    Network,
    as_network,
    inputs_for,
    measured,
    require_room_for_outputs,
    scaled,
)
from .gmlvq import TINY

_NEARLY_ONE = 1 - 1e-15  # odds that division could round to a tie


def scores(net: Network, P: ArrayLike) -> Floats:
    """Score each class against its nearest rival: the rival's cost less its own.

    A cost is the distance d to a class's nearest neuron, or log(d²) under a learned metric. A
    class's scores rank the samples, so they suit `roc` and `plotroc`.

    Parameters
    ----------
    net : Network
    P : array_like, shape (R, Q), or a table

    Returns
    -------
    ndarray, shape (S2, Q)
        Only the class that `sim` gives can score above 0, and its score is the largest. A class
        without a neuron scores -Inf, and one without a rival Inf.

    Examples
    --------
    >>> scores(Network([[0], [4]], [[1, 0], [0, 1]]), [1])
    array([[ 2.],
           [-2.]])
    """
    P = inputs_for(net, P)
    is_tied = np.zeros(P.shape[1], bool)

    def to_margins(costs: Floats, samples: slice) -> None:
        is_least = costs == 0
        lead = np.where(is_least, np.inf, costs).min(axis=0)
        if np.count_nonzero(is_least) > len(lead):
            is_tied[samples] = is_least.sum(axis=0) > 1
            lead[is_tied[samples]] = 0
        np.copyto(costs, np.where(is_least, lead, -costs))

    result = _from_costs(net, P, to_margins)
    if len(tied := np.flatnonzero(is_tied)):
        first = result[:, tied].argmax(axis=0) + 1
        _favour_winners(net, P, result, tied[net.classify(P[:, tied]) != first])
    return result


def probabilities(net: Network, P: ArrayLike) -> Floats:
    """Return each class's probability for each sample.

    Parameters
    ----------
    net : Network
        From `fitlvq`, or an estimator's `network_`. Any other has no `temperature` to turn its
        distances into probabilities, and is refused.
    P : array_like, shape (R, Q), or a table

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
    if (temperature := as_network(net).temperature) is None:
        raise ValueError(
            "probabilities needs a network that was calibrated, and net was not, or its weights "
            "have changed since: get one from fitlvq(P, T). For this one, scores(net, P) ranks "
            "the classes."
        )
    P = inputs_for(net, P)
    is_tied = np.zeros(P.shape[1], bool)

    def to_softmax(costs: Floats, samples: slice) -> None:
        costs *= -temperature
        odds = np.exp(costs, out=costs)
        if np.count_nonzero(is_top := odds >= _NEARLY_ONE) > odds.shape[1]:
            is_tied[samples] = is_top.sum(axis=0) > 1
        total = odds.sum(axis=0)
        odds *= np.reciprocal(total, out=total)

    result = _from_costs(net, P, to_softmax)
    _favour_winners(net, P, result, np.flatnonzero(is_tied))
    return result


def _from_costs(net: Network, P: Floats, convert: engine.Convert) -> Floats:
    """Return each class's cost less the least, as `convert` leaves it in place: S2 x Q."""
    require_room_for_outputs(net, P)
    is_learned = net.metric is not None

    def from_distances(costs: Floats, samples: slice) -> None:
        if is_learned:
            costs *= costs
            costs += TINY
            np.log(costs, out=costs)
        least = costs.min(axis=0)
        if (overflowed := np.isinf(least)).any():  # far from every neuron, so equally far
            classes = net.neuronClasses
            costs[np.ix_(classes[classes > 0] - 1, overflowed)] = least[overflowed] = 0
        costs -= least
        convert(costs, samples)

    return measured(net, scaled(net, P), partial(engine.class_distances, convert=from_distances))


def _favour_winners(net: Network, P: Floats, result: Floats, tied: Ints) -> None:
    """Break ties as `sim` does, by giving its class one bit more than the others."""
    if len(tied):
        winners = net.classify(P[:, tied])
        tied, rows = tied[winners > 0], winners[winners > 0] - 1
        result[rows, tied] = np.nextafter(result[:, tied].max(axis=0), np.inf)
