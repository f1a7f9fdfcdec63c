"""The kernels, called with the core's objects: in short slices, and on as many threads as pay."""

from collections.abc import Callable, Iterator

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..core.loop import Samples
from ..core.rules import Rule
from .compiler import rule_address
from .threads import share_out, slices

_NO_DISTANCES = np.empty(0)


def work_per_sample(W21: Floats) -> int:
    """Estimate a sample's cost in multiply-adds; the constants stand for its overheads."""
    return (len(W21) + 32) * (len(W21.T) + 8)


def rule_arguments(rule: Rule) -> tuple[int, int, Floats]:
    """Return a rule as the kernels take it."""
    return rule_address(rule.name), rule.contenders, np.array([*rule.parameters.values()], float)


def by_sample(P: Floats) -> Floats:
    """Copy a C-ordered P into Fortran order."""
    from .search import copy_columns

    rows = np.empty(P.shape[::-1])
    share_out(lambda part: copy_columns(P, part.start, rows[part]), len(rows), 40 * len(P))
    return rows.T


def present(
    layers: Layers, rule: Rule, samples: Samples, order: Ints, rates: Floats
) -> Iterator[None]:
    """Make the updates, and come back now and then for Ctrl-C and the progress bar."""
    from .epoch import epoch

    how, neurons = rule_arguments(rule), (layers.W21, layers.classes, layers.state)
    for part in slices(len(order), work_per_sample(layers.W21)):
        epoch(*how, *neurons, samples.P.T, samples.targets, order[part], rates[part])
        yield None


def replayer(
    start: Layers, rule: Rule, wanted: Floats, mistakes_allowed: int
) -> Callable[[Floats, Ints, Floats], float]:
    """Return f(samples as rows, targets, draws): how near that run comes to `wanted`."""
    from .replay import replay

    how = *rule_arguments(rule), start.W21, start.classes
    return lambda rows, targets, draws: replay(*how, rows, targets, draws, wanted, mistakes_allowed)


def search(
    W21: Floats, P: Floats, largest: float, winners: Ints, distances: Floats = _NO_DISTANCES
) -> bool:
    """Fill `winners`, and `distances` if given. Return False at NaN or a value past `largest`."""
    from .search import search

    W21 = np.ascontiguousarray(W21)
    in_columns = abs(P.strides[1]) < abs(P.strides[0])
    data, refusals = np.ascontiguousarray(P if in_columns else P.T), list[slice]()

    def job(part: slice) -> None:
        if not search(W21, data, in_columns, part.start, largest, winners[part], distances[part]):
            refusals.append(part)

    share_out(job, len(winners), work_per_sample(W21))
    return not refusals
