"""MATLAB's processing functions, `mapminmax` and `mapstd`, which put the inputs on one scale."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import matrices
from ..core.arrays import Flags, Floats


class Scaling:
    """The settings of a processing function. Each maps x to (x - xoffset) * gain + yoffset."""

    name: str
    xrows: int
    gain: Floats
    xoffset: Floats

    def __post_init__(self) -> None:
        if len(bad := np.flatnonzero(~((self.gain > 0) & (self.gain < np.inf)))):
            raise ValueError(
                f"{self.name} needs each input's spread to be positive and within float64's reach, "
                f"but input {checks.position(bad[0])} would be multiplied by {self.gain[bad[0]]:g}"
            )

    def _target(self) -> tuple[float, Flags]:
        """Return yoffset, and which rows were constant."""
        raise NotImplementedError

    def terms(self) -> tuple[Floats, Floats, Floats]:
        """Return xoffset, gain and yoffset as R x 1 columns. They leave a constant row as it is."""
        yoffset, is_constant = self._target()
        xoffset = np.where(is_constant, 0.0, self.xoffset)
        return xoffset[:, None], self.gain[:, None], np.where(is_constant, 0.0, yoffset)[:, None]

    def apply(self, X: ArrayLike) -> Floats:
        """Map further samples, shape (R, Q), in the same way."""
        return self.mapped(self._checked("X", X))

    def mapped(self, X: Floats) -> Floats:
        """`apply`, without the checks."""
        xoffset, gain, yoffset = self.terms()
        Y = X - xoffset
        Y *= gain
        Y += yoffset
        return Y

    def reverse(self, Y: ArrayLike) -> Floats:
        """Map samples, shape (R, Q), back to their first units."""
        xoffset, gain, yoffset = self.terms()
        return (self._checked("Y", Y) - yoffset) / gain + xoffset

    def _checked(self, name: str, value: ArrayLike) -> Floats:
        return matrices.require_finite(name, matrices.inputs(value, self.xrows, name))


@dataclass(frozen=True, eq=False)
class MinMaxSettings(Scaling):
    """What `mapminmax` measured, under MATLAB's names. Each row's xmin..xmax maps to ymin..ymax."""

    xmin: Floats
    xmax: Floats
    xrange: Floats
    ymin: float
    ymax: float
    yrange: float
    xrows: int
    yrows: int
    gain: Floats
    xoffset: Floats
    name: str = "mapminmax"
    no_change: bool = False

    def _target(self) -> tuple[float, Flags]:
        return self.ymin, self.xrange == 0


@dataclass(frozen=True, eq=False)
class StdSettings(Scaling):
    """What `mapstd` measured, under MATLAB's names. Each row's xmean, xstd map to ymean, ystd."""

    xmean: Floats
    xstd: Floats
    ymean: float
    ystd: float
    xrows: int
    yrows: int
    gain: Floats
    xoffset: Floats
    name: str = "mapstd"
    no_change: bool = False

    def _target(self) -> tuple[float, Flags]:
        return self.ymean, self.xstd == 0


@np.errstate(over="ignore")
def minmax_settings(xmin: Floats, xmax: Floats, ymin: Any = -1.0, ymax: Any = 1.0) -> Scaling:
    """Return the settings that map each row's xmin..xmax to ymin..ymax."""
    ymin, ymax = checks.finite("ymin", ymin), checks.finite("ymax", ymax)
    if ymax <= ymin:
        raise ValueError(f"ymax must be above ymin, got ymin = {ymin} and ymax = {ymax}")
    xrange, yrange, R = xmax - xmin, ymax - ymin, len(xmin)
    gain = yrange / np.where(xrange == 0, yrange, xrange)
    xoffset = np.where(xrange == 0, ymin, xmin)
    return MinMaxSettings(xmin, xmax, xrange, ymin, ymax, yrange, R, R, gain, xoffset)


@np.errstate(over="ignore")
def std_settings(xmean: Floats, xstd: Floats, ymean: Any = 0.0, ystd: Any = 1.0) -> Scaling:
    """Return the settings that map each row's xmean and xstd to ymean and ystd."""
    ymean, ystd = checks.finite("ymean", ymean), checks.finite("ystd", ystd)
    if ystd <= 0:
        raise ValueError(f"ystd must be above 0, got {ystd}")
    gain, R = ystd / np.where(xstd == 0, ystd, xstd), len(xmean)
    return StdSettings(xmean, xstd, ymean, ystd, R, R, gain, np.where(xstd == 0, ymean, xmean))


def _extremes(x: Floats) -> tuple[Floats, Floats]:
    return x.min(axis=1), x.max(axis=1)


@np.errstate(over="ignore", invalid="ignore")
def _mean_and_deviation(x: Floats) -> tuple[Floats, Floats]:
    x = np.ascontiguousarray(x)  # NumPy's order of summing follows the layout in memory
    deviation = x.std(axis=1, ddof=min(1, x.shape[1] - 1))
    return x.mean(axis=1), np.where(np.ptp(x, axis=1) == 0, 0.0, deviation)  # a mean rounds


class _ProcessFcn(NamedTuple):
    measure: Callable[[Floats], tuple[Floats, Floats]]
    settings: Callable[..., Scaling]
    fields: tuple[str, str, str, str]  # the arguments of `settings`


PROCESS_FCNS = {
    "mapminmax": _ProcessFcn(_extremes, minmax_settings, ("xmin", "xmax", "ymin", "ymax")),
    "mapstd": _ProcessFcn(_mean_and_deviation, std_settings, ("xmean", "xstd", "ymean", "ystd")),
}


@np.errstate(over="ignore")
def only_rounding(low: Floats, high: Floats) -> Flags:
    """Flag the ranges so narrow that an input is constant, but for rounding."""
    return high - low <= 4 * np.spacing(np.maximum(np.abs(low), np.abs(high)))


def without_rounding(x: Floats) -> Floats:
    """Make constant the rows that vary by rounding alone, which scaling would blow up."""
    low, high = _extremes(x)
    is_noise = only_rounding(low, high) & (low < high)
    return np.where(is_noise[:, None], low[:, None], x) if is_noise.any() else x


def learned_from(processFcn: str, x: Floats, *targets: Any) -> Scaling:
    """Return a processing function's settings for finite samples."""
    function = PROCESS_FCNS[processFcn]
    return function.settings(*function.measure(x), *targets)


def as_scaling(processFcn: str, settings: Any) -> Scaling:
    """Check settings: our own, or MATLAB's struct as a dict or as `scipy.io.loadmat` gives it."""
    if isinstance(settings, Scaling) and settings.name == processFcn:
        return settings
    if isinstance(settings, np.ndarray) and settings.dtype == object and settings.size == 1:
        settings = settings.item()
    if isinstance(settings, np.ndarray | np.void) and settings.dtype.names and settings.size == 1:
        given: Mapping[str, Any] = dict(zip(settings.dtype.names, settings.item(), strict=True))
    else:
        given = settings if isinstance(settings, Mapping) else getattr(settings, "__dict__", {})
    function = PROCESS_FCNS[processFcn]
    if not set(function.fields) <= set(given):
        raise TypeError(
            f"settings must be the second output of {processFcn}(x), with the fields "
            f"{', '.join(function.fields)}, got {checks.brief(settings)}"
        )
    first, second = (matrices.vector(f"settings.{x}", given[x]).copy() for x in function.fields[:2])
    if len(first) != len(second) or not np.isfinite([*first, *second]).all():
        raise ValueError(
            f"settings.{' and '.join(function.fields[:2])} must each hold a finite number for "
            f"every input, got {checks.brief(first.tolist())} and {checks.brief(second.tolist())}"
        )
    return function.settings(first, second, *(given[name] for name in function.fields[2:]))


class Mapped(NamedTuple):
    """The two outputs of `mapminmax` and `mapstd`."""

    y: Floats
    settings: Scaling


def _mapped(processFcn: str, x: Any, second: Any, third: Any) -> Any:
    if isinstance(x, str):
        action = checks.choice(f"{processFcn}'s first argument", x, ["apply", "reverse"])
        return getattr(as_scaling(processFcn, third), action)(second)
    x = matrices.finite_matrix("x", x, vector="row")
    settings = learned_from(processFcn, x, second, third)
    return Mapped(settings.apply(x), settings)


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
    return _mapped("mapminmax", x, ymin, ymax)


def mapstd(x: Any, ymean: Any = 0.0, ystd: Any = 1.0) -> Any:
    """Give each row the mean `ymean` and the standard deviation `ystd`.

    The deviation divides by Q - 1, as in MATLAB. A constant row stays as it is.
    ``mapstd("apply", X, settings)`` maps further samples in the same way, and
    ``mapstd("reverse", Y, settings)`` maps them back. Both return one array.

    Parameters
    ----------
    x : array_like, shape (R, Q)
        A 1-D array is one row.
    ymean, ystd : float

    Returns
    -------
    y : ndarray, shape (R, Q)
    settings : StdSettings

    Examples
    --------
    >>> y, settings = mapstd([[1, 3, 5]])
    >>> y
    array([[-1.,  0.,  1.]])
    >>> mapstd("reverse", [[2]], settings)
    array([[7.]])
    """
    return _mapped("mapstd", x, ymean, ystd)
