"""When two spellings are the same column name, class or category."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key")

_NUMERAL = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]\d{1,3})?", re.ASCII)


def numeral(text: str) -> Decimal | None:
    """Return the exact value of text that is a plain number."""
    return Decimal(text.replace(",", ".")) if _NUMERAL.fullmatch(text) else None


def usual_spelling(text: str) -> str:
    """Return a value as a class is named: 1.0 and 1e+00 are both 1, but 1.10 is not 1.1."""
    value = numeral(text)
    if value is None:
        return text
    if value == int(value):
        return str(int(value))
    return f"{value:f}".rstrip("0") if "e" in text.lower() else text.replace(",", ".")


def folded(text: str) -> str:
    """Return text without its differences of letter case and spacing, or a final stop."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def same_name(name: str) -> str:
    """Return what the spellings of a column's name share. A header may start as a comment."""
    return folded(name).removeprefix("# ").removeprefix("% ")


def bare_name(name: str) -> str:
    """Return a column's name without the punctuation that programs change: q.1 is q_1."""
    return re.sub(r"[^\w+<>=]|_", "", folded(name))


def same_value(text: str) -> str:
    """Return what the spellings of a class or a category share."""
    return folded(usual_spelling(text))


def grouped(items: Iterable[Item], spelling: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """Return the items that share each spelling, in their order."""
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(spelling(item), []).append(item)
    return groups


def positions_of(values: Sequence[str], known: Sequence[str]) -> list[int | None]:
    """Find each value among the known ones: as it is spelled, or else by `same_value`."""
    exact = {text: k for k, text in enumerate(known)}
    if all(text in exact for text in values):
        return [exact[text] for text in values]
    loose = {same_value(text): k for k, text in reversed([*enumerate(known)])}
    return [exact[text] if text in exact else loose.get(same_value(text)) for text in values]
