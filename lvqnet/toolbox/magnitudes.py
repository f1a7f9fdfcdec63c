"""Refusing numbers whose distances float64 cannot hold: every neuron would tie."""

import numpy as np

from ..core.arrays import Floats
from ..engine import LARGEST
from . import checks, matrices

_SMALLEST = 1e-150  # much below this, the square of a difference vanishes


def box_of(P: Floats) -> Floats:
    """Return each row's least and greatest value, R x 2, and refuse NaN and Inf."""
    box = np.empty((len(P), 2))
    P.min(axis=1, out=box[:, 0])
    P.max(axis=1, out=box[:, 1])
    if not np.isfinite(box).all():
        matrices.require_finite("P", P)
    return box


def require_measurable(P: Floats, W21: Floats | None = None, as_matlab: bool = False) -> None:
    """Refuse NaN, Inf, and values too large or too close together for a distance.

    MATLAB's mode only warns of the last two, because it keeps MATLAB's result.
    """
    if P.size == 0:
        return
    low, high, fault = P.min(), P.max(), None
    if not -LARGEST <= low <= high <= LARGEST:
        matrices.require_finite("P", P)
        r, q = np.unravel_index(np.abs(P).argmax(), P.shape)
        fault = f"P must hold values within ±{LARGEST:g}, but P[{r}, {q}] is {P[r, q]:g}"
    elif W21 is None or crowded(W21):
        points = P if W21 is None else np.column_stack([box_of(P), W21.T])
        if 0 < (side := np.ptp(points, axis=1).max()) < _SMALLEST:
            fault = f"P must span {_SMALLEST:g} or more, but its widest input spans {side:g}"
    if fault:
        fault += ". Squared distances cannot tell such neurons apart: rescale P."
        if not as_matlab:
            raise ValueError(fault)
        checks.warn(fault)


def crowded(W21: Floats) -> bool:
    """Whether the neurons are so close together that the samples might be too."""
    with np.errstate(over="ignore"):
        return bool(np.abs(W21[-1] - W21[0]).max() < _SMALLEST)
