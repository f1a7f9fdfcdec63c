"""Holding samples out, in folds or as one share, with each group of samples kept together.

If one copy is held out while another is trained on, the score measures memory and not learning.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ..core.arrays import Flags, Floats, Ints
from ..random.stream import Stream, permutation
from ..toolbox.starts import point_numbers

_BEYOND_CHANCE = 30  # a sample that occurs this many times as often as expected has been copied
_LARGEST_SHARE = 0.1  # a sample that makes up more of the data is a common case, not a copy

_distinct = partial(np.unique, return_index=True, return_inverse=True, return_counts=True)


def equal_groups(P: Floats) -> Ints:
    """Number the samples from 0, in order of first appearance, with one number for equal ones."""
    _, first, kind, _ = _distinct(point_numbers(P))
    return np.unique(first[kind], return_inverse=True)[1]


def copy_groups(P: Floats) -> Ints:
    """As `equal_groups`, but only for the samples that were probably copied.

    This guess serves fitting alone, where grouping natural repeats, as of a few yes/no inputs,
    makes the probabilities worse. A repeated sample counts as copied if it occurs far more often
    than it would if each input took its values independently.
    """
    Q = P.shape[1]
    _, first, kind, counts = _distinct(point_numbers(P))
    if len(first) == Q:
        return np.arange(Q)

    expected = np.full(len(first), float(Q))
    for values in _independent_inputs(P):
        _, value, times = np.unique(values, return_inverse=True, return_counts=True)
        expected *= times[value[first]] / Q
    is_copied = (counts > _BEYOND_CHANCE * expected) & (counts <= _LARGEST_SHARE * Q)
    # Among many samples, each of which is unlikely to repeat, a few still do by coincidence.
    coincidences = expected[_BEYOND_CHANCE * expected < 2].sum() / 2
    if (counts[is_copied] - 1).sum() <= 3 * (coincidences + coincidences**0.5):
        return np.arange(Q)
    original = np.where(is_copied[kind], first[kind], np.arange(Q))
    return np.unique(original, return_inverse=True)[1]


def _independent_inputs(P: Floats) -> Iterator[Floats]:
    """Yield the rows of P, joining neighbours that are never nonzero together.

    The 0/1 inputs of one text column are such neighbours, and they are far from independent.
    """
    joined = np.zeros(P.shape[1])
    for values in P:
        if np.logical_and(joined, values).any():
            yield joined
            joined = np.zeros(P.shape[1])
        codes = np.unique(values, return_inverse=True)[1] + 1 + joined.max()
        joined = np.where(values != 0, codes, joined)
    yield joined


def _sizes_and_classes(groups: Ints, classes: Ints) -> tuple[Ints, Ints, Ints]:
    """Return each sample's group, from 0, and each group's size and commonest class."""
    _, _, group, sizes = _distinct(groups)
    _, _, pair, votes = _distinct(group * (classes.max() + 1) + classes)
    by_votes = np.lexsort((-votes[pair], group))
    return group, sizes, classes[by_votes[sizes.cumsum() - sizes]]


def stratified_folds(classes: Ints, count: int, stream: Stream, groups: Ints | None = None) -> Ints:
    """Return each sample's fold, from 0 to `count` - 1. Samples of one group share a fold.

    Each class's groups are shuffled and dealt out like cards, the largest first. If each sample
    is a group of its own, a class's share of any two folds differs by at most one sample, and so
    do the folds' sizes.
    """
    if groups is None:
        groups = np.arange(len(classes))
    group, sizes, kinds = _sizes_and_classes(groups, classes)
    shuffled = permutation(stream, len(sizes))
    dealt = shuffled[np.lexsort((-sizes[shuffled], kinds[shuffled]))]
    folds = np.empty(len(sizes), np.int64)
    folds[dealt] = np.arange(len(sizes)) % count
    return folds[group]


def stratified_share(classes: Ints, share: float, stream: Stream, groups: Ints) -> Flags:
    """Flag about this share of each class's samples, in whole groups. Each class keeps one."""
    group, sizes, kinds = _sizes_and_classes(groups, classes)
    shuffled = permutation(stream, len(sizes))
    shuffled = shuffled[kinds[shuffled].argsort(kind="stable")]
    is_held, owed = np.zeros(len(sizes), bool), 0.0  # what one class misses, the next makes up
    for members in np.split(shuffled, np.flatnonzero(np.diff(kinds[shuffled])) + 1):
        owed += share * sizes[members].sum()
        for k, size in zip(members.tolist(), sizes[members].tolist(), strict=True):
            if size <= owed + 0.5:
                is_held[k], owed = True, owed - size
        left = members[~is_held[members]]
        if not len(left):
            is_held[members[-1]], owed = False, owed + sizes[members[-1]]
        elif len(left) > 1 and sizes[k := left[sizes[left].argmin()]] < 2 * owed:
            is_held[k], owed = True, owed - sizes[k]  # a little too many is nearer than too few
    return is_held[group]
