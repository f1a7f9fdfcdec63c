"""Turn columns into inputs, and fill, drop or refuse their gaps.

A column of numbers gives one input. A column of text gives a 0/1 input for each of its values,
which are called categories.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..core.arrays import Flags, Floats, Ints
from ..core.layers import NO_CLASS, one_hot
from ..text.layout import counted
from ..text.spelling import grouped, positions_of
from .labels import Classes, Labels
from .raw import NO_VALUE, Column, RawTable, TextColumn, quoted, spell

MAX_DENSE_TARGETS = 10_000_000  # entries of T; a larger one is sparse


class CodedInput(NamedTuple):
    """Where one of a network's inputs comes from in a table."""

    column: int  # the column's position, from 0
    category: str | None  # the text for which this input is 1; None for a column of numbers
    fill: float  # the value that a gap takes; NaN if none is known


class Coding(NamedTuple):
    """How a table became P and T. A network keeps it, so that later tables are read alike."""

    columns: tuple[str, ...]  # the name of every column, used or not; "" where it has none
    inputs: tuple[CodedInput, ...]  # one for each row of P
    labels: tuple[int, ...]  # the label column's position, or those of one-hot columns, or none


class _Outputs(NamedTuple):
    P: Floats  # R x Q
    T: Any  # S2 x Q, dense or sparse; None if there is no label column
    inputNames: list[str] | None
    classNames: list[str]


class Table(_Outputs):
    """What `read_table` returns. It unpacks as (P, T, inputNames, classNames)."""

    coding: Coding | None = None
    header: Sequence[str] = ()  # as in RawTable.names
    columns: Mapping[int, Column] = {}  # the raw columns that gave P, by their positions
    left_out: Mapping[int, Column] = {}  # those that a network may still ask for by name
    kept: Flags | slice = slice(None)  # picks the raw rows that were not dropped
    labels: Classes | None = None  # as the table itself numbers them
    unfit: str | None = None  # why it may be scored, but not trained on as it is coded


def targets_of(classes: Ints, S2: int) -> Any:
    """Return T. It is sparse if a dense one would dwarf the table, as with many classes."""
    Q = len(classes)
    if S2 * Q <= MAX_DENSE_TARGETS:
        return one_hot(classes, S2)
    from scipy.sparse import csc_array

    return csc_array((np.ones(Q), classes - 1, np.arange(Q + 1)), shape=(S2, Q))


def coded(
    table: RawTable, columns: Mapping[int, Column], inputs: Sequence[CodedInput], Q: int
) -> Floats:
    """Return P. A gap among categories, or a category with no input, leaves all its inputs at 0."""
    checks.within_limit("the coded table", (len(inputs), Q))
    P = np.zeros((len(inputs), Q))
    for r, (k, category, _) in enumerate(inputs):
        if category is None:
            P[r] = columns[k]
    np.copyto(P, np.array([[source.fill] for source in inputs]), where=np.isnan(P))

    categories = {r: x.category for r, x in enumerate(inputs) if x.category is not None}
    for k, rows in grouped(categories, lambda r: inputs[r].column).items():
        column = columns[k]
        assert isinstance(column, TextColumn)
        found = positions_of(column.values, [categories[r] for r in rows])
        ones = np.array([NO_VALUE if j is None else rows[j] for j in [*found, None]])[column.codes]
        samples = (ones != NO_VALUE).nonzero()[0]
        P[ones[samples], samples] = 1
        if new := [value for value, j in zip(column.values, found, strict=True) if j is None]:
            table.warn(f"took {quoted(new)} in {table.column(k)} as no category: it is new")
    return P


def median(column: Floats) -> float:
    """Return the median of the values that are there, or 0. numpy.nanmedian is far slower."""
    values = column[column == column]
    if len(values) < 2:
        return float(values[0]) if len(values) else 0.0
    values.partition(middle := len(values) // 2)
    above, below = values[middle], values[:middle].max()
    return float(above if len(values) % 2 else below / 2 + above / 2)


def gaps_in(column: Column) -> Flags:
    return column.codes == NO_VALUE if isinstance(column, TextColumn) else np.isnan(column)


def kept_rows(
    table: RawTable,
    columns: Mapping[int, Column],
    labels: Labels | None,
    unfilled: Collection[int] = (),
) -> Flags:
    """Drop or refuse rows, as the option `missing` says. Note the gaps that will be filled."""
    gaps = {k: flags for k, x in columns.items() if np.count_nonzero(flags := gaps_in(x))}
    unlabelled = labels.classes.numbers == NO_CLASS if labels else np.zeros(table.Q, bool)
    missing, has_gap = table.options.missing, reduce(np.logical_or, gaps.values(), unlabelled)
    drop = f"{spell('missing', 'drop')} to drop all {counted(int(has_gap.sum()), 'row')} with gaps"
    if labels and unlabelled.any() and missing in ("fill", "refuse"):
        raise ValueError(
            f"{labels.cell(int(unlabelled.argmax()))} has no label. Add it, or use "
            f"{spell('missing', 'drop-unlabelled')} to drop such rows, or {drop}."
        )
    kept = ~(has_gap if missing == "drop" else unlabelled)
    if not kept.all():
        _tell_of_dropping(table, ~kept, gaps, labels)
        gaps = {k: gaps[k] & kept for k in gaps if (gaps[k] & kept).any()}
    if refused := [k for k in gaps if missing == "refuse" or k in unfilled]:
        where = table.cell(*min((int(gaps[k].argmax()), k) for k in refused))
        why = ", and the network has no value to fill it with" * (missing != "refuse")
        raise ValueError(f"{where} is a gap{why}. Fill it in, or use {drop}.")
    if gaps:
        total = counted(sum(map(np.count_nonzero, gaps.values())), "gap")
        where = _by_column(table, gaps)
        table.notes.append(f"filled {total} with the training median, or no category: {where}")
    return kept


def subset(columns: Mapping[int, Column], kept: Flags) -> dict[int, Column]:
    """Return the columns without the dropped rows, or the categories that only those had."""
    if kept.all():
        return {**columns}
    return {k: x.subset(kept) if isinstance(x, TextColumn) else x[kept] for k, x in columns.items()}


def _tell_of_dropping(
    table: RawTable, dropped: Flags, gaps: Mapping[int, Flags], labels: Labels | None
) -> None:
    if dropped.all():
        emptiest = table.to_ignore(sorted(gaps, key=lambda k: -gaps[k].sum())[:1])
        where = f"({_by_column(table, gaps)}). Try {emptiest}." if gaps else "in its label"
        raise ValueError(f"every row of {table.title} has a gap {where}")
    where = table.rows(np.flatnonzero(dropped).tolist())
    message = f"dropped {dropped.sum():,} of {table.Q:,} rows for their gaps ({where})."
    if labels:
        numbers, names, _ = labels.classes
        had, lost = np.bincount(numbers), np.bincount(numbers[dropped])
        hit = {names[j - 1]: j for j in np.flatnonzero(lost) if j != NO_CLASS}
        if shares := [f"{lost[j]:,} of {had[j]:,} {name!r}" for name, j in hit.items()]:
            message += f" By class, that is {checks.listed(shares)}."
        if gone := [name for name, j in hit.items() if lost[j] == had[j]]:
            message += f" No sample of {quoted(gone)} is left."
    table.warn(message)


def _by_column(table: RawTable, gaps: Mapping[int, Flags]) -> str:
    return checks.listed((f"{gaps[k].sum():,} in {table.column(k)}" for k in gaps), most=50)
