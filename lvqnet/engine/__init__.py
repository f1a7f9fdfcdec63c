"""The front door of the engine, which holds compiled versions of the core's hot functions.

Each function here returns what the core would, bit for bit. Small jobs run on the NumPy core,
because loading the engine would take longer than the job. docs/engine.md explains the rest.
As in the core, the weights and the samples are taken to be finite.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias, TypeGuard, TypeVar

import numpy as np

from ..core import loop
from ..core.arrays import Floats, Ints
from ..core.layers import NO_CLASS, Layers, one_hot
from ..core.rules import Rule
from . import calls, dispatch, loading
from .dispatch import CORE, PLAIN, TUNED, Size
from .threads import share_out

Result = TypeVar("Result", Floats, Ints)
Convert: TypeAlias = Callable[[Floats, slice], object]  # it gets some columns, and their place

LARGEST = 1e150  # much beyond this, the square of a difference overflows
_TERMS_AT_ONCE = 16_000  # the core's arrays then stay in the CPU's cache


def clock() -> float:
    """Return seconds that leave out the wait for the compiler."""
    return time.perf_counter() - loading.seconds_waited


def _is_built_in(rule: loop.Learn) -> TypeGuard[Rule]:
    """Whether a rule is written in `core.rules`. Only those are compiled."""
    return isinstance(rule, Rule) and rule.decide.__module__ == Rule.__module__


def expect(layers: Layers, rule: loop.Learn, updates: float, searches: float) -> None:
    """Start the engine now, if the work that lies ahead is worth it."""
    if _is_built_in(rule):
        paths = dispatch.training(Size.of(layers), rule.name, updates, searches)
    else:
        paths = dispatch.search(Size.of(layers), searches)
    dispatch.choose(paths, is_forecast=True)


def by_sample(P: Floats) -> Floats:
    """Return P with each sample contiguous in memory, as `present` needs it."""
    if dispatch.has_array_kernels() and P.flags.c_contiguous and not P.flags.f_contiguous:
        copy_columns, rows = loading.loaded["arrays"]["copy_columns"], np.empty(P.shape[::-1])
        share_out(lambda part: copy_columns(P, part.start, rows[part]), len(rows), 40 * len(P))
        return rows.T
    return np.asfortranarray(P)


def present(
    layers: Layers, rule: loop.Learn, samples: loop.Samples, order: Ints, rates: Floats
) -> Iterator[loop.Update | None]:
    """Update W21 as `core.loop.present` does. If compiled, it yields only None, now and then."""
    if _is_built_in(rule):
        path = dispatch.choose(dispatch.training(Size.of(layers), rule.name, len(order)))
        if path != CORE:
            return calls.present(path == TUNED, layers, rule, samples, order, rates)
    return loop.present(layers, rule, samples, order, rates)


def replayer(
    start: Layers, rule: loop.Learn, updates: float, wanted: Floats, mistakes_allowed: int
) -> Callable[[Floats, Ints, Floats], float] | None:
    """Return a function that makes a whole run of `trainr`; None if so few updates don't repay it.

    The function takes the samples as rows, their classes and the run's random draws. It trains
    from `start`, and returns how near to `wanted` some epoch's weights come. It stops early at an
    epoch with no more than `mistakes_allowed` mistakes.
    """
    if _is_built_in(rule):
        path = dispatch.choose(dispatch.replay(Size.of(start), rule.name, updates))
        if path != CORE:
            return calls.replayer(path == TUNED, start, rule, wanted, mistakes_allowed)
    return None


def errors(layers: Layers, winners: Ints, samples: loop.Samples) -> Sequence[float]:
    """Return the error of each set, as `core.loop.errors` does."""
    if not dispatch.has_array_kernels():
        return loop.errors(layers, winners, samples)
    kernel, out = loading.loaded["arrays"]["errors"], np.empty(3)
    kernel(layers.classes, layers.S2, winners, samples.targets, *samples.sets, out)
    return [float(error) for error in out]


def rows_of_ones(T: Floats) -> Ints | None:
    """Undo `one_hot`; None unless each column has a single 1, and 0 elsewhere."""
    S2, Q = T.shape
    if dispatch.has_array_kernels() and T.dtype == np.float64 and T.flags.c_contiguous:
        found = np.zeros(Q, np.int64)
        return found if loading.loaded["arrays"]["add_rows_of_ones"](T, found) else None
    # With Q entries that are not 0, and columns that sum to 1, each column has a single 1.
    sums, rows = np.einsum("ik,kq->iq", np.array([[1.0] * S2, range(1, S2 + 1)]), T)
    is_one_hot = np.count_nonzero(sums == 1) == Q == np.count_nonzero(T)
    return rows.astype(np.int64) if is_one_hot else None


def output_matrix(classes: Ints, S2: int) -> Floats:
    """Return Y for the classes that a search has found, as `one_hot` does."""
    if not dispatch.has_array_kernels():
        return one_hot(classes, S2)
    loading.loaded["arrays"]["mark_rows"](classes, out := np.empty((S2, len(classes))))
    return out


def winners(layers: Layers, P: Floats, check: Callable[[Floats], object] = len) -> Ints:
    """Return `layers.winners(P)`, without making an S1 x Q matrix.

    `check(P)` may refuse the samples. A kernel checks them as it goes, so `check` is not called if
    every value turns out to be a number within `LARGEST`.
    """
    found = np.empty(P.shape[1], np.int64)
    path = dispatch.choose(dispatch.search(Size.of(layers), len(found)))
    if path != CORE and calls.search(path == TUNED, layers, P, LARGEST, found):
        return found
    check(P)
    if path != CORE and calls.search(path == TUNED, layers, P, math.inf, found):
        return found
    return _in_core(layers.winners, layers, P, found)


def distances(layers: Layers, P: Floats) -> Floats:
    """Return `layers.distances(P)`: S1 x Q."""
    out = np.empty((len(layers.W21), P.shape[1]))
    if dispatch.choose(dispatch.distances(Size.of(layers), P.shape[1])) == CORE:
        return _in_core(layers.distances, layers, P, out)
    calls.least_distances(layers, P, math.inf, np.empty(0, np.int64), out, lambda part: None)
    return out


def class_distances(
    layers: Layers,
    P: Floats,
    check: Callable[[Floats], object] = len,
    convert: Convert = lambda distances, samples: None,
) -> Floats:
    """Return the distance to each class's nearest neuron: S2 x Q, and Inf where it has none.

    `check` is as in `winners`. `convert` may change each run of columns in place, on the thread
    that has just measured it and still has it in its cache.
    """
    row_of = np.where(layers.classes == NO_CLASS, layers.S2, layers.classes - 1)
    nearest = np.empty((max(layers.S2, row_of.max() + 1), P.shape[1]))

    def then(part: slice) -> None:
        with np.errstate(all="ignore"):  # P may not have been checked yet
            convert(nearest[: layers.S2, part], part)

    path = dispatch.choose(dispatch.distances(Size.of(layers), P.shape[1], by_class=True))
    if path != PLAIN or not calls.least_distances(layers, P, LARGEST, row_of, nearest, then):
        check(P)
    if path == TUNED:
        calls.search_each_class(layers.W21, P, row_of, nearest, then)
    elif path == CORE:
        by_row = row_of.argsort()
        rows, firsts = np.unique(row_of[by_row], return_index=True)

        def least(P: Floats) -> Floats:
            return np.minimum.reduceat(layers.distances(P)[by_row], firsts)

        nearest.fill(np.inf)
        nearest[rows] = _in_core(least, layers, P, nearest[rows])
        then(slice(0, P.shape[1]))
    return nearest[: layers.S2]


def _in_core(
    function: Callable[[Floats], Result], layers: Layers, P: Floats, out: Result
) -> Result:
    """Fill `out` piece by piece. A metric gets longer pieces, because each projects W21 again."""
    step = max(1, _TERMS_AT_ONCE * (64 if layers.metric else 1) // Size.of(layers).core_terms)
    with np.errstate(over="ignore", invalid="ignore"):
        for start in range(0, P.shape[1], step):
            out[..., start : start + step] = function(P[:, start : start + step])
    return out
