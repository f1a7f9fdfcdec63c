"""Typos and fill values: the rare samples that lie far from all the rest."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ..core.arrays import Flags, Floats, Ints
from ..toolbox.scaling import only_rounding

_FAR = 20.01  # times the usual spread; not whole, so that no round value lies on the edge
_UNMEASURABLE = 1e12  # this far out, rounding leaves a sample equally far from every prototype
_VALUES_AT_ONCE = 2**15  # they then stay in the CPU's cache

Place: TypeAlias = Callable[[Any, Any], str]  # how an error refers to input r of sample q
IN_ROWS: Place = "X[{1}, {0}]".format


def standardising(P: Floats) -> tuple[Floats, Floats]:
    """Return each input's mean and standard deviation, without its wild values.

    An input that is constant, but for rounding, has a deviation of 0.
    """
    step = max(1, _VALUES_AT_ONCE // P.shape[1])
    parts = [_standardising(np.ascontiguousarray(P[r : r + step])) for r in range(0, len(P), step)]
    centre, scale = np.hstack(parts)
    return centre, scale


@np.errstate(all="ignore")  # a constant input has no spread, and a wild value may overflow
def _standardising(P: Floats) -> Floats:
    distinct = np.sort(P)
    is_constant = only_rounding(distinct[:, 0], distinct[:, -1])
    distinct[:, 1:][distinct[:, 1:] == distinct[:, :-1]] = np.inf
    count = np.isfinite(distinct).sum(axis=1, keepdims=True)

    offsets = P - (middle := _medians(distinct, count))
    # Counting each value once gives a mostly constant input a spread too.
    spread = _medians(np.abs(distinct - middle), count).clip(_of_most(np.abs(offsets))[:, None])
    # A few values are levels, such as 0, 1 and the mean that filled the gaps.
    is_usual = np.abs(offsets) < spread * np.where(count > 4, _FAR, _FAR**4)
    usual = np.where(is_usual, offsets / spread, 0)
    mean = usual.sum(axis=1, keepdims=True) / is_usual.sum(axis=1, keepdims=True)
    variance = (((usual - mean) * is_usual) ** 2).sum(axis=1) / is_usual.sum(axis=1)
    found = (middle + mean * spread).ravel(), np.sqrt(variance) * spread.ravel()
    return np.where(is_constant, (P[:, 0], np.zeros(len(P))), found)


def outliers(P: Floats, targets: Ints) -> Flags:
    """Flag the samples that lie far from nine in ten of all, and from most of their own class."""
    sizes = _offsets(P, np.ones(len(P))).max(axis=0)
    reach = _FAR * _of_most(sizes[sizes > 0]) if sizes.any() else 0
    is_outlier: Flags = sizes > reach
    is_mostly_far = 2 * np.bincount(targets, is_outlier) > np.bincount(targets)
    return is_outlier & ~is_mostly_far[targets]


def refuse_fill_values(P: Floats, scale: Floats, positions: Ints, place: Place) -> None:
    """Refuse a value that is absurdly far from the others, once each input is divided by `scale`.

    `positions` are the samples' places among those that the user gave.
    """
    offsets = _offsets(P, scale)
    sizes = offsets.max(axis=0)
    if sizes.any() and not sizes.max() / _UNMEASURABLE < np.median(sizes[sizes > 0]):
        r, q = np.unravel_index(offsets.argmax(), P.shape)
        raise _fill_value_error(place(r, positions[q]), P[r, q])


def refuse_beyond(P: Floats, magnitudes: Floats | float) -> None:
    """Refuse an estimator's sample that dwarfs its training data, in all or input by input."""
    limits = 100 * _UNMEASURABLE * np.asarray(magnitudes)  # all that was accepted then must pass
    if max(P.max(), -P.min()) > limits.min() and len(places := np.argwhere(np.abs(P.T) > limits)):
        q, r = places[0]
        raise _fill_value_error(IN_ROWS(r, q), P[r, q])


def _fill_value_error(place: str, value: float) -> ValueError:
    return ValueError(
        f"{place} is {value:g}, over {_UNMEASURABLE:g} times as far out as the usual values, so no "
        "prototype is measurably nearer to it than another. If it marks a gap, fill the gap in or "
        "drop the sample."
    )


def _medians(rows: Floats, count: Ints) -> Floats:
    """Return the median of each row's `count` least values: R x 1. It outruns `np.median`."""
    middles = np.take_along_axis(np.sort(rows), np.hstack([count - 1, count]) // 2, axis=1)
    return np.asarray(middles.mean(axis=1, keepdims=True))


def _of_most(sizes: Floats) -> Floats:
    """Return the size that nine in ten do not exceed, along the last axis."""
    rank = int(0.9 * (sizes.shape[-1] - 1))
    return np.partition(sizes, rank)[..., rank]


def _offsets(P: Floats, scale: Floats) -> Floats:
    """Return how far each value is from its input's median, in units of `scale`."""
    some = P[:, :: 1 + P.shape[1] // 999]
    offsets = P - _medians(some, np.full((len(P), 1), some.shape[1]))
    with np.errstate(over="ignore"):
        offsets /= scale[:, None]
    return np.abs(offsets, out=offsets)
