"""`Table`, which `read_table` returns, and how tables, DataFrames and dicts meet a network."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..checks.names import row_names
from ..core.arrays import Floats, Ints
from ..core.layers import one_hot
from ..tables.coding import CodedInput as CodedInput
from ..tables.coding import Coding as Coding
from ..tables.coding import Samples, median
from ..tables.labels import Classes
from ..tables.matching import Expected, UnnamedClassesError, read_like, renumbered, spellings_in
from ..tables.raw import (
    Column,
    Options,
    RawTable,
    TextColumn,
    from_frame,
    from_sample,
    is_pandas,
    quoted,
)
from .encoding import target_classes

MAX_DENSE_TARGETS = 10_000_000  # entries of T; a larger one is sparse


class _Outputs(NamedTuple):
    P: Floats  # R x Q
    T: Any  # S2 x Q, dense or sparse; None if there is no label column
    inputNames: list[str] | None
    classNames: list[str]


class Table(_Outputs):
    """What `read_table` returns. It unpacks as (P, T, inputNames, classNames)."""

    coding: Coding | None = None
    columns: Sequence[tuple[str, Column]] = ()  # the raw columns that gave P, with their names
    left_out: Sequence[tuple[str, Column]] = ()  # those that a network may still ask for by name
    labels: Classes | None = None  # as the table itself numbers them
    unfit: str | None = None  # why it may be scored, but not trained on as it is coded


def table_of(raw: RawTable, samples: Samples, expected: Expected | None = None) -> Table:
    """Return the samples that were read from a raw table, with a network's classes if given."""
    classes, names = samples.classes, expected.class_names if expected else []
    if classes and expected:
        try:
            classes = classes_for(raw, classes, expected)
        except UnnamedClassesError as error:  # the samples can still be classified
            raw.notes.append(f"T is None, because {error}")
            classes = None
    T = classes and targets_of(classes.numbers, len(classes.names))
    table = Table(samples.P, T, samples.inputNames, classes.names if classes else names)
    table.coding, table.labels, table.unfit = samples.coding, samples.classes, samples.unfit
    name = raw.input_name if raw.has_header else raw.names.__getitem__
    table.columns = [(name(k), column) for k, column in samples.columns.items()]
    table.left_out = [(name(k), column) for k, column in samples.left_out.items()]
    return table


def classes_for(raw: RawTable, classes: Classes, expected: Expected) -> Classes:
    """Number the classes that were just read as a network does, and warn of any that it lacks."""
    classes = renumbered(raw.title, classes, expected, may_be_garbled=not raw.options.encoding)
    if new := classes.names[expected.S2 :]:
        raw.warn(f"no training sample had the class {quoted(new)}, so it is never the answer")
    return classes


def inputs_of(table: Table, expected: Expected) -> Floats:
    """Return a table's P as a network takes it: from the raw columns, unless it is so already."""
    names, coding = expected.inputNames, expected.coding
    is_named = bool(names and table.inputNames)
    if (not is_named or names == table.inputNames) and coding in (None, table.coding):
        return table.P
    columns = [*table.columns, *(table.left_out if is_named else ())]
    if not columns:  # it was made by hand
        columns = [*zip(table.inputNames or [""] * len(table.P), table.P, strict=True)]
    if not coding:  # then the table's own medians must fill its gaps
        columns = [(name, _filled(column)) for name, column in columns]
    titles, cells = zip(*columns, strict=True)
    return read_like(RawTable("the table", titles, cells, Options()), expected, False).P


def named_samples(given: Any, expected: Expected) -> RawTable | None:
    """Return a dict, or a DataFrame or Series with the network's names, as a table of samples.

    Return None for what is to be taken as an array, with one sample a column.
    """
    if isinstance(given, Mapping):
        if not expected.inputNames:
            raise ValueError(
                "a dict needs a network with inputNames: set them, or pass the inputs as a list"
            )
        return from_sample(given)
    if not expected.inputNames:
        return None
    wanted = [*dict.fromkeys([*expected.column_names, *expected.inputNames])]

    def matches(labels: Any) -> int:
        return len(spellings_in(dict.fromkeys(map(str, labels)), wanted))

    if is_pandas(given, "Series"):
        return from_sample(given) if row_names(given) and matches(given.index) else None
    if not is_pandas(given):
        return None
    if any(isinstance(name, str) for name in given.columns):
        in_rows = matches(given.columns) >= max(matches(row_names(given) or ()), 1)
        in_rows |= len(given) != expected.R  # it fits neither way, so say which names are lacking
    else:  # pandas numbered them, as it would number samples
        known = expected.coding.columns if expected.coding else wanted
        in_rows = {*expected.column_names} <= {*map(str, given.columns)} <= {*known}
    return from_frame(given, Options()) if in_rows else None


def in_input_order(name: str, P: Floats, given: list[str], wanted: list[str]) -> Floats:
    """Put the named rows of P in a network's order, and refuse other names."""
    if given == wanted:
        return P
    raw = RawTable(checks.transposed(name), given, [*P], Options())
    raw.advice_on_names = f" To match by position, pass {name}.to_numpy()."
    return read_like(raw, Expected(len(wanted), 0, wanted, None), with_labels=False).P


def _filled(column: Column) -> Column:
    if isinstance(column, TextColumn):
        return column
    return np.where(np.isnan(column), median(column), column)


def classes_of(table: Table, expected: Expected | None = None) -> Classes | None:
    """Return a table's classes, numbered as a network's if given; None if it has no labels."""
    classes = table.labels
    if table.T is not None:  # which the user may have edited
        is_one_hot = bool(classes and classes.is_one_hot and classes.names == table.classNames)
        classes = Classes(target_classes(table.T), table.classNames, is_one_hot)
    return renumbered("the table", classes, expected) if classes and expected else classes


def in_terms_of(table: Table, inputNames: Any, classNames: Any) -> Table:
    """Return a table with these inputs, and with these classes first."""
    expected = Expected(len(inputNames or table.P), len(classNames or ()), inputNames, classNames)
    classes = classes_of(table, expected if classNames else None)
    T = classes and targets_of(classes.numbers, len(classes.names))
    names = classes.names if classes else table.classNames
    return Table(inputs_of(table, expected), T, inputNames or table.inputNames, names)


def aligned(table: Table, inputNames: Any, classNames: Any, coding: None) -> Table:
    """Renamed to `in_terms_of`."""
    return in_terms_of(table, inputNames, classNames)


def targets_of(classes: Ints, S2: int) -> Any:
    """Return T. It is sparse if a dense one would dwarf the table, as with many classes."""
    Q = len(classes)
    if S2 * Q <= MAX_DENSE_TARGETS:
        return one_hot(classes, S2)
    from scipy.sparse import csc_array

    return csc_array((np.ones(Q), classes - 1, np.arange(Q + 1)), shape=(S2, Q))
