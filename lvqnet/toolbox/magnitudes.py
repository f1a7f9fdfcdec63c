"""Numbers out of bounds: data too large or small for a distance, and weights that stray."""

from collections.abc import Callable

import numpy as np

from ..core.arrays import Floats
from ..engine import LARGEST
from . import checks, matrices
from .ranges import box_of

REACH = 1000  # a weight has diverged this many box sides away from the data and the start
_SMALLEST = 1e-150  # much below this, the square of a difference vanishes


def _longest_side(box: Floats) -> float:
    return float(max(high - low for low, high in box.tolist()))


def _largest(array: Floats) -> float:
    """Return the largest magnitude, or NaN. On small arrays, `max` takes twice as long."""
    sizes = np.abs(array)
    return float(sizes.item(sizes.argmax()))


def measured(P: Floats, as_matlab: bool = False) -> Floats:
    """Return each input's range, R x 2, once it is sure that the samples have distances."""
    box = box_of(P)
    if not (_largest(box) <= LARGEST and _longest_side(box) >= _SMALLEST):
        require_measurable(P, None, as_matlab)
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
        if 0 < (side := _longest_side(box_of(points))) < _SMALLEST:
            fault = f"P must span {_SMALLEST:g} or more, but its widest input spans {side:g}"
    if fault:
        fault += ". Squared distances cannot tell such neurons apart: rescale P."
        if not as_matlab:
            raise ValueError(fault)
        checks.warn(fault)


def crowded(W21: Floats) -> bool:
    """Whether the neurons are so close together that the samples might be too."""
    first, last = W21[0].tolist(), W21[-1].tolist()
    return all(abs(a - b) < 2 * _SMALLEST for a, b in zip(first, last, strict=True))


def stray_test(box: Floats, start: Floats) -> Callable[[Floats], bool]:
    """Return a test of whether a weight has overflowed, or run far from the data and the start."""
    start, surely_near = start.copy(), REACH * _longest_side(box)

    def strays(W21: Floats) -> bool:
        if _largest(W21 - start) < surely_near:
            return False
        both = box_of(np.column_stack([box, start.T]))
        beyond = np.maximum(both[:, 0] - W21, W21 - both[:, 1]).max()
        return not (np.isfinite(W21).all() and beyond <= REACH * _longest_side(both))

    return strays
