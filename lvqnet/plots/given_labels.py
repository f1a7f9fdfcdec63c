"""The targets and outputs that users give to `plotconfusion` and `plotroc`."""

from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes

from .. import checks
from ..checks import matrices
from ..checks.names import checked_names, row_names
from ..core.arrays import Ints
from ..core.layers import NO_CLASS
from ..toolbox.encoding import target_classes, unmasked

_Labels: TypeAlias = dict[str, Any]  # a vector of numbers or of text for T1, Y1, T2, Y2, ...
_MOST_CELLS = 25_000_000


def titled_sets(function: str, arguments: list[Any]) -> tuple[list[Any], list[str]]:
    """Split a function's arguments into pairs of T and Y, and their titles, which may be empty."""
    pairs, titles = list[Any](), list[str]()
    while arguments:
        if len(arguments) < 2 or any(isinstance(part, str | Axes) for part in arguments[:2]):
            raise TypeError(
                f"{function} takes (T, Y), or titled sets: (T1, Y1, 'Train', T2, Y2, 'Test'), "
                f"but set {len(pairs) + 1} is {checks.brief(arguments[:2])}"
            )
        T, Y, *arguments = arguments
        pairs.append((T, Y))
        titles.append(arguments.pop(0) if arguments and isinstance(arguments[0], str) else "")
    return pairs, titles


def confusion_counts(pairs: list[Any], classNames: object) -> tuple[list[Ints], list[str]]:
    """Return a matrix of outputs by targets for each pair, and the names of the classes they share.

    A matrix has a last row for the outputs of no class, if there are any.
    """
    given, rows = _Labels(), dict[str, int]()
    for n, (T, Y) in enumerate(pairs, 1):
        t, y = (f"T{n}", f"Y{n}") if len(pairs) > 1 else ("T", "Y")
        targets, rows[t] = _read(t, T)
        outputs, rows[y] = _read(y, Y, is_one_sample=len(targets) == 1)
        if len(targets) != len(outputs):
            raise ValueError(
                f"{t} and {y} must have one column or label for each sample, got "
                f"{checks.size(np.shape(T))} and {checks.size(np.shape(Y))}"
            )
        if not (kept := targets == targets).any():  # NaN is not: a mask leaves its sample out
            raise ValueError(f"{t} must have at least one sample, got only NaN")
        given |= {t: targets[kept], y: outputs[kept]}
    S2, S2_of_T = max(rows.values()), next(iter(rows.values()))
    if {*rows.values()} - {0, S2}:
        found = checks.listed(f"{name} has {count}" for name, count in rows.items() if count)
        raise ValueError(f"targets and outputs must all have one row a class, but {found}")
    names = checked_names("classNames", classNames, S2 or None)
    names = row_names(pairs[0][0]) if names is None and S2_of_T else names

    if any(labels.dtype.kind == "U" for labels in given.values()):
        given, names = _text_as_classes(given, names)
    elif not S2:
        given, names = _numbers_as_classes(given, names)
    S2 = len(names or ()) or S2  # still 0 for bare class numbers, which show only those that occur
    numbers = [_class_numbers(name, labels, S2) for name, labels in given.items()]
    classes = np.arange(1, S2 + 1) if S2 else np.setdiff1d(np.concatenate(numbers), NO_CLASS)
    checks.within_limit("the confusion matrix", (len(classes), len(classes)), _MOST_CELLS)
    counts = [_counts(*pair, classes) for pair in zip(numbers[::2], numbers[1::2], strict=True)]
    return counts, names or [str(k) for k in classes]


def _read(name: str, value: Any, is_one_sample: bool | None = None) -> tuple[Any, int]:
    """Return a label for each sample, and S2 if they came as columns, or else 0.

    A single column holds labels, unless it is one sample's: by default, if it is a target.
    """
    try:
        array = matrices.matrix(name, value, vector="row")
    except TypeError:
        text = np.asarray(value, object)
        is_vector = text.size == max(text.shape, default=0)
        if not (is_vector and all(isinstance(label, str) for label in text.flat)):
            raise TypeError(
                f"{name} must hold a column of numbers for each sample, or labels that are all "
                f"numbers or all text, got {checks.brief(value)}"
            ) from None
        return text.ravel().astype(str), 0
    if is_one_sample is None:
        is_one_sample = np.count_nonzero(array) == 1 and array.sum() == 1
    if len(array) == 1 or (array.shape[1] == 1 and not is_one_sample):
        row = array.reshape(1, -1)
        matrices.require_finite(name, np.where(np.isnan(row) & name.startswith("T"), 0, row))
        return row[0], 0
    if name.startswith("T"):
        array, masked = unmasked(array)
        return np.where(masked, np.nan, target_classes(array, name)), len(array)
    winners = matrices.rankable(name, array).argmax(axis=0) + 1
    return np.where(array.any(axis=0), winners, NO_CLASS), len(array)


def _text_as_classes(given: _Labels, names: list[str] | None) -> tuple[_Labels, list[str]]:
    texts = {name: labels.tolist() for name, labels in given.items() if labels.dtype.kind == "U"}
    if names is None and len(texts) < len(given):
        raise ValueError("classNames must be given, to match text labels with numbered classes")
    names = names or sorted(set().union(*texts.values()))
    number_of = {name: k for k, name in enumerate(names, 1)}
    for name, labels in texts.items():
        if unknown := {*labels} - {*names}:
            raise ValueError(
                f"{name} must hold labels from classNames, {checks.brief(names)}, "
                f"got {min(unknown)!r}"
            )
        given[name] = np.array([number_of[label] for label in labels])
    return given, names


def _numbers_as_classes(given: _Labels, names: list[str] | None) -> tuple[_Labels, Any]:
    """Renumber labels that cannot be classes: a target is below 1, or an output between 0 and 1."""
    vectors = list(given.values())
    targets, values = np.concatenate(vectors[::2]), np.unique(np.concatenate(vectors))
    if targets.min() >= 1 and not ((values > 0) & (values < 1)).any():
        return given, names
    if np.isin(targets, [0, 1]).all() and values[0] >= 0 and values[-1] <= 1:
        given, values = {name: row >= 0.5 for name, row in given.items()}, np.arange(2.0)
    if (fractions := values[values % 1 != 0]).size:
        raise ValueError(f"labels must be whole numbers or text, got {fractions[0]:g}")
    if names and values[0] == 0 and values[-1] < len(names):
        values = np.arange(len(names), dtype=float)
    names = checked_names("classNames", names, len(values)) or [f"{x:.0f}" for x in values]
    return {name: np.searchsorted(values, row) + 1 for name, row in given.items()}, names


def _class_numbers(name: str, labels: Any, S2: int) -> Ints:
    lowest, highest = 1 if name.startswith("T") else NO_CLASS, S2 or checks.MAX_CLASSES
    if (wrong := (labels < lowest) | (labels > highest) | (labels % 1 != 0)).any():
        raise ValueError(
            f"{name} must hold class numbers from 1 to {highest:,}, but position "
            f"{checks.position(wrong.argmax())} has {labels[wrong.argmax()]:g}"
        )
    return np.asarray(labels, np.int64)


def _counts(targets: Ints, outputs: Ints, classes: Ints) -> Ints:
    S2 = len(classes)
    rows = np.where(outputs == NO_CLASS, S2, np.searchsorted(classes, outputs))
    cells = rows * S2 + np.searchsorted(classes, targets)
    return np.bincount(cells, minlength=max(S2, rows.max() + 1) * S2).reshape(-1, S2)
