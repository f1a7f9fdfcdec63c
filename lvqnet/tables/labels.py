"""From a label column, or from one-hot columns, to class names and class numbers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .. import checks
from ..core.arrays import Flags, Floats, Ints
from ..core.layers import NO_CLASS
from ..text.spelling import grouped, numeral, same_value, usual_spelling
from .cells import is_gap, is_missing_category, is_missing_label
from .raw import Column, RawTable, TextColumn, text_column

SWITCH = {"1": 1, "true": 1, "0": 0, "false": 0, "-1": 0}  # how one-hot columns are spelled


class Classes(NamedTuple):
    """Each sample's class."""

    numbers: Ints  # from 1; NO_CLASS where the label is missing
    names: list[str]
    is_one_hot: bool = False  # then the names are in the table's own order, rather than sorted

    def subset(self, kept: Flags) -> "Classes":
        """Return the classes of some samples, without those that none of them has."""
        present, numbers = np.unique(self.numbers[kept], return_inverse=True)
        return Classes(numbers + 1, [self.names[k - 1] for k in present], self.is_one_hot)


class Labels(NamedTuple):
    """The classes, and where they were read."""

    classes: Classes
    table: RawTable
    columns: Sequence[int]  # the label column, or the one-hot columns

    @property
    def title(self) -> str:
        return checks.listed(map(self.table.column, self.columns))

    def cell(self, q: int) -> str:
        return f"{self.table.title}, {self.table.rows([q])}, {self.title}"


def given_labels(table: RawTable) -> list[int]:
    """Return the label columns that the user chose in this table, if any."""
    if table.labels_apart:
        return []
    chosen = [*dict.fromkeys(table.positions("label", table.options.label))]
    if both := table.ignored.intersection(chosen):
        raise ValueError(f"{table.column(min(both))} cannot be both the label and ignored")
    return chosen


def inputs_and_labels(
    table: RawTable, inputs: Sequence[int], text: set[int], label_columns: Sequence[int]
) -> tuple[dict[int, Column], Labels | None]:
    """Read the input columns, those in `text` as categories, and any label columns with them."""
    found = table.read([*inputs, *label_columns], {*text, *label_columns})
    labels = labels_in(table, {k: found.pop(k) for k in label_columns}) if label_columns else None
    for k, column in found.items():
        if isinstance(column, TextColumn):
            found[k] = column.renamed(lambda text: None if is_missing_category(text) else text)
    return found, labels


def labels_in(table: RawTable, columns: Mapping[int, Column]) -> Labels:
    """Number the classes of one label column, or of several 0/1 columns."""
    if len(columns) > 1:
        return _one_hot(table, columns)
    [(k, cells)] = columns.items()
    column = text_column(cells).renamed(lambda text: None if is_missing_label(text) else text)
    if broken := [text for text in column.values if "\n" in text]:
        where = table.cell(column.texts().index(broken[0]), k)
        raise ValueError(f"{where}: the label runs over several lines. Is a quote left open?")

    # A code such as 007 keeps its zeros, unless it is also spelled in another way.
    name_of = {
        usual: first if first.isdigit() and not others else usual
        for usual, (first, *others) in grouped(column.values, usual_spelling).items()
    }
    names = sorted(name_of.values())
    if are_numerals(names):
        names.sort(key=lambda name: numeral(name) or 0)
    column = column.renamed(lambda text: name_of[usual_spelling(text)], names)
    return Labels(Classes(column.codes + 1, names), table, [k])


def are_numerals(names: Sequence[str]) -> bool:
    return all(numeral(name) is not None for name in names)


def ones_in(cells: Column) -> Floats:
    """Read one of a set of one-hot columns: 1 for yes, 0 for no or a gap, and else infinity."""
    codes, values = text_column(cells)
    meanings = [0 if is_gap(text) else SWITCH.get(same_value(text), np.inf) for text in values]
    return np.array([*meanings, 0], float)[codes]  # the code of a gap is -1


def _one_hot(table: RawTable, columns: Mapping[int, Column]) -> Labels:
    """Each column is a class, named as the column is. A row with no 1 has no label."""
    numbers, ones = np.full(table.Q, NO_CLASS), np.zeros(table.Q)
    for position, column in enumerate(columns.values(), 1):
        values = ones_in(column)
        numbers[values == 1] = position
        ones += values
    names = [table.names[k] or str(position) for position, k in enumerate(columns, 1)]
    labels = Labels(Classes(numbers, names, is_one_hot=True), table, [*columns])
    if (ones > 1).any():
        where = labels.cell(int(np.argmax(ones > 1)))
        raise ValueError(f"{where}: label columns must have a single 1 a row, and 0 elsewhere")
    return labels
