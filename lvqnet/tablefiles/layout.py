"""Tell a table's samples from its header, titles, comments and notes."""

from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from .. import checks
from ..tables.cells import is_gap, is_number, is_text, mostly_numbers, tidy
from ..tables.matching import Expected
from ..tables.raw import Options, spell
from ..text.spelling import bare_name, same_value
from .formats import Source
from .text import COMMENT, Row

_LABEL_NAMES = {"class", "classes", "label", "labels", "target", "category", "kind", "type"}
_ROWS_JUDGED, _COLUMNS_JUDGED = 100, 30  # of a large table, about this many are looked at


Top = tuple[int, int | None, Sequence[str]]  # its last line or 0, the header's line, the header


class SamplePattern:
    """What this table's samples look like: how wide they are, and where they have numbers.

    A network's words, in `known`, help to recognise the header and the samples of a later table.
    """

    def __init__(self, rows: list[list[str]], spaced: bool, known: Expected) -> None:
        rows = [cells for cells in rows if not cells[0].startswith(COMMENT)] or rows
        rows = rows[:_ROWS_JUDGED]
        numbered = [cells for cells in rows if any(map(is_number, cells))]
        rows = numbered if len(numbered) > 2 or 4 * len(numbered) >= len(rows) else rows
        body = rows[len(rows) // 3 :]  # clear of the title and the header
        reaches = Counter(map(_reach, body))
        self.width = max(reaches, key=lambda reach: (reaches[reach], reach))
        self._most_cells = max(map(len, body))  # more than the width if a last column is empty
        self.spaced = spaced  # then any sentence is a row of cells

        columns = {*range(0, self.width, 1 + self.width // _COLUMNS_JUDGED), self.width - 1}
        self.numeric = {k for k in columns if mostly_numbers([at(cells, k) for cells in body])}
        self.first_numeric = min(self.numeric, default=0)
        self._used = {k for k in columns if any(at(cells, k).strip() for cells in body)}
        self._known = {*map(same_value, [*known.class_names, *known.categories])}
        self._known -= {*map(same_value, known.column_names)}
        self._takes_text = bool(known.categories)
        self._counts = Counter(
            (k, tidy(cell)) for cells in rows for k in columns if is_text(cell := at(cells, k))
        )

    def is_comment(self, cells: list[str]) -> bool:
        """A row as wide as a sample is a comment only if a space follows its sign: `# 9,9,x`."""
        first = cells[0]
        if not first.startswith(COMMENT) or is_gap(first):
            return False
        set_off = not first.lstrip("#%") if self.spaced else first.lstrip("#%")[:1].isspace()
        return set_off or len(cells) < self.width or _reach(cells) > self._most_cells

    def is_remark(self, cells: list[str]) -> bool:
        """Is this row words on their own, such as a note under the table?"""
        if self.width == 1 or any(map(is_number, cells)) or self._may_be_categories(cells):
            return False
        filled = [k for k, cell in enumerate(cells) if cell.strip()]
        if not all(self._is_new_word(cells, k) for k in filled):
            return False
        if self.spaced:
            return len(cells) != self.width or bool(self.numeric)
        is_phrase = len(cells) < self.width or " " in cells[filled[0]].strip()
        return len(filled) == 1 and is_phrase and filled[0] <= self.first_numeric

    def is_sample(self, cells: list[str]) -> bool:
        """Is this row a sample beyond doubt?"""
        wide = _reach(cells) >= self.width
        return wide and self._has_values(cells) and not self.is_comment(cells)

    def is_header(self, cells: list[str]) -> bool:
        """Is this row about as wide as a sample, with new words where samples have values?"""
        wide = 2 * sum(bool(cell.strip()) for cell in cells) > self.width
        if self.spaced:
            wide = len(cells) in (self.width, self.width - 1)
        elif self.width == 2 and not cells[0].strip():
            wide = True
        named = [k for k in self._used if at(cells, k).strip()]
        judged = self.numeric.intersection(named)
        if not judged and (len(named) > 1 or not self.numeric):
            judged = {*named}
        return wide and 2 * sum(self._is_new_word(cells, k) for k in judged) > len(judged)

    def is_title(self, cells: list[str]) -> bool:
        """Is this row too wordy to be a faulty sample?"""
        if self._may_be_categories(cells):
            return False
        if self.spaced:
            return 2 * sum(map(is_text, cells)) > len(cells) and not self._has_values(cells)
        first = next(k for k, cell in enumerate(cells) if cell.strip())
        worded = first in self.numeric or first not in self._used or not any(map(is_number, cells))
        return _reach(cells) < self.width and self._is_new_word(cells, first) and worded

    def is_units(self, cells: list[str]) -> bool:
        """Is this row, which lies under the header, more words rather than the first sample?"""
        filled = [k for k, cell in enumerate(cells) if not is_gap(cell)]
        are_covered = 2 * len(self.numeric.intersection(filled)) > len(self.numeric)
        return self.width > 1 and are_covered and all(self._is_new_word(cells, k) for k in filled)

    def is_under_header(self, cells: list[str]) -> bool:
        return self.is_units(cells) if has_words(cells) else len(cells) > 1

    def _may_be_categories(self, cells: list[str]) -> bool:
        """Could the network take this row as a sample, with categories that it never saw?"""
        fits = len(cells) == self.width and not any(is_text(cells[k]) for k in self.numeric)
        return self._takes_text and fits

    def _has_values(self, cells: list[str]) -> bool:
        if self.numeric:
            return 2 * sum(is_number(at(cells, k)) for k in self.numeric) > len(self.numeric)
        return 2 * sum(self._is_new_word(cells, k) for k in self._used) <= len(self._used)

    def _is_new_word(self, cells: list[str], k: int) -> bool:
        """Is this cell text that no other row has in its column, as a column's name would be?"""
        text = tidy(at(cells, k))
        return is_text(text) and self._counts[k, text] < 2 and same_value(text) not in self._known


def find_top(
    source: Source, rows: list[Row], pattern: SamplePattern, options: Options, known: Expected
) -> Top:
    """Find the header, and the line after which the samples begin."""
    if source.has_header is not None:
        line, cells = rows[0]
        return (line, line, cells) if source.has_header else (0, None, ())
    title_line = rows[0][0] if len(rows) > 1 and _is_dated_title(pattern, *rows) else 0
    rows = [row for row in rows if row[0] > title_line]
    start = next((q for q, row in enumerate(rows) if pattern.is_sample(row[1])), len(rows) - 1)
    above = [row for row in rows[: start + 1] if not pattern.is_comment(row[1])]
    headers = [row for row in above if pattern.is_header(row[1])]
    if not headers and start and pattern.is_comment(rows[start - 1][1]):
        headers = _commented_header(source, rows[start - 1 : start + 1], pattern, options, known)

    if headers and options.header is not False:
        line, header = _best_header(headers, {line for line, _ in rows})
        if options.header is None and pattern.width == 2 and is_number(header[-1]):
            raise ValueError(
                f"{source.title}, line {line}: {checks.brief(header)} could be the header, a title "
                f"or a faulty sample. Use {spell('header', True)}, or mend or delete the line."
            )
        return line, line, header

    line, cells = next(dropwhile(lambda row: pattern.is_title(row[1]), above), rows[start])
    below = [cells for later, cells in rows if later > line]
    is_header = options.header
    if is_header is None:
        is_header = _names_columns(cells, below, known)
    if is_header is None:
        checks.warn(
            f"{source.title}: took line {line} as a sample, but it could be a header of numbers. "
            f"Say which with {spell('header', True)} or {spell('header', False)}."
        )
    if is_header:
        return line, line, cells
    return max((earlier for earlier, _ in rows if earlier < line), default=title_line), None, ()


def _is_dated_title(pattern: SamplePattern, first: Row, second: Row, *rest: Row) -> bool:
    """Is the first row a title like `Survey, 2024`, with the header or an empty line under it?"""
    line, cells = first
    if not is_text(cells[0]) or not is_number(cells[-1]) or pattern.is_comment(cells):
        return False
    if 0 not in pattern.numeric:  # then a sample, too, starts with a word
        return pattern.width == 2 and pattern.is_units(second[1])
    return second[0] > line + 1 and (not rest or rest[0][0] == second[0] + 1)


def _best_header(headers: list[Row], lines: set[int]) -> Row:
    """Of several, the header has the most names. Units follow it at once, but titles need not."""

    def merit(row: Row) -> tuple[int, bool, int]:
        line, cells = row
        return len({tidy(cell) for cell in cells if is_text(cell)}), line + 1 in lines, -line

    return max(headers, key=merit)


def _commented_header(
    source: Source, rows: list[Row], pattern: SamplePattern, options: Options, known: Expected
) -> list[Row]:
    """Return the comment above the first sample, if it is a header such as numpy.savetxt writes."""
    (line, (first, *others)), (_, sample) = rows
    cells = others if pattern.spaced else [first if options.header else first[2:], *others]
    if len(cells) != pattern.width or not pattern.is_header(cells):
        return []
    is_savetxt = pattern.spaced or "e+" in sample[0] or "e-" in sample[0]
    if not (is_savetxt or known.column_names or options.header is not None):
        checks.warn(
            f"{source.title}: took the {first[0]} of {checks.brief(first)} for a comment sign. If "
            f"it is part of the column's name, use {spell('header', True)}."
        )
    return [(line, cells)]


def _names_columns(cells: list[str], below: list[list[str]], known: Expected) -> bool | None:
    """Is this row, which has numbers as a sample does, a header? Return None if it may be."""
    names = [bare_name(cell) for cell in cells if cell.strip()]
    if known.column_names and {*map(bare_name, known.column_names)} <= {*names}:
        return True
    words = {tidy(cell) for cell in cells[:1] + cells[-1:] if is_text(cell)}
    if any(tidy(cell) in words for row in below for cell in row[:1] + row[-1:]):
        return False  # that is its class
    values = {*map(bare_name, [*known.class_names, *known.categories])}
    if _LABEL_NAMES.intersection(names) - values:
        return True  # 400,410,class

    numbered = names[: len(names) - len(words)]  # pandas writes 0,1,2 or 0,1,2,species
    if len(numbered) < 2 or numbered != [str(k) for k in range(len(numbered))]:
        return False
    if not cells[0].strip() and len(numbered) > 2:  # it stands above pandas' row numbers
        return True
    has_fractions = bool(below) and 2 * sum("." in "".join(row) for row in below) > len(below)
    if has_fractions and len(numbered) > 2:
        return True
    return None if has_fractions or len(numbered) > 2 else False


def has_words(cells: Sequence[str]) -> bool:
    return bool("".join(cells).strip(" \t-"))


def at(cells: Sequence[Any], k: int) -> Any:
    return cells[k] if k < len(cells) else ""


def _reach(cells: list[str]) -> int:
    """Return the number of cells up to the last that is filled."""
    return next((k for k in range(len(cells), 0, -1) if cells[k - 1].strip()), 0)
