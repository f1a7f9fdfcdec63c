"""Carry the stored values of formulas over an `xlswrite`.

A workbook stores each formula with its last value, and that value is what a script reads. openpyxl
keeps one or the other, and computes nothing.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from html import escape
from typing import Any

import numpy as np
import openpyxl
from openpyxl.formula import Tokenizer
from openpyxl.utils import range_boundaries
from openpyxl.utils.datetime import to_excel

_BARE_FORMULA = re.compile(r'<c r="(\w+)"([^>]*)>(<f[^<]*</f>)<v ?(?:/>|></v>)')


def with_stored_values(
    content: bytes, before: bytes, workbook: Any, title: str, written: tuple[slice, slice]
) -> bytes:
    """Put the values of the file `before` into `content`, which `workbook` has just been saved as.

    A formula that depends on the block `written` of the sheet `title` is left without a value.
    """
    if not (cells := _unaffected_formulas(workbook, title, written)):
        return content
    stored = openpyxl.load_workbook(io.BytesIO(before), data_only=True)
    values: dict[str, dict[str, Any]] = {}
    for cell in cells:
        old = stored[cell.parent.title][cell.coordinate]
        values.setdefault(cell.parent.path[1:], {})[cell.coordinate] = old
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            part = source.read(name)
            if name in values:
                part = _BARE_FORMULA.sub(partial(_filled, values[name]), part.decode()).encode()
            target.writestr(name, part)
    return file.getvalue()


def _filled(stored: dict[str, Any], bare: re.Match[str]) -> str:
    place, style, formula = bare.groups()
    if (cell := stored.get(place)) is None or (cell.value is None and cell.data_type != "str"):
        return bare[0]
    kind = {"s": "str", "d": "n"}.get(cell.data_type, cell.data_type)
    value = to_excel(cell.value, cell.base_date) if cell.data_type == "d" else cell.value
    text = escape(value or "") if kind in ("str", "e") else repr(value + 0)  # True + 0 is 1
    return f'<c r="{place}"{style} t="{kind}">{formula}<v>{text}</v>'


def _unaffected_formulas(workbook: Any, title: str, written: tuple[slice, slice]) -> list[Any]:
    sheets = workbook.worksheets
    changed = {each.title: np.zeros((each.max_row, each.max_column), bool) for each in sheets}
    changed[title][written] = True
    cells = (cell for sheet in sheets for row in sheet.rows for cell in row)
    reads = {cell: list(_blocks_read(cell, changed)) for cell in cells if cell.data_type == "f"}
    count = None
    while count != len(reads):
        count = len(reads)
        for cell, blocks in list(reads.items()):
            if any(block.any() for block in blocks):
                changed[cell.parent.title][cell.row - 1, cell.column - 1] = True
                del reads[cell]
    return list(reads)


def _blocks_read(cell: Any, grids: dict[str, Any]) -> Iterator[Any]:
    """Yield a view of each block that a formula reads. A named range counts as its whole sheet."""
    for token in Tokenizer(getattr(cell.value, "text", str(cell.value))).items:
        if token.subtype == "RANGE":
            title, _, block = token.value.rpartition("!")
            grid = grids.get(title.strip("'").replace("''", "'"), grids[cell.parent.title])
            if re.fullmatch(r"\$?[A-Z]{1,3}\$?\d+|[$A-Z\d]+:[$A-Z\d]+", block):
                left, top, right, bottom = range_boundaries(block)
                grid = grid[(top or 1) - 1 : bottom, (left or 1) - 1 : right]
            yield grid
