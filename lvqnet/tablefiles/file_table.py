"""A table as its file has it: which rows are samples, and the columns that they make."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from csv import field_size_limit
from itertools import dropwhile, islice, zip_longest
from typing import Any

import numpy as np

from .. import checks
from ..tables import raw
from ..tables.cells import as_cell, has_text, is_number, tidy
from ..tables.matching import Expected
from ..tables.raw import Column, Options, RawTable, numbered, spell, text_column
from .formats import Source, transposed
from .layout import SamplePattern, at, find_top, has_words
from .text import COMMENT, Row
from .workbooks import Formula

_BATCH_CELLS = 40_000  # few enough to stay in the processor's cache


class FileTable(RawTable):
    """An open file, of which only the top has been read. Its `cells` are those of that top.

    `header_line` is None if there is no header, and `first_line` is where the samples begin.
    `lines` has each sample's line: for the top alone, until columns have been read.
    """

    def __init__(self, source: Source, options: Options, known: Expected) -> None:
        self.source = source = transposed(source) if options.transpose else source
        self.title, self.other_sheets = source.title, source.other_sheets
        self.stated_categories, self.delimiter = source.stated_categories, source.delimiter

        rows = self._top_rows()
        filled = [row for row in rows if _is_filled(row[1])]
        pattern = SamplePattern([cells for _, cells in filled], source.delimiter == " ", known)
        last_line, self.header_line, header = find_top(source, filled, pattern, options, known)
        self._pattern, self._header = pattern, [*map(tidy, header)]
        samples = self._samples_among([row for row in rows if row[0] > last_line])
        self.lines, self._is_read = [line for line, _ in samples], False
        self.first_line = self.lines[0]
        self._above = [row for row in rows if last_line < row[0] < self.first_line]

        header = self._with_row_names(self._header, samples)
        columns = [*zip_longest(header, *(cells for _, cells in samples), fillvalue="")]
        self._width = len(columns)
        self._places = [k for k, cells in enumerate(columns) if _is_filled(cells)]  # in a row
        if not self._places:
            raise ValueError(f"{source.title} has no samples")
        names, top = [columns[k][0] for k in self._places], [columns[k][1:] for k in self._places]
        super().__init__(source.title, names, top, options)
        if self.header_line is None:
            self.header_advice = f" If the first line is the header, use {spell('header', True)}."
        elif options.header is None and not source.has_header:
            self.guessed_header = self.header_line
        self._refuse_long_rows()

    def head(self, k: int) -> Sequence[str]:
        cells: Sequence[str] = self.cells[k]
        return cells

    def rows(self, samples: Sequence[int]) -> str:
        return numbered("line", [self.lines[q] for q in samples])

    # Reading the body. Either way of reading sets `lines`, and keeps the other rows in `_others`.

    def read(self, wanted: Iterable[int], text: Collection[int]) -> dict[int, Column]:
        if not (wanted := [*wanted]):
            return {}
        numeric = {k for k in wanted if k not in text} - self.text_columns
        found: dict[int, Any] = self._by_pandas(wanted, numeric) or self._by_rows(wanted, numeric)
        if has_more := [k for k in numeric if np.count_nonzero(np.isinf(found[k]))]:
            found |= self._by_rows(has_more, ())
        notes = [line for line, cells in self._passed_over() if has_words(cells)]
        if notes and not self._is_read:
            self.warn(f"skipped {numbered('line', notes)}, as comments or notes")
        self.Q, self._is_read = len(self.lines), True
        return found

    def _by_pandas(self, wanted: list[int], numeric: set[int]) -> dict[int, Column] | None:
        """Read text that has a row a line, with numbers and gaps in their ordinary spellings."""
        # In a column that has no number, pandas would read True and False as 1 and 0.
        have_numbers = all(any(map(is_number, self.head(k))) for k in numeric)
        if not (file := self.source.text) or not have_numbers:
            return None
        name = next(filter(None, self._header), "#")
        unusual, total = file.unusual_lines(name, self._pattern.width)
        unusual = {line: text for line, text in unusual.items() if line >= self.first_line}
        if any(x.count(file.quote) % 2 or len(x) > field_size_limit() for x in unusual.values()):
            return None
        rows = ((line, next(file.split([text]))) for line, text in unusual.items())
        self._others = {line: cells for line, cells in rows if not self._is_sample(cells)}
        lines = np.delete(np.arange(total + 1), [*range(self.first_line), *self._others])

        # Columns that nobody wants are read as numbers too, where they start so, to save memory.
        unwanted = {*range(len(self.names))} - {*wanted, *self.text_columns}
        numbers = {self._places[k] for k in numeric | unwanted}
        # A spare column shows a cell too many, which pandas would drop or let shift the others.
        columns = file.columns(lines, self._width + 1, numbers, self.notation.mark)
        unused = {*range(self._width + 1)} - {*self._places}
        if not columns or any(text_column(columns[k]).values != [""] for k in unused):
            return None
        if self._pattern.spaced and {"", "nan"} & {*text_column(columns[self._places[-1]]).values}:
            return None  # a row may be short
        self.lines = lines.tolist()
        return {k: columns[self._places[k]] for k in wanted}

    def _by_rows(self, wanted: list[int], numeric: Collection[int]) -> dict[int, Column]:
        """Read a sheet, or any other text. Among numbers, other text is infinite."""
        parts: dict[int, list[Any]] = {k: [] for k in wanted}
        samples, texts = self._samples(max(wanted)), dict[str, str]()
        while batch := [*islice(samples, max(100, _BATCH_CELLS // len(self.names)))]:
            columns = [*zip(*batch, strict=True)]
            for k in wanted:
                if Formula in map(type, cells := columns[k]):
                    q = [*map(type, cells)].index(Formula) - len(batch)
                    raise ValueError(
                        f"{self.cell(q, k)}: the workbook has a formula here, but not its value. "
                        "Open it in a spreadsheet program and save it."
                    )
                if k in numeric:
                    parts[k].append(self.notation.numbers(cells))
                else:  # equal cells share their memory
                    parts[k] += map(texts.setdefault, cells := self._as_text(cells), cells)
        return {k: (np.concatenate if k in numeric else text_column)(parts.pop(k)) for k in wanted}

    def _samples(self, last: int) -> Iterator[list[Any]]:
        """Yield each sample's cells, one a column. They are needed up to the column `last`."""
        self.lines, self._others = [], {}
        width, unused = self._places[-1] + 1, {*range(self._places[-1])} - {*self._places}
        # Where spaces part the cells, nothing shows which cell a short row lacks.
        must_be_full = self._pattern.spaced and self.options.missing in ("fill", "drop-unlabelled")
        for line, row in (row for row in self.source.rows() if row[0] >= self.first_line):
            if not self._is_sample(row):
                self._others[line] = row
                continue
            if outside := " ".join(map(str, [*row[width:], *(at(row, k) for k in unused)])).strip():
                raise ValueError(self._outside(line, outside, len(self.names)))
            cells = self._in_columns(row)
            if must_be_full and cells[0] and not cells[last]:
                advice = f"Write ? for each gap, or use {spell('missing', 'drop')}."
                raise ValueError(f"{self.title}, line {line} has too few cells. {advice}")
            self.lines.append(line)
            yield cells

    def _in_columns(self, cells: list[Any]) -> list[Any]:
        is_so = len(cells) == len(self._places) == self._width
        return cells if is_so else [at(cells, k) for k in self._places]

    def _is_sample(self, values: list[Any]) -> bool:
        """Tell whether a row below the header is a sample."""
        # Most rows pass this quick test, which saves a large table the thorough one.
        value = at(values, k := self._pattern.first_numeric)
        has_number = is_number(value) if type(value) is str else type(value) in (float, int)
        if has_number and value != at(self._header, k) and not str(values[0]).startswith(COMMENT):
            return True
        cells, pattern = self._as_text(values), self._pattern
        if not _is_filled(cells):  # "" is how pandas writes a gap in a table of one column
            return pattern.width == 1 and bool(cells and self.delimiter)
        if self.source.has_header is not None:  # the format has no notes among its samples
            return True
        is_header = tidy(cells[0]) == at(self._header, 0) and [*map(tidy, cells)] == self._header
        is_note = pattern.is_comment(cells) or pattern.is_remark(cells)
        return not (is_note or (is_header and has_text(cells)))

    def _passed_over(self) -> Iterator[Row]:
        """Yield the rows that might have been samples: neither blank lines nor short comments."""
        for line, values in (row for row in [*self._above, *self._others.items()] if row[1]):
            cells = self._as_text(values)
            if len(cells) >= self._pattern.width or not self._pattern.is_comment(cells):
                yield line, cells

    def counted_lines(self) -> list[int]:
        """Return the lines that a reader would count as rows: the samples, and what lies between.

        Units do not count. Below the last sample, only a name with empty cells after it does.
        """
        width = self._places[-1] if 0 in self.text_columns else np.inf
        others = [
            line
            for line, cells in self._passed_over()
            if line < self.lines[-1] or (len(cells) > width and has_words(cells))
            if not (has_words(cells) and self._is_sample(cells))
        ]
        return sorted([*self.lines, *others])

    def cells_on(self, lines: Collection[int]) -> Iterator[list[Any]]:
        """Yield the cells of these lines, one a column."""
        return (self._in_columns(cells) for line, cells in self.source.rows() if line in lines)

    def _as_text(self, values: Any) -> Any:
        return values if self.source.text else [*map(as_cell, values)]

    # Finding the layout

    def _top_rows(self) -> list[Row]:
        rows, filled = [], 0
        for line, values in (row for row in self.source.rows() if row[1]):
            rows.append((line, cells := self._as_text(values)))
            filled += _is_filled(cells)
            if filled >= raw.HEAD_ROWS and filled * len(cells) > raw.HEAD_CELLS:
                break
        if not filled:
            raise ValueError(f"{self.title} is empty{self.sheet_advice()}")
        return rows

    def _samples_among(self, rows: list[Row]) -> list[Row]:
        """Pass over the rules, such as -,-,- and the units that lie under a header."""
        samples = [row for row in rows if self._is_sample(row[1])]
        if self._header and not self.source.has_header:
            samples = [*dropwhile(lambda row: self._pattern.is_under_header(row[1]), samples)]
        if not samples:
            advice = f". If line {self.header_line} is one, use {spell('header', False)}."
            advice = self.sheet_advice() or advice * bool(self._header)
            raise ValueError(f"{self.title} has no samples{advice}")
        return samples

    def _with_row_names(self, header: list[str], rows: list[Row]) -> list[str]:
        """Shift a header that leaves out the column of row names, as R's does."""
        firsts = [tidy(cells[0]) for _, cells in rows]
        named = 0 not in self._pattern.numeric or all(map(str.isdigit, firsts))
        short = len(header) == self._pattern.width - 1 > 0
        return ["", *header] if short and named and len({*firsts}) == len(firsts) else header

    def _refuse_long_rows(self) -> None:
        """A few rows with a cell too many would shift their values and hide the label column."""
        for k in self.kept:
            if self._places[k] >= self._pattern.width and not self.names[k]:
                q = next(q for q, cell in enumerate(self.head(k)) if cell.strip())
                problem = self._outside(self.lines[q], self.head(k)[q], k)
                raise ValueError(f"{problem}. Mend the line, or use {self.to_ignore([k])}.")

    def _outside(self, line: int, cell: str, columns: int) -> str:
        return f"{self.title}, line {line}: {checks.brief(cell)} lies outside the {columns} columns"


def _is_filled(cells: Sequence[str]) -> bool:
    return any(map(str.strip, cells))
