"""Match a later table's columns and classes to a network's. Names always win over position."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..checks.names import row_names
from ..core.arrays import Floats
from ..text.layout import counted
from ..text.spelling import bare_name, positions_of, same_name
from .cells import is_missing_label, is_text, starts_as_a_number, tidy
from .coding import CodedInput, Coding, Table, coded, gaps_in, kept_rows, median, subset, targets_of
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
        table.notes.append(
            f"matched the columns by position: used {checks.listed(map(table.column, used))} as "
            f"the inputs, and not {checks.listed(map(table.column, spare))}"
        )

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
    kept = kept_rows(table, gaps_in(columns), labels, unfillable)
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


def inputs_of(table: Table, expected: Expected) -> Floats:
    """Return a table's P as a network takes it: from the raw columns, unless it is so already."""
    is_named = bool(expected.inputNames and table.inputNames)
    has_its_names = not is_named or expected.inputNames == table.inputNames
    if has_its_names and expected.coding in (None, table.coding):
        return table.P
    columns = {**table.columns, **(table.left_out if is_named else {})} or dict(enumerate(table.P))
    header = table.header or table.inputNames or [""] * len(columns)  # it may be made by hand
    names = [header[k] or f"column {k}" * is_named for k in columns]
    cells = [x.texts() if isinstance(x, TextColumn) else x for x in columns.values()]
    if not expected.coding:  # then the table's own medians must fill its gaps
        cells = [x if isinstance(x, list) else np.nan_to_num(x, nan=median(x)) for x in cells]
    return read_like(RawTable("the table", names, cells), expected, with_labels=False).P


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
    raw = RawTable(checks.transposed(name), given, [*P])
    raw.advice_on_names = f" To match by position, pass {name}.to_numpy()."
    return read_like(raw, Expected(len(wanted), 0, wanted), with_labels=False).P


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
    unclaimed: dict[str, list[int]] = {}
    for k in free:
        unclaimed.setdefault(table.input_name(k), []).append(k)
    # A column that has an input's whole name, such as "colour=red", is that input as it stands.
    whole = unclaimed if coding else spellings_in(unclaimed, [*dict.fromkeys(inputNames)])
    sources = [
        (name, None, source[2]) if name in whole else source
        for name, source in zip(inputNames, sources, strict=True)
    ]
    spelled = spellings_in(unclaimed, [*dict.fromkeys(name for name, _, _ in sources)])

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
        raise ValueError(
            f"{title} has more columns named {twice[0]!r} than the network has inputs of that "
            "name. Ignore the one that is no input, by its position."
        )
    return inputs


def spellings_in(given: Mapping[str, object], wanted: Sequence[str]) -> dict[str, str]:
    """Find wanted names among the given: as they are, or loosely where that leaves no doubt."""
    found = {name: name for name in wanted if name in given}
    for loosely in (same_name, bare_name):
        if len(found) < len(wanted):
            ours, theirs = _only_ones(wanted, loosely), _only_ones([*given], loosely)
            found = {ours[key]: theirs[key] for key in ours.keys() & theirs.keys()} | found
    return found


def _only_ones(names: Sequence[str], loosely: Callable[[str], str]) -> dict[str, str]:
    """Return, by its loose spelling, each name that shares that with no other."""
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(loosely(name), []).append(name)
    return {key: name for key, (name, *others) in groups.items() if key and not others}


def _found_by_position(
    table: RawTable, expected: Expected, free: list[int], has_label: bool
) -> list[CodedInput]:
    own = _columns_of(expected.inputs)
    new = dict(zip(own, _usual_layout(table, expected, own, free, has_label), strict=True))
    inputs = [CodedInput(new[k], category, fill) for k, category, fill in expected.inputs]
    # With no names to know it by, a header must have a word where the network takes a number.
    names = (table.names[k] for k, category, _ in inputs if category is None)
    if table.guessed_header and not any(is_text(x) and not starts_as_a_number(x) for x in names):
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
        texts = [k for k in free if table.starts_with_text(k) and _may_be_label(table, k, expected)]
        label = texts[0] if len(texts) == 1 else free[-1]
        if _may_be_label(table, label, expected):
            return [k for k in free if k != label]
    # The layout of the training table, without its label
    if coding and width == len(coding.columns) - len(coding.labels):
        shifted = [k - sum(label < k for label in coding.labels) for k in columns]
        if {*shifted} <= {*free}:
            return shifted

    advice = f"If each sample is a column, use {spell('transpose', True)}."
    if len(free) > len(columns):
        ignore, label_option = spell("ignore", ["NAME"]), spell("label", "NAME")
        advice = (
            f"Leave the others out with {ignore}, or name the label with {label_option}. {advice}"
        )
    raise ValueError(
        f"{table.title} has {counted(len(free), 'column')}, but the network takes "
        f"{len(columns):,}. {advice}"
    )


def _columns_of(inputs: Sequence[CodedInput]) -> list[int]:
    return [*dict.fromkeys(source.column for source in inputs)]


# The label


def _find_labels(table: RawTable, expected: Expected, used: set[int]) -> list[int]:
    """Return the label columns among those that give no input. There may be none."""
    coding, spare = expected.coding, [k for k in table.kept if k not in used]
    if coding and table.has_header and any(coding.columns):
        by_name = {table.names[k]: k for k in spare}
        spelled = spellings_in(by_name, [*dict.fromkeys(coding.columns)])
        names = [coding.columns[k] for k in coding.labels]
        found = [by_name[spelled[name]] for name in names if name in spelled]
        if len(found) > 1 or len(found) == len(names) == 1:
            return found
        spare = [k for k in spare if table.names[k] not in spelled.values()]
    elif coding and len(table.names) == len(coding.columns) and {*coding.labels} <= {*spare}:
        return [*coding.labels]

    if len(spare) == 1 and not expected.classNames:
        return spare
    fitting = [k for k in spare if _holds_classes(table, k, expected)]
    if len(fitting) > 1:
        raise ValueError(
            f"{table.title} has the network's classes in {table.column(fitting[0])} and in "
            f"{table.column(fitting[1])}. Pick one with {spell('label', 'NAME')}."
        )
    return fitting


def _may_be_label(table: RawTable, k: int, expected: Expected) -> bool:
    """Does this column hold the network's classes, or else nothing that could be an input?"""
    cells = _first_labels(table, k)
    is_no_input = not cells or (all(map(is_text, cells)) and not expected.categories)
    return is_no_input or _holds_classes(table, k, expected)


def _holds_classes(table: RawTable, k: int, expected: Expected) -> bool:
    cells = _first_labels(table, k)
    return 2 * positions_of(cells, expected.class_names).count(None) < len(cells)


def _first_labels(table: RawTable, k: int) -> list[str]:
    return [text for text in map(tidy, table.head(k)) if not is_missing_label(text)]


def _words_for_numbers(title: str, classes: Classes, expected: Expected) -> str | None:
    """Say so if labels are words, and nothing tells which of the class numbers each one is."""
    has_order = classes.is_one_hot or are_numerals(classes.names) or expected.sorts_labels
    if expected.classNames or has_order:
        return None
    return (
        f"{title} has the classes {quoted(classes.names)}, but the network has only class numbers, "
        "and nothing tells which is which. Set net.classNames to the names of its classes 1 to "
        f"{expected.S2}, in that order."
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
            "of the two tables was probably read in the wrong encoding. Give the right one, as "
            f"in {spell('encoding', 'cp1252')}."
        )
    later = iter(range(len(known), len(known) + len(new)))
    new_numbers = [0, *(1 + (next(later) if k is None else k) for k in found)]
    return Classes(np.array(new_numbers, np.int64)[numbers], [*known, *new])
