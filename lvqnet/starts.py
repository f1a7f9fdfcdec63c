"""Starting positions that come from the data: random samples, or k-means within each class."""

import numpy as np

from .arrays import Floats, Ints
from .engine.contest import NO_CLASS
from .stream import Stream, permutation

STARTS = ("midpoint", "sample", "kmeans")


def _random_samples(members: Floats, count: int, stream: Stream) -> Floats:
    # No sample is taken twice until all have been taken.
    return members[np.resize(permutation(stream, len(members)), count)]


def _cluster_means(members: Floats, count: int, stream: Stream) -> Floats:
    from scipy.cluster.vq import kmeans2

    seed = int(stream.random(1)[0] * 2**32)
    # Standing the data about 0, at size 1, keeps k-means accurate at any offset and scale.
    centre = members.mean(axis=0)
    scale = np.abs(members - centre).max() or 1.0
    standard = (members - centre) / scale
    if len({(row + 0.0).tobytes() for row in standard}) <= count:
        distinct = np.unique(members, axis=0)
        return distinct[np.arange(count) % len(distinct)]
    means, _ = kmeans2(standard, count, iter=20, minit="++", rng=seed)
    return np.asarray(means * scale + centre)


def place_neurons(
    initFcn: str, W21: Floats, owners: Ints, samples: Floats, targets: Ints, stream: Stream
) -> None:
    """Move neurons from the midpoint onto their class's samples (rows), if it has any."""
    if initFcn == "midpoint":
        return
    choose = _random_samples if initFcn == "sample" else _cluster_means
    for k in np.intersect1d(owners[owners != NO_CLASS], targets):
        mine = owners == k
        W21[mine] = choose(samples[targets == k], int(mine.sum()), stream)
