"""Class numbers and target columns. Classes count from 1, as in MATLAB."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks, matrices
from .arrays import Floats, Ints
from .engine.contest import NO_CLASS


def class_numbers(name: str, value: ArrayLike) -> Ints:
    """Check a vector of class numbers."""
    classes = matrices.vector(name, value)
    sound = (classes >= 1) & (classes <= checks.MAX_CLASSES) & (classes == np.floor(classes))
    if not sound.all():
        q = int(sound.argmin())
        hint = " If your classes count from 0, add 1." if classes.min() == 0 else ""
        raise ValueError(
            f"{name} must hold whole class numbers from 1 to the limit of {checks.MAX_CLASSES:,}, "
            f"but position {q} has {classes[q]:g}.{hint}"
        )
    return classes.astype(np.int64)


def one_hot(classes: Ints, S2: int) -> Floats:
    """Return S2 x Q with a 1 in each class's row, and a zero column where there is no class."""
    rows = np.arange(NO_CLASS + 1, S2 + 1, dtype=np.int32)[:, None]
    return np.asarray(rows == classes.astype(np.int32), dtype=np.float64)


def ind2vec(ind: ArrayLike, n: int | None = None) -> Floats:
    """Turn class numbers into target columns.

    Parameters
    ----------
    ind : array_like, shape (Q,), (1, Q) or (Q, 1)
        Classes, counted from 1.
    n : int, optional
        The number of rows. By default, the highest class.

    Returns
    -------
    ndarray, shape (n, Q)

    Examples
    --------
    >>> ind2vec([1, 2, 1], 3)
    array([[1., 0., 1.],
           [0., 1., 0.],
           [0., 0., 0.]])
    """
    classes = class_numbers("ind", ind)
    highest = int(classes.max(initial=0))
    rows = highest if n is None else checks.whole("n", n, highest, checks.MAX_CLASSES)
    checks.within_limit("ind2vec's result", (rows, len(classes)))
    return one_hot(classes, rows)


def vec2ind(vec: ArrayLike) -> Ints:
    """Turn target or output columns into class numbers: the row of each first maximum.

    Parameters
    ----------
    vec : array_like, shape (S2, Q)

    Returns
    -------
    ndarray of int, shape (Q,)
        Classes, counted from 1.

    Examples
    --------
    >>> vec2ind([[1, 0, 1], [0, 1, 0]])
    array([1, 2, 1])
    """
    vec = matrices.numeric("vec", vec)
    if vec.ndim == 2 and vec.shape[1] == 0:
        return np.empty(0, np.int64)
    return np.asarray(matrices.rankable("vec", vec).argmax(axis=0) + 1)
