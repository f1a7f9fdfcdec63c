"""Dividing samples into training, validation and test sets."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from . import checks
from .arrays import Ints
from .stream import Stream, permutation, stream_for


class Division(NamedTuple):
    """The positions, from 0, of the samples in each set."""

    trainInd: Ints
    valInd: Ints
    testInd: Ints


def _round_half_up(x: float) -> int:
    return math.floor(x) + (x - math.floor(x) >= 0.5)


def _cuts(Q: int, trainRatio: float, valRatio: float, testRatio: float) -> list[int]:
    total = trainRatio + valRatio + testRatio
    if total == 0:
        raise ValueError("trainRatio, valRatio and testRatio must not all be 0")
    validation = _round_half_up(valRatio / total * Q)
    test = min(_round_half_up(testRatio / total * Q), Q - validation)
    return [Q - validation - test, Q - test]


def _at_random(Q: int, cuts: list[int], stream: Stream) -> Division:
    return Division(*map(np.sort, np.split(permutation(stream, Q), cuts)))


def dividerand(
    Q: int, trainRatio: float = 0.7, valRatio: float = 0.15, testRatio: float = 0.15
) -> Division:
    """Divide Q samples at random, with Q draws from the shared stream.

    Parameters
    ----------
    Q : int
    trainRatio, valRatio, testRatio : float
        Relative sizes; they need not sum to 1.

    Returns
    -------
    trainInd, valInd, testInd : ndarray of int
        Sorted positions, counted from 0.

    Examples
    --------
    >>> [len(part) for part in dividerand(10, 0.6, 0.25, 0.15)]
    [5, 3, 2]
    """
    Q = checks.whole("Q", Q, 0, checks.MAX_ENTRIES)
    ratios = {"trainRatio": trainRatio, "valRatio": valRatio, "testRatio": testRatio}
    cuts = _cuts(Q, *(checks.finite(name, ratio, 0) for name, ratio in ratios.items()))
    return _at_random(Q, cuts, stream_for(None))


def divide(divideFcn: str | None, settings: Mapping[str, Any], Q: int, stream: Stream) -> Division:
    """Divide Q samples as a network's `divideFcn` and `divideParam` say."""
    if divideFcn == "divideind":
        for name, positions in settings.items():
            if positions.max(initial=0) >= Q:
                raise ValueError(
                    f"divideParam.{name} must hold positions from 0 to {Q - 1}, got "
                    f"{positions.max()}. If they come from MATLAB, subtract 1."
                )
        division = Division(**settings)
    else:
        cuts = _cuts(Q, **settings) if settings else [Q, Q]
        if divideFcn == "dividerand":
            division = _at_random(Q, cuts, stream)
        else:
            division = Division(*np.split(np.arange(Q), cuts))
    if len(division.trainInd) == 0:
        raise ValueError(
            f"divideParam must leave samples to train on, but {checks.brief(dict(settings))} "
            f"leaves none of {Q}"
        )
    return division
