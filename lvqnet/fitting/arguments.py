"""Checking the arguments that `fitlvq` and the estimators share."""

from typing import Any

import numpy as np

from .. import checks
from ..checks import matrices
from ..core.arrays import Floats, Ints
from ..text.dialect import worded
from ..toolbox.data import Labelled
from .folds import copy_groups

# Beside the mean. A lighter sample has no pull, yet a prototype placed on it would hold ground.
_LEAST_WEIGHT = 1e-6
_ALWAYS_ALLOWED = 1000  # prototypes a class, however few the samples are


def sample_weights(name: str, value: Any, Q: int) -> Floats:
    """Return a weight for each sample. One number stands for all of them, and None for 1."""
    weights = matrices.vector(name, 1 if value is None else value)
    if value is None or np.isscalar(value):
        weights = weights.repeat(Q)
    if len(weights) != Q:
        raise ValueError(f"{name} must hold a number for each of {Q} samples, got {len(weights)}")
    if len(bad := np.flatnonzero(~np.isfinite(weights) | (weights < 0))):
        raise ValueError(
            f"{name} must be finite and not negative, but {name}[{bad[0]}] is {weights[bad[0]]:g}"
        )
    return weights


def relative(name: str, weights: Floats) -> Floats:
    """Scale weights so that those above 0 average 1. Negligible ones become 0."""
    if not weights.any():
        raise ValueError(f"{name} must hold at least one weight above zero, got only zeros")
    scaled: Floats = weights / weights.max()
    scaled[scaled < _LEAST_WEIGHT * scaled[scaled > 0].mean()] = 0
    scaled /= scaled[scaled > 0].mean()
    return scaled


def without_copies(data: Labelled) -> tuple[Labelled, Ints]:
    """Replace the copies of a sample by one sample with all their weight.

    Also return a group for each sample that is left. Copies with different classes share one.
    """
    groups = copy_groups(data.P)
    _, firsts, kinds = np.unique(
        groups * (data.S2 + 1) + data.targets, return_index=True, return_inverse=True
    )
    kept = np.sort(firsts)
    # A sample with the usual number of copies counts once, so repeating all changes nothing.
    weights = np.bincount(firsts[kinds], data.weights)[kept] / np.median(np.bincount(kinds))
    return data.subset(kept)._replace(weights=weights), groups[kept]


def prototype_counts(value: Any, data: Labelled) -> Ints:
    """Return a count for each class, from one count or from S2 of them."""
    name, (R, Q) = worded("prototypes_per_class", shell="--prototypes"), data.P.shape
    counts = [checks.whole(name, count, 1) for count in np.asarray(value, dtype=object).ravel()]
    if np.ndim(value) and len(counts) != data.S2:
        raise ValueError(
            f"{name} must be one count, or one for each of {data.S2} classes, got "
            f"{checks.brief(value)}"
        )
    if max(counts) > max(Q, _ALWAYS_ALLOWED):
        raise ValueError(
            f"{name} is {max(counts):,}, past the limit of {_ALWAYS_ALLOWED:,} or the number of "
            f"samples ({Q:,}), whichever is more. A few prototypes a class are usually enough."
        )
    each = np.resize(counts, data.S2)
    checks.whole(f"the sum of {name} over the classes", each.sum(), 1, checks.MAX_NEURONS)
    checks.within_limit("W21", (int(each.sum()), R), checks.MAX_WEIGHTS, f". Lower {name}.")
    return each
