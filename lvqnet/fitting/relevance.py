"""`relevances`: which inputs matter to a learned metric."""

from __future__ import annotations

import numpy as np

from ..core.arrays import Floats
from ..toolbox.network import Network, as_network


def relevances(net: Network) -> Floats:
    """Return each input's share in the learned distance, whatever its units.

    This is the diagonal of omega' omega on standardised inputs, averaged over the classes.

    Relevances describe the distance, not causes. Inputs that carry the same information share
    theirs. A useless input can keep a share, most of all with ``metric="local"`` or where classes
    overlap, so read the order rather than the sizes. If the network is wrong half the time, the
    order means little either.

    Parameters
    ----------
    net : Network
        From `fitlvq`.

    Returns
    -------
    ndarray, shape (R,)
        They sum to 1. An input that was constant gets 0.

    Examples
    --------
    >>> from lvqnet import fitlvq, iris_dataset
    >>> shares = relevances(fitlvq(*iris_dataset(), rng=0))
    >>> print(shares[2:].sum() > 0.7)  # the petals matter, not the sepals
    True
    """
    omegas = _standardised_omegas(net)
    diagonal = (omegas**2).reshape(-1, omegas.shape[-1]).sum(axis=0)
    return np.asarray(diagonal / diagonal.sum())


def relevance_matrix(net: Network) -> Floats:
    """Return omega' omega on standardised inputs, averaged over the classes: R x R."""
    omegas = _standardised_omegas(net)
    return np.diag(omegas**2) if omegas.ndim == 1 else np.asarray((omegas.mT @ omegas).mean(axis=0))


def _standardised_omegas(net: Network) -> Floats:
    """Return a diagonal, or a stack of the matrices that some neuron uses."""
    metric = as_network(net).metric
    if metric is None:
        raise ValueError(
            "relevances come from a learned metric, and net has none: get one from fitlvq(P, T)"
        )
    used = np.array([omega for omega, _ in metric.groups(net.neuronClasses)]) * metric.scale
    return np.asarray(used[0] if metric.omega.ndim == 1 else used)
