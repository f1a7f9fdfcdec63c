"""`compare`: does lvqnet reproduce a result from MATLAB?"""

from __future__ import annotations

import math
from contextlib import closing
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import matrices
from ..core.arrays import Floats
from ..random.generators import GENERATORS, LEGACY_TWISTER, seeded
from ..tables.coding import Table, targets_of
from ..text.dialect import worded
from ..text.progress import ProgressBar
from ..toolbox.data import classes_of, labelled
from ..toolbox.encoding import vec2ind
from ..toolbox.network import (
    Network,
    as_network,
    expected_by,
    inputs_for,
    midpoint_of,
    refuse_metric,
)
from ..toolbox.ranges import box_of
from .replayer import Outcome, Replayer


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` found. Print it to read it. It is true if everything that was checked matches.

    Attributes
    ----------
    reproduced : bool or None
        Whether training again gave the same weights, bit for bit. None if there were no targets.
    skip_draws : int or None
        How many random numbers were drawn before the run that gave the same weights.
    max_abs_diff : float or None
        The largest difference in a weight, for the closest run that was tried.
    outputs_equal : bool or None
        Whether `sim` gives Y. None if there was no Y.
    """

    reproduced: bool | None
    skip_draws: int | None
    max_abs_diff: float | None
    outputs_equal: bool | None
    _text: str

    def __bool__(self) -> bool:
        return self.reproduced is not False and self.outputs_equal is not False

    def __repr__(self) -> str:
        return self._text


def compare(
    net: Network,
    P: ArrayLike,
    T: ArrayLike | None = None,
    Y: ArrayLike | None = None,
    *,
    seed: int = 0,
    generator: str = "twister",
    search: int = 0,
    initial: ArrayLike | None = None,
) -> Comparison:
    """Check that lvqnet gives the same weights and outputs as MATLAB did.

    Given the targets T, it trains again as MATLAB would and compares the weights. Given MATLAB's
    outputs Y, it compares them with `sim`'s. Give either, or both.

    Parameters
    ----------
    net : Network
        The trained network, usually from `load`.
    P : array_like, shape (R, Q), or a table from `read_table`
        The samples. A table with a label column stands for both P and T. Labels that are not the
        network's class names or numbers are numbered in sorted order.
    T : array_like, shape (S2, Q), optional
        The targets. P and T must then be the training data, in the same order.
    Y : array_like, shape (S2, Q) or (Q,), optional
        MATLAB's outputs for P, as columns or as class numbers.
    seed : int
        The number in the script's ``rng(seed)``. A fresh MATLAB has 0. lvqnet's shared random
        stream is left as it is.
    generator : str
        As in `rng`. ``rand('seed', n)`` and `setdemorandstream` start "v4", ``rand('state', n)``
        starts "v5uniform", and ``rand('twister', n)`` starts "twister_legacy".
    search : int
        Try this many positions in the random stream, in case MATLAB had drawn numbers before.
    initial : array_like, shape (S1, R), optional
        The weights before training. By default, the midpoint of the network's input range.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> from lvqnet import iris_dataset, lvqnet, rand, train
    >>> P, T = iris_dataset()
    >>> net = lvqnet(10, as_matlab=True)
    >>> net.trainParam.epochs = 5
    >>> earlier_work = rand(1, 42)
    >>> compare(train(net, P, T), P, T, search=200_000)
    Weights: reproduced bit for bit, after rng(0) and 42 earlier draws, in 5 epochs.
    Outputs: not checked (no Y given).
    """
    seed, search = checks.whole("seed", seed, 0, 2**32 - 1), checks.whole("search", search)
    generator = checks.choice("generator", generator, [*GENERATORS, LEGACY_TWISTER])
    has_targets = T is not None or (isinstance(P, Table) and classes_of(P) is not None)
    if not has_targets and Y is None:
        raise TypeError(
            "compare has nothing to check: give the targets T to check the weights, or MATLAB's "
            "outputs Y to check the outputs"
        )
    if isinstance(P, Table) and T is None:  # words stand for MATLAB's classes in sorted order
        classes = classes_of(P, expected_by(as_network(net))._replace(sorts_labels=True))
        P, T = inputs_for(net, P), classes and targets_of(classes.numbers, len(classes.names))
    data = labelled(P, T, as_network(net)) if has_targets else None
    P = inputs_for(net, P) if data is None else data.P
    differing = None if Y is None else _differing_outputs(net(P), Y)

    outcome, causes = None, []
    if data is not None:
        replayer = Replayer(net, data, _start(net, P, initial), seeded(seed, generator))
        outcome = _search(replayer, search)
        if outcome.max_abs_diff != 0:
            causes = _causes(net, P, outcome, search, initial is None)
    if differing:
        causes.append("Y came from another network, or from other or differently scaled samples.")

    lines = [
        _weights_line(outcome, _seeding_call(seed, generator), search),
        _outputs_line(differing, P.shape[1]),
    ]
    if causes:
        lines += ["Likely causes:", *(f"  - {cause}" for cause in causes)]
    return Comparison(
        reproduced=None if outcome is None else outcome.max_abs_diff == 0,
        skip_draws=outcome.skip_draws if outcome and outcome.max_abs_diff == 0 else None,
        max_abs_diff=None if outcome is None else outcome.max_abs_diff,
        outputs_equal=None if differing is None else differing == 0,
        _text="\n".join(lines),
    )


def _start(net: Network, P: Floats, initial: ArrayLike | None) -> Floats:
    """Return the weights from which to train again."""
    refuse_metric(net, "compare, when it is given targets,")
    if initial is not None:
        return matrices.weights_like("initial", initial, net.W21.shape)
    return midpoint_of(net, net.hiddenSize, box_of(P) if net.inputRange is None else net.inputRange)


def _differing_outputs(ours: Floats, Y: ArrayLike) -> int:
    theirs = matrices.matrix("Y", Y)
    if theirs.shape != ours.shape and theirs.size == max(theirs.shape) == ours.shape[1]:
        return int((theirs.ravel() != vec2ind(ours)).sum())
    if theirs.shape != ours.shape:
        raise ValueError(
            f"Y must be {checks.size(ours.shape)}, or hold one class for each sample, "
            f"got {checks.size(theirs.shape)}"
        )
    return int((theirs != ours).any(axis=0).sum())


def _search(replayer: Replayer, positions: int) -> Outcome:
    """Return the run that comes closest, of those that start at the stream's first positions."""
    first, net = replayer.replay(0), replayer.net
    is_random = net.trainFcn == "trainr" or net.divideFcn == "dividerand"
    if first.max_abs_diff == 0 or positions <= 1 or not is_random:
        return first
    closest_gap, closest = math.inf, 0
    with closing(ProgressBar("search", positions, "position")) as bar:
        for position, gap in zip(range(positions), replayer.gaps(positions), strict=False):
            bar.show(position + 1)
            # The quick search ignores some reasons to stop, so the ordinary loop confirms a match.
            if gap == 0 and (outcome := replayer.replay(position)).max_abs_diff == 0:
                return outcome
            if gap < closest_gap:
                closest_gap, closest = gap, position
    outcomes = first, replayer.replay(closest)
    return min(outcomes, key=lambda outcome: (outcome.passed_at is None, outcome.max_abs_diff))


def _seeding_call(seed: int, generator: str) -> str:
    if generator == LEGACY_TWISTER:
        return f"rand('twister', {seed})"
    return f"rng({seed})" if generator == "twister" else f"rng({seed}, {generator!r})"


def _weights_line(outcome: Outcome | None, seeding: str, search: int) -> str:
    if outcome is None:
        return "Weights: not checked (no T given)."
    run = f"after {seeding} and {outcome.skip_draws} earlier draws, in {outcome.epochs} epochs"
    if outcome.max_abs_diff == 0:
        return f"Weights: reproduced bit for bit, {run}."
    tried = f" The closest of {search} positions" if search > 1 else " The run"
    return f"Weights: NOT reproduced.{tried} differs by up to {outcome.max_abs_diff:.3g} ({run})."


def _outputs_line(differing: int | None, Q: int) -> str:
    if differing is None:
        return "Outputs: not checked (no Y given)."
    if differing:
        return f"Outputs: {differing} of {Q} samples DIFFER from Y."
    return f"Outputs: all {Q} samples equal Y."


def _causes(
    net: Network, P: Floats, outcome: Outcome, search: int, from_midpoint: bool
) -> list[str]:
    """Return the likely reasons why the weights were not reproduced."""
    if (epoch := outcome.passed_at) is not None:
        cause = "that run was stopped early or its settings changed later"
        if net.trainParam.keep == "best":
            cause = "the network kept its best epoch, where MATLAB keeps the last"
        return [
            f"The weights are identical after epoch {epoch}, so {cause}: "
            f"set trainParam.epochs = {epoch}."
        ]
    if from_midpoint and net.tr is not None and net.initFcn != "midpoint":
        return [
            f"lvqnet trained this network with a {net.initFcn!r} start, and MATLAB starts at the "
            "midpoint. To get MATLAB's weights, "
            + worded("build it with lvqnet.matlab.", shell="train it with --as-matlab.")
        ]
    causes = []
    if outcome.max_abs_diff <= 1e-4 * np.abs(net.W21).max():
        causes.append(
            "The difference is tiny, so weights or data were rounded, as in a text file, or edited."
        )
    ranges = net.inputRange
    if ranges is not None and ((ranges[:, :1] > P) | (ranges[:, 1:] < P)).any():
        causes.append("P lies outside the network's input range: it may be scaled differently.")
    further = "a larger search" if search > 1 else worded("search=200000", shell="--search 200000")
    causes.append(
        "MATLAB had drawn random numbers before, or was seeded otherwise: "
        f"try {further}, {worded('seed= or generator=', shell='--seed or --generator')}."
    )
    if from_midpoint:
        causes.append(
            "The script set IW{1,1}, or trained more than once: give the initial weights."
        )
    causes.append("P or T differs from the training data, if only in the order of the samples.")
    causes.append("The rule, rate, epochs, goal or division was changed after training.")
    if net.learnFcn == "learnlv2":
        causes.append("lvqnet's learnlv2 may differ from MATLAB's: no real run has confirmed it.")
    return causes
