"""The names of a network's inputs and classes."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .. import checks
from ..core.arrays import Ints
from ..text.spelling import positions_of


def checked_names(name: str, value: Any, count: int | None = None) -> list[str] | None:
    """Return a list of text, or None. Without a `count`, any length will do."""
    if value is None:
        return None
    is_listing = isinstance(value, Iterable) and not isinstance(value, str | bytes | dict | set)
    names = list(value) if is_listing else [None]
    if not all(isinstance(item, str) for item in names):
        raise TypeError(
            f"{name} must be a list of text, or {checks.brief(None)}, got {checks.brief(value)}"
        )
    if count is not None and len(names) != count:
        raise ValueError(f"{name} must hold {count} names, got {len(names)}: {checks.brief(names)}")
    return [str(item) for item in names]


def row_names(table: Any) -> list[str] | None:
    """Return the index of a DataFrame or a Series, if it is text."""
    index = getattr(table, "index", None)
    if isinstance(index, Iterable) and all(isinstance(label, str) for label in index):
        return [str(label) for label in index] or None
    return None


def matching_order(wanted: Sequence[str], given: Sequence[str]) -> Ints | None:
    """Return where each wanted name is; None if the names differ. Repeats match by position."""
    if sorted(wanted) != sorted(given):
        return None
    order, positions = np.empty(len(given), np.int64), range(len(given))
    order[sorted(positions, key=wanted.__getitem__)] = sorted(positions, key=given.__getitem__)
    return order


def class_order(name: str, given: Sequence[str], classNames: Sequence[str]) -> Ints:
    """Return which of a network's classes, from 0, each named row is. Other names are refused."""
    if (order := matching_order(given, classNames)) is not None:
        return order
    found = positions_of(given, classNames)
    if {*found} != {*range(len(given))}:
        raise ValueError(
            f"{name}'s rows are named {checks.listed(map(repr, given))}, but the classes are "
            f"{checks.listed(map(repr, classNames))}. Rename them, or to match by position, pass "
            f"{name}.to_numpy()."
        )
    return np.array(found, np.int64)


def in_class_order(name: str, value: Any, classNames: Sequence[str] | None) -> Any:
    """Put a DataFrame's named rows in the order of the classes. Anything else stays as it is."""
    given = row_names(value)
    if not (given and classNames and len(given) == len(classNames)):
        return value
    return value.iloc[np.argsort(class_order(name, given, classNames))]


def class_label(classNames: Sequence[str] | None, k: int) -> str:
    """Return what to call class k: its name, or "class 3"."""
    if k == 0:
        return "no class"
    return classNames[k - 1] if classNames else f"class {k}"
