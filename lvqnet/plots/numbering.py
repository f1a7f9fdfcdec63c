"""Numbering neurons, samples and inputs from 0, as Python does, or from 1, as a textbook does.

It stands apart so that `explain` can use it without loading Matplotlib.
"""

from .. import checks


def checked_first(first: object) -> int:
    """Check the number that the first neuron, sample and input are shown with."""
    return checks.whole("first", first, 0, 1)


def numbered_input(r: int, first: int) -> str:
    """Return what to call an input that has no name: Python's p[0], or MATLAB's p(1)."""
    return f"p({r + 1})" if first else f"p[{r}]"
