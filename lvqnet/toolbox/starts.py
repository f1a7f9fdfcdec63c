"""Where neurons start: on random samples of their class, or at its k-means centres.

A class never starts where another should win. So the start passes over a sample if another class
has more samples at that very point, as happens with yes/no inputs. It also passes over a class of
up to five samples that lies within a larger one, as a misspelt label does. A class that loses all
its samples so starts beyond the data's range, and `train` warns that it is lost. `adapt` never does
that to a class, because later batches may show where it lies. The neurons of a class without
samples stay at the midpoint.
"""

import numpy as np

from ..core.arrays import Flags, Floats, Ints
from ..core.distance import dist
from ..core.layers import Layers
from ..random.stream import Stream
from .data import Labelled
from .kmeans import cluster_means, nearest_centres
from .ranges import box_of

_TINY, _LARGE = 5, 8  # samples of a class. A tiny class may be only a misspelt label
_MOST_TYPOS = 100  # samples, each of which costs a pass over the data
_NEIGHBOURS = 6  # that show how densely a class's samples lie


def place_neurons(
    initFcn: str, layers: Layers, data: Labelled, stream: Stream, is_noise: Flags | None = None
) -> None:
    """Move neurons, in place, onto the samples of their class, if it has any.

    No neuron starts on a sample that is label noise. A class that has no other starts
    beyond the data's range, where it takes no samples from the others. `is_noise` is
    `label_noise(data)`, if the caller already has it.
    """
    if initFcn == "midpoint":
        return
    choose = _random_samples if initFcn == "sample" else cluster_means
    is_noise, weights = label_noise(data) if is_noise is None else is_noise, data.counts
    by_class = np.argsort(data.targets, kind="stable")
    ends = np.bincount(data.targets).cumsum()
    for k, members in enumerate(np.split(by_class, ends[:-1])):
        is_mine, usable = layers.classes == k, members[~is_noise[members]]
        if not (count := int(is_mine.sum())) or not len(members):
            continue
        if len(usable):
            layers.W21[is_mine] = choose(data.P.T[usable], weights[usable], count, stream)
        else:
            low, high = box_of(data.P).T
            layers.W21[is_mine] = high + (high - low if (high > low).any() else 1)


def place_despite_outliers(
    initFcn: str,
    layers: Layers,
    data: Labelled,
    is_outlier: Flags,
    is_noise: Flags,
    stream: Stream,
) -> None:
    """Place neurons without the outliers, unless placing them with those makes fewer mistakes.

    Outliers may be typos, which would drag a neuron off, or a far cluster that needs its own.
    """
    place_neurons(initFcn, layers, data.subset(~is_outlier), stream, is_noise[~is_outlier])
    if not is_outlier.any():
        return
    other, origin = layers.copy(), layers.W21[0]
    place_neurons(initFcn, other, data, stream, is_noise)

    def error(W21: Floats) -> float:
        outputs = layers.outputs(nearest_centres(data.P.T - origin, W21 - origin))
        return float(np.average(outputs != data.targets, weights=data.weights))

    layers.W21 = min(layers.W21, other.W21, key=error)


def _random_samples(members: Floats, weights: Floats, count: int, stream: Stream) -> Floats:
    """Pick samples, the heavier ones sooner. None is taken twice until all have been taken."""
    waits = -np.log1p(-stream.random(len(members))) / weights
    return members[np.resize(waits.argsort(kind="stable"), count)]


def label_noise(data: Labelled, more_to_come: bool = False) -> Flags:
    """Flag the samples that lie where another class should win.

    With `more_to_come`, no class loses all its samples: one batch is too little to judge by.
    """
    samples = data.P, data.targets, data.counts
    is_noise = _outvoted(*samples) | _stray_classes(*samples)
    if more_to_come:
        is_noise &= np.isin(data.targets, data.targets[~is_noise])
    return is_noise


def point_numbers(P: Floats) -> Ints:
    """Number the distinct points in P from 0, and return each sample's number."""
    if np.diff(np.sort(P[0])).all():  # one input already tells all samples apart
        return np.arange(P.shape[1])
    rows = np.add(P.T, 0.0, order="C")  # -0.0 becomes 0.0
    return np.unique(rows.view(f"V{rows[0].nbytes}").ravel(), return_inverse=True)[1]


def _outvoted(P: Floats, targets: Ints, weights: Floats) -> Flags:
    """Flag the samples at whose very point another class has more weight than their own.

    If neurons of both classes started there, the first would win every tie, and for good: no rule
    moves a neuron that lies exactly on the sample.
    """
    points = point_numbers(P)
    if points.max() + 1 == len(points):
        return np.zeros(len(points), bool)
    _, point_and_class = np.unique(points * (targets.max() + 1) + targets, return_inverse=True)
    votes, most = np.bincount(point_and_class, weights)[point_and_class], np.zeros(len(points))
    np.maximum.at(most, points, votes)
    return votes < most[points]


def _stray_classes(P: Floats, targets: Ints, weights: Floats) -> Flags:
    """Flag the samples of each tiny class that lies mostly within large ones, as a typo does."""
    sizes, is_within = np.bincount(targets), np.zeros(len(targets), bool)
    suspects = np.flatnonzero(sizes[targets] <= _TINY)
    if np.count_nonzero(sizes >= _LARGE) < 2 or len(suspects) > _MOST_TYPOS:
        return is_within  # such tiny classes are real ones
    for q in suspects:
        distances = np.where(targets == targets[q], np.inf, dist(P[None, :, q], P)[0])
        nearest = distances.argmin()
        if len(kin := np.flatnonzero(targets == targets[nearest])) >= _LARGE:
            # Is the sample as close to its nearest stranger as a few of that one's own class are?
            around = dist(P[None, :, nearest], P[:, kin])[0]
            closest = around.argsort()[: 1 + min(_NEIGHBOURS, len(kin) // 2)]
            is_outweighed = weights[targets == targets[q]].sum() < weights[kin[closest]].sum()
            is_within[q] = is_outweighed and distances[nearest] <= around[closest[-1]]
    return (2 * np.bincount(targets, is_within) > sizes)[targets]
