"""A table as its file has it: which rows are samples, and the columns that they make."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, zip_longest
from typing import Any

import numpy as np

from .. import checks
from ..tables.cells import as_cell, has_text, is_number, tidy
from ..tables.matching import Expected
from ..tables.raw import (
    HEAD_CELLS,
    HEAD_ROWS,
    Column,
    Options,
    RawTable,
    TextColumn,
    numbering,
    spell,
)
from .formats import Source, transposed
from .layout import SamplePattern, at, find_top
from .text import COMMENT, Row
from .workbooks import Formula

_BATCH_CELLS = 40_000  # few enough to stay in the processor's cache


class FileTable(RawTable):
    """An open file, of which only the top has been read. Its `cells` are those of that top.

    `header_line` is None if there is no header, and `first_line` is where the samples begin.
    """

    def __init__(self, source: Source, options: Options, known: Expected) -> None:
        self.source = source = transposed(source) if options.transpose else source
        self.title, self.other_sheets = source.title, source.other_sheets
        self._passed_over: dict[int, list[Any]] = {}  # rows that may be taken for samples, by line
        self._units: list[int] = []  # the lines of words between the header and the samples

        rows = self._top_rows()
        filled = [row for row in rows if _is_filled(row[1])]
        pattern = SamplePattern([cells for _, cells in filled], source.delimiter == " ", known)
        last_line, self.header_line, header = find_top(source, filled, pattern, options, known)
        self._pattern, self._header = pattern, [*map(tidy, header)]
        rows = self._from_first_sample([row for row in rows if row[0] > last_line])
        self.first_line = rows[0][0]
        samples = [row for row in rows if self._is_sample(*row)]

        header = self._with_row_names(self._header, samples)
        columns = [*zip_longest(header, *(cells for _, cells in samples), fillvalue="")]
        self._width = len(columns)
        self._places = [k for k, cells in enumerate(columns) if _is_filled(cells)]  # in a row
        if not self._places:
            raise ValueError(f"{source.title} has no samples")
        names, top = [columns[k][0] for k in self._places], [columns[k][1:] for k in self._places]
        super().__init__(source.title, names, top, options)
        self._is_text = [*map(has_text, top)]
        self.stated_categories = source.stated_categories
        self.is_typed = source.delimiter is None
        self.usual_mark = None if source.delimiter == ";" else "."
        if options.header is None and not source.has_header:
            self.guessed_header = self.header_line
        self._refuse_long_rows([line for line, _ in samples])

    def head(self, k: int) -> Sequence[str]:
        cells: Sequence[str] = self.cells[k]
        return cells

    def starts_with_text(self, k: int) -> bool:
        return self._is_text[k]

    @cached_property
    def lines(self) -> list[int]:
        """Each sample's line. This takes a pass over the file, so it waits until it is needed."""
        return [line for line, _ in self.samples()]

    def rows(self, samples: Sequence[int]) -> str:
        lines = checks.listed((self.lines[q] for q in samples), most=8)
        return f"line{'s' * (len(samples) > 1)} {lines}"

    def header_advice(self, q: int) -> str:
        may_be_header = q == 0 and self.header_line is None
        return f" If the first line is the header, use {spell('header', True)}." * may_be_header

    # Reading the body

    def read(self, wanted: Iterable[int], text: Collection[int]) -> dict[int, Column]:
        if not (wanted := [*wanted]):
            return {}
        numeric = {k for k in wanted if k not in text and not self._is_text[k]}
        found: dict[int, Any] = self._by_pandas(wanted, numeric) or self._by_rows(wanted, numeric)
        if has_more := [k for k in numeric if np.count_nonzero(np.isinf(found[k]))]:
            found |= self._by_rows(has_more, ())
        first = found[wanted[0]]
        self.Q = len(first.codes if isinstance(first, TextColumn) else first)
        return {k: x.renamed(tidy) if isinstance(x, TextColumn) else x for k, x in found.items()}

    def _by_pandas(self, wanted: list[int], numeric: set[int]) -> dict[int, Column] | None:
        """Read a regular body: one whose rows are all samples, with plain numbers and gaps."""
        # In a column that has no number, pandas would read True and False as 1 and 0.
        have_numbers = all(any(map(is_number, self.head(k))) for k in numeric)
        if not (file := self.source.text) or not have_numbers:
            return None
        # Columns that nobody wants are read as numbers too, where they start so, to save memory.
        unwanted = {*range(len(self.names))} - {*wanted}
        numbers = {self._places[k] for k in numeric | unwanted if not self._is_text[k]}
        # A spare column shows a cell too many, which pandas would drop or let shift the others.
        columns = file.columns(self.first_line, self._width + 1, numbers, self.notation.mark)
        if columns is None or self._may_have_other_rows(columns, numbers):
            return None
        return {k: columns[self._places[k]] for k in wanted}

    def _may_have_other_rows(self, columns: list[Column], numbers: Collection[int]) -> bool:
        """Could `samples` pass over or refuse one of the rows that pandas read?"""

        def empty(k: int) -> Any:
            if isinstance(column := columns[k], TextColumn):
                return np.array([not text.strip() for text in column.values])[column.codes]
            return np.isnan(column)

        starts = columns[0].values if isinstance(columns[0], TextColumn) else ()
        header = at(self._header, 0) or None
        if any(text.startswith(COMMENT) or tidy(text) == header for text in starts):
            return True
        if not all(empty(k).all() for k in {*range(len(columns))} - {*self._places}):
            return True
        # A note, a short row or a row of empty cells has nothing from some column on.
        last = self._places[-1]
        first = last if self.source.delimiter == " " else min(numbers, default=min(1, last))
        bare = accumulate(map(empty, range(first, last + 1)), np.logical_and)
        return all(rows.any() for rows in bare)

    def _by_rows(self, wanted: list[int], numeric: Collection[int]) -> dict[int, Column]:
        """Read a sheet, or text that is not regular. Among numbers, other text is infinite."""
        parts: dict[int, list[Any]] = {k: [] for k in wanted}
        codes, samples, lines = {k: numbering() for k in wanted}, self.samples(), []
        while batch := [*islice(samples, max(100, _BATCH_CELLS // len(self.names)))]:
            self._refuse_short_rows(batch, max(wanted))
            lines += [line for line, _ in batch]
            columns = [*zip(*(cells for _, cells in batch), strict=True)]
            for k in wanted:
                if Formula in map(type, columns[k]):
                    self._refuse_formulas(batch, k)
                if k in numeric:
                    parts[k].append(self.notation.numbers(columns[k]))
                else:
                    parts[k].append([*map(codes[k].__getitem__, self._as_text(columns[k]))])
        self.lines = lines
        found = ((k, np.concatenate(parts.pop(k))) for k in wanted)
        return {k: x if k in numeric else TextColumn(x, [*map(str, codes[k])]) for k, x in found}

    def samples(self) -> Iterator[Row]:
        """Yield each sample's line and cells, one a column."""
        width, probe = self._places[-1] + 1, min(self._pattern.numeric, default=0)
        unused = sorted({*range(width)} - {*self._places})
        for line, cells in self.source.rows():
            if line < self.first_line:
                continue
            # Most rows pass this quick test, which saves a large table the thorough one.
            value, first = (cells[probe], cells[0]) if len(cells) >= width > probe else ("", "")
            is_plain = value[-1:].isdigit() if type(value) is str else type(value) in (float, int)
            if not is_plain or (type(first) is str and first.startswith(COMMENT)):
                if not self._is_sample(line, cells):
                    continue
                cells = cells + [""] * (width - len(cells))
            if unused or len(cells) > width:
                others = [*cells[width:], *(cells[k] for k in unused)]
                if outside := " ".join(map(str, others)).strip():
                    raise ValueError(self._outside(line, outside, len(self.names)))
                cells = [cells[k] for k in self._places]
            yield line, cells

    def rows_without_samples(self) -> list[Row]:
        """Return the rows that a reader would count, though they are no samples, in order.

        Below the last sample, that is only a name with empty cells after it.
        """
        width = self._places[-1] if self._is_text[0] else np.inf
        return [
            (line, [at(cells, k) for k in self._places])
            for line, cells in sorted(self._passed_over.items())
            if line < self.lines[-1] or (len(cells) > width and _has_words(cells))
        ]

    def _is_sample(self, line: int, values: list[Any]) -> bool:
        """Tell whether a row below the header is a sample, and keep a record if it is not."""
        cells, pattern = self._as_text(values), self._pattern
        if not _is_filled(cells):
            if cells and pattern.width == 1 and self.source.delimiter:
                return True  # "", which is how pandas writes a gap in a table of one column
        elif self.source.has_header is not None:  # the format has no notes among its samples
            return True
        elif pattern.is_comment(cells):
            if len(cells) < pattern.width:  # else it is a sample that was commented out
                return False
        elif not (self._is_header_again(cells) or pattern.is_remark(cells)):
            return True
        if cells:
            self._passed_over[line] = values
        return False

    def warn_of_skipped_lines(self) -> None:
        """Say which lines below the header were left out, though they might have been samples."""
        worded = [line for line, cells in self._passed_over.items() if _has_words(cells)]
        if lines := sorted([*self._units, *worded]):
            where = f"line{'s' * (len(lines) > 1)} {checks.listed(lines)}"
            self.warn(f"skipped {where}, as comments or notes")

    def _as_text(self, values: Any) -> Any:
        return values if self.source.text else [*map(as_cell, values)]

    def _is_header_again(self, cells: list[str]) -> bool:
        starts_alike = tidy(cells[0]) == at(self._header, 0)
        return starts_alike and [*map(tidy, cells)] == self._header and has_text(cells)

    def _refuse_short_rows(self, rows: list[Row], last: int) -> None:
        """Where spaces part the cells, nothing shows which cell a short row lacks."""
        if self.source.delimiter == " " and self.options.missing in ("fill", "drop-unlabelled"):
            for line, _ in (row for row in rows if row[1][0] and not row[1][last]):
                raise ValueError(
                    f"{self.title}, line {line} has too few cells. Write ? for each gap, or drop "
                    f"such rows with {spell('missing', 'drop')}."
                )

    def _refuse_formulas(self, rows: list[Row], k: int) -> None:
        for line, _ in (row for row in rows if type(row[1][k]) is Formula):
            raise ValueError(
                f"{self.title}, line {line}, {self.column(k)}: the workbook has a formula here, "
                "but not its value. Open the workbook in a spreadsheet program and save it."
            )

    # Finding the layout

    def _top_rows(self) -> list[Row]:
        rows, filled = [], 0
        for line, values in (row for row in self.source.rows() if row[1]):
            rows.append((line, cells := self._as_text(values)))
            filled += _is_filled(cells)
            if filled >= HEAD_ROWS and filled * len(cells) > HEAD_CELLS:
                break
        if not filled:
            raise ValueError(f"{self.title} is empty{self.sheet_advice()}")
        return rows

    def _from_first_sample(self, rows: list[Row]) -> list[Row]:
        """Pass over the rows of units and the like that lie under a header."""
        for q, (line, cells) in enumerate(rows):
            if self._is_sample(line, cells):
                is_rule = len(cells) > 1 and not _has_words(cells)  # or "no unit"
                is_guessed = self._header and not self.source.has_header
                if not (is_guessed and (is_rule or self._pattern.is_units(cells))):
                    return rows[q:]
                if is_rule:
                    self._passed_over[line] = cells
                else:
                    self._units.append(line)
        advice = self.sheet_advice()
        if self._header and not advice:
            advice = f". If line {self.header_line} is one, use {spell('header', False)}."
        raise ValueError(f"{self.title} has no samples{advice}")

    def _with_row_names(self, header: list[str], rows: list[Row]) -> list[str]:
        """Shift a header that leaves out the column of row names, as R's does."""
        firsts = [tidy(cells[0]) for _, cells in rows]
        named = 0 not in self._pattern.numeric or all(map(str.isdigit, firsts))
        short = len(header) == self._pattern.width - 1 > 0
        return ["", *header] if short and named and len({*firsts}) == len(firsts) else header

    def _refuse_long_rows(self, lines: list[int]) -> None:
        """A few rows with a cell too many would shift their values and hide the label column."""
        for k in self.kept:
            if self._places[k] >= self._pattern.width and not self.names[k]:
                q = next(q for q, cell in enumerate(self.head(k)) if cell.strip())
                raise ValueError(
                    f"{self._outside(lines[q], self.head(k)[q], k)}. Mend the line, or leave "
                    f"{self.column(k)} out with {self.to_ignore([k])}."
                )

    def _outside(self, line: int, cell: str, columns: int) -> str:
        return (
            f"{self.title}, line {line}: {checks.brief(cell)} lies outside the {columns} columns "
            "of the other lines"
        )


def _has_words(cells: Sequence[Any]) -> bool:
    return bool("".join(map(str, cells)).strip(" \t-"))


def _is_filled(cells: Sequence[str]) -> bool:
    return any(map(str.strip, cells))
