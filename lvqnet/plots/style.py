"""What all pictures share: their figures, and a colour and a marker for each class."""

import math
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb, to_rgba
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from .. import checks
from ..core.layers import NO_CLASS

# Matthew Petroff's ten colours for colour-blind readers (Matplotlib's "petroff10"), with the greys
# last. Eleven markers against ten colours keep 110 classes apart.
_COLOURS = ["#3f90da", "#ffa90e", "#bd1f01", "#832db6", "#92dadd"]
_COLOURS += ["#a96b59", "#e76300", "#b9ac70", "#94a4a2", "#717581"]
_MARKERS = "os^DvP<>phX"
OUR_FIGURE = "lvqnet"  # the gid of a figure that was made here, and so may be resized


def paper() -> str:
    """Return the colour of the style's background."""
    for background in (rcParams["axes.facecolor"], rcParams["figure.facecolor"]):
        if to_rgba(background)[3] > 0:
            return to_hex(background)
    return "#000000" if sum(to_rgb(rcParams["text.color"])) > 1.5 else "#ffffff"


def ink(strength: float = 1, paint: str | None = None) -> str:
    """Return a paint, by default the text's. It fades into the background as `strength` nears 0."""
    under, over = np.array([to_rgb(paper()), to_rgb(paint or rcParams["text.color"])])
    return to_hex(tuple(under * (1 - strength) + over * strength))


def colour(k: int) -> str:
    """Return the colour of class k."""
    return paper() if k == NO_CLASS else _COLOURS[(k - 1) % len(_COLOURS)]


def marker(k: int) -> str:
    """Return the marker of class k."""
    return "8" if k == NO_CLASS else _MARKERS[(k - 1) % len(_MARKERS)]


def look(k: int, size: float, outlined: bool = False, **more: Any) -> dict[str, Any]:
    """Return `scatter`'s arguments for class k. Neurons are outlined and samples are not."""
    edge = {"edgecolors": ink(), "linewidths": 1.2} if outlined else {"linewidths": 0}
    place = {"s": size * zoom() ** 2, "zorder": 3 + 2 * outlined}
    return {"color": colour(k), "marker": marker(k), **place, **edge, **more}


def ring(size: float = 420, **more: Any) -> dict[str, Any]:
    """Return `scatter`'s arguments for a ring that singles a point out."""
    place = {"s": size * zoom() ** 2, "zorder": 7}
    return {"facecolors": "none", "edgecolors": ink(), "linewidths": 1.8, **place, **more}


def halo(width: float) -> list[Any]:
    """Return the path effects that keep a mark clear of what lies under it."""
    return [withStroke(linewidth=width, foreground=paper())]


def whole_ticks(count: Any = 10) -> MaxNLocator:
    """Return about `count` ticks for an axis of whole numbers, or with "auto" as many as fit."""
    return MaxNLocator(count, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])


def em() -> float:
    """Return the size of the style's text, in points."""
    return float(rcParams["font.size"])


def zoom() -> float:
    """Return how much figures and markers grow with the font: less than it, so that text gains."""
    return math.sqrt(max(1, em() / 10))


def axes(ax: Axes | None, width: float = 6.8, height: float = 4.8) -> Axes:
    """Return the Axes to draw on: the one given, or that of a new figure of about these inches."""
    if ax is None:
        return panels(None, 1, width, height)[0]
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one Matplotlib Axes, got {checks.brief(ax)}")
    return ax


def panels(ax: Axes | Sequence[Axes] | None, count: int, width: float, height: float) -> list[Axes]:
    """Return an Axes for each of several sets: those given, or new ones of about these inches."""
    if ax is not None:
        given = [axes(one) for one in np.ravel(np.array(ax, object))]
        if len(given) != count:
            raise ValueError(f"ax must hold {count} Axes, one for each set, got {len(given)}")
        return given
    columns = 3 if count in (3, 5, 6) else min(count, 2)
    rows = math.ceil(count / columns)
    size = columns * width * zoom(), rows * height * zoom()
    figure = plt.figure(figsize=size, layout="constrained", gid=OUR_FIGURE)
    return [figure.add_subplot(rows, columns, n + 1) for n in range(count)]


def inches(ems: float) -> float:
    """Return the length to ask of `axes` or `panels`, for this many times the font's size."""
    return ems * em() / 72 / zoom()
