"""`plotconfusion`: which class the samples of each class were given."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ..core.arrays import Ints
from . import style
from .given_labels import confusion_counts, titled_sets
from .lettering import Shrinker, plain, shortened, widest

_MOST_WITH_SHARES = 12  # classes whose cells have room for a percentage under the count
_MOST_WITH_COUNTS = 40
_DARKEST = 0.8


def plotconfusion(
    T: ArrayLike,
    Y: ArrayLike,
    *more: Any,
    classNames: Sequence[str] | None = None,
    ax: Axes | Sequence[Axes] | None = None,
) -> Any:
    """Draw the confusion matrix as MATLAB does: a row for each output and a column for each target.

    That is the transpose of `confusion`'s. A cell has its count and its share of all the samples.
    The margins have the shares of each row and column that are right and wrong. All-zero outputs
    are mistakes, in a row of their own.

    Parameters
    ----------
    T, Y : array_like, shape (S2, Q) or (Q,)
        Targets and outputs, as columns or as labels: class numbers, other whole numbers, or text.
    *more
        A title; or several sets, as in ``plotconfusion(T1, Y1, "Train", T2, Y2, "Test")``.
    classNames : list of str, optional
        By default, the text index of a DataFrame given as T.
    ax : Axes, or one for each set, optional

    Returns
    -------
    Axes, or for several sets an array of them

    Examples
    --------
    >>> plotconfusion([[1, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 1, 1]]).get_title()
    '2 of 3 right (66.7%)'
    >>> left, right = plotconfusion([1, 2], [1, 2], "Train", [1, 2], [1, 1], "Test")
    >>> right.get_title()
    'Test: 1 of 2 right (50.0%)'
    """
    pairs, titles = titled_sets("plotconfusion", [T, Y, *more])
    counts, names = confusion_counts(pairs, classNames)
    panels = draw_counts(counts, names, titles, ("target class", "output class"), ax)
    return np.array(panels) if panels[1:] else panels[0]


def draw_counts(
    counts: list[Ints],
    names: list[str],
    titles: list[str],
    axis_names: tuple[str, str],
    ax: Axes | Sequence[Axes] | None = None,
) -> list[Axes]:
    """Draw each matrix as it lies. `axis_names` say what its columns and its rows are."""
    labels = shortened(names, 1)
    digits = len(str(max(cm.max() for cm in counts)))
    # The side that a cell's text needs, in units of the font's size.
    cell = max(3.6 if len(names) <= _MOST_WITH_SHARES else 1.7, 0.4 + 0.65 * digits)
    grid, names_room = cell * (len(names) + 1.5), widest([*labels, "no class"])
    side = max(4.2, style.inches(grid + 5) * min(1, 60 / grid) + style.inches(names_room))
    panels = style.panels(ax, len(counts), side, side)
    for panel, cm, title in zip(panels, counts, titles, strict=True):
        panel.set(xlabel=axis_names[0], ylabel=axis_names[1])
        _draw(panel, cm, labels, title, cell)
    return panels


def _draw(ax: Axes, cm: Ints, labels: list[str], title: str, cell: float) -> None:
    (rows, S2), right, Q = cm.shape, int(cm.trace()), int(cm.sum())
    shades = LinearSegmentedColormap.from_list("counts", [style.paper(), style.ink(_DARKEST)])
    edges = 0.5, S2 + 0.5, rows + 0.5, 0.5
    ax.imshow(cm, shades, vmin=0, extent=edges, origin="upper", interpolation="nearest")
    ax.add_patch(Rectangle((0.5, 0.5), S2, rows, fill=False, ec=style.ink(0.5), clip_on=False))
    margin = 0.0
    if S2 <= _MOST_WITH_COUNTS:
        margin = max(1, 3.6 / cell)
        _write_cells(ax, cm)
        _write_margins(ax, cm, margin)

    step = 1 if S2 <= _MOST_WITH_COUNTS else math.ceil(S2 / 20)
    columns = {k: labels[k - 1] for k in range(1, S2 + 1, step)}
    lines = columns | ({rows: "no class"} if rows > S2 else {})
    font = plain("".join(labels))
    font["size"] = style.em() * (1 if S2 <= _MOST_WITH_SHARES else 0.8)
    slant: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    is_wide = widest(list(columns.values())) > (0.8 * cell if S2 > 3 else 4.5)
    ax.set_xticks(list(columns), list(columns.values()), **font, **(slant if is_wide else {}))
    ax.set_yticks(list(lines), list(lines.values()), **font)
    ax.set(xlim=(0.5, S2 + 0.5 + margin), ylim=(rows + 0.5 + margin, 0.5), frame_on=False)
    ax.tick_params(length=0)
    ax.grid(False)
    score = f"{right} of {Q} right ({right / Q:.1%})"
    title = f"{title}: {score}" if title else score
    ax.set_title(title, fontsize="medium", **plain(title))
    Shrinker(ax, cell * (S2 + margin), cell * (rows + margin))


def _write(ax: Axes, x: float, y: float, text: str, line: float, **more: Any) -> None:
    """Centre text on a point, or `line` lines above it."""
    ax.annotate(
        text, (x, y), (0, 1.3 * line), textcoords="offset fontsize", ha="center",
        va="center_baseline", rotation_mode="anchor", **plain(text), **more,
    )  # fmt: skip


def _write_cells(ax: Axes, cm: Ints) -> None:
    S2, Q, largest = cm.shape[1], cm.sum(), cm.max()
    has_shares = S2 <= _MOST_WITH_SHARES
    faint: dict[str, Any] = {"colors": style.ink(0.12), "linewidths": 0.6, "zorder": 0.5}
    ax.vlines(np.arange(1, S2) + 0.5, 0.5, len(cm) + 0.5, **faint)
    ax.hlines(np.arange(1, len(cm)) + 0.5, 0.5, S2 + 0.5, **faint)
    for (i, j), count in np.ndenumerate(cm):
        x, y = j + 1, i + 1
        ink = style.paper() if count > 0.62 * largest else style.ink(1 if count else 0.45)
        if count or has_shares:
            weight = "bold" if i == j else "normal"
            _write(ax, x, y, str(count), has_shares / 2, color=ink, weight=weight, gid="count")
        if has_shares:
            _write(ax, x, y, f"{count / Q:.1%}", -0.55, color=ink, size="small", gid="share")
        if i == j:
            ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fill=False, ec=style.ink(), lw=0.9))


def _write_margins(ax: Axes, cm: Ints, margin: float) -> None:
    (rows, S2), diagonal = cm.shape, [*cm.diagonal().tolist(), 0]
    x_margin, y_margin = S2 + 0.5 + margin / 2, rows + 0.5 + margin / 2
    cells = [(x_margin, i + 1, diagonal[i], total) for i, total in enumerate(cm.sum(axis=1))]
    cells += [(j + 1, y_margin, diagonal[j], total) for j, total in enumerate(cm.sum(axis=0))]
    for x, y, right, total in [*cells, (x_margin, y_margin, cm.trace(), cm.sum())]:
        share = f"{right / total:.1%}" if total else "-"
        if S2 > _MOST_WITH_SHARES:
            _write(ax, x, y, share, 0, size="small", rotation=90 * (x < x_margin), gid="right")
            continue
        _write(ax, x, y, share, 0.55, size="small", weight="bold", gid="right")
        wrong = f"{1 - right / total:.1%}" if total else "-"
        _write(ax, x, y, wrong, -0.55, size="small", color=style.ink(0.65), gid="wrong")
    heading = "right" if S2 > _MOST_WITH_SHARES else "right\nwrong"
    ax.annotate(
        heading, (x_margin, y_margin + margin / 2), (0, -0.3), textcoords="offset fontsize",
        ha="center", va="top", size="small", color=style.ink(0.65), annotation_clip=False,
    )  # fmt: skip
