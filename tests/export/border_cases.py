"""Networks of every kind, with samples for which the last bit of a distance decides."""

import itertools

import numpy as np
from sample_networks import SHAPES, with_metric
from support import blobs, with_settings

from lvqnet import Network, lvqnet, train


def scaled_with_samples_on_its_borders(processFcn, R):
    """A trained network, and raw samples that include those midway between two neurons."""
    P, T = blobs(60, R)
    P = P * np.logspace(-3, 4, R)[:, None] + 1000 / 3
    P[1:2] = 0.1  # a constant input, if there are several
    net = with_settings(lvqnet(9), epochs=2)
    net.processFcn = processFcn
    net = train(net, P, T)
    midway = ((net.W21[:, None] + net.W21) / 2).reshape(-1, R).T
    borders = net.processSettings.reverse(midway)
    return net, np.hstack([P, borders, *(np.nextafter(borders, end) for end in (-1e9, 1e9))])


def full_of_ties(R, scale, S2=3):
    P = blobs(200, R)[0] * scale
    W21 = np.repeat(P.T[:15], 2, axis=0)
    W21[1::4] = np.nextafter(W21[1::4], np.inf)  # near ties, as well as exact ones
    return Network(W21, np.arange(1, S2 + 1)[:, None] == np.arange(30) % (S2 + 1)), P


def with_borders(net, P):
    """Add the points midway between neurons, which are borders under any one metric."""
    return net, np.hstack([P, ((net.W21[:10, None] + net.W21[10:]) / 2).reshape(-1, len(P)).T])


def border_cases():
    """Return pairs of a network and its samples. Some of the neurons have no class."""
    sizes = [(1, 1), (13, 1e-30), (30, 1e30)]
    cases = [with_borders(*full_of_ties(R, scale)) for R, scale in sizes]
    for shape in SHAPES:
        net, P = with_borders(*full_of_ties(shape[-1], 1e3, shape[0] if len(shape) == 3 else 3))
        cases.append((with_metric(net, np.random.default_rng(0).normal(size=shape)), P))
    for processFcn, R in itertools.product(["mapminmax", "mapstd"], [1, 9]):
        cases.append(scaled_with_samples_on_its_borders(processFcn, R))
    return cases
