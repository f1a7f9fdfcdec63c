"""MATLAB's two learning rules.

Each is written once, as a decision: the signed rate at which each contender moves, in
w += rate * (p - w). The public function and the compiled epoch both call it.
"""

from numpy.typing import ArrayLike

from ..arrays import Floats
from ..engine.contest import NO_CLASS, TWO_NEAREST, WINNER, Contest, in_window
from .update import update


def decide_lv1(c: Contest, lr: float, options: Floats, state: Floats) -> tuple[float, float]:
    """Pull the winner if its class is right, else push it."""
    return (lr if c.class1 == c.target else -lr), 0.0


def decide_lv2(c: Contest, lr: float, options: Floats, state: Floats) -> tuple[float, float]:
    """Inside the window, pull one of the two nearest neurons and push the other."""
    window = options[0]
    if not in_window(c.d1, c.d2, window):
        return 0.0, 0.0
    # The output error carried back to each neuron: g = W32' (t - y), where y is k1's class.
    g1 = int(c.class1 == c.target) - int(c.class1 != NO_CLASS)
    g2 = int(c.class2 == c.target) - int(c.class2 != NO_CLASS and c.class2 == c.class1)
    if abs(g1) != abs(g2):
        return 0.0, 0.0
    return (lr, -lr) if g1 == 0 else (-lr, lr)


def learnlv1(
    W21: ArrayLike, W32: ArrayLike, p: ArrayLike, t: ArrayLike, lr: float = 0.01
) -> Floats:
    """LVQ1: move the nearest neuron toward the sample if its class is right, else away.

    Parameters
    ----------
    W21 : array_like, shape (S1, R)
    W32 : array_like, shape (S2, S1)
    p : array_like, shape (R,) or (R, 1)
        One sample.
    t : array_like, shape (S2,) or (S2, 1)
        Its target column.
    lr : float
        The learning rate, 0 to 1.

    Returns
    -------
    dW21 : ndarray, shape (S1, R)
        The change to add to W21.

    Examples
    --------
    >>> learnlv1([[0, 0], [5, 5]], [[1, 0], [0, 1]], [1, 2], [1, 0], lr=0.5)
    array([[0.5, 1. ],
           [0. , 0. ]])
    """
    return update(decide_lv1, WINNER, W21, W32, p, t, lr=lr)[0]


def learnlv2(
    W21: ArrayLike,
    W32: ArrayLike,
    p: ArrayLike,
    t: ArrayLike,
    lr: float = 0.01,
    window: float = 0.25,
) -> Floats:
    """MATLAB's LVQ2: move the two nearest neurons when the sample is near their border.

    If the nearest has the right class, it is pulled and the next is pushed. If it is wrong, it is
    pushed and the next is pulled, unless the next belongs to a third class.

    Parameters
    ----------
    W21, W32, p, t, lr
        As in `learnlv1`.
    window : float
        0 to 1. Nothing moves unless d1 / d2 > (1 - window) / (1 + window).

    Returns
    -------
    dW21 : ndarray, shape (S1, R)

    Examples
    --------
    >>> learnlv2([[0], [9]], [[1, 0], [0, 1]], [4], [0, 1], lr=0.5)
    array([[-2. ],
           [-2.5]])
    """
    return update(decide_lv2, TWO_NEAREST, W21, W32, p, t, lr=lr, window=window)[0]
