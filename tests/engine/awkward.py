"""Neurons (S1 x R) and samples (Q x R) that are hard to rank."""

import numpy as np
import pytest


def plain(random, S1, R, Q):
    return random.normal(size=(S1, R)), random.normal(size=(Q, R))


def grid_ties(random, S1, R, Q):
    return random.integers(0, 2, (S1, R)) * 1.0, random.integers(0, 3, (Q, R)) / 2


def all_equal(random, S1, R, Q):
    return np.tile(random.normal(size=R), (S1, 1)), random.normal(size=(Q, R))


def runs_of_twins(random, S1, R, Q):
    W, X = plain(random, S1, R, Q)
    return W[np.sort(random.integers(0, 1 + S1 // 4, S1))], X


def one_ulp_apart(random, S1, R, Q):
    W, X = all_equal(random, S1, R, Q)
    return W + np.spacing(W) * random.integers(-1, 2, W.shape), X


def float32_apart(random, S1, R, Q):
    """Gaps about the size of the screen's own rounding errors."""
    W, X = all_equal(random, S1, R, Q)
    return W + random.normal(size=W.shape) * 10 ** random.uniform(-8, -5), X


def shuffled_features(random, S1, R, Q):
    """Equal distances, but for the order in which the squares are summed."""
    W, X = all_equal(random, S1, R, Q)
    return random.permuted(W, axis=1), np.repeat(X[:, :1], R, axis=1)


def two_far_clusters(random, S1, R, Q):
    return [a + 1e4 * random.integers(0, 2, (len(a), 1)) for a in plain(random, S1, R, Q)]


def raw_input(random, S1, R, Q):
    """One input dwarfs the others, so that float32 cannot help."""
    W, X = plain(random, S1, R, Q)
    W[:, 0], X[:, 0] = 1e4 * random.integers(0, 2, S1), 1e4 * random.integers(0, 2, Q)
    return W, X


def wild_rows(random, S1, R, Q):
    return [a * 10.0 ** random.integers(-45, 45, (len(a), 1)) for a in plain(random, S1, R, Q)]


def late_outliers(random, S1, R, Q):
    W, X = plain(random, S1, R, Q)
    W[::3] *= 10.0 ** random.integers(8, 25)
    X[-3:] *= 10.0 ** random.integers(8, 25)
    return W, X


def near_borders(random, S1, R, Q):
    """Samples within a few of the sieve's steps of halfway between a neuron and its neighbour."""
    W, X = plain(random, S1, R, Q)
    neighbours = ((W[:, None] - W) ** 2).sum(axis=2).argsort(axis=1)[:, min(1, S1 - 1)]
    k = random.integers(0, S1, Q)
    return W, (W[k] + W[neighbours[k]]) / 2 + X * 10 ** random.uniform(-5, -3, (Q, 1))


def heavy_tails(random, S1, R, Q):
    """Points on both sides of the edge of the sieve's grid."""
    return [a * random.lognormal(0, 0.7, (len(a), 1)) for a in plain(random, S1, R, Q)]


def vast_constant(random, S1, R, Q):
    """One input never changes, and overflows at the scale that suits the others."""
    W, X = (a * 1e-120 for a in plain(random, S1, R, Q))
    W[:, 0] = X[:, 0] = 1e200
    return W, X


def transformed(name, change):
    def make(*sizes):
        return [change(a) for a in plain(*sizes)]

    make.__name__ = name
    return make


KINDS = [
    plain, grid_ties, all_equal, runs_of_twins, one_ulp_apart, float32_apart, shuffled_features,
    two_far_clusters, raw_input, wild_rows, late_outliers, near_borders, heavy_tails,
    transformed("offset_1e6", lambda a: a + 1e6),
    transformed("scale_1e-30", lambda a: a * 1e-30),
    transformed("scale_1e30", lambda a: a * 1e30),
    transformed("squares_underflow", lambda a: a * 1e-162),
]  # fmt: skip
each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
