"""Turn users' arrays into checked float64 matrices with one sample a column."""

from contextlib import suppress
from typing import Any

import numpy as np

from .. import checks
from ..core.arrays import Floats, Ints
from ..text.dialect import worded
from . import size
from .names import row_names

_LABELS = ("T", "t", "Y", "ind", "classes")
_NUMBER_LABELS = (
    " Number text labels first: names, positions = np.unique(labels, return_inverse=True); "
    "T = ind2vec(positions + 1)"
)


def is_sparse(value: object) -> bool:
    """Whether this is one of SciPy's sparse arrays. Its type tells: a table's columns cannot."""
    return hasattr(type(value), "tocsc")


def numeric(name: str, value: Any) -> Floats:
    """Return `value` as float64, without a copy if it already is."""
    if type(value) is np.ndarray and value.dtype == np.float64 and value.flags.aligned:
        return value
    if is_sparse(value):
        checks.within_limit(f"{name} as a dense array", value.shape)
        value = value.toarray()
    if hasattr(type(value), "filled") and value.dtype.kind in "biuf":
        value = value.astype(np.float64).filled(np.nan)  # a masked entry is a missing one
    expected = f"{name} must be a rectangular array of real numbers"
    try:
        array = np.asarray(value)
    except ValueError as error:
        if outputs := getattr(value, "_fields", None):
            hint = f"That is several outputs: write {', '.join(outputs)} = ..."
            raise ValueError(f"{expected}, got a {type(value).__name__}. {hint}") from None
        raise ValueError(f"{expected}, got {checks.brief(value)}") from error
    kind = array.dtype.kind
    is_text = kind in "US" or (kind == "O" and any(isinstance(x, str | bytes) for x in array.flat))
    if value is not None and kind in "biufO" and not is_text:
        with suppress(TypeError, ValueError, OverflowError):
            return np.require(array, np.float64, "A")
    if kind in "USO" and array.ndim in (1, 2):
        fault = TypeError if is_text else ValueError
        raise fault(f"{expected}, but {_first_fault(name, value, array)}")
    raise TypeError(f"{expected}, got {checks.brief(value)}")


def _first_fault(name: str, value: Any, array: Any) -> str:
    """Find the cell to blame. One word makes a whole column text, so numbers in quotes are not."""
    for reversed_place, cell in np.ndenumerate(array.T):
        try:
            float(cell)
        except (TypeError, ValueError, OverflowError):
            place = reversed_place[::-1]
            where = checks.entry(name, *place)
            if len(place) == 2 and name in ("P", "p"):
                inputs = row_names(value)
                row = repr(inputs[place[0]]) if inputs else place[0]
                where += worded(f" (input {row}, sample {place[1]}, counting from 0)", octave="")
            advice = worded(_NUMBER_LABELS, octave="") if name in _LABELS else ""
            return f"{where} is {checks.brief(cell)}.{advice}"
    return f"it holds numbers as text, such as {checks.brief(array.flat[0])}: convert it to float"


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
    if np.count_nonzero(good) < good.size:
        q = int(good.all(axis=0).argmin())
        r = int(good[:, q].argmin())
        raise ValueError(
            f"{name} must be finite, but {column} {checks.position(q)} has NaN or Inf: "
            f"{checks.entry(name, r, q)} is {array[r, q]}"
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
            f"{name} must hold numbers, but sample {checks.position(missing.argmax())} has NaN"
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


def transpose_advice(name: str) -> str:
    """Return the sentence that ends an error about a matrix which lies the wrong way."""
    return f" Its transpose would fit: pass {checks.transposed(name)}."


def inputs(value: Any, R: int, name: str = "P") -> Floats:
    """Return samples as R x Q. The caller checks that they are finite."""
    given = numeric(name, value)
    if given.shape == (R, 0):
        return given
    P = matrix(name, given, vector="row" if R == 1 else "column")
    if len(P) != R:
        hint = transpose_advice(name) if P.shape[1] == R else ""
        raise ValueError(
            f"{name} must have {R} rows (one an input, with one sample a column), "
            f"got shape {size(given.shape)}.{hint}"
        )
    return P


def one_sample(P: Floats) -> Floats:
    """Check that R x Q samples are a single, finite one."""
    if P.shape[1] != 1:
        raise ValueError(f"p must be one sample ({len(P)} x 1), got shape {size(P.shape)}")
    return require_finite("p", P)


def neuron_classes(W32: Any, S1: int) -> tuple[Ints, int]:
    """Check W32. Return each neuron's class (from 1; 0 for none) and the number of classes."""
    W32 = weights("W32", W32)
    if W32.shape[1] != S1:
        hint = transpose_advice("W32") if len(W32) == S1 else ""
        raise ValueError(
            f"W32 must have {S1} columns (one for each row of W21), got {size(W32.shape)}.{hint}"
        )
    sound = ((W32 == 0) | (W32 == 1)).all(axis=0) & (W32.sum(axis=0) <= 1)
    if not sound.all():
        k = int(sound.argmin())
        raise ValueError(
            f"W32 must hold 0s and at most one 1 in each column, but column "
            f"{checks.position(k)} has {checks.brief(W32[:, k].tolist())}. From a list of classes, "
            "use ind2vec(classes)."
        )
    return np.where(W32.any(axis=0), W32.argmax(axis=0) + 1, 0), len(W32)


def rule_state(name: str, value: Any, S1: int) -> Floats:
    """Return a copy of a learning rule's state: one finite number a neuron."""
    state = vector(name, value)
    if len(state) != S1 or not np.isfinite(state).all():
        raise ValueError(f"{name} must be {S1} finite numbers, got {checks.brief(state.tolist())}")
    return state.copy()


def read_only(array: Any) -> Any:
    """Return a copy that refuses edits, which would not reach the original."""
    array = np.array(array)
    array.flags.writeable = False
    return array
