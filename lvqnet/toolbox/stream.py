"""MATLAB's random stream: one Mersenne Twister that the whole package shares."""

from __future__ import annotations

import math
from functools import cache
from typing import Any, Protocol, TypeAlias

import numpy as np

from ..core.arrays import Floats, Ints
from . import checks


class Stream(Protocol):
    """A source of uniform numbers, such as a NumPy generator."""

    def random(self, size: int, /) -> Floats: ...


Seed: TypeAlias = int | str | Stream | None

_DEFAULT_SEED = 5489  # what MATLAB's seed 0 stands for


@cache
def _shared() -> np.random.RandomState:
    return np.random.RandomState(_DEFAULT_SEED)


def _twister_seed(name: str, seed: object) -> int | None:
    if isinstance(seed, str):
        named = checks.choice(name, seed, ["default", "shuffle"])
        return _DEFAULT_SEED if named == "default" else None
    return checks.whole(name, seed, 0, 2**32 - 1) or _DEFAULT_SEED


def stream_for(seed: Seed, name: str = "rng") -> Stream:
    """Return the stream that an `rng` argument stands for."""
    if seed is None:
        return _shared()
    if isinstance(seed, np.random.Generator | np.random.RandomState):
        return seed
    return np.random.RandomState(_twister_seed(name, seed))


def permutation(stream: Stream, n: int) -> Ints:
    """Shuffle 0 to n - 1 as MATLAB does, with n draws."""
    return np.argsort(stream.random(n), kind="stable")


def rng(seed: int | str, generator: str = "twister") -> None:
    """Restart the shared random stream. NumPy's global state is left alone.

    Parameters
    ----------
    seed : int, "default" or "shuffle"
        0 to 2**32 - 1. 0 and "default" give a fresh MATLAB's stream.
    generator : "twister"
        MATLAB's default generator, the only one offered.

    Examples
    --------
    >>> rng(1)
    >>> rand()
    0.417022004702574
    """
    checks.choice("generator", generator, ["twister"])
    _shared().seed(_twister_seed("seed", seed))


def rand(*shape: Any) -> Floats | float:
    """Draw uniform numbers from the shared stream, filling column by column.

    Parameters
    ----------
    *shape : int, or one tuple of int
        The result's shape. ``rand(n)`` is n numbers; MATLAB's ``rand(n)`` is ``rand(n, n)``.

    Returns
    -------
    ndarray of that shape, or a float if no shape is given

    Examples
    --------
    >>> rng(0)
    >>> rand(2, 2).round(4)
    array([[0.8147, 0.127 ],
           [0.9058, 0.9134]])
    """
    if not shape:
        return float(_shared().random())
    if len(shape) == 1 and isinstance(shape[0], tuple | list):
        shape = tuple(shape[0])
    lengths = [checks.whole("each length in shape", length) for length in shape]
    checks.within_limit("rand's result", lengths)
    return _shared().random(math.prod(lengths)).reshape(lengths, order="F")


def randperm(n: int) -> Ints:
    """Shuffle the positions 0 to n - 1: MATLAB's ``randperm(n) - 1``.

    Parameters
    ----------
    n : int

    Returns
    -------
    ndarray of int, shape (n,)

    Examples
    --------
    >>> rng(0)
    >>> randperm(6)
    array([5, 2, 4, 0, 1, 3])
    """
    return permutation(_shared(), checks.whole("n", n, 0, checks.MAX_ENTRIES))
