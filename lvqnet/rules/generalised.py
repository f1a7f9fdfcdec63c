"""Generalised LVQ (Sato and Yamada, 1995): gradient descent on a smooth count of mistakes."""

import math

from numpy.typing import ArrayLike

from ..arrays import Floats
from ..engine.contest import RIGHT_AND_WRONG, Contest
from .update import update


def decide_glvq(c: Contest, lr: float, options: Floats, state: Floats) -> tuple[float, float]:
    """Pull the nearest right neuron and push the nearest wrong one, most for a close call."""
    steepness, persistence = options[0], options[1]
    right, wrong = c.d1 * c.d1, c.d2 * c.d2
    total = right + wrong
    if not 0 < total < math.inf:
        return 0.0, 0.0
    mu = (right - wrong) / total  # below 0 when the sample is classified correctly
    sigmoid = 1 / (1 + math.exp(-steepness * mu))
    slope = (1 - persistence) * 4 * sigmoid * (1 - sigmoid) + persistence * sigmoid
    return lr * slope * (wrong / total), -lr * slope * (right / total)


def learnglvq(
    W21: ArrayLike,
    W32: ArrayLike,
    p: ArrayLike,
    t: ArrayLike,
    lr: float = 0.2,
    steepness: float = 12.0,
    persistence: float = 0.0,
) -> Floats:
    """GLVQ: a step down the gradient of f(mu), with mu = (a - b) / (a + b).

    a and b are the squared distances to the nearest neuron of the sample's class and to the
    nearest of any other. With z = steepness * mu,

        f = ((1 - persistence) * 4 * sigmoid(z) + persistence * log(1 + exp(z))) / steepness

    The step is the negative gradient times lr * (a + b) / 4. That factor makes `lr` independent
    of the data's units, and keeps every move within lr * (p - w).

    Parameters
    ----------
    W21, W32, p, t, lr
        As in `learnlv1`.
    steepness : float
        0 to 500. The higher, the more only samples near a border count.
    persistence : float
        0 to 1: how much a badly misclassified sample still counts. 0 is Sato and Yamada's sigmoid.

    Returns
    -------
    dW21 : ndarray, shape (S1, R)

    Examples
    --------
    >>> learnglvq([[0], [4]], [[1, 0], [0, 1]], [2], [1, 0], lr=0.5)
    array([[0.5],
           [0.5]])
    """
    return update(
        decide_glvq,
        RIGHT_AND_WRONG,
        W21,
        W32,
        p,
        t,
        lr=lr,
        steepness=steepness,
        persistence=persistence,
    )[0]
