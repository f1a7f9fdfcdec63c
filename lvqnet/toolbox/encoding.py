"""Class numbers and target columns. Classes count from 1, as in MATLAB."""

from __future__ import annotations

from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from .. import checks, engine
from ..checks import matrices
from ..core.arrays import Flags, Floats, Ints
from ..core.layers import one_hot
from ..text.dialect import worded


def class_numbers(name: str, value: ArrayLike) -> Ints:
    """Check a vector of class numbers."""
    classes = matrices.vector(name, value)
    sound = (classes >= 1) & (classes <= checks.MAX_CLASSES) & (classes == np.floor(classes))
    if not sound.all():
        q = int(sound.argmin())
        hint = " If your classes count from 0, add 1." if classes.min() == 0 else ""
        raise ValueError(
            f"{name} must hold whole class numbers from 1 to the limit of {checks.MAX_CLASSES:,}, "
            f"but position {worded(q, octave=q + 1)} has {classes[q]:g}.{hint}"
        )
    return classes.astype(np.int64)


def target_matrix(name: str, value: Any, *, vector: str) -> Any:
    """Return targets as a matrix, in their own type: they can be far larger than the samples."""
    is_plain = type(value) is np.ndarray and value.dtype.kind in "biuf"
    if (is_plain or matrices.is_sparse(value)) and value.ndim == 2 and 0 not in value.shape:
        return value
    return matrices.matrix(name, value, vector=vector)


def target_classes(T: Any, name: str = "T") -> Ints:
    """Return the class, from 1, of each column of a matrix with a single 1 a column."""
    if matrices.is_sparse(T):
        T = T.tocsc(copy=True)
        T.sum_duplicates()
        T.eliminate_zeros()
        if (np.diff(T.indptr) == 1).all() and (T.data == 1).all():
            return np.asarray(T.indices, np.int64) + 1
    elif (classes := engine.rows_of_ones(T)) is not None:
        return classes

    ones = T == 1
    q = int(np.argmax((np.ravel(ones.sum(axis=0)) != 1) | (np.ravel((T != 0).sum(axis=0)) != 1)))
    hint = ""
    if 1 in T.shape:
        hint = f" If these are class labels, pass ind2vec({name})."
    elif (ones.sum(axis=1) == 1).all():
        hint = matrices.transpose_advice(name)
    column = checks.brief(matrices.vector(name, T[:, [q]]).tolist())
    raise ValueError(
        f"{name} must have a single 1 in each column and 0 elsewhere, but it is "
        f"{checks.size(T.shape)} and sample {checks.position(q)} has {column}.{hint}"
    )


def unmasked(T: Floats) -> tuple[Floats, Flags]:
    """Flag the samples whose targets are all NaN, and give them stand-ins that pass the checks."""
    masked = np.isnan(T).all(axis=0)
    return np.where(masked, np.eye(len(T), 1), T), np.asarray(masked)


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
    hint = ". `train` also takes a sparse T, as scipy.sparse.eye(n, format='csc')[:, ind - 1]"
    checks.within_limit("ind2vec's result", (rows, len(classes)), hint=hint)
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
    if matrices.is_sparse(vec):
        return np.ravel(cast(Any, vec).argmax(axis=0)).astype(np.int64) + 1
    vec = matrices.numeric("vec", vec)
    if vec.ndim == 2 and vec.shape[1] == 0:
        return np.empty(0, np.int64)
    return np.asarray(matrices.rankable("vec", vec).argmax(axis=0) + 1)
