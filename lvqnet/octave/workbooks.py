"""`xlsread`, `readmatrix` and `xlswrite`, which Octave has only in a package or not at all."""

import datetime
import io
import math
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from .. import checks
from ..safe_writing import write_file
from ..tablefiles.text import TextFile, encoding_of, open_text
from ..tablefiles.workbooks import Formula, Workbook, is_workbook, require_within_limit
from .files import keep_copy
from .paths import located
from .wire import CellArray

_EXTENSIONS = (".xls", ".xlsx", ".xlsm", ".csv", ".txt", ".dat")
_DECIMAL_COMMA = re.compile(r"^(-?\d+),(\d+(?:[eE][-+]?\d+)?)$")
_MOST_CELLS = 50_000_000
_written: set[int] = set()  # hashes of what xlswrite has written, which has no more to lose


def _range(given: Any, corner_is_cell: bool = False) -> tuple[slice, slice]:
    """Return the rows and columns of 'B2:D10', 'B:D', '2:10' or the top left corner 'B2'.

    As numbers, the first is [2 2 10 4], and the last [2 2].
    """
    from openpyxl.utils import get_column_letter, range_boundaries

    text = given
    if isinstance(given, np.ndarray) and given.size in (0, 2, 4):
        corners = given.astype(int).reshape(-1, 2).tolist()
        text = ":".join(f"{get_column_letter(column)}{row}" for row, column in corners)
    try:
        left, top, right, bottom = range_boundaries(text.replace(" ", "").upper() or "A1")
    except (ValueError, AttributeError):
        raise ValueError(f"the range must be such as 'B2:D10', got {checks.brief(given)}") from None
    if ":" not in text and not (text and corner_is_cell):
        right = bottom = None
    return _between(top, bottom), _between(left, right)


def _between(one: int | None, other: int | None) -> slice:
    """Return the rows or columns between two ends, which may come in either order, or be open."""
    if one and other:
        return slice(min(one, other) - 1, max(one, other))
    return slice((one or 1) - 1, None)


def _sheet_and_range(options: tuple[Any, ...]) -> tuple[Any, Any]:
    """Tell ``(sheet, range)`` from ``(range)``: only a range has a colon."""
    sheet, cells, *_ = *options, "", ""
    if len(options) == 1 and isinstance(sheet, str) and ":" in sheet:
        return "", sheet
    return sheet, cells


def _sheet_name(sheet: Any, names: list[str]) -> str | None:
    """Return the sheet that a name or a number from 1 means; by default, the first."""
    if not isinstance(sheet, str) and np.size(sheet):
        number = checks.whole("the sheet's number", sheet, 1, 1000)
        return names[number - 1] if number <= len(names) else None
    wanted = sheet.lower() if isinstance(sheet, str) else ""
    return next((name for name in names if wanted in ("", name.lower())), None)


# Reading


def _sheet_rows(path: Path, sheet: Any) -> list[list[Any]]:
    book = Workbook(path)
    if (title := _sheet_name(sheet, book.names)) is None:
        names = checks.listed(book.names)
        raise ValueError(f"{path} has no sheet {checks.brief(sheet)}. It has: {names}")
    dates = datetime.date | datetime.time | datetime.timedelta
    return [[str(x) if isinstance(x, dates) else x for x in row] for row in book.rows(title)]


def _text_rows(path: Path, delimiter: str | None, as_excel: bool) -> list[list[Any]]:
    """Split a text file as `read_table` does, unless the script names the delimiter."""
    require_within_limit(path)
    if (encoding := encoding_of(path.read_bytes())) is None:
        raise ValueError(f"{path} is neither text nor a workbook")
    text = TextFile(path, encoding, delimiter) if delimiter else open_text(path, encoding)
    rows = [cells for _, cells in text.rows()]
    if as_excel and text.delimiter != ",":
        rows = [[_DECIMAL_COMMA.sub(r"\1.\2", cell) for cell in row] for row in rows]
    return [list(map(_number_in, row)) for row in rows]


def _number_in(cell: Any) -> Any:
    try:
        return cell if isinstance(cell, str) and "_" in cell else float(cell)  # it reads 1_000
    except ValueError:
        return cell


def _cells(path: Path, sheet: Any, block: Any, delimiter: str | None, as_excel: bool) -> Any:
    """Return a block of a workbook or a text file. An empty cell is "", and a date is text."""
    if not path.is_file():
        raise FileNotFoundError(f"there is no file {path}")
    rows = _sheet_rows(path, sheet) if is_workbook(path) else _text_rows(path, delimiter, as_excel)
    shape = max(len(rows), block[0].stop or 0), max([*map(len, rows), block[1].stop or 0])
    checks.within_limit("the range", shape, _MOST_CELLS)
    cells = np.full(shape, "", object)
    for at, row in enumerate(rows):
        cells[at, : len(row)] = row
    cells = cells[block]
    if (formulas := cells[_are(Formula, cells)]).size:
        raise ValueError(
            f"{path} stores no value for the formula {formulas[0]}. Open it in a spreadsheet "
            "program, and save it again."
        )
    if any(map(_DECIMAL_COMMA.match, cells[_are(str, cells)])):
        checks.warn(f"{path} has numbers with a decimal comma, which are read as text")
    return cells


def _are(kind: type, cells: Any) -> Any:
    return np.equal(np.frompyfunc(type, 1, 1)(cells), np.array(kind))


def _around(flags: Any) -> tuple[slice, ...]:
    """Return the smallest block that holds every flagged cell."""
    return tuple(slice(at.min(), at.max() + 1) if len(at) else slice(0) for at in flags.nonzero())


def xlsread(name: Any, *options: Any) -> Iterator[Any]:
    """``[numbers, text, raw] = xlsread(file, sheet, range)``.

    The numbers leave out the outer rows and columns that hold none. Text among them is NaN, and a
    date is text. A text file may have decimal commas, as Excel's have in much of the world.
    """
    sheet, cell_range = _sheet_and_range(options)
    path, block = located(name, *_EXTENSIONS, search=True), _range(cell_range, corner_is_cell=True)
    cells = _cells(path, sheet, block, None, as_excel=True)
    is_text, is_empty = _are(str, cells), cells == ""
    yield np.where(is_text, np.nan, cells).astype(np.float64)[_around(~is_text)]
    yield np.where(is_text, cells, "")[_around(is_text & ~is_empty)]
    raw = np.where(is_empty, np.nan, cells)
    yield raw if cell_range else raw[_around(~is_empty)]


def readmatrix(name: Any, *options: Any) -> Any:
    """``readmatrix(file, 'Sheet', s, 'Range', r, 'NumHeaderLines', n, 'Delimiter', d)``.

    Rows of text above the numbers are left out, unless the range gives its last row. Any other
    text is NaN, even a whole column, so that the columns keep their numbers.
    """
    known = ["sheet", "range", "numheaderlines", "delimiter", "filetype"]
    if len(options) % 2:
        raise ValueError("its options must come in pairs, such as 'Sheet', 2")
    keys = [checks.choice("each option", str(key).lower(), known) for key in options[::2]]
    given = dict(zip(keys, options[1::2], strict=True))
    words = {"comma": ",", "semi": ";", "space": " ", "tab": "\t", "\\t": "\t"}
    delimiter = words.get(given.get("delimiter", ""), given.get("delimiter"))
    path, block = located(name, *_EXTENSIONS, search=True), _range(given.get("range", ""))
    cells = _cells(path, given.get("sheet", ""), block, delimiter, as_excel=False)
    if is_workbook(path):  # it may hold numbers as text
        cells = np.frompyfunc(_number_in, 1, 1)(cells)
    is_text = _are(str, cells)
    numbers = np.where(is_text, np.nan, cells).astype(np.float64)
    used_rows, used_columns = _around(cells != "")
    if block[1].stop is None:
        numbers = numbers[:, used_columns]
    if block[0].stop is not None:
        return numbers
    header = given.get("numheaderlines", np.nonzero(~is_text)[0].min(initial=len(cells)))
    kept = np.arange(checks.whole("NumHeaderLines", header), used_rows.stop)
    if not is_workbook(path):
        kept = kept[(cells[kept] != "").any(axis=1)]  # a text file's empty lines are skipped
    return numbers[kept]


def importdata(path: Path) -> Any:
    """Return a workbook's numbers; if it has text too, a struct; for several sheets, one each."""
    found: dict[str, dict[str, Any]] = {}
    for title in Workbook(path).names:
        numbers, text, _ = xlsread(str(path), title)
        parts = {"data": numbers, "textdata": text}
        if numbers.size and text.shape[1] == numbers.shape[1]:
            parts["colheaders"] = text[-1:]
        elif numbers.size and len(text) == len(numbers):
            parts["rowheaders"] = text[:, -1:]
        for field, part in parts.items():
            if part.size:
                found.setdefault(field, {})[re.sub(r"\W", "", title)] = part
    is_one_sheet = len({title for sheets in found.values() for title in sheets}) == 1
    result = {name: next(iter(x.values())) if is_one_sheet else x for name, x in found.items()}
    return next(iter(result.values())) if len(result) == 1 else result


# Writing


def _loses_something(path: Path) -> bool:
    """Whether a workbook has what openpyxl drops, such as drawings and macros."""
    with zipfile.ZipFile(path) as archive:
        return any(
            re.search("chart|drawing|media|pivot|slicer|vba|embedding|control", name)
            or (name.startswith("xl/worksheets/") and b"<extLst" in archive.read(name))
            for name in archive.namelist()
        )


def _workbook_to_change(path: Path) -> tuple[Any, bool]:
    """Return the file's workbook or a new one, and whether saving it again would lose something."""
    import openpyxl

    if zipfile.is_zipfile(path):
        content = path.read_bytes()
        is_lossy = hash(content) not in _written and _loses_something(path)
        return openpyxl.load_workbook(io.BytesIO(content)), is_lossy
    workbook = openpyxl.Workbook()
    workbook.worksheets[0].title = "Sheet1"
    if not path.exists():
        return workbook, False
    workbook.remove(workbook.worksheets[0])
    for title in (old := Workbook(path)).names:  # of an .xls file, only values can be carried over
        _fill(workbook.create_sheet(title), np.array(old.rows(title), object, ndmin=2), 0, 0)
    return workbook, True


def _fill(sheet: Any, grid: Any, top: int, left: int) -> None:
    for (row, column), value in np.ndenumerate(grid):
        cell = sheet.cell(top + row + 1, left + column + 1)
        cell.value = None if value == "" else value
        if isinstance(cell.value, str):
            cell.data_type = "s"  # even if it starts with "=", as a formula does


def _grid(values: Any) -> Any:
    """Return what goes into each cell. As in MATLAB, bare text takes a cell for each letter."""
    if isinstance(values, np.ndarray):
        return values.astype(object)
    if not isinstance(values, CellArray):
        lines = [values] if isinstance(values, str) else values
        if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
            raise TypeError(f"it writes numbers, text or a cell array, got {checks.brief(values)}")
        return np.array([list(line.ljust(max(map(len, lines)))) for line in lines], object)
    if any(np.size(entry) > 1 for entry in values):
        raise ValueError("each entry of the cell array must be one number or one line of text")
    entries = [np.array(entry, object).item() if np.size(entry) else None for entry in values]
    return np.array(entries, object).reshape(values.shape, order="F")


def _content_of(workbook: Any) -> bytes:
    """Return the file. Left to itself, openpyxl would round every number to 16 digits."""
    for cell in (cell for sheet in workbook.worksheets for row in sheet.rows for cell in row):
        if isinstance(number := cell.value, float):
            cell.value = None if math.isnan(number) else repr(number)
            cell.data_type = "n" if math.isfinite(number) else "s"
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def xlswrite(name: Any, values: Any, *options: Any) -> tuple[bool, dict[str, str]]:
    """``[status, message] = xlswrite(file, A, sheet, range)``. Other cells and sheets stay.

    Text never becomes a formula. The format is .xlsx, even under a name that ends in .xls. Of an
    old .xls workbook only the values can be kept, so it is first copied.
    """
    path, grid = located(name, ".xlsx", ".xls"), _grid(values)
    if path.suffix.lower() not in (".xls", ".xlsx") or grid.ndim != 2:
        raise ValueError("it writes a 2-D array to an .xlsx or .xls file. For text, use dlmwrite")
    sheet, cell_range = _sheet_and_range(options)
    block = _range(cell_range)
    workbook, is_lossy = _workbook_to_change(path)
    while (title := _sheet_name(sheet, workbook.sheetnames)) is None:
        number = len(workbook.sheetnames) + 1
        workbook.create_sheet(sheet if isinstance(sheet, str) else f"Sheet{number}")
    height, width = (part.stop and part.stop - part.start for part in block)
    if grid.size == 1:  # one value fills the range
        grid = np.broadcast_to(grid, (height or 1, width or 1))
    grid, top, left = grid[:height, :width], block[0].start, block[1].start
    _fill(workbook[title], grid, top, left)
    content = _content_of(workbook)
    if zipfile.is_zipfile(path):
        from .formulas import with_stored_values

        written = slice(top, top + len(grid)), slice(left, left + grid.shape[1])
        content = with_stored_values(content, path.read_bytes(), workbook, title, written)
    if is_lossy:
        keep_copy(path, "has charts or formatting that xlswrite cannot carry over")
    if path.suffix.lower() == ".xls" and (is_lossy or not path.exists()):
        checks.warn(f"{path} is written in the .xlsx format. Excel will ask before it opens it.")
    write_file(path, content, overwrite=True)
    _written.add(hash(content))
    return True, {"message": "", "identifier": ""}
