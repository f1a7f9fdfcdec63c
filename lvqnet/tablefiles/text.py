"""Delimited text: its encoding, its delimiter, and its rows with their line numbers."""

import codecs
import csv
import io
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Ints
from ..tables.cells import USUAL_GAPS, is_number, tidy
from ..tables.raw import Column, TextColumn

COMMENT = ("#", "%")
_DELIMITERS = "\t;|,"  # in order of preference. Failing these, spaces part the cells
_WIDE = 1_000  # columns
_BLOCK = 100_000  # letters that are searched at once
_FOREIGN_WORDS = re.compile(rb"(?<![A-Za-z ])[A-Za-z ]*[\x80-\xff][^\r\n\t'%;,]*")
_UNITS = "°±²³µ".encode("cp1252")  # with a letter after it, each would pass for Chinese or Thai

Row = tuple[int, list[Any]]  # the line, counted from 1 as an editor does, and its cells


class TextFile(NamedTuple):
    """A file of delimited text. A space as the delimiter stands for any run of spaces and tabs."""

    path: Path
    encoding: str
    delimiter: str
    quote: str = '"'

    def lines(self) -> Iterator[str]:
        try:
            with self.path.open(encoding=self.encoding) as file:
                yield from file
        except UnicodeError:
            problem = f"{self.path} is not all {self.encoding} text"
            raise ValueError(f"{problem}. Give its encoding, or save it as UTF-8.") from None

    def rows(self) -> Iterator[Row]:
        """Yield every row. A blank line has no cells, unlike one of quotes or delimiters."""
        # A blank line is added, to give a last row of no cells unless an open quote swallows it.
        reader = self.split(chain(self.lines(), ["\n"]))
        start, row = 1, None
        try:
            for cells in reader:
                if row:
                    yield row
                row, start = (start, cells), reader.line_num + 1
        except csv.Error as error:
            raise ValueError(f"{self.path}, line {start}: {error}. Is a quote open?") from None
        if row and row[1]:
            raise ValueError(f"{self.path}, line {row[0]}: a quote is never closed")

    def split(self, lines: Iterable[str]) -> Any:
        """Return a csv reader of these lines."""
        if self.delimiter == " ":
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        blanks = " \n" if self.delimiter == "\t" else None
        lines = (line if line.strip(blanks) else "\n" for line in lines)
        return csv.reader(
            lines, delimiter=self.delimiter, quotechar=self.quote, skipinitialspace=True
        )

    def unusual_lines(self, name: str, width: int) -> tuple[dict[int, str], int]:
        """Return, by their numbers, the lines that may be no samples; and how many lines there are.

        Any other starts with neither a comment nor `name`, and is no lone cell in a wider table.
        """
        d, q = r" \t" if self.delimiter == " " else re.escape(self.delimiter), self.quote
        usual = rf"(?![^\w\n]*{re.escape(name)}(?![\w.]))[ {d}]*"
        usual += r"(?=.*\d)" * (self.delimiter == " " and width > 1)  # else it may be a sentence
        usual += rf"(?:[^\s#%{q}{d}][^{d}\n]*|{q}[^\s#%{q}][^{q}\n]*{q})"  # the first cell
        usual += rf"[{d}][ {q}{d}]*[^\s{q}{d}]" * (width > 1)  # the start of another
        found, line = {}, 0
        with self.path.open(encoding=self.encoding, errors="replace") as file:
            while block := file.read(_BLOCK) + file.readline():
                block, end = "\n" + block.removesuffix("\n"), 0
                for match in re.finditer(rf"\n(?!{usual})(.*)", block):
                    line, end = line + block.count("\n", end, match.end()), match.end()
                    found[line] = match[1]
                line += block.count("\n", end)
        return found, line

    def columns(
        self, lines: Ints, width: int, numeric: Collection[int], mark: str | None
    ) -> list[Column] | None:
        """Have pandas read these lines: the `numeric` columns as numbers, the others as text.

        Return None unless each is a whole row of at most `width` cells, with ordinary numbers.
        """
        import pandas as pd

        # From pandas 3.1, the default gives the nearest float64, and is quicker.
        is_old = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
        # pandas prepares each column's list of gaps anew, which would dominate a wide table.
        gaps = USUAL_GAPS if width < _WIDE else ("", "?", "NA")
        number, text = np.dtype(float), np.dtype(object)
        settings: dict[str, Any] = {
            "sep": r"\s+" if self.delimiter == " " else self.delimiter,
            "quotechar": self.quote,
            "skipinitialspace": True,
            "decimal": mark or "\b",  # with none, a cell such as 1.500 must not pass as a number
            "dtype": {k: number if k in numeric else text for k in range(width)},
            "na_values": dict.fromkeys(numeric, gaps),
            "keep_default_na": False,
            "skiprows": np.flatnonzero(np.bincount(lines - lines[0]) == 0),
            "nrows": len(lines),
        } | ({"float_precision": "round_trip"} if is_old else {})
        try:
            with self.path.open(encoding=self.encoding) as file:
                deque(islice(file, lines[0] - 1), 0)
                frame = pd.read_csv(file, header=None, names=range(width), **settings)
        except (ValueError, TypeError):
            return None
        columns: list[Any] = [column.to_numpy() for _, column in frame.items()]
        for k in {*range(width)} - {*numeric}:
            codes, values = pd.factorize(columns[k])
            if len(codes) < len(lines) or "\n" in "".join(values):
                return None
            columns[k] = TextColumn(codes, values.tolist()).renamed(tidy)
        return columns


def encoding_of(content: bytes) -> str | None:
    """Return Python's name for the likeliest encoding of a table or a script; None if no text."""
    evidence = content
    if b"\0" not in content:  # else it is UTF-16, or no text
        if content.isascii():
            return "ascii"
        with suppress(UnicodeError):
            deque(io.TextIOWrapper(io.BytesIO(content), "utf-8"), 0)  # a line at a time, unkept
            return "utf-8-sig"  # which skips Excel's mark, if it is there
        # Digits and code would drown the few words that tell the encoding.
        words = dict.fromkeys(_FOREIGN_WORDS.findall(content))
        evidence = b"".join(x + b"\n" for x in words if not x.translate(None, _UNITS).isascii())

    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    name = chardet.detect(
        evidence, encoding_era=era, prefer_superset=True, empty_input_encoding="cp1252"
    )["encoding"]
    name = name and codecs.lookup(name).name
    return "ascii" if name == "cp1252" and content.isascii() else name  # it names ASCII's superset


def open_text(path: Path, encoding: str) -> TextFile:
    """Open a text file with the first delimiter that gives even rows."""
    with path.open(encoding=encoding, errors="replace") as file:
        lines = [line for line in file.readlines(100_000) if line.strip()]
    # Titles, comments and notes follow no delimiter, so judge by lines from amid the samples.
    lines = [line for line in lines if not line.startswith(COMMENT)] or lines
    numbered = [line for line in lines if any(map(str.isdigit, line))]
    lines = numbered if len(numbered) > 2 or 4 * len(numbered) >= len(lines) else lines
    lines = lines[len(lines) // 3 :][:100]

    common = [sign for sign in _DELIMITERS if 2 * sum(sign in x for x in lines) > len(lines)]
    if len(common) > 1:
        common.sort(key=lambda sign: _faults(lines, TextFile(path, encoding, sign)))
    # Tabs that only line the columns up come in uneven runs.
    is_lined_up = len({line.rstrip().count("\t") for line in lines}) > 1
    is_lined_up = is_lined_up and len({len(line.split()) for line in lines}) == 1
    if not common or (common[0] == "\t" and is_lined_up):
        return TextFile(path, encoding, " ")
    text, edge = "".join(lines), re.escape(common[0])
    has_single_quotes = "'" in text and re.search(rf"(?m)(^|{edge}) *'[^'\n]*'({edge}|$)", text)
    quote = "'" if has_single_quotes and '"' not in text else '"'
    return TextFile(path, encoding, common[0], quote)


def _faults(lines: Sequence[str], file: TextFile) -> tuple[bool, bool]:
    """Would this delimiter give uneven rows? Would it give no numbers, as | does in 1,2,a|b?"""
    rows = [next(file.split([line[:100_000]])) for line in lines]
    [(width, count)] = Counter(map(len, rows)).most_common(1)
    is_uneven = width == 1 or 2 * count <= len(rows)
    return is_uneven, 2 * sum(any(map(is_number, cells)) for cells in rows) < len(rows)
