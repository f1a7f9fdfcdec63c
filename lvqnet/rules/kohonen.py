"""Kohonen's later rules: LVQ2.1, LVQ3 and OLVQ1."""

from typing import overload

from numpy.typing import ArrayLike

from ..arrays import Floats
from ..engine.contest import TWO_NEAREST, WINNER, Contest, in_window
from .update import update


def decide_lv3(c: Contest, lr: float, options: Floats, state: Floats) -> tuple[float, float]:
    """Separate a right and a wrong neuron inside the window; draw two right ones closer."""
    window, epsilon = options[0], options[1]
    right1, right2 = c.class1 == c.target, c.class2 == c.target
    if right1 and right2:
        return epsilon * lr, epsilon * lr
    if right1 != right2 and in_window(c.d1, c.d2, window):
        return (lr, -lr) if right1 else (-lr, lr)
    return 0.0, 0.0


def decide_lv21(c: Contest, lr: float, options: Floats, state: Floats) -> tuple[float, float]:
    """Inside the window, pull the right one of the two nearest neurons and push the wrong one."""
    window = options[0]
    right1, right2 = c.class1 == c.target, c.class2 == c.target
    if right1 != right2 and in_window(c.d1, c.d2, window):
        return (lr, -lr) if right1 else (-lr, lr)
    return 0.0, 0.0


def decide_olv1(c: Contest, lr: float, options: Floats, state: Floats) -> tuple[float, float]:
    """LVQ1 at the winner's own rate, which falls after a pull and rises, up to lr, after a push."""
    rate = min(state[c.k1], lr) if state[c.k1] > 0 else lr
    signed_rate = rate if c.class1 == c.target else -rate
    state[c.k1] = min(rate / (1 + signed_rate), lr) if signed_rate > -1 else lr
    return signed_rate, 0.0


def learnlv21(
    W21: ArrayLike,
    W32: ArrayLike,
    p: ArrayLike,
    t: ArrayLike,
    lr: float = 0.01,
    window: float = 0.25,
) -> Floats:
    """LVQ2.1: like `learnlv2`, but only when exactly one of the two nearest neurons is right.

    Parameters
    ----------
    W21, W32, p, t, lr, window
        As in `learnlv2`.

    Returns
    -------
    dW21 : ndarray, shape (S1, R)

    Examples
    --------
    >>> learnlv21([[0], [9]], [[1, 0], [0, 1]], [4], [1, 0], lr=0.5)
    array([[2. ],
           [2.5]])
    """
    return update(decide_lv21, TWO_NEAREST, W21, W32, p, t, lr=lr, window=window)[0]


def learnlv3(
    W21: ArrayLike,
    W32: ArrayLike,
    p: ArrayLike,
    t: ArrayLike,
    lr: float = 0.01,
    window: float = 0.25,
    epsilon: float = 0.1,
) -> Floats:
    """LVQ3: LVQ2.1, and a gentle pull on both nearest neurons when both are right.

    Parameters
    ----------
    W21, W32, p, t, lr, window
        As in `learnlv2`.
    epsilon : float
        0 to 1. The gentle pull is at rate epsilon * lr, inside the window or not.

    Returns
    -------
    dW21 : ndarray, shape (S1, R)

    Examples
    --------
    >>> learnlv3([[0], [9]], [[1, 1]], [1], [1], lr=0.5, epsilon=0.25)
    array([[ 0.125],
           [-1.   ]])
    """
    return update(decide_lv3, TWO_NEAREST, W21, W32, p, t, lr=lr, window=window, epsilon=epsilon)[0]


@overload
def learnolv1(
    W21: ArrayLike, W32: ArrayLike, p: ArrayLike, t: ArrayLike, lr: float = ...
) -> Floats: ...
@overload
def learnolv1(
    W21: ArrayLike, W32: ArrayLike, p: ArrayLike, t: ArrayLike, lr: float = ..., *, state: ArrayLike
) -> tuple[Floats, Floats]: ...
def learnolv1(
    W21: ArrayLike,
    W32: ArrayLike,
    p: ArrayLike,
    t: ArrayLike,
    lr: float = 0.3,
    *,
    state: ArrayLike | None = None,
) -> Floats | tuple[Floats, Floats]:
    """OLVQ1: LVQ1 in which each neuron has its own rate, which adapts.

    After a pull at rate a, the winner's rate becomes a / (1 + a); after a push, a / (1 - a).

    Parameters
    ----------
    W21, W32, p, t
        As in `learnlv1`.
    lr : float
        Every neuron's first rate, and its highest.
    state : array_like, shape (S1,), optional
        The neurons' rates, with 0 for one that has not moved yet.

    Returns
    -------
    dW21 : ndarray, shape (S1, R)
    state : ndarray, shape (S1,)
        The new rates; returned only if `state` was given.

    Examples
    --------
    >>> dW21, rates = learnolv1([[0], [9]], [[1, 0], [0, 1]], [4], [1, 0], 0.25, state=[0, 0])
    >>> dW21[:, 0], rates
    (array([1., 0.]), array([0.2, 0. ]))
    """
    dW21, new_state = update(decide_olv1, WINNER, W21, W32, p, t, state, lr=lr)
    return dW21 if state is None else (dW21, new_state)
