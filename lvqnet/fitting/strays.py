"""Typos and fill values: the rare samples that lie far from all the rest."""

import numpy as np

from ..core.arrays import Flags, Floats, Ints

_FAR = 30  # times the usual spread
_UNMEASURABLE = 1e12  # this far out, rounding leaves a sample equally far from every prototype


def standardising(P: Floats) -> tuple[Floats, Floats]:
    """Return each input's mean and standard deviation, without its stray values.

    An input that is constant, but for rounding, has a deviation of 0.
    """
    centre, scale = P[:, 0].copy(), np.zeros(len(P))
    for r, values in enumerate(P):
        distinct = np.unique(values)  # so that a mostly constant input has a spread too
        if np.ptp(distinct) > 4 * np.spacing(np.abs(distinct).max()):
            middle = np.median(distinct)
            spread = np.median(np.abs(distinct - middle))
            usual = (values - middle) / spread
            usual = usual[np.abs(usual) < _FAR + 1e-3]  # whole numbers keep clear of this edge
            centre[r], scale[r] = middle + usual.mean() * spread, usual.std() * spread
    return centre, scale


def strays(P: Floats, targets: Ints) -> Flags:
    """Flag the samples that lie far from nine in ten of all, and from most of their own class."""
    sizes = _sizes(P)
    reach = _FAR * np.quantile(sizes[sizes > 0], 0.9, method="lower") if sizes.any() else 0
    is_stray: Flags = sizes > reach
    is_mostly_far = 2 * np.bincount(targets, is_stray) > np.bincount(targets)
    return is_stray & ~is_mostly_far[targets]


def unmeasurable(P: Floats) -> tuple[int, int] | None:
    """Return the input and sample of a value that is absurdly far from the others, if any."""
    sizes = _sizes(P)
    if not sizes.any() or sizes.max() / _UNMEASURABLE < np.median(sizes[sizes > 0]):
        return None
    q = int(sizes.argmax())
    return int(np.abs(P[:, q] - np.median(P, axis=1)).argmax()), q


def fill_value_error(place: str, value: float) -> ValueError:
    """Build the refusal of an unmeasurable value."""
    return ValueError(
        f"{place} is {value:g}, over {_UNMEASURABLE:g} times as far out as the usual values, so no "
        "prototype is measurably nearer to it than another. If it marks a gap, fill the gap in or "
        "drop the sample."
    )


def _sizes(P: Floats) -> Floats:
    """Return how far each sample is from the median one, along the input where that is most."""
    sizes = np.zeros(P.shape[1])
    for values, middle in zip(P, np.median(P[:, :: 1 + P.shape[1] // 999], axis=1), strict=True):
        np.maximum(sizes, np.abs(values - middle), out=sizes)
    return sizes
