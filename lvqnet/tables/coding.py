"""Turn columns into inputs, and fill, drop or refuse their gaps.

A column of numbers gives one input. A column of text gives a 0/1 input for each of its values,
which are called categories.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..core.arrays import Flags, Floats, Ints
from ..core.layers import NO_CLASS, one_hot
from ..text.layout import counted
from ..text.spelling import positions_of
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
    categories: dict[int, dict[int, str]] = {}
    for r, (k, category, _) in enumerate(inputs):
        if category is None:
            P[r] = columns[k]
        else:
            categories.setdefault(k, {})[r] = category
    np.copyto(P, np.array([[source.fill] for source in inputs]), where=np.isnan(P))

    for k, by_row in categories.items():
        column, rows = columns[k], [*by_row]
        assert isinstance(column, TextColumn)
        found = positions_of(column.values, [*by_row.values()])
        ones = column.recoded([NO_VALUE if j is None else rows[j] for j in found], []).codes
        samples = (ones != NO_VALUE).nonzero()[0]
        P[ones[samples], samples] = 1
        if new := [value for value, j in zip(column.values, found, strict=True) if j is None]:
            table.warn(f"took {quoted(new)} in {table.column(k)} as no category: it is new")
    return P


def median(column: Floats) -> float:
    """Return the median of the values that are there. This is far quicker than numpy.nanmedian."""
    values = column[column == column]
    if not len(values):
        return 0.0  # only in a table that is unfit to train on
    middle = len(values) // 2
    values.partition(middle)
    return float(
        values[middle] if len(values) % 2 else values[:middle].max() / 2 + values[middle] / 2
    )


def gaps_in(columns: Mapping[int, Column]) -> dict[int, Ints]:
    """Return the samples that have a gap, for each column that has any."""
    found = (
        (k, column.codes == NO_VALUE if isinstance(column, TextColumn) else np.isnan(column))
        for k, column in columns.items()
    )
    return {k: flags.nonzero()[0] for k, flags in found if np.count_nonzero(flags)}


def kept_rows(
    table: RawTable,
    gaps: Mapping[int, Ints],
    labels: Labels | None,
    unfillable: Collection[int] = (),
) -> Flags:
    """Drop or refuse rows, as the option `missing` says. Note the gaps that will be filled."""
    missing, has_gap = table.options.missing, np.zeros(table.Q, bool)
    for samples in gaps.values():
        has_gap[samples] = True
    dropped = labels.classes.numbers == NO_CLASS if labels else np.zeros(table.Q, bool)
    if labels and dropped.any() and missing in ("fill", "refuse"):
        raise ValueError(_no_label(labels, dropped, has_gap | dropped))
    if missing == "drop":
        dropped |= has_gap
    if np.count_nonzero(dropped):
        _tell_of_dropping(table, dropped, gaps, labels)
        gaps = {k: left for k, all in gaps.items() if len(left := all[~dropped[all]])}

    if refused := [k for k in gaps if missing == "refuse" or k in unfillable]:
        k = min(refused, key=lambda k: gaps[k][0])
        why = "" if missing == "refuse" else ", and the network has no value to fill it with"
        raise ValueError(
            f"{table.cell(gaps[k][0], k)} is a gap{why}. Fill it in, or read the table with "
            f"{spell('missing', 'drop')} to drop the rows with gaps "
            f"({has_gap.sum():,} of {table.Q:,})."
        )
    if gaps:
        total, where = counted(sum(map(len, gaps.values())), "gap"), _by_column(table, gaps)
        table.notes.append(f"filled {total} with the training median, or no category: {where}")
    return ~dropped


def subset(columns: Mapping[int, Column], kept: Flags) -> dict[int, Column]:
    """Return the columns without the dropped rows, or the categories that only those had."""

    def rows_of(column: Column) -> Column:
        if not isinstance(column, TextColumn):
            return column[kept]
        column = column._replace(codes=column.codes[kept])
        present = {*column.texts()}
        return column.renamed(lambda text: text if text in present else None)

    return {**columns} if kept.all() else {k: rows_of(column) for k, column in columns.items()}


def _no_label(labels: Labels, unlabelled: Flags, has_gap: Flags) -> str:
    advice = f"use {spell('missing', 'drop')} to leave such rows out"
    if (has_gap != unlabelled).any():
        advice = (
            f"use {spell('missing', 'drop-unlabelled')} to leave such rows out. With "
            f"{spell('missing', 'drop')}, all {has_gap.sum():,} rows with gaps are left out"
        )
    return (
        f"{labels.cell(int(unlabelled.argmax()))} has no label. Label or delete the "
        f"{counted(int(unlabelled.sum()), 'row')} without one, or {advice}."
    )


def _tell_of_dropping(
    table: RawTable, dropped: Flags, gaps: Mapping[int, Ints], labels: Labels | None
) -> None:
    if dropped.all():
        most, where = max(map(len, gaps.values()), default=0), _by_column(table, gaps)
        emptiest = [k for k in gaps if len(gaps[k]) == most]
        raise ValueError(
            f"every row of {table.title} has a gap ({where or 'in its label'}). Leave out the "
            f"emptiest columns, starting with {table.to_ignore(emptiest)}."
        )
    where = table.rows(np.flatnonzero(dropped).tolist())
    message = f"dropped {dropped.sum():,} of {table.Q:,} rows for their gaps ({where})."
    if labels:
        numbers, names, _ = labels.classes
        had = np.bincount(numbers, minlength=len(names) + 1)[1:]
        lost = np.bincount(numbers[dropped], minlength=len(names) + 1)[1:]
        hit = np.flatnonzero(lost)
        if shares := [f"{lost[j]:,} of {had[j]:,} {names[j]!r}" for j in hit]:
            message += f" By class, that is {checks.listed(shares)}."
        if gone := [names[j] for j in hit if lost[j] == had[j]]:
            message += f" No sample of {quoted(gone)} is left."
    table.warn(message)


def _by_column(table: RawTable, gaps: Mapping[int, Ints]) -> str:
    return checks.listed((f"{len(gaps[k]):,} in {table.column(k)}" for k in gaps), most=50)
