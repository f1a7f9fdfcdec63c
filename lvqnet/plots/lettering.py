"""Text in pictures: users' names as they are, legends, and sizes that fit."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib import font_manager, rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import PlaceHolderLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from ..checks.names import checked_names, class_label, row_names
from ..core.layers import NO_CLASS
from ..text.layout import one_line
from . import style
from .numbering import numbered_input

_LONGEST_NAME = 30
_NUMBER = re.compile(r"[-+]?[\d.,]+")
_MOST_CLASSES = 64
_ROW = 1.45  # the height of an entry, in units of its font's size
_PLOT_INCHES = 5.6  # what a figure of ours keeps for the plot and its labels
_LARGEST_SHARE = 0.4  # of the space that a user gave to the Axes


def names_of_rows(name: str, given: object, table: object, count: int) -> list[str] | None:
    """Check names that were given. Without any, take a table's text index, if it has one."""
    own = row_names(table)
    return checked_names(name, given, count) or (own if own and len(own) == count else None)


def class_labels(classNames: Sequence[str] | None, S2: int) -> list[str]:
    """Return what to call classes 0 to S2, where 0 is no class.

    Names that are numbers get the word "class", or they would run into the figures beside them.
    """
    if classNames and all(_NUMBER.fullmatch(name) for name in classNames):
        classNames = [f"class {name}" for name in classNames]
    return shortened([class_label(classNames, k) for k in range(S2 + 1)], 0)


def input_labels(inputNames: Sequence[str] | None, R: int, first: int) -> list[str]:
    """Return what to call each input: its name, or else its number."""
    return shortened(inputNames or [numbered_input(r, first) for r in range(R)], first)


def shortened(names: Sequence[str], first: int) -> list[str]:
    """Put each name on one line and cut a long one's middle. Any that become alike get numbers."""
    half, lines = _LONGEST_NAME // 2, [one_line(name) for name in names]
    cut = [f"{s[:half]}…{s[1 - half :]}" if len(s) > _LONGEST_NAME else s for s in lines]
    uses = Counter(cut)
    return [
        f"{n}: {short}" if uses[short] > 1 and short != name else short
        for n, (name, short) in enumerate(zip(names, cut, strict=True), first)
    ]


def short_number(value: float) -> str:
    """Write a value briefly: three digits, or all those before the point up to a million."""
    return f"{value:.0f}" if 999 <= abs(value) < 1e6 else f"{value:.3g}"


def plain(text: str, bold: bool = False) -> dict[str, Any]:
    """Return a Text's keywords for showing `text` as it is, and in fonts that have its letters."""
    families = list(rcParams["font.family"])
    if not text.isascii():
        font = font_manager.get_font(font_manager.findfont(FontProperties()))
        lacking = {c for c in text if c.isprintable() and not font.get_char_index(ord(c))}
        families += _families_with(frozenset(lacking))
    # A borrowed font's bold may lack the letters, or not exist.
    weight = {"fontweight": "bold"} if bold and families == rcParams["font.family"] else {}
    return {"parse_math": False, "usetex": False, "fontfamily": families, **weight}


@lru_cache
def _families_with(letters: frozenset[str]) -> list[str]:
    """Matplotlib looks for a letter only in the families that it is told of."""
    families = []
    fonts = font_manager.fontManager.ttflist
    for entry in sorted(fonts, key=lambda entry: ("Sans" not in entry.name, entry.name)):
        # "Last Resort" has a box for every letter.
        if letters and entry.style == "normal" and "last" not in entry.name.lower():
            try:
                font = font_manager.get_font(entry.fname)
            except (OSError, RuntimeError):  # removed since Matplotlib listed it
                continue
            if found := {c for c in letters if font.get_char_index(ord(c))}:
                families.append(entry.name)
                letters -= found
    return families


def widest(texts: Sequence[str], bold: bool = False) -> float:
    """Return the width of the widest of some lines, in units of the font's size."""

    def width(text: str) -> float:
        look = plain(text, bold)
        font = FontProperties(family=look["fontfamily"], weight=look.get("fontweight"), size=1)
        return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]

    return 1.04 * max(map(width, texts))  # fitting letters to pixels can widen them


class Shrinker(Artist):
    """Makes an Axes' texts, markers and lines smaller whenever it has less room than they need.

    It acts as the picture is drawn, since only then has the layout settled the Axes' size.
    """

    def __init__(self, ax: Axes, width: float, height: float) -> None:
        """`width` and `height` are in units of the font's size."""
        super().__init__()
        self._room = np.array([width, height]) * rcParams["font.size"]
        self._texts = [(text, float(text.get_fontsize())) for text in ax.texts]
        markers = [dots for dots in ax.collections if isinstance(dots, PathCollection)]
        self._markers = [(dots, dots.get_sizes()) for dots in markers]
        self._lines = [(line, line.get_linewidth()) for line in ax.lines]
        for text in ax.texts:
            text.set_in_layout(False)
        self.set(zorder=-1, in_layout=False)
        ax.add_artist(self)

    def draw(self, renderer: RendererBase) -> None:
        assert self.axes is not None
        scale = min(1, *np.divide(self.axes.bbox.size, renderer.points_to_pixels(self._room)))
        for text, size in self._texts:
            text.set_fontsize(max(1, size * scale))
        for dots, sizes in self._markers:
            dots.set_sizes(sizes * scale**2)
        for line, width in self._lines:
            line.set_linewidth(width * scale)


# A legend beside the plot, where it hides nothing, with room for every class


def key(label: str, **appearance: Any) -> Line2D:
    """Return an entry for a legend."""
    return Line2D([], [], label=label, **{"linestyle": "none", **appearance})


def class_key(k: int, label: str, **appearance: Any) -> Artist:
    """Return the entry for class k."""
    edge = {"mec": style.ink()} if k == NO_CLASS else {}
    return key(label, **{"color": style.colour(k), "marker": style.marker(k), **edge, **appearance})


def legend(ax: Axes, of_classes: Sequence[Artist], others: Sequence[Artist] = ()) -> None:
    """Draw the legend, in as many columns as it needs, and make room for it."""
    left_out = len(of_classes) - _MOST_CLASSES
    more = [key(f"and {left_out} more")] if left_out > 0 else []
    keys = [*of_classes[:_MOST_CLASSES], *more, *others]
    figure, cell = ax.figure, ax.get_subplotspec()
    box = cell.get_position(figure.figure) if cell else ax.get_position()
    room = box.transformed(figure.transSubfigure)
    if figure.get_gid() == style.OUR_FIGURE:
        width = _place(ax, keys, 0.9, 0.8 * figure.bbox.height)
        panels_across = cell.get_gridspec().ncols if cell else 1
        inches = panels_across * (_PLOT_INCHES * style.zoom() + width / figure.dpi)
        figure.figure.set_figwidth(max(figure.figure.get_figwidth(), inches))
        share = width / (box.width * figure.bbox.width)
    else:
        for size in (0.9, 0.75, 0.6, 0.5):
            share = _place(ax, keys, size, room.height) / room.width
            if share <= _LARGEST_SHARE:
                break
    # Move the Axes aside. A layout engine would too, but falls short unless it starts nearby.
    is_settled = isinstance(figure.figure.get_layout_engine(), PlaceHolderLayoutEngine)
    if cell and ax.get_in_layout() and not is_settled:
        ax.set_position((box.x0, box.y0, box.width * max(1 - share, 0.3), box.height))
        ax.set_in_layout(True)


def _place(ax: Axes, keys: Sequence[Artist], size: float, height: float) -> float:
    """Draw the legend within a height, and return its width. Both are in pixels."""
    points = size * style.em()
    rows = max(1, int(height * 72 / ax.figure.dpi / (_ROW * points)))
    # The labels go in afterwards: `legend` would drop one that starts with an underscore.
    drawn = ax.legend(
        keys, [""] * len(keys), loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False,
        ncols=math.ceil(len(keys) / rows), fontsize=points, markerscale=style.zoom() * size / 0.9,
        borderaxespad=0, labelspacing=0.4, handlelength=1.6, handletextpad=0.4, columnspacing=0.8,
    )  # fmt: skip
    for text, entry in zip(drawn.texts, keys, strict=True):
        label = str(entry.get_label())
        text.set(text=label, **plain(label))
    return drawn.get_window_extent().width
