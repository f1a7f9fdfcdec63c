"""The range of each input: finding it, its midpoint, and mapping it to another."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import checks, matrices
from .arrays import Floats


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
    P = matrices.finite_matrix("P", P, vector="row")
    return np.column_stack([P.min(axis=1), P.max(axis=1)])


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
    low, high = minmax(matrices.finite_matrix("PR", PR, vector="row")).T
    checks.within_limit("W21", (S1, len(low)), checks.MAX_WEIGHTS)
    with np.errstate(over="ignore"):
        middle = (low + high) / 2
    return np.tile(np.where(np.isinf(middle), low / 2 + high / 2, middle), (S1, 1))


class MinMaxSettings(NamedTuple):
    """What `mapminmax` measured: row i maps xmin[i]..xmax[i] to ymin..ymax."""

    xmin: Floats
    xmax: Floats
    ymin: float
    ymax: float

    def apply(self, X: ArrayLike) -> Floats:
        """Map further samples, shape (R, Q), in the same way."""
        return self._map("X", X, (self.xmin, self.xmax), (self.ymin, self.ymax))

    def reverse(self, Y: ArrayLike) -> Floats:
        """Map samples, shape (R, Q), back to their first range."""
        return self._map("Y", Y, (self.ymin, self.ymax), (self.xmin, self.xmax))

    def _map(self, name: str, value: ArrayLike, old: Any, new: Any) -> Floats:
        X = matrices.require_finite(name, matrices.inputs(value, len(self.xmin), name)).T
        with np.errstate(divide="ignore", invalid="ignore"):
            mapped = (new[1] - new[0]) * (X - old[0]) / (old[1] - old[0]) + new[0]
        return np.where(self.xmin == self.xmax, X, mapped).T


class Mapped(NamedTuple):
    """The two outputs of `mapminmax`."""

    y: Floats
    settings: MinMaxSettings


def mapminmax(x: Any, ymin: Any = -1.0, ymax: Any = 1.0) -> Any:
    """Map each row to the range ymin..ymax. A constant row stays as it is.

    ``mapminmax("apply", X, settings)`` maps further samples in the same way, and
    ``mapminmax("reverse", Y, settings)`` maps them back. Both return one array.

    Parameters
    ----------
    x : array_like, shape (R, Q)
        A 1-D array is one row.
    ymin, ymax : float

    Returns
    -------
    y : ndarray, shape (R, Q)
    settings : MinMaxSettings

    Examples
    --------
    >>> y, settings = mapminmax([[1, 2, 5]])
    >>> y
    array([[-1. , -0.5,  1. ]])
    >>> mapminmax("apply", [[3, 7]], settings)
    array([[0., 2.]])
    """
    if isinstance(x, str):
        action = checks.choice("mapminmax's first argument", x, ["apply", "reverse"])
        data, settings = ymin, ymax
        if not isinstance(settings, MinMaxSettings):
            raise TypeError(
                f"settings must be the second output of mapminmax(x), got {checks.brief(settings)}"
            )
        return settings.apply(data) if action == "apply" else settings.reverse(data)
    ymin, ymax = checks.finite("ymin", ymin), checks.finite("ymax", ymax)
    if ymax <= ymin:
        raise ValueError(f"ymax must be above ymin, got ymin = {ymin} and ymax = {ymax}")
    x = matrices.finite_matrix("x", x, vector="row")
    settings = MinMaxSettings(x.min(axis=1), x.max(axis=1), ymin, ymax)
    return Mapped(settings.apply(x), settings)
