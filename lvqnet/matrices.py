"""Turn users' arrays into checked float64 matrices with one sample a column."""

from typing import Any

import numpy as np

from . import checks
from .arrays import Floats, Ints
from .checks import size


def numeric(name: str, value: Any) -> Floats:
    """Return `value` as float64, without a copy if it already is."""
    if hasattr(value, "toarray"):
        checks.within_limit(f"{name} as a dense array", value.shape)
        value = value.toarray()
    if hasattr(value, "filled") and value.dtype.kind in "biuf":
        value = value.astype(np.float64).filled(np.nan)  # a masked entry is a missing one
    expected = f"{name} must be a rectangular array of real numbers"
    try:
        array = np.asarray(value)
        has_text = array.dtype == object and any(isinstance(x, str) for x in array.flat)
        if value is not None and array.dtype.kind in "biufO" and not has_text:
            return np.require(array, np.float64, "A")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{expected}, got {checks.brief(value)}") from error
    raise TypeError(f"{expected}, got {checks.brief(value)}")


def matrix(name: str, value: Any, *, vector: str = "column") -> Floats:
    """Return a non-empty matrix; a 1-D input becomes a "column" or a "row"."""
    array = numeric(name, value)
    if array.ndim > 2 or array.size == 0:
        raise ValueError(f"{name} must be a non-empty matrix, got shape {size(array.shape)}")
    if array.ndim == 2:
        return array
    return array.reshape(-1, 1) if vector == "column" else array.reshape(1, -1)


def vector(name: str, value: Any) -> Floats:
    """Return a 1-D array from a list, a row or a column."""
    array = numeric(name, value)
    if array.size and array.size != max(array.shape, default=1):
        raise ValueError(f"{name} must be a vector, got shape {size(array.shape)}")
    return array.reshape(-1)


def counts(name: str, value: Any) -> Ints:
    """Return a vector of whole numbers from 0, such as positions."""
    numbers = vector(name, value)
    if not ((numbers >= 0) & (numbers < 2**53) & (numbers == np.floor(numbers))).all():
        raise ValueError(f"{name} must hold whole numbers from 0, got {checks.brief(value)}")
    return numbers.astype(np.int64)


def require_finite(name: str, array: Floats, column: str = "sample") -> Floats:
    """Refuse NaN and Inf, naming the first column that holds one."""
    good = np.isfinite(array)
    if not good.all():
        q = int(good.all(axis=0).argmin())
        r = int(good[:, q].argmin())
        raise ValueError(
            f"{name} must be finite, but {column} {q} (counting from 0) has NaN or Inf: "
            f"{name}[{r}, {q}] is {array[r, q]}"
        )
    return array


def finite_matrix(name: str, value: Any, *, vector: str = "column") -> Floats:
    """Return a non-empty matrix of samples without NaN or Inf."""
    return require_finite(name, matrix(name, value, vector=vector))


def rankable(name: str, value: Any) -> Floats:
    """Return a matrix in which each column has a maximum: Inf is allowed and NaN is not."""
    array = matrix(name, value)
    missing = np.isnan(array).any(axis=0)
    if missing.any():
        raise ValueError(
            f"{name} must hold numbers, but sample {missing.argmax()} (counting from 0) has NaN"
        )
    return array


def weights(name: str, value: Any) -> Floats:
    """Return a finite weight matrix, one neuron a row."""
    array = matrix(name, value, vector="row")
    checks.within_limit(name, array.shape, checks.MAX_WEIGHTS)
    return require_finite(name, array, "column")


def weights_like(name: str, value: Any, shape: tuple[int, ...]) -> Floats:
    """Return weights that can take the place of a W21 of this shape."""
    W21 = weights(name, value)
    if np.ndim(value) == 1 and shape[1] == 1:
        W21 = W21.T
    if W21.shape != shape:
        hint = " Its transpose would fit." if W21.T.shape == shape else ""
        raise ValueError(
            f"{name} must be {size(shape)} (one neuron a row), got {size(W21.shape)}.{hint}"
        )
    return W21


def inputs(value: Any, R: int, name: str = "P") -> Floats:
    """Return samples as R x Q. The caller checks that they are finite."""
    given = numeric(name, value)
    if given.shape == (R, 0):
        return given
    P = matrix(name, given, vector="row" if R == 1 else "column")
    if len(P) != R:
        hint = f" Its transpose would fit: pass {name}.T." if P.shape[1] == R else ""
        raise ValueError(
            f"{name} must have {R} rows (one an input, with one sample a column), "
            f"got shape {size(given.shape)}.{hint}"
        )
    return P


def one_sample(value: Any, R: int) -> Floats:
    """Return a single finite sample as R x 1."""
    p = require_finite("p", inputs(value, R, "p"))
    if p.shape[1] != 1:
        raise ValueError(f"p must be one sample ({R} x 1), got shape {size(p.shape)}")
    return p


def target_classes(T: Floats, name: str = "T") -> Ints:
    """Return the class, from 1, of each column of a matrix with a single 1 a column."""
    ones = T == 1
    sound = (ones | (T == 0)).all(axis=0) & (ones.sum(axis=0, dtype=np.int32) == 1)
    if sound.all():
        rows = np.arange(1, len(T) + 1, dtype=np.int32)[:, None]
        return np.asarray((ones * rows).max(axis=0), dtype=np.int64)
    q = int(sound.argmin())
    hint = ""
    if 1 in T.shape:
        hint = f" If these are class labels, pass ind2vec({name})."
    elif (ones.sum(axis=1) == 1).all():
        hint = f" Its transpose would fit: pass {name}.T."
    raise ValueError(
        f"{name} must have a single 1 in each column and 0 elsewhere, but it is {size(T.shape)} "
        f"and sample {q} (counting from 0) has {checks.brief(T[:, q].tolist())}.{hint}"
    )


def labelled_samples(
    P: Any, T: Any, R: int | None = None, S2: int | None = None
) -> tuple[Floats, Ints, int]:
    """Check a training set. Return P (R x Q), each sample's class, and the number of classes."""
    given_P, given_T = numeric("P", P), numeric("T", T)
    one_input = R == 1 or (R is None and given_T.shape[-1:] == given_P.shape and given_T.ndim == 2)
    P = matrix("P", given_P, vector="row" if one_input else "column")
    T = matrix("T", given_T, vector="column" if P.shape[1] == 1 else "row")
    if P.shape[1] != T.shape[1]:
        raise ValueError(
            f"P and T must have one column a sample, but P is {size(given_P.shape)} and T is "
            f"{size(given_T.shape)}.{_pairing_hint(P, T)}"
        )
    if R is not None:
        inputs(P, R)
    classes = target_classes(T)
    if S2 is not None and len(T) != S2:
        hint = f" ind2vec(classes, {S2}) keeps a row for each." if len(T) < S2 else ""
        raise ValueError(f"T must have {S2} rows (one a class), got shape {size(T.shape)}.{hint}")
    return require_finite("P", P), classes, len(T)


def _pairing_hint(P: Floats, T: Floats) -> str:
    hint = ""
    T_is_in_rows = len(T) == P.shape[1] and (T.sum(axis=1) == 1).all()
    if len(P) == T.shape[1] and not T_is_in_rows:
        hint = " Transposing P would fit: pass P.T."
    elif len(T) == P.shape[1]:
        hint = " Transposing T would fit: pass T.T."
    elif len(P) == len(T):
        hint = " Transposing both would fit: pass P.T and T.T."
    return hint + (" If T holds class labels, pass ind2vec(T)." if 1 in T.shape else "")


def neuron_classes(W32: Any, S1: int) -> tuple[Ints, int]:
    """Check W32. Return each neuron's class (from 1; 0 for none) and the number of classes."""
    W32 = weights("W32", W32)
    if W32.shape[1] != S1:
        hint = " Its transpose would fit: pass W32.T." if len(W32) == S1 else ""
        raise ValueError(
            f"W32 must have {S1} columns (one for each row of W21), got {size(W32.shape)}.{hint}"
        )
    sound = ((W32 == 0) | (W32 == 1)).all(axis=0) & (W32.sum(axis=0) <= 1)
    if not sound.all():
        k = int(sound.argmin())
        raise ValueError(
            f"W32 must hold 0s and at most one 1 in each column, but column {k} has "
            f"{checks.brief(W32[:, k].tolist())}. From a list of classes, use ind2vec(classes)."
        )
    return np.where(W32.any(axis=0), W32.argmax(axis=0) + 1, 0), len(W32)


def rule_state(name: str, value: Any, S1: int) -> Floats:
    """Return a copy of a learning rule's state: one finite number a neuron."""
    state = vector(name, value)
    if len(state) != S1 or not np.isfinite(state).all():
        raise ValueError(f"{name} must be {S1} finite numbers, got {checks.brief(state.tolist())}")
    return state.copy()
