"""Turning targets and outputs, given as columns or as labels, into shared class numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..checks import matrices
from ..checks.names import checked_names, row_names
from ..core.arrays import Ints
from ..core.layers import NO_CLASS
from ..toolbox.encoding import target_classes, unmasked


class Classified(NamedTuple):
    """Sets of samples that have been classified."""

    sets: list[tuple[Ints, Ints]]  # each set's target and output classes; an output may be NO_CLASS
    names: dict[int, str]  # the classes to show


class _Argument(NamedTuple):
    name: str
    labels: Any  # a vector of numbers or of text
    rows: int = 0  # S2, if it came as columns


def classified(pairs: Sequence[tuple[Any, Any]], classNames: object) -> Classified:
    """Check pairs of T and Y, and settle one list of classes for them all."""
    given = []
    for n, (T, Y) in enumerate(pairs, 1):
        suffix = str(n) if len(pairs) > 1 else ""
        targets = _read(f"T{suffix}", T)
        outputs = _read(f"Y{suffix}", Y, is_one_sample=len(targets.labels) == 1)
        if len(targets.labels) != len(outputs.labels):
            raise ValueError(
                f"T{suffix} and Y{suffix} must have one column or label for each sample, got "
                f"{checks.size(np.shape(T))} and {checks.size(np.shape(Y))}"
            )
        counted = targets.labels == targets.labels  # NaN is not: a mask leaves its sample out
        if not counted.any():
            raise ValueError(f"T{suffix} must have at least one sample, got only NaN")
        given += [one._replace(labels=one.labels[counted]) for one in (targets, outputs)]
    rows = {argument.name: argument.rows for argument in given if argument.rows}
    if len(set(rows.values())) > 1:
        found = checks.listed(f"{name} has {count}" for name, count in rows.items())
        raise ValueError(f"targets and outputs must all have one row a class, but {found}")
    S2 = max(rows.values(), default=0)
    names = checked_names("classNames", classNames, S2 or None)
    if names is None and given[0].rows:
        names = row_names(pairs[0][0])

    if any(argument.labels.dtype.kind == "U" for argument in given):
        numbers, shown = _from_text(given, names)
    elif S2 or not _are_other_numbers(given):
        numbers, shown = _from_class_numbers(given, names, S2)
    else:
        numbers, shown = _from_other_numbers(given, names)
    return Classified(list(zip(numbers[::2], numbers[1::2], strict=True)), shown)


def _read(name: str, value: Any, is_one_sample: bool | None = None) -> _Argument:
    """A single column holds labels, unless it is one sample's: by default, if it is a target."""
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
        return _Argument(name, text.ravel().astype(str))
    if is_one_sample is None:
        is_one_sample = np.count_nonzero(array) == 1 and array.sum() == 1
    if len(array) == 1 or (array.shape[1] == 1 and not is_one_sample):
        row = array.reshape(1, -1)
        matrices.require_finite(name, np.where(np.isnan(row) & name.startswith("T"), 0, row))
        return _Argument(name, row[0])
    if name.startswith("T"):
        array, masked = unmasked(array)
        return _Argument(name, np.where(masked, np.nan, target_classes(array, name)), len(array))
    winners = matrices.rankable(name, array).argmax(axis=0) + 1
    return _Argument(name, np.where(array.any(axis=0), winners, NO_CLASS), len(array))


def _are_other_numbers(given: list[_Argument]) -> bool:
    """Whether these cannot be class numbers: a target is below 1, or an output between 0 and 1."""
    targets, outputs = (np.concatenate([one.labels for one in given[n::2]]) for n in (0, 1))
    return bool(targets.min() < 1 or ((outputs > 0) & (outputs < 1)).any())


def _from_class_numbers(
    given: list[_Argument], names: list[str] | None, S2: int
) -> tuple[list[Ints], dict[int, str]]:
    highest = S2 or len(names or ()) or checks.MAX_CLASSES
    for name, labels, _ in given:
        lowest = 1 if name.startswith("T") else NO_CLASS
        wrong = (labels < lowest) | (labels > highest) | (labels % 1 != 0)
        if wrong.any():
            raise ValueError(
                f"{name} must hold class numbers from 1 to {highest:,}, but position "
                f"{checks.position(wrong.argmax())} has {labels[wrong.argmax()]:g}"
            )
    numbers = [argument.labels.astype(np.int64) for argument in given]
    if names:
        return numbers, dict(enumerate(names, 1))
    classes = range(1, S2 + 1) if S2 else np.setdiff1d(np.concatenate(numbers), NO_CLASS).tolist()
    return numbers, {k: str(k) for k in classes}


def _from_other_numbers(
    given: list[_Argument], names: list[str] | None
) -> tuple[list[Ints], dict[int, str]]:
    labels = [argument.labels for argument in given]
    values = np.unique(np.concatenate(labels))
    if np.isin(np.concatenate(labels[::2]), [0, 1]).all() and values[0] >= 0 and values[-1] <= 1:
        labels, values = [(row >= 0.5) * 1.0 for row in labels], np.array([0.0, 1.0])
    if (fractions := values[values % 1 != 0]).size:
        raise ValueError(f"labels must be whole numbers or text, got {fractions[0]:g}")
    if names and values[0] == 0 and values[-1] < len(names):
        values = np.arange(len(names), dtype=float)
    names = checked_names("classNames", names, len(values)) or [f"{x:.0f}" for x in values]
    return [np.searchsorted(values, row) + 1 for row in labels], dict(enumerate(names, 1))


def _from_text(
    given: list[_Argument], names: list[str] | None
) -> tuple[list[Ints], dict[int, str]]:
    texts = [argument.labels for argument in given if argument.labels.dtype.kind == "U"]
    if names is None and len(texts) < len(given):
        raise ValueError("classNames must be given, to match text labels with numbered classes")
    names = names or np.unique(np.concatenate(texts)).tolist()
    number_of = {name: k for k, name in enumerate(names, 1)}

    def numbered(argument: _Argument) -> _Argument:
        if argument.labels.dtype.kind != "U":
            return argument
        if unknown := sorted(set(argument.labels.tolist()) - set(names)):
            raise ValueError(
                f"{argument.name} must hold labels from classNames, {checks.brief(names)}, "
                f"got {unknown[0]!r}"
            )
        return _Argument(argument.name, np.array([number_of[s] for s in argument.labels]))

    return _from_class_numbers([numbered(argument) for argument in given], names, 0)
