"""Checks of single values and names. Each error says what was expected and what came."""

import math
import numbers
import reprlib
import sys
import warnings
from collections.abc import Iterable, Sequence
from operator import index
from types import FrameType
from typing import Any, SupportsIndex

import numpy as np

from ..text.dialect import worded

MAX_NEURONS = 1_000_000
MAX_CLASSES = 100_000
MAX_WEIGHTS = 100_000_000  # entries of W21, and of W32
MAX_ENTRIES = 500_000_000  # entries of an array that is built from a much smaller input


class _Brief(reprlib.Repr):
    """It writes values as the user would have typed them."""

    def repr_float(self, value: float, level: int) -> str:
        return worded(repr(value), octave=repr(value).removesuffix(".0"))

    def repr_bool(self, value: bool, level: int) -> str:
        return worded(repr(value), octave=repr(value).lower())

    def repr_NoneType(self, value: None, level: int) -> str:
        return worded("None", octave="[]")


def brief(value: object) -> str:
    """Quote a value in an error message without flooding it."""
    shortener = _Brief()
    shortener.maxlist, shortener.maxstring, shortener.maxother = 12, 60, 60
    return shortener.repr(_unwrap(value))


def position(k: SupportsIndex) -> str:
    """Write a position in a message: from 0 in Python, and from 1 in a script."""
    return worded(f"{k} (counting from 0)", octave=str(index(k) + 1))


def entry(name: str, *place: SupportsIndex) -> str:
    """Write an array's entry in a message: P[0, 4] in Python, and P(1, 5) in a script."""
    return worded(
        f"{name}[{listed(place)}]", octave=f"{name}({listed(index(k) + 1 for k in place)})"
    )


def transposed(name: str) -> str:
    """Write an array's transpose in a message."""
    return worded(f"{name}.T", octave=f"{name}'")


def listed(items: Iterable[object], separator: str = ", ", most: int = 20) -> str:
    """List things in a message without flooding it."""
    texts = list(map(str, items))
    return separator.join(texts[:most] + [f"and {len(texts) - most} more"] * (len(texts) > most))


def _unwrap(value: object) -> object:
    # A MATLAB scalar arrives as a 1 x 1 array.
    if isinstance(value, np.ndarray | np.generic) and value.size == 1:
        return value.item()
    return value


def number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """Return a real number from `low` to `high`, ends included."""
    value = _unwrap(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, got {brief(value)}")
    try:
        result = float(value)
    except OverflowError:  # an integer beyond float64
        result = math.nan
    if not low <= result <= high:
        raise ValueError(f"{name} must be {_between(low, high)}, got {brief(value)}")
    return result


def finite(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """Return a finite real number from `low` to `high`."""
    result = number(name, value, low, high)
    if math.isinf(result):
        raise ValueError(f"{name} must be finite, got {result}")
    return result


def whole(name: str, value: object, low: int = 0, high: int = 2**53) -> int:
    """Return a whole number from `low` to `high`; 4.0 counts as 4."""
    result = number(name, value, low, high)
    if not result.is_integer():
        raise ValueError(f"{name} must be a whole number, got {brief(value)}")
    return int(result)


def _between(low: float, high: float) -> str:
    if low == -math.inf:
        return "a real number"
    if high < 2**53:
        return f"from {low:,} to {high:,}"
    return f"at least {low:,}" if high == math.inf else f"at least {low:,} and finite"


def switch(name: str, value: object) -> bool:
    """Return True or False; MATLAB scripts write 1 and 0."""
    value = _unwrap(value)
    if not isinstance(value, numbers.Real) or value not in (0, 1):
        raise TypeError(
            f"{name} must be {brief(True)} or {brief(False)} (or 1 or 0), got {brief(value)}"
        )
    return bool(value)


def choice(name: str, value: Any, choices: Iterable[str]) -> str:
    """Return one of the named choices."""
    choices = list(choices)
    if not isinstance(value, str) or value not in choices:
        raise ValueError(
            f"{name} must be one of {', '.join(map(repr, choices))}, got {brief(value)}"
        )
    return str(value)


def no_such_name(owner: str, name: str, names: Sequence[str]) -> AttributeError:
    """Build the error for a misspelt property, with the closest right spelling."""
    if name.startswith("_"):  # copy, pickle and NumPy probe for special methods
        return AttributeError(name)
    from difflib import get_close_matches

    by_lower_case = {known.lower(): known for known in names}
    close = get_close_matches(name.lower(), by_lower_case, n=1)
    hint = f"Did you mean {by_lower_case[close[0]]!r}?" if close else f"It has: {', '.join(names)}"
    return AttributeError(f"{owner} has no property {name!r}. {hint}")


def size(shape: Sequence[int]) -> str:
    """Write a shape as MATLAB does: 2 x 10."""
    return " x ".join(map(str, shape)) if shape else "a single number"


def within_limit(name: str, shape: Sequence[int], limit: int = MAX_ENTRIES, hint: str = "") -> None:
    """Refuse an array that is too large, before it is allocated."""
    if math.prod(shape) > limit:
        raise ValueError(
            f"{name} would be {size(shape)}, past the limit of {limit:,} entries{hint}"
        )


def warn(message: str | Warning) -> None:
    """Give a warning that points to the user's own line."""
    frame: FrameType | None = sys._getframe()  # noqa: SLF001
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith(("lvqnet.", "contextlib")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
