"""k-means clustering, for the neurons' start.

It gives what SciPy's `kmeans2` does from the same seed. That is not called, because importing it
would double the time of a usual job, and its seeding is quadratic in the number of centres.
Samples are rows here.
"""

from __future__ import annotations

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.distance import sum_over_inputs
from ..random.stream import Stream

_MOST_ROUNDS = 20
_DISTANCES_AT_ONCE = 2**15  # they then stay in the CPU's cache


def cluster_means(X: Floats, weights: Floats, count: int, stream: Stream) -> Floats:
    """Return `count` centres. If there are no more distinct samples than that, repeat those."""
    random = np.random.default_rng(int(stream.random(1)[0] * 2**32))
    # Standing the data about 0, at size 1, keeps the distances accurate at any offset and scale.
    origin, weights = _origin(X), weights / weights.max()
    scale = np.abs(X - origin).max() or 1.0
    standard = (X - origin) / scale
    centres = _seeds(standard, weights, count, random) if count < len(X) else None
    if centres is None:
        distinct = np.array(sorted({*map(tuple, X.tolist())}))  # `np.unique` is slow on wide rows
        return distinct[np.arange(count) % len(distinct)]
    return np.asarray(_settled(standard, weights, centres) * scale + origin)


def _origin(X: Floats) -> Floats:
    """Return the mean, unless a wild value drags it so far that all other samples look alike."""
    mean, some = X.mean(axis=0), X[:: 1 + len(X) // 99]
    median = np.sort(some, axis=0)[len(some) // 2]
    typical = np.sort(np.abs(some - median).max(axis=1))[len(some) // 2]
    return np.asarray(median if np.abs(mean - median).max() > 1e5 * typical > 0 else mean)


def _seeds(X: Floats, weights: Floats, count: int, random: np.random.Generator) -> Floats | None:
    """Pick samples by k-means++, each likelier the further it is from those already picked.

    Return None if the picks cover every sample.
    """
    P, nearest, picks = np.ascontiguousarray(X.T), np.full(len(X), np.inf), []
    chances, share = weights.cumsum(), (int(random.integers(len(X))) + 0.5) / len(X)
    for _ in range(count):
        picks.append(chances.searchsorted(share * chances[-1]))
        offsets = P - P[:, picks[-1], None]
        np.minimum(nearest, np.einsum("rq,rq->q", offsets, offsets), out=nearest)
        chances, share = (nearest * weights).cumsum(), random.uniform()
        if chances[-1] == 0:
            return None
    return X[picks]


def _settled(X: Floats, weights: Floats, centres: Floats) -> Floats:
    """Move each centre to the mean of the samples nearest to it, until none changes sides."""
    weighted, lengths = (X * weights[:, None]).ravel(), sum_over_inputs(X * X)[:, None]
    before, cells = np.full(len(X), -1), np.empty(X.shape, np.int64)  # each value's place in `sums`
    for _ in range(_MOST_ROUNDS):
        owners = nearest_centres(X, centres, lengths)
        if not len(moved := np.flatnonzero(owners != before)):
            break
        cells[moved] = owners[moved, None] * X.shape[1] + np.arange(X.shape[1])
        sums = np.bincount(cells.ravel(), weighted, centres.size).reshape(centres.shape)
        totals = np.bincount(owners, weights, len(centres))[:, None]
        np.divide(sums, totals, out=centres, where=totals > 0)  # an idle centre keeps its place
        before = owners
    return centres


def nearest_centres(X: Floats, centres: Floats, lengths: Floats | None = None) -> Ints:
    """Return each sample's nearest centre, given |x|². The two formulas round as SciPy's do."""
    lengths = np.zeros((len(X), 1)) if lengths is None else lengths
    step, found = max(64, _DISTANCES_AT_ONCE // len(centres)), []
    C, centre_lengths = np.ascontiguousarray(centres.T), sum_over_inputs(centres * centres)
    for part in (slice(first, first + step) for first in range(0, len(X), step)):
        if len(C) < 5:
            squared = sum((x[:, None] - c) ** 2 for x, c in zip(X[part].T, C, strict=True))
        else:
            squared = X[part] @ (-2 * centres).T + lengths[part] + centre_lengths
        found.append(np.argmin(squared, axis=1))
    return np.concatenate(found)
