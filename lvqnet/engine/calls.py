"""Call the kernels with the core's objects: in short slices, and on as many threads as pay.

Each function here needs its parts of the engine to be loaded, which `dispatch` sees to.
"""

import math
import platform
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..core.loop import Samples
from ..core.rules import Rule
from .loading import loaded
from .threads import share_out, slices

Then: TypeAlias = Callable[[slice], None]  # is told of each run of samples that has been measured

LVQ1_ADDRESS = 0  # it needs none: each epoch has the commonest rule compiled into it
_WORTH_SIFTING = 256  # samples; fewer are screened sooner than the neurons are put on a grid
# x86 multiplies and adds two pairs of int16 in the time of one pair of float32. ARM does not.
_SIFTING_PAYS = platform.machine().lower() in ("x86_64", "amd64")
_EXACT = 4  # a term of MATLAB's formula takes as long as this many of the screen's


def _scratch(S1: int, R: int, extra: int = 0) -> Ints:
    """Return memory for the scratch arrays of any one kernel, and for `extra` more numbers.

    No kernel takes more than a copy of the weights, and 96 numbers for each neuron and each input.
    """
    scratch = np.empty((S1 + 96) * (R + 96) + extra, np.int64)
    scratch[0] = 0  # the bytes that are taken
    return scratch


def _work_per_sample(W21: Floats, is_tuned: bool, projection: int = 0) -> int:
    """Estimate a sample's cost in multiply-adds; the constants stand for its overheads."""
    S1, R = W21.shape
    return int((S1 + 32) * (R + 8) * (1 if is_tuned else _EXACT) + projection * _EXACT)


# Training


def _rule_arguments(rule: Rule) -> tuple[int, int, Floats]:
    address = LVQ1_ADDRESS if rule.name == "learnlv1" else loaded["rules"][rule.name].address
    return address, rule.contenders, np.array([*rule.parameters.values()], float)


def present(
    is_tuned: bool, layers: Layers, rule: Rule, samples: Samples, order: Ints, rates: Floats
) -> Iterator[None]:
    """Make the updates, and come back now and then for Ctrl-C and the progress bar."""
    epoch, W21 = loaded["tuned_epoch" if is_tuned else "plain_epoch"]["epoch"], layers.W21
    arguments = *_rule_arguments(rule), W21, layers.classes, layers.state
    for part in slices(len(order), _work_per_sample(W21, is_tuned)):
        if part.start:
            yield None
        scratch = _scratch(*W21.shape)
        epoch(*arguments, samples.P.T, samples.targets, order[part], rates[part], scratch)


def replayer(
    is_tuned: bool, start: Layers, rule: Rule, wanted: Floats, mistakes_allowed: int
) -> Callable[[Floats, Ints, Floats], float]:
    """Return the function that `engine.replayer` describes."""
    replay = loaded["tuned_replay" if is_tuned else "plain_replay"]["replay"]
    rule_arguments, (S1, R) = _rule_arguments(rule), wanted.shape

    def closest(rows: Floats, targets: Ints, draws: Floats) -> float:
        neurons = start.W21.copy(), start.classes, np.zeros(S1)
        gap, scratch = np.empty(1), _scratch(S1, R, extra=4 * len(rows))
        replay(
            *rule_arguments, *neurons, rows, targets, draws, wanted, mistakes_allowed, gap, scratch
        )
        return float(gap[0])

    return closest


# The Euclidean distance


def search(is_tuned: bool, layers: Layers, P: Floats, largest: float, winners: Ints) -> bool:
    """Fill `winners`. Return False, with the work unfinished, at NaN or a value past `largest`."""
    if layers.metric is not None:
        return _search_by_metric(is_tuned, layers, P, largest, winners)
    W21 = layers.W21

    def job(part: slice) -> bool:
        rows, found = P.T[part], winners[part]
        if is_tuned:
            return _tuned_search(W21, rows, largest, found)
        kernel = loaded["plain_search"]["search"]
        return bool(kernel(W21, rows, largest, found, _scratch(*W21.shape)))

    return all(share_out(job, len(winners), _work_per_sample(W21, is_tuned)))


def _tuned_search(W21: Floats, rows: Floats, largest: float, winners: Ints) -> bool:
    """Search on this thread: first with the sieve, where that pays, and then with the screen."""
    kernels, (S1, R), unsure = loaded["tuned_search"], W21.shape, np.arange(len(rows))
    # With more inputs than neurons, the time goes on reading the samples, and the grid is coarse.
    if _SIFTING_PAYS and S1 > R and len(rows) >= _WORTH_SIFTING:
        unsure = unsure[: kernels["sift"](W21, rows, largest, winners, unsure, _scratch(S1, R))]
    if len(unsure) == 0:
        return True
    return bool(kernels["search"](W21, rows, unsure, largest, winners, _scratch(S1, R)))


def search_each_class(W21: Floats, P: Floats, row_of: Ints, out: Floats, then: Then) -> None:
    """Fill `out` as `least_distances` does, by a search among each row's neurons."""
    groups = [W21[row_of == row] for row in range(len(out))]

    def job(part: slice) -> None:
        rows = P.T[part]
        winners = np.empty(len(rows), np.int64)
        for W, distances in zip(groups, out[:, part], strict=True):
            if len(W) and _tuned_search(W, rows, math.inf, winners):
                loaded["tuned_search"]["measure_winners"](W, rows, winners, distances)
            else:
                distances.fill(math.nan if len(W) else math.inf)
        then(part)

    share_out(job, P.shape[1], sum(_work_per_sample(W, is_tuned=True) for W in groups))


# Any distance, a learned one too


class _Projected(NamedTuple):
    """A network as `kernels.distances` takes it, which says what each field is."""

    W: Floats
    omegas: Floats
    is_triangular: bool
    matrix_of: Ints
    order: Ints

    @classmethod
    def of(cls, layers: Layers) -> "_Projected":
        S1, R = layers.W21.shape
        omegas, matrix_of = np.empty((0, R, R)), np.zeros(S1, np.int64)
        if layers.metric is not None:
            omegas = np.array(layers.metric.omega, float, order="C", copy=None, ndmin=3)
            matrix_of = (layers.classes - 1) % len(omegas)  # as `omega[k - 1]` takes them
        is_triangular = omegas.size > R and not np.tril(omegas, -1).any()
        net = cls(layers.W21.copy(), omegas, is_triangular, matrix_of, matrix_of.argsort())
        for matrix in range(len(omegas)):
            uses_it = matrix_of == matrix
            net.W[uses_it] = net.project(matrix, net.W[uses_it], math.inf)[0]
        return net

    def project(self, matrix: int, rows: Floats, largest: float) -> tuple[Floats, bool]:
        """Return the projected rows, and whether they held only numbers within `largest`."""
        kernel = loaded["distances"]["project"]
        out, scratch = np.empty(rows.shape[::-1]), _scratch(0, rows.shape[1])
        is_sound = kernel(self.omegas, self.is_triangular, matrix, rows, largest, out, scratch)
        return out.T, bool(is_sound)


def _search_by_metric(
    is_tuned: bool, layers: Layers, P: Floats, largest: float, winners: Ints
) -> bool:
    """As `search`, for layers with a metric. Return False also if a projection overflows."""
    net = _Projected.of(layers)

    def job(part: slice) -> bool:
        rows, found = P.T[part], winners[part]
        if is_tuned:
            projected, is_sound = net.project(0, rows, largest)
            return is_sound and _tuned_search(net.W, projected, sys.float_info.max, found)
        kernel = loaded["distances"]["search"]
        return bool(kernel(*net, rows, largest, found, _scratch(*net.W.shape)))

    work = _work_per_sample(net.W, is_tuned, net.omegas.size)
    return bool(np.isfinite(net.W).all()) and all(share_out(job, len(winners), work))


def least_distances(
    layers: Layers, P: Floats, largest: float, row_of: Ints, out: Floats, then: Then
) -> bool:
    """Put neuron k's distances in out[k], or the least of each row's in out[row_of[k]] if given.

    Return whether P holds only numbers within `largest`.
    """
    net, kernel = _Projected.of(layers), loaded["distances"]["least_distances"]

    def job(part: slice) -> bool:
        scratch = _scratch(len(out), len(P))
        is_sound = kernel(*net, P.T[part], largest, row_of, part.start, out, scratch)
        then(part)
        return bool(is_sound)

    return all(share_out(job, P.shape[1], _work_per_sample(net.W, False, net.omegas.size)))
