"""The front door to the compiled twins of the core's hot functions.

Each function here returns what the core would, bit for bit, from whichever of the two is sooner.
numba is not imported until that is the engine.
"""

import math
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from ..core import loop
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..core.rules import Rule
from . import choice, loading

Result = TypeVar("Result", Floats, Ints)

LARGEST = 1e150  # much beyond this, the square of a difference overflows
_TERMS_AT_ONCE = 16_000  # the core's arrays then stay in the CPU's cache


def clock() -> float:
    """Return seconds that leave out the wait for the compiler."""
    return time.perf_counter() - loading.seconds_waited


def expect(layers: Layers, rule: loop.Learn, updates: float, searches: float) -> None:
    """Start the engine now, if the work that lies ahead is worth it."""
    if isinstance(rule, Rule):
        seconds = choice.core_seconds(layers, updates, searches)
        choice.pays(("search", "epoch", rule.name), seconds, forecast=True)
    else:
        choice.pays(("search",), choice.core_seconds(layers, 0, searches), forecast=True)


def by_sample(P: Floats) -> Floats:
    """Return P with each sample contiguous in memory, as `present` needs it."""
    if P.flags.c_contiguous and not P.flags.f_contiguous and choice.pays(("search",), 0):
        from . import twins

        return twins.by_sample(P)
    return np.asfortranarray(P)


def present(
    layers: Layers, rule: loop.Learn, samples: loop.Samples, order: Ints, rates: Floats
) -> Iterator[loop.Update | None]:
    """`core.loop.present`. Compiled, it shows no updates: it yields None now and then."""
    seconds = choice.core_seconds(layers, updates=len(order))
    if isinstance(rule, Rule) and choice.pays(("epoch", rule.name), seconds):
        from . import twins

        return twins.present(layers, rule, samples, order, rates)
    return loop.present(layers, rule, samples, order, rates)


def winners(layers: Layers, P: Floats, vet: Callable[[Floats], object] = len) -> Ints:
    """`Layers.winners`, without an S1 x Q matrix.

    `vet(P)` may refuse the samples. The engine spares that pass over them if it finds every value
    to be a number within `LARGEST`.
    """
    if _search_pays(layers, P):
        from . import twins

        found = np.empty(P.shape[1], np.int64)
        if not twins.search(layers.W21, P, LARGEST, found):
            vet(P)
            twins.search(layers.W21, P, math.inf, found)
        return found
    vet(P)
    return _piecewise(layers.winners, layers, P, np.empty(P.shape[1], np.int64))


def distances(layers: Layers, P: Floats) -> Floats:
    """`Layers.distances`: S1 x Q."""
    return _piecewise(layers.distances, layers, P, np.empty((len(layers.W21), P.shape[1])))


def class_distances(layers: Layers, P: Floats) -> Floats:
    """Return the distance to each class's nearest neuron: S2 x Q, and Inf where it has none."""
    nearest, compiled = np.full((layers.S2, P.shape[1]), np.inf), _search_pays(layers, P)
    for k in set(layers.classes.tolist()) & set(range(1, layers.S2 + 1)):
        mine = layers.classes == k
        own = Layers(layers.W21[mine], layers.classes[mine], layers.S2, layers.state, layers.metric)
        if compiled:
            from . import twins

            twins.search(own.W21, P, math.inf, np.empty(P.shape[1], np.int64), nearest[k - 1])
        else:
            _piecewise(lambda P, own=own: own.distances(P).min(axis=0), own, P, nearest[k - 1])  # type: ignore[misc]
    return nearest


def replay_pays(layers: Layers, rule: Rule, updates: float) -> bool:
    """Whether to make this many updates, over many short runs, through `twins.replayer`."""
    seconds = choice.core_seconds(layers, updates, updates)
    return choice.pays(("search", "epoch", "replay", rule.name), seconds, forecast=True)


def _search_pays(layers: Layers, P: Floats) -> bool:
    seconds = choice.core_seconds(layers, searches=P.shape[1])
    return layers.metric is None and choice.pays(("search",), seconds)


def _piecewise(
    function: Callable[[Floats], Result], layers: Layers, P: Floats, out: Result
) -> Result:
    """Fill `out` with the core's result for a few samples at a time."""
    step = max(1, _TERMS_AT_ONCE // layers.W21.size)
    with np.errstate(over="ignore"):
        for start in range(0, P.shape[1], step):
            out[..., start : start + step] = function(P[:, start : start + step])
    return out
