"""Write a table so that numbers keep every bit, and text stays text in a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from ..tables.cells import as_cell, is_number

_NOT_IN_XML = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MAX_SHEET_ROWS, _MAX_SHEET_COLUMNS, _MAX_CELL_LETTERS = 1_048_576, 16_384, 32_767


def check_suffix(path: Path) -> None:
    """Refuse a name that promises a format which is not written."""
    if path.suffix.lower() in (".xls", ".xlsm", ".xlsb", ".ods", ".mat", ".arff"):
        raise ValueError(f"cannot write {path}: a table is written as .csv, .tsv or .xlsx")


def encoded(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[Any]],
    delimiter: str = ",",
    mark: str = ".",
) -> bytes:
    """Return the content of a file, in the format that its name asks for. The header may be empty.

    Delimited text is in UTF-8, with the mark by which Excel knows that encoding.
    """
    rows = chain([header] if header else [], rows)
    if path.suffix.lower() == ".xlsx":
        return _as_workbook(rows)
    delimiter = "\t" if path.suffix.lower() == ".tsv" else delimiter
    writer = csv.writer(file := io.StringIO(), delimiter=delimiter)
    odd_minus = re.compile(rf"-(?![0-9{mark}]*(?:{delimiter}|e[-+][0-9]+{delimiter}))").search
    for row in rows:
        try:
            line = delimiter.join(row)
        except TypeError:
            line = delimiter.join(row := [x if type(x) is str else _spelled(x, mark) for x in row])
        has_sign = "=" in line or "@" in line or ("+" in line and "+" in line.replace("e+", ""))
        has_break = "\n" in line or "\r" in line or line.count(delimiter) >= len(row)
        if has_sign or has_break or '"' in line or not line or odd_minus(line + delimiter):
            writer.writerow(map(_no_formula, row))
        else:
            file.write(line + "\r\n")  # as the writer would, in a tenth of the time
    return file.getvalue().encode("utf-8-sig")


def _spelled(value: object, mark: str) -> str:
    return as_cell(value).replace(".", mark) if isinstance(value, float) else as_cell(value)


def _no_formula(cell: str) -> str:
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and len(cell.strip()) > 1
    return f"'{cell}" if is_formula and not is_number(cell) else cell


def _as_workbook(rows: Iterable[Sequence[Any]]) -> bytes:
    """Return an .xlsx file with one sheet, in which each value keeps its type."""
    import openpyxl
    from openpyxl.cell.cell import WriteOnlyCell

    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet("Classes")

    def typed(value: object) -> object:
        if not isinstance(value, str | float):
            return value
        # openpyxl would take text that starts with = for a formula, and cut a number to 16 digits.
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", as_cell(value)))
        cell.data_type = "n" if isinstance(value, float) and math.isfinite(value) else "s"
        return cell if value != "" else None

    for line, row in enumerate(rows, 1):
        too_long = any(isinstance(cell, str) and len(cell) > _MAX_CELL_LETTERS for cell in row)
        if line > _MAX_SHEET_ROWS or len(row) > _MAX_SHEET_COLUMNS or too_long:
            sheet.close()
            raise ValueError(f"row {line:,} does not fit into a sheet. Write the table as .csv.")
        sheet.append([typed(value) for value in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
