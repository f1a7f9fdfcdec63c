"""The cells of a workbook: .xls by xlrd, and .xlsx, .xlsb and .ods by python-calamine."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

MAX_BYTES = 1_000_000_000  # of a text file, or of a workbook once it is unpacked
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how workbooks begin

# In an .xlsx file: a cell with a formula but no value, unless its value is the empty text.
_BARE_FORMULA = re.compile(rb'<c (?![^>]*t="str")[^>]*><f\b[^<]*(</f>)?(<v ?/>|<v></v>)?</c>')


class Formula(str):
    """A formula that a program wrote without computing it. Its cell would pass for empty."""


class Workbook:
    """An open workbook. `names` lists its sheets in order, and `visible` those not hidden."""

    def __init__(self, path: Path) -> None:
        require_within_limit(path)
        # The libraries get the content, since they would trust the suffix of a name.
        self._path, self._content = path, path.read_bytes()
        self._is_old = self._content.startswith(_OLD_EXCEL)
        self._has_calamine = bool(find_spec("python_calamine"))  # one platform has no wheel of it
        with self._library():
            if self._is_old:
                import xlrd

                self._book: Any = xlrd.open_workbook(None, io.StringIO(), 0, False, self._content)
                shown = {sheet.name: not sheet.visibility for sheet in self._book.sheets()}
            elif not self._has_calamine:
                self._book = self._by_openpyxl(data_only=True)
                shown = {sheet.title: sheet.sheet_state == "visible" for sheet in self._book}
            else:
                import python_calamine as calamine

                self._book = calamine.load_workbook(io.BytesIO(self._content))
                visible = calamine.SheetVisibleEnum.Visible
                shown = {s.name: s.visible == visible for s in self._book.sheets_metadata}
        self.names: list[str] = [*shown]
        self.visible = [name for name in self.names if shown[name]]

    def rows(self, name: str) -> list[list[Any]]:
        """Return a sheet from A1 on: numbers, truth values, dates, and text, "" where empty."""
        with self._library():
            if self._is_old:
                rows = self._book.sheet_by_name(name).get_rows()
                return [[self._old_value(cell) for cell in row] for row in rows]
            if self._has_calamine:
                sheet = self._book.get_sheet_by_name(name)
                values: list[list[Any]] = sheet.to_python(skip_empty_area=False)
            else:
                values = [["" if x is None else x for x in row] for row in self._book[name].values]
            with zipfile.ZipFile(io.BytesIO(self._content)) as archive:
                sheets = (archive.read(n) for n in archive.namelist() if "worksheets/" in n)
                if any(b"<f" in x and _BARE_FORMULA.search(x) for x in sheets):
                    self._put_in_formulas(name, values)
            return values

    def _old_value(self, cell: Any) -> Any:
        import xlrd

        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, self._book.datemode)
            return moment.time() if cell.value < 1 else moment if cell.value % 1 else moment.date()
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    def _by_openpyxl(self, data_only: bool) -> Any:
        import openpyxl

        return openpyxl.load_workbook(io.BytesIO(self._content), True, data_only=data_only)

    def _put_in_formulas(self, name: str, values: list[list[Any]]) -> None:
        for row in self._by_openpyxl(data_only=False)[name].rows:
            for cell in (cell for cell in row if cell.data_type == "f"):
                values += [[] for _ in range(cell.row - len(values))]
                cells = values[cell.row - 1]
                cells += [""] * (cell.column - len(cells))
                if cells[cell.column - 1] == "":
                    cells[cell.column - 1] = Formula(cell.value)

    @contextmanager
    def _library(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings():
                # calamine asks for an argument that its releases for Python 3.10 do not take.
                warnings.filterwarnings("ignore", ".*load_merged_cells", DeprecationWarning)
                yield
        except (ImportError, MemoryError):
            raise
        except Exception as error:  # on a damaged file, xlrd raises errors of every kind
            raise ValueError(
                f"cannot read {self._path} as a workbook ({error}). Open it in a spreadsheet "
                "program, and save it again as .xlsx, without a password."
            ) from None


def is_workbook(path: Path) -> bool:
    """Tell by the content, since exports are often misnamed."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in (_ZIP, _OLD_EXCEL)


def require_within_limit(path: Path) -> None:
    """Refuse a file that is too large, or that would unpack to too much."""
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile:
        size = path.stat().st_size
    if size > MAX_BYTES:
        raise ValueError(f"{path} holds {size:,} bytes, past the limit of {MAX_BYTES:,}")
