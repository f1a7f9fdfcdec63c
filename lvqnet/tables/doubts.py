"""Signs that a table was read as it is written, but not as it was meant."""

import re
from collections.abc import Collection, Iterable, Mapping

import numpy as np

from .. import checks
from ..core.arrays import Ints
from ..text.dialect import worded
from ..text.spelling import folded, grouped, numeral
from .cells import StoredNumber, is_number, is_text, mostly_numbers
from .labels import Labels, are_numerals, ones_in
from .raw import Column, RawTable, TextColumn, quoted, spell

ENOUGH_ROWS = 20  # in fewer, any of these patterns can be chance or a classroom example
_MOST_RARE_CLASSES = 1_000
_FEW = 5  # classes, or samples of a class
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_LIST_OF_NUMBERS = re.compile(rf"\s*[\[({{]?\s*{_NUMBER}(?:[,;\s]+{_NUMBER}){{2}}")


def refuse_packed_cells(table: RawTable, columns: Iterable[int]) -> None:
    """Refuse a column in which each cell holds a whole sample, such as "[1.5, 2, 3]"."""
    for k in sorted(table.text_columns.intersection(columns)):
        cells = table.head(k)
        if all(map(_LIST_OF_NUMBERS.match, cells)) and is_text(cells[-1]):
            raise ValueError(
                f"{table.cell(0, k)}: {checks.brief(cells[0])} is several numbers in one cell. "
                "Give each its own column, as by deleting the quotes and brackets round them."
            )


def check_label(
    table: RawTable, columns: Mapping[int, Column], labels: Labels, stated: Collection[int]
) -> None:
    """Stop at a label column that is probably no label, and warn of misspelt classes."""
    is_default = not (table.options.label or table.labels_apart)
    if is_default and (rivalry := _rivalry(table, columns, labels, stated)):
        raise ValueError(f"{table.title}: {rivalry}")
    numbers, names, is_one_hot = labels.classes
    if is_one_hot:
        return
    Q, counts = len(numbers), np.bincount(numbers)[1:]
    hardly_repeat = Q >= _FEW and len(names) > 0.7 * Q
    fractions = sum("." in name and is_number(name) for name in names)
    is_measured = 2 * fractions > len(names) and (len(names) > _FEW or hardly_repeat)
    # A rating or a count has one common value, and a tail of rare ones.
    has_tail = len(names) > _FEW >= np.median(counts) and counts.max() > 3 * np.median(counts)
    if not (hardly_repeat or is_measured or (is_default and has_tail and are_numerals(names))):
        _warn_of_misspellings(labels)
        return

    message = (
        f"{'the last column may not be the label: ' * is_default}{labels.title} has "
        f"{len(names):,} different values in {Q:,} rows. The table may have no label column, or "
        f"one sample a column. Use {spell('label', 'NAME')}, {spell('labels', 'FILE')} or "
        f"{spell('transpose', True)}.{_other_labels(table, columns)}"
    )
    if not (is_measured or table.options.label):
        confirm = spell("label", labels.table.key(labels.columns[0]))
        message += f" If it is the label after all, say so with {confirm}."
    # A classroom's table may well have one sample a class, so in Python that is only a warning.
    stops = is_measured or (hardly_repeat and worded(False, shell=True))
    if len(names) > _MOST_RARE_CLASSES or (stops and not table.options.label):
        raise ValueError(f"{labels.table.title}: {message}")
    labels.table.warn(message)


def _rivalry(
    table: RawTable, columns: Mapping[int, Column], labels: Labels, stated: Collection[int]
) -> str | None:
    """Say if other columns look more like the label than the last does."""
    (k, first), names, [last] = next(iter(columns.items())), labels.classes.names, labels.columns
    as_last = spell("label", table.key(last))
    is_words = isinstance(first, TextColumn) and not (k in stated or mostly_numbers(table.head(k)))
    if is_words and are_numerals(names) and len(names) > (kinds := _distinct(first)) > 1:
        return (
            f"the label could be {table.column(k)}, with {kinds:,} kinds of text, or the last. Use "
            f"{spell('label', table.key(k))} or {as_last}.{_other_labels(table, columns, [k])}"
        )
    if one_hot := _one_hot_ending(columns, labels):
        return (
            f"the last {len(one_hot)} columns have a single 1 in each row, so each is probably a "
            f"class. Use {spell('label', [*map(table.key, one_hot)])}. If only the last is the "
            f"label, use {as_last}.{_other_labels(table, columns, one_hot)}"
        )
    return None


def _other_labels(table: RawTable, columns: Mapping[int, Column], but: Collection[int] = ()) -> str:
    """List the columns that could be the label, those with the fewest values first."""
    sizes = {k: _distinct(column) for k, column in columns.items() if k not in but}
    few = sorted((k for k in sizes if 1 < sizes[k] <= min(20, table.Q / 3)), key=sizes.__getitem__)
    choices = [f"{spell('label', table.key(k))} ({sizes[k]} values)" for k in few]
    return f" Other columns could be the label: {checks.listed(choices, most=8)}." if few else ""


def _distinct(column: Column) -> int:
    """Count the values of a column. Fractions are no classes, so they count as none."""
    if isinstance(column, TextColumn):
        return len(column.values)
    numbers = column[column == column]
    return 0 if (numbers % 1).any() else len(np.unique(numbers))


def _one_hot_ending(columns: Mapping[int, Column], labels: Labels) -> list[int]:
    """Return the last few columns, if together with the label they have one 1 in each row."""
    numbers, names, _ = labels.classes
    if len(names) != 2 or len(numbers) < 6:
        return []
    ones, found = ones_in(TextColumn(numbers - 1, names)), [*labels.columns]
    for k, column in [*columns.items()][:0:-1]:  # backwards, but one column must stay an input
        if ones.max() > 1 or not 0 < _distinct(column) <= _FEW:
            break
        ones, found = ones + ones_in(column), [k, *found]
        if (ones == 1).all():
            return found
    return []


def _warn_of_misspellings(labels: Labels) -> None:
    table, (numbers, names, _) = labels.table, labels.classes
    lone = np.flatnonzero(np.bincount(numbers)[numbers] == 1).tolist()
    if twins := alike(grouped(names, lambda name: numeral(name) or folded(name)).values()):
        table.warn(f"{twins} look alike, but count as separate classes. If one, spell them alike.")
    elif 0 < len(lone) <= 3:
        advice = table.header_advice * (lone[0] == 0)
        is_word = advice and is_text(names[numbers[0] - 1])
        if len(numbers) >= ENOUGH_ROWS or (is_word and mostly_numbers(table.head(*labels.columns))):
            which = ", ".join(f"{names[numbers[q] - 1]!r} ({table.rows([q])})" for q in lone)
            table.warn(f"only one sample has the class {which}.{advice}")


def alike(groups: Iterable[list[str]]) -> str:
    """Name the groups that have several spellings."""
    return checks.listed((" and ".join(map(repr, x)) for x in groups if len(x) > 1), "; ", 8)


def check_inputs(table: RawTable, columns: Mapping[int, Column], classes: Ints) -> None:
    """Warn of inputs that give the class away, or that a spreadsheet has spoilt."""
    spared = table.positions("keep", table.options.keep)
    for k, column in columns.items() if len(classes) >= ENOUGH_ROWS else ():
        if k not in spared and (reason := _gives_the_class_away(column, classes)):
            table.warn(f"{table.column(k)} {reason}. If no input, use {table.to_ignore([k])}.")
    if table.delimiter is None and (dated := [k for k in columns if _has_dates(table, k)]):
        table.warn(
            f"columns {quoted(map(table.key, dated))} mix decimals stored as text with large "
            "whole numbers. A spreadsheet may have turned values such as 4.49 into dates."
        )


def _gives_the_class_away(column: Column, classes: Ints) -> str | None:
    # The first few values are tried first, because a table may have thousands of columns.
    values = column.codes if isinstance(column, TextColumn) else column
    if values[0] % 1:
        return None
    rises = values is column and values[0] < values[1] < values[2] < values[3]
    if rises and np.diff(values).min() > 0 and not (values % 1).any():
        return "only counts the rows, which can give the class away"
    parts = ((values[:Q].tolist(), classes[:Q].tolist()) for Q in (ENOUGH_ROWS, 500, None))
    if all(len({*zip(x, y, strict=True)}) == len({*x}) == len({*y}) for x, y in parts):
        return "has one value for each class, as if it were the label again"
    return None


def _has_dates(table: RawTable, k: int) -> bool:
    typed = [cell for cell in table.head(k) if type(cell) is str and is_number(cell)]
    stored = [float(cell) for cell in table.head(k) if typed and isinstance(cell, StoredNumber)]
    if not stored or not all(value.is_integer() for value in stored):
        return False
    return bool(table.notation.numbers(typed).max() < 100 and 10_000 < np.median(stored) < 60_000)
