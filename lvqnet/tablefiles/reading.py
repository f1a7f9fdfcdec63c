"""`read_table`: from a user's file or DataFrame to P and T."""

from __future__ import annotations

import numbers
import os
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

from .. import checks
from ..tables.cells import is_number
from ..tables.coding import Table
from ..tables.labels import SWITCH, Labels, given_labels, labels_in
from ..tables.learning import read_training
from ..tables.matching import Expected, read_like
from ..tables.raw import MISSING, Key, Options, RawTable, from_frame, is_pandas, spell
from ..text.spelling import same_value
from ..toolbox.network import Network, expected_by
from .file_table import FileTable
from .formats import Source, from_text, open_source

if TYPE_CHECKING:
    from pandas import DataFrame, Series

Place: TypeAlias = "str | os.PathLike[str] | DataFrame | Series[Any]"


def read_table(
    path: Place,
    *,
    like: Network | None = None,
    label: Key | Iterable[Key] | None = None,
    labels: Place | None = None,
    ignore: Key | Iterable[Key] = (),
    keep: Key | Iterable[Key] = (),
    categories: Key | Iterable[Key] = (),
    missing: str = "fill",
    sheet: Key | None = None,
    transpose: bool = False,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a table with one sample a row, ready for `train` or `fitlvq`.

    A column of text whose values repeat becomes a 0/1 input for each value, and a gap takes its
    column's median. A warning says what was coded and filled. Pass the result whole to `train`
    or `fitlvq`, and the network keeps the names and the coding.

    Parameters
    ----------
    path : str, path or DataFrame
        Delimited text, a workbook, a sheet as in "book.xlsx:Sheet", an ARFF or LVQ_PAK file, or
        an array as in "data.mat:X". A DataFrame gives what its file would, without the index.
    like : Network, optional
        Read the table as this network's training table was read: with the same inputs in the
        same order, and the same class numbers. Classes that it lacks come last.
    label : str or int, or a list of them, optional
        The column of classes, by name or by position from 0. By default, the last that is not
        ignored. A list names 0/1 columns, one for each class.
    labels : str, path, DataFrame or Series, optional
        A second table that holds the labels. `label` then picks among that table's columns.
    ignore : list of str or int
        Columns to leave out. Every other column gives inputs, unless it is an identifier.
    keep : list of str or int
        Columns to keep though they look like identifiers: distinct whole numbers under a name
        such as "id", "PotId" or "No.", or in a first column that alone has no name.
    categories : list of str or int
        Columns to code as categories in any case, such as numbers that are codes.
    missing : {"fill", "drop", "drop-unlabelled", "refuse"}
        What to do about gaps. "drop" leaves out each row that has one. "drop-unlabelled" leaves
        out the rows without a label, and fills the other gaps.
    sheet : str or int, optional
        A workbook's sheet. By default, the first that is visible.
    transpose : bool
        Whether the file has one sample a column.
    header : bool, optional
        Whether the first row names the columns. Needed only where a message asks for it.
    decimal : {".", ","}, optional
        The decimal mark. Needed only where no cell tells what 1,500 or 1.500 means.
    encoding : str, optional
        The encoding of a text file that is not Unicode, such as "cp1252" or "gbk".

    Returns
    -------
    P : ndarray, shape (R, Q)
    T : ndarray, shape (S2, Q)
        It is sparse past 10 million entries. With `like`, it is None if there are no labels, or
        if they are words and the trained network has no `classNames` to number them by.
    inputNames : list of str, or None without a header
    classNames : list of str
        One for each row of T. They are sorted, as numbers if all are numbers.

    Notes
    -----
    The header is the row above the samples that has words where they have numbers, or, in a table
    of words alone, the row whose words do not come again. A comment starts with # or %. A line as
    wide as the samples is one only if a space follows that sign, so ``#102,5,a`` is a sample.

    Text holds categories if it has at most half as many distinct values as rows. A column such as
    2, 3, 4, 5more does too, if the text is in at least two rows and 5% of them, and at most 15
    values start with a digit. Otherwise the text is taken for a slip, and refused. Spellings of a
    whole number, such as 1, 1.0 and 1e+00, are one class or category, but 1.1 and 1.10 are two.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("flowers.csv").write_text("length;width;kind\\n1,5;2,25;rose\\n3,5;4;tulip\\n")
    >>> P, T, inputNames, classNames = read_table("flowers.csv")
    >>> P
    array([[1.5 , 3.5 ],
           [2.25, 4.  ]])
    >>> inputNames, classNames
    (['length', 'width'], ['rose', 'tulip'])
    """
    options = Options(
        label=() if label is None else _keys("label", label),
        labels=None if labels is None else _place("labels", labels),
        ignore=_keys("ignore", ignore),
        keep=_keys("keep", keep),
        categories=_keys("categories", categories),
        missing=checks.choice("missing", missing, MISSING),
        sheet=None if sheet is None else _key("sheet", sheet),
        transpose=checks.switch("transpose", transpose),
        header=_of_type("header", header, bool, "True or False"),  # in pandas, 0 means True
        decimal=None if decimal is None else checks.choice("decimal", decimal, ".,"),
        encoding=_of_type("encoding", encoding, str, "a name such as 'cp1252'"),
    )
    like = _of_type("like", like, Network, "a network")
    expected = None if like is None else expected_by(like)
    table = open_table(_place("path", path), options, expected)
    result = read_like(table, expected) if expected else read_training(table)
    table.warn_of_notes()
    return result


def open_table(place: Any, options: Options, expected: Expected | None = None) -> RawTable:
    """Open a file, a sheet, an array or a DataFrame. A network's words help to find its header."""
    if not is_pandas(place):
        source = place if isinstance(place, Source) else open_source(place, options)
        table = _as_table(source, options, expected or Expected())
    elif options.sheet is None:
        table = from_frame(place, options)
    else:
        raise ValueError(f"a DataFrame is not a workbook, so it has no sheet {options.sheet!r}")
    if is_pandas(place) and is_pandas(options.labels):
        ours, theirs = place.index, options.labels.index
        if not ours.equals(theirs) and len(ours) == len(theirs) and ours.isin(theirs).all():
            raise ValueError(
                "labels has the DataFrame's index in another order. Pass labels.loc[frame.index] "
                "to pair them by index, or reset both indexes to pair them by position."
            )
    if options.labels is not None:
        table.labels_apart = partial(read_labels, options.labels, options)
    return table


def _as_table(source: Source, options: Options, known: Expected) -> RawTable:
    if source.array is None:
        return FileTable(source, options, known)
    columns = source.array if options.transpose else source.array.T
    return RawTable(source.title, [""] * len(columns), [*columns], options)


def read_labels(place: Any, options: Options, Q: int, known: Sequence[str] = ()) -> Labels:
    """Read a table that holds only the labels of Q samples, one a row or one a column."""
    own = Options(options.label, decimal=options.decimal, encoding=options.encoding)
    if is_pandas(place):
        table = from_frame(place, own._replace(transpose=len(place) != Q == place.shape[1]))
    else:
        source = open_source(place, own)
        rows = [*islice((cells for _, cells in source.rows() if cells), Q + 2)]
        across, down = bool(rows) and len(rows[-1]) in (Q, Q + 1), len(rows) >= Q
        if down and source.text and source.delimiter == " " and not is_number(rows[-1][0]):
            source = from_text(source.text._replace(delimiter="\t"))  # a label may have spaces
        own = own._replace(transpose=across and (options.transpose or not down))
        table = _as_table(source, own, Expected(classNames=[*known]))
        if not own.transpose and len(rows) == Q and table.has_header and len(table.names) == 1:
            table = _as_table(source, own._replace(header=False), Expected())  # a rare class

    spellings = {cell for k in table.kept for cell in table.head(k)}
    is_one_hot = all(same_value(cell.strip()) in SWITCH for cell in spellings)
    chosen = given_labels(table) or (table.kept if is_one_hot else table.kept[-1:])
    columns = table.read(chosen, chosen)
    if table.Q != Q:
        raise ValueError(
            f"{table.title} has {table.Q:,} labels, but there are {Q:,} samples. If the samples "
            f"lie the other way, add or remove {spell('transpose', True)}."
        )
    return labels_in(table, columns)


def _place(option: str, value: Any) -> Any:
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if not is_pandas(frame := value.to_frame() if is_pandas(value, "Series") else value):
        raise TypeError(f"{option} must be a file's name or a DataFrame, got {checks.brief(value)}")
    return frame


def _keys(option: str, value: Any) -> list[Key]:
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return [_key(option, key) for key in (value if is_list else [value])]


def _key(option: str, value: Any) -> Key:
    if isinstance(value, bool) or not isinstance(value, str | numbers.Integral):
        raise TypeError(f"{option} takes a name or a position from 0, got {checks.brief(value)}")
    return str(value) if isinstance(value, str) else int(value)


def _of_type(option: str, value: Any, kind: type, expected: str) -> Any:
    if value is not None and not isinstance(value, kind):
        raise TypeError(f"{option} must be {expected}, or None, got {checks.brief(value)}")
    return value
