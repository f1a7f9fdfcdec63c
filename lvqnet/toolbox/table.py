"""Moved to `lvqnet.tables.coding`."""

from ..tables.coding import CodedInput as CodedInput
from ..tables.coding import Coding as Coding
from ..tables.coding import Table as Table
from ..tables.coding import targets_of as targets_of


def in_terms_of(table: Table, inputNames: list[str] | None, classNames: list[str] | None) -> Table:
    from .data import in_terms_of

    return in_terms_of(table, inputNames, classNames)


def aligned(table: Table, inputNames: list[str] | None, names: list[str] | None, _: None) -> Table:
    return in_terms_of(table, inputNames, names)
