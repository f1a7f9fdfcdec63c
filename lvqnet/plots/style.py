"""One colour and one marker for each class, in every picture."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D

from ..core.layers import NO_CLASS
from ..toolbox import checks

# Matthew Petroff's ten colours for colour-blind readers (Matplotlib's "petroff10"), with the greys
# last. Eleven markers against ten colours keep 110 classes apart.
_COLOURS = ["#3f90da", "#ffa90e", "#bd1f01", "#832db6", "#92dadd"]
_COLOURS += ["#a96b59", "#e76300", "#b9ac70", "#94a4a2", "#717581"]
_MARKERS = "os^DvP<>phX"
_MOST_IN_LEGEND = 12

INK, FAINT = "#222222", "#c4c4c4"


def colour(k: int) -> str:
    """Return the colour of class k."""
    return "#ffffff" if k == NO_CLASS else _COLOURS[(k - 1) % len(_COLOURS)]


def tint(k: int) -> tuple[float, ...]:
    """Return a pale version of the colour, for backgrounds."""
    return tuple(0.75 + 0.25 * channel for channel in to_rgb(colour(k)))


def marker(k: int) -> str:
    """Return the marker of class k."""
    return "8" if k == NO_CLASS else _MARKERS[(k - 1) % len(_MARKERS)]


def look(k: int, size: float, outlined: bool = False) -> dict[str, Any]:
    """Return `scatter`'s arguments for class k. Neurons are outlined and samples are not."""
    edge = {"edgecolors": INK, "linewidths": 1.2} if outlined else {"linewidths": 0}
    return {"color": colour(k), "marker": marker(k), "s": size, "zorder": 3 + 2 * outlined, **edge}


def ring(size: float = 420) -> dict[str, Any]:
    """Return `scatter`'s arguments for a ring that singles a point out."""
    return {"s": size, "facecolors": "none", "edgecolors": INK, "linewidths": 1.8, "zorder": 7}


def key(label: str, **appearance: Any) -> Line2D:
    """Return an entry for a legend."""
    return Line2D([], [], linestyle="none", label=label, **appearance)


def class_keys(classes: Sequence[int]) -> list[Artist]:
    """Return a legend's entries for classes."""
    return [key(f"class {k}", color=colour(k), marker=marker(k)) for k in classes]


def legend(ax: Axes, of_classes: Sequence[Artist], others: Sequence[Artist] = ()) -> None:
    """Put the legend beside the plot, where it hides nothing."""
    left_out = len(of_classes) - _MOST_IN_LEGEND
    more = [key(f"and {left_out} more")] if left_out > 0 else []
    handles = [*of_classes[:_MOST_IN_LEGEND], *more, *others]
    ax.legend(
        handles=handles, loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, fontsize=9
    )


def axes(ax: Axes | None, width: float = 6.8, height: float = 4.8) -> Axes:
    """Return the Axes to draw on: the one given, or a new figure's."""
    if ax is None:
        return plt.subplots(figsize=(width, height), layout="constrained")[1]
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one Matplotlib Axes, got {checks.brief(ax)}")
    return ax
