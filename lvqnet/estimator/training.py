"""How `LVQClassifier` starts its network, and trains it as `train` and `adapt` do."""

from typing import Any, cast

import numpy as np

from .. import checks, engine
from ..checks import matrices
from ..core.arrays import Floats, Ints
from ..core.layers import Layers
from ..fitting.outliers import outliers, standardising
from ..fitting.rare_classes import rescue_lost_classes
from ..random.stream import Stream, permutation
from ..toolbox.data import Labelled
from ..toolbox.diagnosis import (
    Fault,
    class_faults,
    run_faults,
    verdict_on,
    warn_of,
    without_warnings,
)
from ..toolbox.network import Network, layers_of, scaled, unscaled, with_layers
from ..toolbox.ranges import at_middle, box_of, divergence_test
from ..toolbox.scaling import Scaling, std_settings
from ..toolbox.settings import STARTS
from ..toolbox.starts import label_noise, place_despite_outliers
from ..toolbox.training import adapt, train

_ADVICE = "A lower learning_rate, or another rule, may do better."
_REMEDIES = dict.fromkeys(["overlap", "no gain"], _ADVICE)


def standard_scaling(P: Floats) -> Scaling:
    """Return `mapstd`'s settings, but without wild values, one of which would crush an input."""
    (mean, deviation), Q = standardising(P), P.shape[1]
    return std_settings(mean, deviation * (Q / max(Q - 1, 1)) ** 0.5)


def with_new_classes(
    layers: Layers,
    data: Labelled,
    counts: Ints,
    init: Any,
    scaling: Scaling | None,
    stream: Stream,
) -> Layers:
    """Give `counts` neurons to each class that has samples, but no neurons yet.

    If `init` is an array, it holds a start for every class, with samples or without.
    """
    is_new = np.bincount(layers.classes, minlength=data.S2 + 1)[1:] == 0
    if isinstance(init, str):
        is_new &= np.bincount(data.targets, minlength=data.S2 + 1)[1:] > 0
    if not is_new.any():
        return layers
    new = np.arange(1, data.S2 + 1).repeat(counts * is_new)
    if isinstance(init, str):
        P = data.P if scaling is None else scaling.mapped(data.P)
        W21 = _placed(checks.choice("init", init, STARTS), new, data._replace(P=P), stream)
    else:
        W21 = _given_start(init, counts, len(data.P))[is_new.repeat(counts)]
        W21 = W21 if scaling is None else scaling.mapped(W21.T).T

    classes, state = np.append(layers.classes, new), np.append(layers.state, np.zeros(len(new)))
    order = np.argsort(classes, kind="stable")  # so that a tie goes to the first class
    return Layers(np.vstack([layers.W21, W21])[order], classes[order], data.S2, state[order])


def _placed(initFcn: str, classes: Ints, data: Labelled, stream: Stream) -> Floats:
    is_outlier = outliers(data.P, data.targets)
    W21 = at_middle(len(classes), box_of(data.subset(~is_outlier).P))
    layers = Layers(W21, classes, data.S2, np.zeros(len(classes)))
    place_despite_outliers(initFcn, layers, data, is_outlier, label_noise(data), stream)
    return layers.W21


def _given_start(init: Any, counts: Ints, R: int) -> Floats:
    W21 = matrices.weights("init", init)
    if W21.shape != (counts.sum(), R):
        raise ValueError(
            f"init must have shape {checks.size((counts.sum(), R))}: a row for each prototype, "
            f"class by class, as prototypes_per_class counts them ({checks.listed(counts)}). "
            f"It has shape {checks.size(W21.shape)}."
        )
    return W21


def best_trained(starts: list[Network], data: Labelled, stream: Stream) -> Network:
    """Train networks that differ only in their settings, and return the one with fewest mistakes.

    If each is worse than the weights that they started from, return those, with a warning.
    """
    seen = data._replace(P=scaled(starts[0], data.P))  # as the competitive layer sees them
    usual = data.subset(~outliers(seen.P, data.targets))  # an outlier would throw a neuron far off
    net, least = starts[0], np.inf
    with without_warnings():
        for start in starts:
            trained, tr = train(start, usual, rng=stream)
            if tr.best_perf < least:
                net, least = trained, tr.best_perf
            if least == 0:
                break

    faults = run_faults(net, failed=False)
    if verdict_on(net.tr).worsened:
        text = "Training did not improve on the start, so the prototypes are those of the start."
        net, faults = starts[0], [Fault(text, "no gain")]
    layers = layers_of(net).copy()
    outputs = rescue_lost_classes(layers, seen, layers.outputs(engine.winners(layers, seen.P)))
    net = with_layers(net, layers, tr=net.tr)
    warn_of(faults + class_faults(net, data.targets, outputs, "rare class"), _REMEDIES)
    return net


def range_of(net: Network) -> Floats:
    """Return the range of an estimator's samples so far, which its network always has: R x 2."""
    return cast(Floats, net.inputRange)


def after_one_pass(net: Network, batch: Labelled, stream: Stream) -> Network:
    """Present the samples in random order, each as often as its weight says, on average."""
    Q = len(batch.targets)
    order = np.arange(Q).repeat((batch.counts + stream.random(Q)).astype(np.int64))
    if not len(order):
        return net
    order = order[permutation(stream, len(order))]

    # A typo would throw a neuron far off, so each sample is brought near the earlier ones.
    low, high = np.hsplit(scaled(net, range_of(net)), 2)
    side = (high - low).max() or np.inf
    P = unscaled(net, scaled(net, batch.P[:, order]).clip(low - side, high + side))
    adapted = adapt(net, Labelled(P, batch.targets[order], batch.S2))
    ranges = box_of(np.hstack([range_of(net), P]))
    box = scaled(net, ranges)
    if divergence_test(box, net.W21, box, sides=1)(adapted.W21):
        raise OverflowError(
            "partial_fit diverged: this batch pushed a prototype out of the data's range, by more "
            f"than that range. The prototypes are left as they were before it. {_ADVICE}"
        )
    return with_layers(adapted, layers_of(adapted), ranges=ranges)
