"""A table before any coding: its named columns, and what the user said about them."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .. import checks
from ..core.arrays import Flags, Floats, Ints
from ..text.dialect import worded
from ..text.spelling import same_name
from .cells import Notation, as_cell, has_text, is_number, notation_of, tidy

Key = str | int  # a name, or a position from 0

MISSING = ("fill", "drop", "drop-unlabelled", "refuse")
NO_VALUE = -1  # the code of a gap in a TextColumn
HEAD_CELLS, HEAD_ROWS = 4_000, 30  # a table is judged on at least this much of its top
_PICKING = ("label", "ignore", "keep", "categories")  # the options that pick columns
_MOST_KEYS = 30  # that one message spells out


class Options(NamedTuple):
    """The options of `read_table`."""

    label: Sequence[Key] = ()
    labels: Any = None
    ignore: Sequence[Key] = ()
    keep: Sequence[Key] = ()
    categories: Sequence[Key] = ()
    missing: str = "fill"
    sheet: Key | None = None
    transpose: bool = False
    header: bool | None = None
    decimal: str | None = None
    encoding: str | None = None


_DEFAULTS = Options()


class TextColumn(NamedTuple):
    """A column of text, with each distinct value stored once."""

    codes: Ints  # for each sample, a position in `values`, or NO_VALUE
    values: list[str]

    def renamed(self, rename: Callable[[str], Any], order: Iterable[str] = ()) -> "TextColumn":
        """Rename the values. Those with the same new name merge, and None makes a gap."""
        names = [rename(value) for value in self.values]
        values = [name for name in dict.fromkeys([*order, *names]) if name is not None]
        code_of = dict(zip(values, count()))
        codes = np.array([code_of.get(name, NO_VALUE) for name in [*names, None]], np.int64)
        return TextColumn(codes[self.codes], values)

    def subset(self, kept: Flags) -> "TextColumn":
        column = self._replace(codes=self.codes[kept])
        present = {*column.texts()}
        return column.renamed(lambda text: text if text in present else None)

    def counts(self) -> Ints:
        """Return how many samples have each value."""
        return np.bincount(self.codes - NO_VALUE, minlength=len(self.values) + 1)[1:]

    def texts(self) -> list[str]:
        """Return each sample's value, which is empty for a gap."""
        return [*map([*self.values, ""].__getitem__, self.codes.tolist())]


Column: TypeAlias = Floats | TextColumn  # in a column of numbers, NaN is a gap


class RawTable:
    """Columns that are in memory, each an array of numbers or a list. Files extend it.

    Attributes
    ----------
    title : what messages call the table
    names : the header's name for each column, empty where it has none
    kept : the positions, from 0, of the columns that the user did not leave out
    notes : sentences that tell the user what was coded and filled
    Q : the number of samples. A file knows it once its columns have been read
    """

    Q: int
    labels_apart: Callable[[int, Sequence[str]], Any] | None = None  # reads the option `labels`
    advice_on_names = ""  # what else to try if they are not a network's
    # What only some files tell
    stated_categories: Collection[int] = ()
    guessed_header: int | None = None  # the line of a header that nobody vouched for
    header_advice = ""  # how to make a faulty first sample the header
    other_sheets: Sequence[str] = ()
    delimiter: str | None = ","  # None where numbers are stored as such

    def __init__(
        self, title: str, names: Sequence[str], cells: Sequence[Any], options: Options = _DEFAULTS
    ) -> None:
        self.title, self.names, self.cells, self.options = title, names, cells, options
        self.has_header, self._name_counts = any(names), Counter(names)
        self.notes: list[str] = []
        self.ignored = {*self.positions("ignore", options.ignore)}
        self.kept = [k for k in range(len(names)) if k not in self.ignored]
        if not cells:
            raise ValueError(f"{title} has no columns")
        self.Q = len(cells[0])

    # Reading

    def read(self, wanted: Iterable[int], text: Collection[int]) -> dict[int, Column]:
        """Return columns by position: as text if in `text`, or if not all numbers and gaps."""
        numbers = {k: self._numbers(self.cells[k]) for k in wanted if k not in text}
        found = {k: x for k, x in numbers.items() if not np.count_nonzero(np.isinf(x))}
        return {k: found[k] if k in found else text_column(self.cells[k]) for k in wanted}

    def _numbers(self, cells: Any) -> Floats:
        if isinstance(cells, np.ndarray):
            return cells.astype(float)
        has_words = any(isinstance(cell, str) for cell in cells)
        return (self.notation if has_words else Notation(".")).numbers(cells)

    def head(self, k: int) -> Sequence[str]:
        """Return a column's first cells as text."""
        return [*map(as_cell, self.cells[k][: max(HEAD_ROWS, HEAD_CELLS // len(self.names))])]

    @cached_property
    def text_columns(self) -> set[int]:
        """The columns that have text in their first cells."""
        lists = (k for k, cells in enumerate(self.cells) if not isinstance(cells, np.ndarray))
        return {k for k in lists if has_text(self.head(k))}

    @cached_property
    def notation(self) -> Notation:
        cells = [cell for k in self.kept if k not in self.text_columns for cell in self.head(k)]
        return notation_of(cells, self.options.decimal, None if self.delimiter == ";" else ".")

    # Naming columns and cells

    def positions(self, option: str, keys: Sequence[Key]) -> list[int]:
        return [position(option, key, self.names, self.title) for key in keys]

    def input_name(self, k: int) -> str:
        return self.names[k] or f"column {k}"

    def key(self, k: int) -> Key:
        """Return what picks a column: its name, unless it has none or shares it."""
        return self.names[k] if self.names[k] and self._name_counts[self.names[k]] == 1 else k

    def column(self, k: int) -> str:
        """Name a column in a message."""
        key = self.key(k)
        return f"column {checks.brief(key)}" if isinstance(key, str) else f"column {k} (from 0)"

    def rows(self, samples: Sequence[int]) -> str:
        """Say where samples are, in a message."""
        return f"{numbered('row', samples)} (from 0)"

    def cell(self, q: int, k: int) -> str:
        return f"{self.title}, {self.rows([q])}, {self.column(k)}"

    # Advice

    def to_ignore(self, columns: Sequence[int]) -> str:
        """Spell the option that leaves out these columns too."""
        return spell("ignore", [self.key(k) for k in sorted({*self.ignored, *columns})])

    def sheet_advice(self) -> str:
        return f". Try {spell('sheet', self.other_sheets[0])}." if self.other_sheets else ""

    def not_a_number(self, k: int, column: TextColumn) -> str:
        """Describe the first cell that keeps a column from being numbers."""
        code = int(np.isinf(self.notation.numbers(column.values)).argmax())
        q, text = int(np.argmax(column.codes == code)), column.values[code]
        where = f"{self.cell(q, k)}: {checks.brief(text)}"
        if sign := is_number(text) and self.notation.double_use(text):
            raise ValueError(
                f"{where} looks mangled: {sign!r} cannot be both a decimal mark and for thousands. "
                f"Export the numbers again, or use {spell('decimal', '.,'.replace(sign, ''))}."
            )
        if np.isfinite(Notation(".").number(text)):
            both = (f"{Notation(x).number(text):g} with {spell('decimal', x)}" for x in ".,")
            raise ValueError(f"{where} is {' and '.join(both)}. Say which.")
        return f"{where} is not a finite number.{self.header_advice * (q == 0)}"

    def warn(self, message: str) -> None:
        checks.warn(f"{self.title}: {message}")

    def warn_of_notes(self) -> None:
        for note in self.notes:
            self.warn(note)


def text_column(cells: Any) -> TextColumn:
    """Return any column as tidy text, with whole numbers written without a point."""
    if isinstance(cells, TextColumn):
        return cells
    if isinstance(cells, np.ndarray):
        numbers, codes = np.unique(cells, return_inverse=True)
        return TextColumn(codes, [str(as_cell(number)) for number in numbers.tolist()])
    code_of: dict[str, int] = defaultdict(count().__next__)  # each new text gets the next
    texts = cells if {*map(type, cells)} == {str} else map(as_cell, cells)
    codes = np.fromiter(map(code_of.__getitem__, texts), np.int64, len(cells))
    return TextColumn(codes, [*map(str, code_of)]).renamed(tidy)


def is_pandas(value: object, kind: str = "DataFrame") -> bool:
    """Is this a DataFrame, or a Series? If pandas was never imported, it cannot be."""
    return "pandas" in sys.modules and isinstance(value, getattr(sys.modules["pandas"], kind))


def from_frame(frame: Any, options: Options) -> RawTable:
    """Return a DataFrame with one sample a row, as its file would be read."""
    frame = frame.T if options.transpose else frame
    cells = [_cells_of(series) for _, series in frame.items()]
    # This is what pandas calls a column that has no name in its file.
    names = [re.sub(r"^Unnamed: \d+$", "", tidy(str(name))) for name in frame.columns]
    names = [""] * len(names) if options.header is False else names
    # Where columns are named by numbers, such a number is a name rather than a position.
    own = {name: str(name) for name in frame.columns if any(names)}
    keys: dict[str, Any] = {x: [own.get(key, key) for key in getattr(options, x)] for x in _PICKING}
    return RawTable("the DataFrame", names, cells, options._replace(**keys))


def _cells_of(series: Any) -> Any:
    from pandas.api.types import infer_dtype

    if isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf":
        return series.to_numpy()
    values = series.astype(object)
    if infer_dtype(values) == "boolean":
        values = values.map(str).astype(object)  # True and False, as its file has them
    return values.where(series.notna(), None).tolist()


def from_sample(sample: Mapping[Any, Any]) -> RawTable:
    """Return a dict, or a Series, as a table of one row."""
    for name, value in (items := [*sample.items()]):
        if isinstance(value, list | tuple | dict | set) or getattr(value, "shape", None):
            raise TypeError(f"a dict is one sample, but {name!r} has several: pass a DataFrame")
    return RawTable("the sample", [tidy(str(name)) for name, _ in items], [[x] for _, x in items])


def position(option: str, key: Key, names: Sequence[str], owner: str) -> int:
    """Find a column or a sheet. Digits that are nobody's name are a position, as in a shell."""
    if isinstance(key, str):
        found = [k for k, name in enumerate(names) if name == key]
        found = found or [k for k, x in enumerate(names) if same_name(x) == same_name(key) != ""]
        if len(found) > 1:
            raise ValueError(f"{owner} has {key!r} at positions {quoted(found)}. Give one.")
        if found:
            return found[0]
        if key.removeprefix("-").isdecimal():
            key = int(key)
    if not isinstance(key, str) and -len(names) <= key < len(names):
        return key % len(names)
    known = f"one of {quoted(names)}, or " if any(names) else ""
    raise ValueError(
        f"{option} must be {known}a position from 0 to {len(names) - 1} in {owner}, got {key!r}"
    )


def spell(option: str, value: Key | Sequence[Key]) -> str:
    """Write an option as the user would type it: as an argument, or as flags."""
    if not isinstance(value, Key) and len(value) > _MOST_KEYS:
        return f"{spell(option, value[:3])} and so on, for {len(value):,} columns"
    flags = " ".join(
        f"--{option} {word}" if re.fullmatch(r"[\w-]+", word) else f'--{option} "{word}"'
        for word in map(str, [value] if isinstance(value, Key) else value)
    )
    if isinstance(value, bool):
        flags = f"--{option}" if value else f"--no-{option}"
    return worded(f"{option}={value!r}", shell=flags)


def numbered(noun: str, numbers: Sequence[int]) -> str:
    return f"{noun}{'s' * (len(numbers) > 1)} {checks.listed(numbers, most=8)}"


def quoted(items: Iterable[object], most: int = 20) -> str:
    """Quote the first few items in a message."""
    return checks.listed(map(checks.brief, items), most=most)
