"""What a cell holds: a number, a gap or text."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Floats

# Dashes and "None" are gaps only among numbers: they also name classes and categories.
_LABEL_GAPS = {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NAN", "<NA>", "NULL"}
_CATEGORY_GAPS = {gap.lower() for gap in _LABEL_GAPS} | {"#n/a"}
_GAPS = _CATEGORY_GAPS | {"-nan", "+nan", "none", ".", "-", "--", "\u2013", "\u2014"}
USUAL_GAPS = _GAPS | _LABEL_GAPS | {"None", "#N/A"}  # the spellings that are quick to read
_GAP_TO_NAN: dict[Any, Any] = dict.fromkeys([*USUAL_GAPS, None], "nan")
# What a spreadsheet shows in place of a value, in any language: #SPILL!, #NAME?, #NV, #####
_SPREADSHEET_ERROR = re.compile(r"#(\D[\w/.]*[!?]|N/[ADB]|NV|#{2,})")

_SEPARATORS = " '\u2019\u00a0\u202f"  # of thousands, with either decimal mark
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other}{_SEPARATORS}]\d{{3}})+)(?:[{mark}]\d*)?"
        rf"|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
_MILLIONS = re.compile(r"([.,])\d{3}\1\d{3} *$", re.MULTILINE)  # the end of 12.910.885
_ENOUGH_CELLS = 8_000  # to tell the decimal mark by
_SIGNS_OF_NUMBERS = re.compile(r"[-+0-9.,eE ?]*")
STARTS_AS_A_NUMBER = re.compile(r"\W*\d")  # also 1.5x and $12, which may have been meant as one
_TO_PYTHON = {mark: str.maketrans(mark, ".", other + _SEPARATORS) for mark, other in (".,", ",.")}


class StoredNumber(str):
    """The text of a cell that its file holds as a number. Its point is a decimal point."""


def as_cell(value: object) -> str:
    """Return a value from a workbook, a DataFrame or a dict as the text of a cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return str(value).upper()  # as a spreadsheet shows it
    if isinstance(value, np.number):
        value = value.item()
    if isinstance(value, int | float):
        text = repr(value).removesuffix(".0")
        return StoredNumber(text) if text[-1].isdigit() else text  # as inf and nan do not
    return "" if value is None else str(value)


def tidy(cell: str) -> str:
    """Return a cell's text without the spaces round it, and with accents in one form."""
    return unicodedata.normalize("NFC", cell.strip().strip("\0\ufeff\u200b"))


def readings(cell: str) -> dict[str, float]:
    """Return a cell's value under each decimal mark that makes it a number."""
    if isinstance(cell, StoredNumber):
        return dict.fromkeys(".,", float(cell))
    text = tidy(cell).replace("\u2212", "-").replace("\uff0e", ".")
    return {
        mark: float(text.translate(_TO_PYTHON[mark]))
        for mark, pattern in _NUMBER.items()
        if pattern.fullmatch(text)
    }


def is_number(cell: str) -> bool:
    return bool(_NUMBER["."].fullmatch(cell) or readings(cell))


def is_gap(cell: str) -> bool:
    """Does this cell stand for a missing number?"""
    return tidy(cell).lower() in _GAPS or is_missing_label(tidy(cell))


def is_missing_category(text: str) -> bool:
    return text.lower() in _CATEGORY_GAPS or is_missing_label(text)


def is_missing_label(text: str) -> bool:
    return text in _LABEL_GAPS or bool(_SPREADSHEET_ERROR.fullmatch(text))


def is_text(cell: str) -> bool:
    return not is_number(cell) and not is_gap(cell)


def has_text(cells: Sequence[str]) -> bool:
    """Is any of these cells text? If all are spelled with a number's signs, the first decides."""
    return any(map(is_text, cells[:1] if _SIGNS_OF_NUMBERS.fullmatch("".join(cells)) else {*cells}))


def mostly_numbers(cells: Sequence[str]) -> bool:
    return 0 < sum(map(is_number, cells)) >= sum(map(is_text, cells))


class Notation(NamedTuple):
    """How a table writes its numbers."""

    mark: str | None  # the decimal mark, or None if nothing tells
    thousands: str | None = None  # a sign that parts thousands, and so cannot be the mark too

    def number(self, cell: str) -> float:
        """Return a cell's value, NaN for a gap, or infinity for anything else."""
        found = readings(cell)
        if not found:
            return math.nan if is_gap(cell) else math.inf
        if len(values := {*found.values()}) > 1:  # as for 1,500
            return found.get(self.mark or "", math.inf)
        return math.inf if len(found) == 1 and self.double_use(cell) else values.pop()

    def double_use(self, cell: str) -> str | None:
        """Return the sign that this number and its table use one as a mark, one for thousands."""
        if found := _MILLIONS.search(cell):
            return found[1] if self.mark in (found[1], None) else None
        return self.thousands if [*readings(cell)] == [self.thousands] else None

    def numbers(self, values: Sequence[Any]) -> Floats:
        """Return `number` of each value, quickly where they are spelled the ordinary way."""
        kinds = {*map(type, values)}
        if kinds <= {float, int, str, type(None)}:
            texts = values if kinds == {str} else [x for x in values if type(x) is str]
            joined, ordinary = "".join(texts), values
            if self.mark == "," and kinds == {str}:
                ordinary = [text.replace(",", ".") for text in texts]
            # Python would read 1_000, and would take the point in 1.500 for a decimal point.
            if "_" not in joined and (self.mark == "." or "." not in joined):
                with suppress(ValueError, OverflowError):
                    spelled: Any = map(_GAP_TO_NAN.get, ordinary, ordinary)
                    return np.fromiter(map(float, spelled), np.float64, len(values))
        return np.array([self.number(as_cell(value)) for value in values])


def notation_of(cells: Sequence[str], mark: str | None, usual: str | None = ".") -> Notation:
    """Judge by some cells: 1,5 proves a decimal comma, but 1,500 proves nothing.

    `mark` is the one that the user gave, and `usual` the one to take if no cell has a comma.
    """
    text = "\n".join(cells)
    has_commas, millions = "," in text, _MILLIONS.search(text)
    if not mark and (has_commas or millions or not usual):
        marked = [cell for cell in cells if "." in cell or "," in cell][:_ENOUGH_CELLS]
        proved = {proof for found in map(readings, marked) if len(found) == 1 for proof in found}
        if millions and not has_commas and StoredNumber in map(type, marked):
            proved.add(".")  # the cells that were mangled are the only text among the numbers
        mark, usual = proved.pop() if len(proved) == 1 else None, None
    return Notation(mark or usual, millions and millions[1])
