"""The toolbox's plots, for Octave's figures.

Most are drawn by Matplotlib, and Octave shows the picture. `plotvec` and `plotpv` are drawn by
Octave itself, because scripts mix them with `plot` and `hold on`.
"""

from pathlib import Path
from typing import Any

import numpy as np

from . import functions, settings
from .files import new_file

_DOTS_PER_INCH = 120


def draw(name: str, *arguments: Any) -> str:
    """Call a plot function, and return the file with its picture."""
    import matplotlib.pyplot as plt

    path = new_file(Path(settings["scratch"]), "picture", ".png")
    try:
        functions.for_scripts(name)(*arguments)
        plt.gcf().savefig(path, dpi=_DOTS_PER_INCH)
    finally:
        plt.close("all")
    return str(path)


def reserve_file(script: str, number: Any) -> tuple[str, str]:
    """Create a figure's file. Return its full path, and its name from the starting folder."""
    start = settings["folder"]
    stem = f"{Path(script).stem}_figure" if script else "figure"
    path = new_file(Path(settings["figures"] or start), stem, ".png", max(1, int(number.item())))
    return str(path), str(path.relative_to(start) if path.is_relative_to(start) else path)


def groups(name: str, X: Any, classes: Any) -> list[dict[str, Any]]:
    """Return the points and the colour of each class that `plotvec` or `plotpv` is to draw."""
    from matplotlib.colors import to_rgb

    from ..matlab import drawing
    from ..plots.style import colour

    classify = drawing.plotvec_classes if name == "plotvec" else drawing.plotpv_classes
    X, numbers = classify(X, classes if np.size(classes) else None)
    rows = np.r_[X[:3], np.zeros((int(len(X) == 1), X.shape[1]))]
    return [
        {"number": k, "points": rows[:, numbers == k], "colour": np.array(to_rgb(colour(k)))}
        for k in np.unique(numbers).tolist()
    ]
