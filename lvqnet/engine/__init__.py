"""The compiled engine, on plain arrays. Importing it is cheap: numba loads at the first call.

Here `samples` has one sample a row, and `owners` holds each neuron's class.
"""

from collections.abc import Callable
from importlib import import_module

import numpy as np

from ..arrays import Floats, Ints
from ..matrices import require_finite
from .contest import Decide

_NO_DISTANCES = np.empty(0)


def work_per_sample(W21: Floats) -> int:
    """Estimate a sample's cost in multiply-adds; the constants stand for its overheads."""
    return (len(W21) + 32) * (len(W21.T) + 8)


def prepare(decide: Decide | None) -> None:
    """Load or compile the kernels now, so that the wait is not counted as training time."""
    import_module(".search", __package__)
    if decide is not None:
        from .compiler import rule_address

        import_module(".epoch", __package__)
        rule_address(decide)


def as_rows(P: Floats) -> Floats:
    """Return P transposed and C-ordered, so that each sample is contiguous."""
    if not P.flags.c_contiguous or P.flags.f_contiguous:
        return np.ascontiguousarray(P.T)
    from .search import copy_columns
    from .threads import share_out

    samples = np.empty(P.shape[::-1])
    share_out(lambda part: copy_columns(P, part.start, samples[part]), len(samples), 40 * len(P))
    return samples


def nearest(W21: Floats, P: Floats, distances: Floats = _NO_DISTANCES) -> Ints:
    """Return the first nearest neuron of each column of P, and fill `distances` if given."""
    from .search import search
    from .threads import share_out

    W21 = np.ascontiguousarray(W21)
    in_columns = abs(P.strides[1]) < abs(P.strides[0])
    data = np.ascontiguousarray(P if in_columns else P.T)
    winners = np.empty(P.shape[1], np.int64)

    def job(part: slice) -> None:
        if not search(W21, data, in_columns, part.start, winners[part], distances[part]):
            require_finite("P", P)

    share_out(job, len(winners), work_per_sample(W21))
    return winners


def present(
    decide: Decide, contenders: int, options: Floats,
    W21: Floats, owners: Ints, state: Floats,
    samples: Floats, targets: Ints, order: Ints, rates: Floats,
    tick: Callable[[], None],
) -> None:  # fmt: skip
    """Update W21 and `state` in place for each sample in `order`, calling `tick` now and then."""
    from . import epoch
    from .compiler import rule_address
    from .threads import slices

    rule = rule_address(decide), contenders, options
    for part in slices(len(order), work_per_sample(W21)):
        epoch.present(*rule, W21, owners, state, samples, targets, order[part], rates[part])
        tick()
