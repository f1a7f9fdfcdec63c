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

_STARTS_A_FORMULA = ("=", "+", "-", "@")
_MAY_START_A_FORMULA = re.compile(r"\0\s*(?:[=@+]|-(?![\d.,]*\0))")  # in cells joined by \0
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
    file = io.TextIOWrapper(content := io.BytesIO(), "utf-8-sig", newline="")
    writer = csv.writer(file, delimiter="\t" if path.suffix.lower() == ".tsv" else delimiter)
    for row in rows:
        cells = [cell if isinstance(cell, str) else _spelled(cell, mark) for cell in row]
        needs_care = _MAY_START_A_FORMULA.search("\0".join(["", *cells, ""]))
        writer.writerow(map(_no_formula, cells) if needs_care else cells)
    file.flush()
    return content.getvalue()


def _spelled(value: object, mark: str) -> str:
    return as_cell(value).replace(".", mark) if isinstance(value, float) else as_cell(value)


def _no_formula(cell: str) -> str:
    is_formula = cell.lstrip().startswith(_STARTS_A_FORMULA) and len(cell.strip()) > 1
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
