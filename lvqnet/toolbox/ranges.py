"""The range of each input, its midpoint, and the values and weights that lie out of bounds."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import matrices
from ..core.arrays import Floats
from ..engine import LARGEST
from ..text.dialect import worded
from .mode import SAFE, Mode

REACH = 1000  # a weight has diverged this many box sides away from the data and the start
_SMALLEST = 1e-150  # much below this, the square of a difference vanishes
_FEW = 10  # points, which nearly always show that data are spread out, without a pass over them


def minmax(P: ArrayLike) -> Floats:
    """Return the smallest and largest value of each row.

    Parameters
    ----------
    P : array_like, shape (R, Q)
        A 1-D array is one row.

    Returns
    -------
    ndarray, shape (R, 2)

    Examples
    --------
    >>> minmax([[0, 1, 2], [-1, -2, 5]])
    array([[ 0.,  2.],
           [-2.,  5.]])
    """
    return box_of(matrices.finite_matrix("P", P, vector="row")).copy()


def box_of(P: Floats) -> Floats:
    """`minmax`, without the checks."""
    return np.array([np.minimum.reduce(P, axis=1), np.maximum.reduce(P, axis=1)]).T


def midpoint(S1: int, PR: ArrayLike) -> Floats:
    """Return weights with every neuron at the middle of each input's range.

    Parameters
    ----------
    S1 : int
        The number of neurons.
    PR : array_like, shape (R, 2) or (R, Q)
        Ranges, or data.

    Returns
    -------
    ndarray, shape (S1, R)

    Examples
    --------
    >>> midpoint(2, [[0, 1], [-2, 2]])
    array([[0.5, 0. ],
           [0.5, 0. ]])
    """
    S1 = checks.whole("S1", S1, 1, checks.MAX_NEURONS)
    return at_middle(S1, box_of(matrices.finite_matrix("PR", PR, vector="row")))


def at_middle(S1: int, ranges: Floats) -> Floats:
    """`midpoint`, for checked ranges."""
    checks.within_limit("W21", (S1, len(ranges)), checks.MAX_WEIGHTS)
    low, high = ranges.T
    with np.errstate(over="ignore"):
        middle = (low + high) / 2
    return np.full((S1, len(ranges)), np.where(np.isinf(middle), low / 2 + high / 2, middle))


def _longest_side(box: Floats) -> float:
    return float(max(high - low for low, high in box.tolist()))


def are_apart(points: Floats) -> bool:
    """Whether the first few columns already lie far enough apart for a distance."""
    return _longest_side(box_of(points[:, :_FEW])) >= _SMALLEST


def sample_entry(r: SupportsIndex, q: SupportsIndex) -> str:
    """Say where a value is among the samples. The command's users have no P."""
    return worded(checks.entry("P", r, q), shell=f"input {r} of sample {checks.position(q)}")


def require_measurable(P: Floats, W21: Floats | None = None, mode: Mode = SAFE) -> None:
    """Refuse NaN, Inf, and values too large or too close together for a distance.

    MATLAB's mode only warns of the last two, because it keeps MATLAB's result.
    """
    if P.size == 0:
        return
    fault, name = None, worded("P", shell="the samples")
    if not max(-P.min(), P.max()) <= LARGEST:
        matrices.require_finite("P", P)
        r, q = np.unravel_index(np.abs(P).argmax(), P.shape)
        place = sample_entry(r, q)
        fault = f"{name} must hold values within ±{LARGEST:g}, but {place} is {P[r, q]:g}"
    elif not are_apart(P if W21 is None else W21.T):
        points = P if W21 is None else np.column_stack([box_of(P), W21.T])
        if 0 < (side := _longest_side(box_of(points))) < _SMALLEST:
            fault = f"{name} must span {_SMALLEST:g} or more, but its widest input spans {side:g}"
    if fault:
        fault += ". Squared distances cannot tell such neurons apart: change the units."
        if mode.refuses_extremes:
            raise ValueError(fault)
        checks.warn(fault)


def divergence_test(
    P: Floats, start: Floats, home: Floats, sides: float = REACH
) -> Callable[[Floats], bool]:
    """Return a test of whether a weight has overflowed, or moved far out of a box.

    The box holds P and the points `home`, and far is `sides` times its longest side.
    """
    start, home = start.copy(), home.copy()

    @cache
    def box(samples: int) -> tuple[Floats, Floats, float]:
        ranges = box_of(np.column_stack([box_of(P[:, :samples]), home]))
        return ranges[:, 0], ranges[:, 1], min(sides * _longest_side(ranges), np.finfo(float).max)

    def has_run_away(W21: Floats) -> bool:
        if np.abs(W21 - home[:, 0]).max() <= box(_FEW)[2]:  # as nearly always, with no pass over P
            return False
        low, high, reach = box(P.shape[1])
        before, now = (np.maximum(low - W, W - high) for W in (start, W21))
        return not (now <= np.maximum(before, reach)).all()

    return has_run_away
