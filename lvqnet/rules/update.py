"""One update in plain NumPy: find the contenders, ask the rule, build dW21."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import matrices
from ..arrays import Floats, Ints
from ..checks import size
from ..engine.contest import NO_CLASS, NO_NEURON, TWO_NEAREST, WINNER, Contest, Decide
from ..settings import LearnParam
from ..transfer import dist


def _contest(contenders: int, distances: Floats, owners: Ints, target: int) -> Contest | None:
    ranking = np.argsort(distances, kind="stable")  # stable: the first minimum wins a tie
    if contenders == WINNER:
        k1 = int(ranking[0])
        return Contest(target, k1, NO_NEURON, int(owners[k1]), NO_CLASS, math.nan, math.nan)
    is_right = owners[ranking] == target
    if contenders == TWO_NEAREST:
        pair = ranking[:2]
    else:
        pair = np.concatenate([ranking[is_right][:1], ranking[~is_right][:1]])
    if len(pair) < 2:
        return None
    return Contest(target, *pair.tolist(), *owners[pair].tolist(), *distances[pair])


def _target_class(t: ArrayLike, S2: int) -> int:
    column = matrices.matrix("t", t)
    if column.shape != (S2, 1):
        raise ValueError(
            f"t must be one target column ({S2} x 1), got shape {size(column.shape)}. "
            f"From a class number, use ind2vec([k], {S2})."
        )
    return int(matrices.target_classes(column, "t")[0])


def update(
    decide: Decide,
    contenders: int,
    W21: ArrayLike,
    W32: ArrayLike,
    p: ArrayLike,
    t: ArrayLike,
    state: ArrayLike | None = None,
    **parameters: float,
) -> tuple[Floats, Floats]:
    """Return dW21 and the rule's new state for one sample. `parameters` start with `lr`."""
    W21 = matrices.weights("W21", W21)
    S1, R = W21.shape
    owners, S2 = matrices.neuron_classes(W32, S1)
    p = matrices.one_sample(p, R)
    lr, *options = (LearnParam.rules[name](name, value) for name, value in parameters.items())
    state = np.zeros(S1) if state is None else matrices.rule_state("state", state, S1)

    dW21 = np.zeros((S1, R))
    contest = _contest(contenders, dist(W21, p)[:, 0], owners, _target_class(t, S2))
    if contest is not None:
        with np.errstate(all="ignore"):  # `train` reports weights that overflow
            rates = decide(contest, lr, np.array(options), state)
            for k, rate in zip((contest.k1, contest.k2), rates, strict=True):
                if rate != 0:
                    dW21[k] = rate * (p[:, 0] - W21[k])
    return dW21, state
