"""Open a file as numbered rows. Its content decides the format, since exports are misnamed."""

import codecs
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..core.arrays import Floats
from ..matfiles.reading import Contents, read
from ..matfiles.variables import is_mat_file
from ..tables.cells import as_cell, is_number
from ..tables.raw import Key, Options, position, spell
from ..text.dialect import worded
from .text import COMMENT, Row, TextFile, encoding_of, open_text
from .workbooks import Workbook, is_workbook, require_within_limit

_PAK_FIRST_LINE = re.compile(r"([1-9][0-9]{0,8})(\s+(lvq|hexa|rect)\b.*)?")
_PAK_QUALIFIERS = ("weight=", "fixed=")
_ARFF_START = re.compile(r"(\s|%.*\n)*@relation\s", re.IGNORECASE)
# A value in either kind of quotes, a brace, a comma, a comment, or a bare word
_ARFF_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[{},]|%.*|[^\s{},%]+""")
_ARFF_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class Source(NamedTuple):
    """An open file. The fields that only some formats have are empty in the others."""

    title: str  # what messages call it
    rows: Callable[[], Iterable[Row]]
    text: TextFile | None = None  # the file, if its rows are just those that pandas would read
    delimiter: str | None = None
    array: Floats | None = None  # the rows again, if they are a matrix of numbers
    has_header: bool | None = None  # if the format says
    stated_categories: Collection[int] = ()  # ARFF's nominal columns
    other_sheets: Sequence[str] = ()


def open_source(name: str, options: Options) -> Source:
    """Open a file, or a part of one that is named as in data.mat:X or book.xlsx:Sheet."""
    file, part = split_name(name)
    path = Path(file).expanduser()
    _require_file(path)
    if is_mat_file(path):
        return _open_array(path, part)
    if is_workbook(path):
        if part is not None and options.sheet is not None:
            raise ValueError(f"{name} names its sheet: leave out {spell('sheet', options.sheet)}")
        return _open_sheet(path, options.sheet if part is None else part)
    if options.sheet is not None:
        raise ValueError(f"{path} is not a workbook, so it has no sheet {options.sheet!r}")

    require_within_limit(path)
    encoding = _encoding(path, options.encoding)
    with path.open(encoding=encoding, errors="replace") as stream:
        start = stream.read(100_000)
    spaced = TextFile(path, encoding, " ")
    if _ARFF_START.match(start):
        return _open_arff(spaced)
    return _open_pak(spaced, start) or from_text(open_text(path, encoding))


def split_name(name: str) -> tuple[str, str | None]:
    """Split data.mat:X or book.xlsx:Sheet in two. The name of a whole file has no second part."""
    file, _, part = name.rpartition(":")
    path = Path(file).expanduser()
    has_part = file and not Path(name).is_file() and (is_mat_file(path) or is_workbook(path))
    return (file, part) if has_part else (name, None)


def from_text(text: TextFile) -> Source:
    return Source(str(text.path), text.rows, text, text.delimiter)


def from_array(title: str, array: Any) -> Source:
    """Return a matrix of real numbers, or a list of labels, as a table without a header."""
    if isinstance(array, list):
        return Source(title, lambda: enumerate(([x] for x in array), 1), has_header=False)
    if np.ndim(array) != 2 or np.iscomplexobj(array) or not np.size(array):
        got = f"{checks.size(np.shape(array))} of {np.asarray(array).dtype}"
        raise ValueError(f"{title} must be a matrix of real numbers, got {got}")
    matrix = np.asarray(array, float)
    return Source(title, lambda: enumerate(map(list, matrix), 1), array=matrix)


def transposed(source: Source) -> Source:
    """Turn a source on its side, without its comments and without the titles above it."""
    rows = [cells for _, cells in source.rows() if cells]
    rows = [cells for cells in rows if as_cell(cells[0]).split(" ")[0] not in COMMENT]
    filled = [sum(bool(str(cell).strip()) for cell in cells) for cells in rows]
    fullest = max(filled, default=0)
    first = next((q for q, count in enumerate(filled) if 2 * count > fullest), 0)
    turned = [*map(list, zip_longest(*rows[first:], fillvalue=""))]
    return source._replace(
        title=f"{source.title} (transposed)",
        rows=lambda: enumerate(turned, 1),
        text=None,
        delimiter=";" if source.delimiter == ";" else None,  # which hints at a decimal comma
        has_header=None,
        stated_categories=(),
    )


def _require_file(path: Path) -> None:
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Make a table with a row of numbers for each file.")
    if not path.exists():
        raise FileNotFoundError(f"there is no file {path}")
    if not path.is_file():
        raise ValueError(f"{path} is not a regular file")


def _encoding(path: Path, given: str | None) -> str:
    """Return Python's name for the encoding that the user gave, or else for the likeliest."""
    if given:
        try:
            "a".encode(given)
        except LookupError:
            raise ValueError(f"encoding must be a name such as 'cp1252', got {given!r}") from None
        name = codecs.lookup(given).name
        return "utf-8-sig" if name == "utf-8" else name
    if (encoding := encoding_of(path.read_bytes())) is None:
        raise ValueError(f"{path} is neither text nor a workbook")
    if not is_unicode(encoding):
        remedy = f"If names look garbled, use {spell('encoding', 'NAME')}."
        checks.warn(f"{path} does not state its encoding, so {encoding} was assumed. {remedy}")
    return encoding


def is_unicode(encoding: str | None) -> bool:
    """Is this an encoding that a file's bytes show beyond doubt?"""
    return encoding is not None and encoding.startswith(("ascii", "utf"))


def _open_sheet(path: Path, sheet: Key | None) -> Source:
    book = Workbook(path)
    key = (book.visible or book.names)[0] if sheet is None else sheet
    name = book.names[position("sheet", key, book.names, str(path))]
    rows = book.rows(name)
    others = [other for other in book.visible if other != name]
    return Source(f"{path}, sheet {name!r}", lambda: enumerate(rows, 1), other_sheets=others)


def _open_array(path: Path, variable: str | None) -> Source:
    """Open the array that is named, or else a file's only one."""
    if variable is None:
        contents = read(path)
        if len(contents.variables) != 1 or contents.networks:
            samples, labels = f"{path}:X", f"{path}:Y"
            pair = f"read_table({samples!r}, labels={labels!r}, transpose=True)"
            raise ValueError(
                f"{path} is a MAT-file with {_arrays(contents)}. Name an array: {samples} if X has "
                f"one sample a row, or {worded(pair, shell='-P X -T Y')} if X has one sample a "
                "column and Y has the classes."
            )
        [variable] = contents.variables
    contents = read(path, [variable])
    if variable not in contents.data:
        raise ValueError(f"{path} has no array {variable!r}; found {_arrays(contents)}")
    return from_array(f"{path}:{variable}", contents.data[variable])


def _arrays(contents: Contents) -> str:
    sizes = (f"{name} ({checks.size(shape)})" for name, (_, shape) in contents.variables.items())
    return checks.listed(sizes) or "no variables"


def _open_pak(text: TextFile, start: str) -> Source | None:
    """Open LVQ_PAK's format, if this is it: the number of inputs, then inputs and label a line."""
    lines = (row for row in enumerate(start.split("\n"), 1) if row[1].strip()[:1] not in ("", "#"))
    top = [*islice(lines, 2)]
    if len(top) < 2 or not (heading := _PAK_FIRST_LINE.fullmatch(top[0][1].strip())):
        return None
    R, first = int(heading[1]), top[1][1].split()
    has_inputs = len(first) >= max(R, 2) and all(is_number(c) or c == "x" for c in first[:R])
    if not has_inputs or any(map(is_number, first[R + 1 :])):
        return None

    def rows() -> Iterator[Row]:
        for line, cells in text.rows():
            if line > top[0][0] and cells and not cells[0].startswith(COMMENT):
                label = [cell for cell in cells[R:] if not cell.startswith(_PAK_QUALIFIERS)][:1]
                yield line, ["?" if cell == "x" else cell for cell in cells[:R]] + (label or ["?"])

    return Source(str(text.path), rows, delimiter=" ")


def _open_arff(text: TextFile) -> Source:
    """Open WEKA's format. The names of its attributes stand where @data does, as a header."""
    names: list[str] = []
    rows: list[Row] = []
    nominal = []
    for line, content in enumerate(text.lines(), 1):
        tokens = [token for token in _ARFF_TOKEN.findall(content) if token[0] != "%"]
        words = [_unquoted(token) for token in tokens if token != ","]
        keyword = tokens[0].lower() if tokens else ""
        if rows and tokens:
            if "{" in tokens or len(words) != len(names):
                raise ValueError(
                    f"cannot read {text.path} as ARFF: line {line} must have {len(names)} values, "
                    "and no braces. For sparse or weighted rows, have WEKA save it as CSV."
                )
            rows.append((line, words))
        elif keyword == "@attribute" and len(tokens) > 2:
            nominal += [len(names)] * (tokens[2] == "{")
            names.append(words[1])
        elif keyword == "@data":
            rows.append((line, names))
    return Source(str(text.path), lambda: rows, has_header=True, stated_categories=nominal)


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return re.sub(r"\\(.)", lambda found: _ARFF_ESCAPES.get(found[1], found[1]), token[1:-1])
