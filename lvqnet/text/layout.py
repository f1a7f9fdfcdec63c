"""Laying text out in lines, columns and tables, and choosing what to show of too many rows."""

import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from ..core.arrays import Floats, Ints


def one_line(text: str) -> str:
    """Return text with a space for each line break and control character."""
    if text.isprintable():
        return text
    unseen = ("Cc", "Cs", "Zl", "Zp")
    return "".join(" " if unicodedata.category(c) in unseen else c for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def aligned(rows: Sequence[Sequence[object]], left: int = 1) -> str:
    """Lay out an indented table whose first `left` columns are flush left."""
    cells = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(k: int, cell: str) -> str:
        space = " " * (widths[k] - _width(cell))
        return cell + space if k < left else space + cell

    lines = ("  " + "  ".join(padded(*item) for item in enumerate(row)) for row in cells)
    return "\n".join(line.rstrip() for line in lines)


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def as_text(title: str, rows: Iterable[tuple[str, str]]) -> str:
    """Lay rows out under a title."""
    return "\n".join([title, *(f"  {label:<12} {text}" for label, text in rows)])


def as_html(title: str, rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> str:
    """Return a table in which each row starts with its heading. All of it is shown as text."""
    from html import escape

    def line(cells: Sequence[object], tag: str) -> str:
        first, *others = (escape(str(cell)) for cell in cells)
        style = "" if header else ' style="text-align: left"'
        rest = "".join(f"<{tag}{style}>{cell}</{tag}>" for cell in others)
        return f'<tr><th style="text-align: left">{first}</th>{rest}</tr>'

    head = f"<thead>{line(header, 'th')}</thead>" if header else ""
    body = "".join(line(row, "td") for row in rows)
    # These classes keep MathJax from typesetting a name that holds dollar signs.
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f'<caption style="caption-side: top; white-space: nowrap">{escape(title)}</caption>'
        f"{head}<tbody>{body}</tbody></table>"
    )


def shown(count: int, most: int, needed: Iterable[int] = ()) -> list[int | None]:
    """Return up to `most` evenly spread positions, with None wherever some are left out.

    Each of `needed` takes the place of the nearest one.
    """
    if count <= most + 2:
        return list(range(count))
    needed = set(needed)
    spread = set(np.linspace(0, count - 1, most).round().astype(int).tolist())
    spare = sorted(spread - needed)
    for position in sorted(needed - spread)[: len(spare)]:
        del spare[int(np.abs(np.array(spare) - position).argmin())]
    chosen = sorted({*spare, *needed})
    rows: list[int | None] = []
    for before, position in zip([-1, *chosen], chosen, strict=False):
        rows += [position] if position == before + 1 else [None, position]
    return rows if chosen[-1] == count - 1 else [*rows, None]


def ends(count: int, most: int) -> list[int | None]:
    """Return the first and last positions, with one None between them."""
    if count <= most:
        return list(range(count))
    return [*range(most - 2), None, count - 1]


def by_class(classes: Ints, ranks: Floats, kept: Sequence[int], most: int) -> list[list[int]]:
    """Return, for each kept class, the positions of its neurons of lowest rank.

    They come to at most `most`, except that a class that has neurons always shows one.
    """
    members = [np.flatnonzero(classes == k) for k in kept]
    sizes = np.array([len(own) for own in members])
    each = max(n for n in range(1, most + 1) if n == 1 or np.minimum(sizes, n).sum() <= most)
    return [sorted(own[ranks[own].argsort(kind="stable")[:each]].tolist()) for own in members]
