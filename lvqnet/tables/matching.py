"""Match a later table's columns and classes to a network's. Names always win over position."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..checks.names import row_names
from ..text.layout import counted
from ..text.spelling import bare_name, grouped, positions_of, same_name
from .cells import STARTS_AS_A_NUMBER, is_missing_label, is_text, tidy
from .coding import CodedInput, Coding, Table, coded, kept_rows, median, subset, targets_of
from .doubts import refuse_packed_cells
from .labels import Classes, are_numerals, given_labels, inputs_and_labels
from .raw import Options, RawTable, TextColumn, from_frame, from_sample, is_pandas, quoted, spell


class Expected(NamedTuple):
    """What a network, or the table that it is to be trained on, expects of a later table."""

    R: int = 0
    S2: int = 0
    inputNames: list[str] | None = None
    classNames: list[str] | None = None
    coding: Coding | None = None
    sorts_labels: bool = False  # whether words may stand for its class numbers, in sorted order

    @property
    def class_names(self) -> list[str]:
        """The class names, or else the class numbers."""
        return self.classNames or [str(k) for k in range(1, self.S2 + 1)]

    @property
    def inputs(self) -> Sequence[CodedInput]:
        """The coding's inputs. Without one, each input is a column of numbers."""
        if self.coding:
            return self.coding.inputs
        return [CodedInput(r, None, np.nan) for r in range(self.R)]

    @property
    def categories(self) -> list[str]:
        return [source.category for source in self.inputs if source.category]

    @property
    def column_names(self) -> list[str]:
        return [name for name, _, _ in named_inputs(self.inputNames or (), self.coding)]


def read_like(table: RawTable, expected: Expected, with_labels: bool = True) -> Table:
    """Code a file, a DataFrame or a dict as a network's training table was coded."""
    label_columns = given_labels(table)
    free = [k for k in table.kept if k not in label_columns]
    if by_name := expected.inputNames and table.has_header:
        inputs = _found_by_name(table, expected, free)
    else:
        inputs = _found_by_position(table, expected, free, has_label=bool(label_columns))
    used = _columns_of(inputs)
    if not with_labels:
        label_columns = []
    elif not (label_columns or table.labels_apart):
        label_columns = _find_labels(table, expected, {*used})
    if not by_name and (spare := sorted({*free} - {*used, *label_columns})):
        taken, left = (checks.listed(map(table.column, some)) for some in (used, spare))
        table.notes.append(f"matched the columns by position: used {taken}, and not {left}")

    text = {source.column for source in inputs if source.category is not None}
    columns, labels = inputs_and_labels(table, used, text, label_columns)
    for k, column in columns.items():
        if isinstance(column, TextColumn) and k not in text:
            refuse_packed_cells(table, [k])
            raise ValueError(f"{table.not_a_number(k, column)} The network needs one here.")
    if with_labels and table.labels_apart:
        labels = table.labels_apart(table.Q, expected.class_names)
    if labels and not labels.classes.numbers.any():  # a label column that is still to be filled in
        labels = None

    unfillable = {k for k, category, fill in inputs if category is None and fill != fill}
    kept = kept_rows(table, columns, labels, unfillable)
    columns = subset(columns, kept)
    P = coded(table, columns, inputs, int(np.count_nonzero(kept)))
    own = labels and labels.classes._replace(numbers=labels.classes.numbers[kept])
    T, names = None, expected.class_names
    if own and (doubt := _words_for_numbers(table.title, own, expected)):
        table.notes.append(f"T is None, because {doubt}")  # the samples can still be classified
    elif own:
        numbers, names, _ = renumbered(table.title, own, expected, not table.options.encoding)
        T = targets_of(numbers, len(names))
    if new := names[expected.S2 :]:
        table.warn(f"no training sample had the class {quoted(new)}, so it is never the answer")
    result = Table(P, T, expected.inputNames, names)
    result.coding, result.header, result.columns = expected.coding, table.names, columns
    result.labels, result.kept = own, kept
    return result


def inputs_of(given: Any, expected: Expected) -> Any:
    """Return a table, a dict or a DataFrame as the network's P. An array stays as it is."""
    is_table = isinstance(given, Table)
    if not (raw := (_uncoded if is_table else named_samples)(given, expected)):
        return given.P if is_table else given
    P = read_like(raw, expected, with_labels=False).P
    if not isinstance(given, Table | dict):  # whose gaps the user knows of
        raw.warn_of_notes()
    return P


def _uncoded(table: Table, expected: Expected) -> RawTable | None:
    """Return a table's raw columns, unless its P is already as the network takes it."""
    is_named = bool(expected.inputNames and table.inputNames)
    has_its_names = not is_named or expected.inputNames == table.inputNames
    if has_its_names and expected.coding in (None, table.coding):
        return None
    columns = {**table.columns, **(table.left_out if is_named else {})} or dict(enumerate(table.P))
    header = table.header or table.inputNames or [""] * len(columns)  # it may be made by hand
    names = [header[k] or f"column {k}" * is_named for k in columns]
    cells = [x.texts() if isinstance(x, TextColumn) else x for x in columns.values()]
    if not expected.coding:  # then the table's own medians must fill its gaps
        cells = [x if isinstance(x, list) else np.nan_to_num(x, nan=median(x)) for x in cells]
    return RawTable("the table", names, cells)


def named_samples(given: Any, expected: Expected) -> RawTable | None:
    """Return a dict, or a DataFrame or Series that has names, as a table of samples.

    Return None for what is to be taken as it is: an array, with one sample a column.
    """
    names, R = expected.inputNames or [], expected.R
    if isinstance(given, Mapping):
        if not names:
            raise ValueError("a dict needs a network with inputNames: set them, or pass a list")
        return from_sample(given)

    def matches(labels: Any) -> int:
        """Count the inputs that labels name. Numbers may be pandas' own, so all must fit."""
        texts, columns = dict.fromkeys(map(str, labels)), expected.column_names
        if any(isinstance(label, str) for label in labels):
            return len(spellings_in(texts, [*columns, *names]))
        known = expected.coding.columns if expected.coding else [*columns, *names]
        return len(texts) * ({*columns} <= {*texts} <= {*known})

    if is_pandas(given, "Series") and names:  # for one input, its index may name samples
        is_named = matches(given.index) or (row_names(given) and len(given) == R > 1)
        return from_sample(given) if is_named else None
    if not is_pandas(given):
        return None
    rows = row_names(given) or []
    # If it fits neither way, it is read in rows to say which names are lacking.
    is_misfit = len(given) != R and any(isinstance(name, str) for name in given.columns)
    if names and (matches(given.columns) >= max(matches(rows), 1) or is_misfit):
        return from_frame(given, Options())
    if names and rows != names and len(rows) == R:
        turned = from_frame(given, Options(transpose=True))
        turned.advice_on_names = " To match by position, pass frame.to_numpy()."
        return turned
    if given.shape == (R, R) and R > 1 and not rows and given.columns.dtype.kind != "i":
        checks.warn(
            "took each column of the DataFrame as a sample, since they do not have the network's "
            "inputNames. If each row is one, rename them, or pass frame.to_numpy().T."
        )
    return None


# The inputs


def named_inputs(
    inputNames: Sequence[str], coding: Coding | None
) -> list[tuple[str, str | None, float]]:
    """Return each input's column name, category and fill. "colour=red" comes from "colour"."""
    if coding is None:
        parts = (name.partition("=") for name in inputNames)
        return [(column, category if sign else None, np.nan) for column, sign, category in parts]
    found: list[tuple[str, str | None, float]] = []
    for name, (k, category, fill) in zip(inputNames, coding.inputs, strict=False):
        if category is not None:
            is_own_name = name.endswith(f"={category}")
            name = name.removesuffix(f"={category}") if is_own_name else coding.columns[k]
        found.append((name, category, fill))
    return found


def _found_by_name(table: RawTable, expected: Expected, free: list[int]) -> list[CodedInput]:
    """Find a network's inputs among named columns. Names that repeat are matched in order."""
    inputNames, coding, title = expected.inputNames or [], expected.coding, table.title
    sources = named_inputs(inputNames, coding)
    unclaimed = grouped(free, table.input_name)
    # A column that has an input's whole name, such as "colour=red", is that input as it stands.
    whole = unclaimed if coding else spellings_in(unclaimed, inputNames)
    sources = [
        (name, None, source[2]) if name in whole else source
        for name, source in zip(inputNames, sources, strict=True)
    ]
    spelled = spellings_in(unclaimed, (name for name, _, _ in sources))

    inputs, claimed, absent = [], {}, []
    for r, (name, category, fill) in enumerate(sources):
        origin = r if category is None else coding and coding.inputs[r].column
        if (name, origin) not in claimed and name in spelled and unclaimed[spelled[name]]:
            claimed[name, origin] = unclaimed[spelled[name]].pop(0)
        if (name, origin) in claimed:
            inputs.append(CodedInput(claimed[name, origin], category, fill))
        else:
            absent.append(name)
    if absent:
        advice = table.advice_on_names
        if table.guessed_header and not claimed:
            advice = f" If line {table.guessed_header} is a sample, use {spell('header', False)}."
        raise ValueError(
            f"{title} has no column for the network's input {quoted(dict.fromkeys(absent))}. It "
            f"has {quoted(unclaimed)}. Give them the network's names.{advice}"
        )
    if twice := [name for name, _ in claimed if unclaimed[spelled[name]]]:
        raise ValueError(f"{title} has more columns named {twice[0]!r} than inputs. Leave one out.")
    return inputs


def spellings_in(given: Collection[str], wanted: Iterable[str]) -> dict[str, str]:
    """Find wanted names among the given: as they are, or loosely where that leaves no doubt."""
    wanted = {*wanted}
    found = {name: name for name in wanted if name in given}
    for loosely in (same_name, bare_name):
        if len(found) < len(wanted):
            ours, theirs = grouped(wanted, loosely), grouped(given, loosely)
            pairs = (ours[key] + theirs[key] for key in ours.keys() & theirs.keys() - {""})
            found = {pair[0]: pair[1] for pair in pairs if len(pair) == 2} | found
    return found


def _found_by_position(
    table: RawTable, expected: Expected, free: list[int], has_label: bool
) -> list[CodedInput]:
    own = _columns_of(expected.inputs)
    new = dict(zip(own, _usual_layout(table, expected, own, free, has_label), strict=True))
    inputs = [CodedInput(new[k], category, fill) for k, category, fill in expected.inputs]
    # With no names to know it by, a header must have a word where the network takes a number.
    words = filter(is_text, (table.names[k] for k, category, _ in inputs if category is None))
    if table.guessed_header and all(map(STARTS_AS_A_NUMBER.match, words)):
        raise ValueError(
            f"{table.title}, line {table.guessed_header} could be the header or a sample. Say "
            f"which with {spell('header', True)} or {spell('header', False)}."
        )
    return inputs


def _usual_layout(
    table: RawTable, expected: Expected, columns: list[int], free: list[int], has_label: bool
) -> list[int]:
    """Return the input columns of the first of the usual layouts that fits."""
    coding, width = expected.coding, len(table.names)
    if len(free) == len(columns):
        return free
    # The layout of the training table
    if coding and width == len(coding.columns) and {*columns} <= {*free}:
        needs_no_check = has_label or len(coding.labels) != 1
        if needs_no_check or _may_be_label(table, coding.labels[0], expected):
            return columns
    # The inputs and a label
    if len(free) == len(columns) + 1 and not has_label:
        texts = [k for k in free if k in table.text_columns and _may_be_label(table, k, expected)]
        label = texts[0] if len(texts) == 1 else free[-1]
        if _may_be_label(table, label, expected):
            return [k for k in free if k != label]
    # The layout of the training table, without its label
    if coding and width == len(coding.columns) - len(coding.labels):
        shifted = [k - sum(label < k for label in coding.labels) for k in columns]
        if {*shifted} <= {*free}:
            return shifted

    advice = f"Use {spell('ignore', ['NAME'])} or {spell('label', 'NAME')} for the others. "
    raise ValueError(
        f"{table.title} has {counted(len(free), 'column')}, but the network takes {len(columns)}. "
        f"{advice * (len(free) > len(columns))}If each is a sample, use {spell('transpose', True)}."
    )


def _columns_of(inputs: Sequence[CodedInput]) -> list[int]:
    return [*dict.fromkeys(source.column for source in inputs)]


# The label


def _find_labels(table: RawTable, expected: Expected, used: set[int]) -> list[int]:
    """Return the label columns among those that give no input. There may be none."""
    coding, spare = expected.coding, [k for k in table.kept if k not in used]
    if coding and table.has_header and any(coding.columns):
        by_name = {table.names[k]: k for k in spare}
        spelled = spellings_in(by_name, coding.columns)
        names = [coding.columns[k] for k in coding.labels]
        found = [by_name[spelled[name]] for name in names if name in spelled]
        if len(found) > 1 or len(found) == len(names) == 1:
            return found
        spare = [k for k in spare if table.names[k] not in spelled.values()]
    elif coding and len(table.names) == len(coding.columns) and {*coding.labels} <= {*spare}:
        return [*coding.labels]

    if len(spare) == 1 and not expected.classNames:
        return spare
    fitting = [k for k in spare if _may_be_label(table, k, expected, surely=True)]
    if len(fitting) > 1:
        choices = " or ".join(spell("label", table.key(k)) for k in fitting)
        raise ValueError(f"{table.title} has several columns of classes. Use {choices}.")
    return fitting


def _may_be_label(table: RawTable, k: int, expected: Expected, surely: bool = False) -> bool:
    """Does this column hold the network's classes? Unless `surely`, to be no input is enough."""
    cells = [text for text in map(tidy, table.head(k)) if not is_missing_label(text)]
    if 2 * positions_of(cells, expected.class_names).count(None) < len(cells):
        return True
    return not surely and (not cells or (all(map(is_text, cells)) and not expected.categories))


def _words_for_numbers(title: str, classes: Classes, expected: Expected) -> str | None:
    """Say so if labels are words, and nothing tells which of the class numbers each one is."""
    has_order = classes.is_one_hot or are_numerals(classes.names) or expected.sorts_labels
    if expected.classNames or has_order:
        return None
    return (
        f"{title} has the classes {quoted(classes.names)}, but the network has only class numbers. "
        f"Set net.classNames to the names of its classes 1 to {expected.S2}, in that order."
    )


def renumbered(
    title: str, classes: Classes, expected: Expected, may_be_garbled: bool = False
) -> Classes:
    """Number a table's classes as the network does. Classes that it lacks come last.

    `may_be_garbled` says that the labels come from a file whose encoding the user did not give.
    """
    if doubt := _words_for_numbers(title, classes, expected):
        raise ValueError(doubt)
    (numbers, names, is_one_hot), known = classes, expected.class_names
    found = positions_of(names, known)
    new = [name for name, position in zip(names, found, strict=True) if position is None]
    # Where one side has only numbers, the classes can match only in their order.
    if is_one_hot and names == [str(k) for k in range(1, len(known) + 1)]:
        return Classes(numbers, known)
    is_ordered = not expected.classNames or (is_one_hot and are_numerals(known))
    if new and is_ordered and len(names) == len(known):
        return Classes(numbers, expected.classNames or names)

    strange = [name for name in new if not name.isascii()]
    lacking = [name for k, name in enumerate(known) if not name.isascii() and k not in found]
    if new and (is_one_hot or not expected.classNames):
        raise ValueError(
            f"{title} has the classes {quoted(names)}, but the network's are {quoted(known)}. "
            "Rename them, or set net.classNames."
        )
    if strange and lacking and may_be_garbled:
        raise ValueError(
            f"{title} has the class {quoted(strange)}, where training had {quoted(lacking)}. One "
            f"was probably read in the wrong encoding: use {spell('encoding', 'NAME')}."
        )
    later = iter(range(len(known), len(known) + len(new)))
    new_numbers = [0, *(1 + (next(later) if k is None else k) for k in found)]
    return Classes(np.array(new_numbers, np.int64)[numbers], [*known, *new])
