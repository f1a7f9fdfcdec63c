"""Read a training table: choose its inputs and its label, and learn the coding from them."""

import re
from collections.abc import Collection, Mapping

import numpy as np

from .. import checks
from ..text.dialect import worded
from ..text.spelling import folded, grouped, same_value, usual_spelling
from . import doubts
from .cells import STARTS_AS_A_NUMBER, is_number
from .coding import CodedInput, Coding, Table, coded, gaps_in, kept_rows, median, subset, targets_of
from .labels import Labels, given_labels, inputs_and_labels
from .raw import Column, RawTable, TextColumn, quoted, spell, text_column

MAX_CATEGORIES = 1_000  # of one column
_MOST_LEVELS = 15  # a column with more distinct numbers, even with a unit, is a measurement
_LEAST_TEXT = 0.05  # among numbers, a smaller share of text is a slip rather than a category
# As in ID, patient_id, PotId, id_pot, No., S.No and #
_IDENTIFIER = re.compile(r"(?i:(.*[\W_])?(id|no|nr)\W*|id[\W_].*|index|#)|.*[a-z](I[Dd]|No|Nr)")


def read_training(table: RawTable, keeps_identifiers: bool = False) -> Table:
    """Read a table that is the first of its kind, and so decides its own coding."""
    if not table.Q:
        raise ValueError(f"{table.title} has no samples")
    options = table.options
    stated = {*table.positions("categories", options.categories), *table.stated_categories}
    doubts.refuse_packed_cells(table, [k for k in table.kept if k not in stated])
    columns, labels, left_out = _columns_and_labels(table, stated)
    spared = {*stated, *table.positions("keep", options.keep)}
    for k in [k for k in columns if k not in spared]:
        if len(columns) > 1 and _is_identifier(table, k, columns[k], keeps_identifiers):
            left_out[k] = columns.pop(k)
            keep = spell("keep", [table.key(k)])
            table.warn(f"left out {table.column(k)}, an identifier. If it is an input, use {keep}.")
    doubts.check_label(table, columns, labels, stated)
    unfit = _text_that_is_no_category(table, columns, stated)

    kept = kept_rows(table, columns, labels)
    columns, left_out, Q = subset(columns, kept), subset(left_out, kept), int(kept.sum())
    classes = labels.classes if kept.all() else labels.classes.subset(kept)
    unfit = unfit or _emptiness(table, columns, Q)
    inputs = _inputs(table, columns)
    doubts.check_inputs(table, columns, classes.numbers)

    P, T = coded(table, columns, inputs, Q), targets_of(classes.numbers, len(classes.names))
    if not unfit and (P.min(axis=1) == P.max(axis=1)).all():
        unfit = f"no input varies in {table.title}, so nothing tells its classes apart"
    names = [input_name(table.input_name(k), category) for k, category, _ in inputs]
    result = Table(P, T, names if table.has_header else None, classes.names)
    label_columns = tuple(labels.columns) if labels.table is table else ()
    result.coding = Coding(tuple(table.names), tuple(inputs), label_columns)
    result.header, result.columns, result.left_out = table.names, columns, left_out
    result.labels, result.kept, result.unfit = classes, kept, unfit
    return result


def input_name(column: str, category: str | None) -> str:
    return column if category is None else f"{column}={category}"


def _columns_and_labels(
    table: RawTable, stated: set[int]
) -> tuple[dict[int, Column], Labels, dict[int, Column]]:
    """Return the columns that may give inputs, the labels, and the columns that are empty."""
    label_columns = given_labels(table)
    unsure = [k for k in table.kept if k not in label_columns and _is_blank(table.head(k))]
    whole = table.read(unsure, unsure)
    empty = {k: whole[k] for k in unsure if _is_blank(text_column(whole[k]).values)}
    for k in empty:
        table.warn(f"left out {table.column(k)}, which is empty")
    usable = [k for k in table.kept if k not in empty]
    if not (label_columns or table.labels_apart):
        label_columns = usable[-1:]
    if not (inputs := [k for k in usable if k not in label_columns]):
        raise ValueError(f"{table.title} has no column left for the inputs{table.sheet_advice()}")

    columns, found = inputs_and_labels(table, inputs, stated | table.text_columns, label_columns)
    labels = table.labels_apart(table.Q, ()) if table.labels_apart else found
    assert labels
    if not labels.classes.names:
        pick = spell("label", "NAME")
        raise ValueError(f"{labels.table.title} has no labels in {labels.title}. Use {pick}.")
    return columns, labels, empty


def _is_blank(cells: Collection[str]) -> bool:
    return all(cell.strip() in ("", "nan") for cell in cells)


def _is_identifier(table: RawTable, k: int, column: Column, keeps_named: bool) -> bool:
    """Is this the nameless index that pandas and R write, or a column named as an identifier?"""
    is_index = k == 0 and table.has_header and not table.names[k]
    is_named = not keeps_named and _IDENTIFIER.fullmatch(table.names[k])
    if isinstance(column, TextColumn) or not (is_index or is_named):
        return False
    numbers = column[column == column]
    return not (numbers % 1).any() and len(np.unique(numbers)) == len(numbers) > 0


def _inputs(table: RawTable, columns: Mapping[int, Column]) -> list[CodedInput]:
    """Return the inputs that these columns give."""
    inputs, notes = [], []
    for k, column in columns.items():
        if isinstance(column, TextColumn):
            categories = _categories(table, k, column)
            inputs += [CodedInput(k, category, 0.0) for category in categories]
            notes.append(f"{table.column(k)} ({quoted(categories, 6)})")
        else:
            inputs.append(CodedInput(k, None, median(column)))
    if notes:
        table.notes.append(f"made a 0/1 input for each category of {checks.listed(notes, '; ')}")
    return inputs


def _categories(table: RawTable, k: int, column: TextColumn) -> list[str]:
    """Return a column's categories in order, each under its commonest spelling."""
    order = np.argsort(-column.counts(), kind="stable")
    by_count = (usual_spelling(column.values[code]) for code in order)
    groups = [group for _, group in sorted(grouped(dict.fromkeys(by_count), folded).items())]
    if len(groups) == 1:  # AA, Aa and aa: letter case is all that this column has to tell
        return sorted(groups[0])
    if len(groups) > MAX_CATEGORIES:
        raise ValueError(
            f"{table.title}: {table.column(k)} has {len(groups):,} categories, past the limit of "
            f"{MAX_CATEGORIES:,}. Merge some, or use {table.to_ignore([k])}."
        )
    if merged := doubts.alike(groups):
        table.notes.append(f"counted {merged} as one, in {table.column(k)}")
    return [group[0] for group in groups]


def _text_that_is_no_category(
    table: RawTable, columns: Mapping[int, Column], stated: Collection[int]
) -> str | None:
    """Refuse slips among numbers, and names. List all such columns, so one more try is enough."""
    reasons, has_slips = {}, False
    for k, column in columns.items():
        if not isinstance(column, TextColumn) or k in stated:
            continue
        counts = column.renamed(same_value).counts()
        repeats = 2 * len(counts) <= counts.sum() + 1
        levels = sum(bool(STARTS_AS_A_NUMBER.match(text)) for text in column.values)
        words = column.counts()[[not is_number(text) for text in column.values]].sum()
        has_enough_words = words >= max(2, _LEAST_TEXT * counts.sum())
        if repeats and (not levels or (levels <= _MOST_LEVELS and has_enough_words)):
            continue
        if repeats or 2 * words <= counts.sum():
            has_slips = True
            reasons[k] = f"{table.not_a_number(k, column)} Mend it, if the column holds numbers."
        else:
            where = table.cell(int(np.argmax(column.codes == 0)), k)
            reasons[k] = (
                f"{where}: {checks.brief(column.values[0])} is text that hardly repeats, so the "
                "column holds names rather than categories."
            )
    if not reasons:
        return None
    (first, *others), as_codes = reasons, [*table.options.categories, *map(table.key, reasons)]
    more = f" Nor can {checks.listed(map(table.column, others))} be read." * bool(others)
    message = (
        f"{reasons[first]}{more} Use {table.to_ignore([*reasons])}, or "
        f"{spell('categories', as_codes)} if each value really is a category."
    )
    if has_slips:
        raise ValueError(message)
    return _unfit(table, message)


def _emptiness(table: RawTable, columns: Mapping[int, Column], Q: int) -> str | None:
    """Refuse a column that is over half empty: most of its values would be made up."""
    empty = {k: n for k, x in columns.items() if 2 * (n := np.count_nonzero(gaps_in(x))) > Q}
    shares = checks.listed(f"{table.column(k)} ({n:,} of {Q:,})" for k, n in empty.items())
    message = f"{table.title} has too many gaps to fill in {shares}."
    return _unfit(table, f"{message} Use {table.to_ignore([*empty])}.") if empty else None


def _unfit(table: RawTable, message: str) -> str:
    """Refuse a table now, unless it is so short that it may well be a few cases to be scored."""
    if table.Q >= doubts.ENOUGH_ROWS:
        raise ValueError(message + worded(" To read a test table, give like=net.", shell=""))
    table.notes.append(f"it can be scored, but not trained on. {message}")
    return message
