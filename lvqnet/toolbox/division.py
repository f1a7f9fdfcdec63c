"""Dividing samples into training, validation and test sets."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..core.arrays import Ints
from ..random.stream import Stream, permutation, stream_for
from ..text.dialect import worded
from .mode import Mode


class Division(NamedTuple):
    """The positions, from 0, of the samples in each set."""

    trainInd: Ints
    valInd: Ints
    testInd: Ints


def _round_half_up(x: float) -> int:
    return math.floor(x) + (x - math.floor(x) >= 0.5)


def _cuts(
    Q: int, whole: Callable[[float], int], trainRatio: float, valRatio: float, testRatio: float
) -> list[int]:
    total = trainRatio + testRatio + valRatio  # in MATLAB's order, which can change a rounding
    if total == 0:
        raise ValueError("trainRatio, valRatio and testRatio must not all be 0")
    validation = whole(valRatio / total * Q)
    test = min(whole(testRatio / total * Q), Q - validation)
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
    cuts = _cuts(
        Q, _round_half_up, *(checks.finite(name, ratio, 0) for name, ratio in ratios.items())
    )
    return _at_random(Q, cuts, stream_for(None))


def _as_listed(listed: Mapping[str, Ints], Q: int, mode: Mode) -> Division:
    sets, taken = [], np.empty(0, np.int64)
    for name in Division._fields:
        if listed[name].max(initial=0) >= Q:
            first, advice = worded((0, " If they come from MATLAB, subtract 1."), octave=(1, ""))
            raise ValueError(
                f"divideParam.{name} must hold positions from {first} to {Q - 1 + first}, got "
                f"{listed[name].max() + first}.{advice}"
            )
        if len(repeated := np.intersect1d(listed[name], taken)) and mode.refuses_overlap:
            raise ValueError(
                f"divideParam's sets must not overlap, but {name} shares the samples "
                f"{checks.listed(repeated)} with an earlier one"
            )
        sets.append(np.setdiff1d(listed[name], taken))  # sorted, and without repeats
        taken = np.concatenate([taken, sets[-1]])
    return Division(*sets)


def divide(
    divideFcn: str | None, settings: Mapping[str, Any], Q: int, stream: Stream, mode: Mode
) -> Division:
    """Divide Q samples as a network's `divideFcn` and `divideParam` say."""
    if divideFcn == "divideind":
        division = _as_listed(settings, Q, mode)
    elif divideFcn == "dividerand":
        division = _at_random(Q, _cuts(Q, _round_half_up, **settings), stream)
    else:
        first, second = _cuts(Q, math.floor, **settings) if divideFcn == "divideblock" else (Q, Q)
        positions = np.arange(Q)
        division = Division(positions[:first], positions[first:second], positions[second:])
    if len(division.trainInd) == 0:
        raise ValueError(
            f"divideParam must leave samples to train on, but {checks.brief(dict(settings))} "
            f"leaves none of {Q}"
        )
    return division
