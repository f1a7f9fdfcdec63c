"""A 16-bit estimate that settles most samples before the screen, at twice its rate.

Samples and neurons move to the nearest points of a grid, where integer sums give their distances
exactly. A neuron that leads by more than those moves can explain has won. Only the search uses
this, since an update would move a neuron off the grid.

The proof counts lengths in steps of the grid:

1. Each input of a sample x or a neuron w moves to the grid by at most 0.51, float32 rounding
   included. So their distance d changes by at most 1.02 √R.
2. On the grid, score = ⌊|w|²/2⌋ - x·w is exact, and D = √(|x|² + 2 · score) is their distance
   there, or up to 1 less. So D - 1.02 √R ≤ d ≤ D + 1.02 √R + 1.
3. Hence the neuron with the least D has won if every other D is more than 2.04 √R + 1 greater.
   The slack in 0.51 covers the float64 rounding of MATLAB's formula.

A sample beyond the grid's radius is unsure. A neuron beyond it is at least |w| - |x| away, and
that must clear the same margin.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import Ints
from ...core.rules import NO_NEURON
from ..cpu import HEIGHT, WIDTH
from .compiler import IntsOut, Matrix, Strided, empty, inline, kernel, out_of_line
from .lanes import (
    Lanes,
    add,
    add_products,
    broadcast,
    double,
    if_less,
    load,
    multiply,
    multiply_add,
    round_and_pair,
    square_root,
    store,
)
from .ranking import end_tournament, enter_tile, new_rankings, start_tournament
from .screen import Screen, fetch_next, is_centred_within, new_screen, place_block, typical_length
from .tile import score_tile

_RADIUS = 32_000  # of the grid, in steps: an input then fits 16 bits, and a score 32
_REACH = 2.5  # the same, in lengths of a typical sample
_OFF_GRID = np.int32(2**31 - 1)  # the score of a neuron beyond it
_MOST_UNSURE = 0.6  # of the samples so far; past this share, the screen gets all the rest


class Sieve(NamedTuple):
    """A screen's points on the grid. Each int32 of `weights` and `panel` holds two inputs."""

    steps: float  # to one unit of the screen
    nearest_off_grid: float  # no neuron beyond the grid is nearer to its centre
    weights: Any  # S1 x R / 2, padded: -w
    half_lengths: Any  # S1, padded: |w|^2 / 2, rounded down
    panel: Any  # R / 2 x WIDTH: x


@out_of_line
def _new_sieve(screen: Screen, scratch: Ints) -> Sieve:
    """Lay a grid over the samples, and put the screen's neurons on it."""
    (S1, R), length = screen.weights.shape, typical_length(screen, scratch)
    steps = float(np.float32(_RADIUS / _REACH / (length if 1e-3 < length < 1e6 else 1.0)))
    weights = empty(scratch, (S1, R // 2), np.int32)
    half_lengths, nearest_off_grid = empty(scratch, (S1,), np.int32), math.inf
    for k in range(S1):
        length, squares = steps * math.sqrt(2.0 * screen.half_lengths[k]), 0
        factor = steps if length < _RADIUS else 0.0
        for i in range(R // 2):
            a = math.floor(factor * screen.weights[k, 2 * i] + 0.5)
            b = math.floor(factor * screen.weights[k, 2 * i + 1] + 0.5)
            weights[k, i] = a & 0xFFFF | b << 16
            squares += a * a + b * b
        half_lengths[k] = squares // 2 if factor else _OFF_GRID
        if not factor:
            nearest_off_grid = min(nearest_off_grid, length)
    panel = empty(scratch, (R // 2, WIDTH), np.int32)
    return Sieve(steps, nearest_off_grid, weights, half_lengths, panel)


@inline
def _distance(squared_length: Lanes, score: Lanes) -> Lanes:
    """Return the distance on the grid that a score stands for, or up to 1 less."""
    squared = multiply_add(broadcast(2.0), double(score), double(squared_length))
    return square_root(if_less(squared, broadcast(0.0), broadcast(0.0), squared))


@inline
def _sift_block(screen: Screen, sieve: Sieve) -> Lanes:
    """Return the winner of each sample of the screen's block, or NO_NEURON if it is unsure."""
    R, nobody = len(screen.centre), broadcast(np.int32(NO_NEURON))
    squares, steps, pairs = broadcast(np.int32(0)), broadcast(np.float32(sieve.steps)), (R + 1) // 2
    for i in range(pairs):
        x = round_and_pair(steps, load(screen.panel, 2 * i), load(screen.panel, 2 * i + 1))
        store(sieve.panel, i, x)
        squares = add_products(x, x, squares)
    tournament = start_tournament(broadcast(_OFF_GRID))
    for first in range(0, len(sieve.weights), HEIGHT):
        scores = score_tile(sieve.weights, sieve.half_lengths, first, sieve.panel, pairs)
        tournament = enter_tile(tournament, first, scores)

    leaders, best, rest = end_tournament(tournament, broadcast(_OFF_GRID))
    to_beat = add(_distance(squares, best), broadcast(2.04 * math.sqrt(R) + 1))
    length = double(multiply(steps, square_root(load(screen.lengths, 0))))
    leaders = if_less(to_beat, _distance(squares, rest), leaders, nobody)
    leaders = if_less(add(to_beat, length), broadcast(sieve.nearest_off_grid), leaders, nobody)
    return if_less(length, broadcast(float(_RADIUS)), leaders, nobody)


@kernel
def sift(
    W21: Matrix, samples: Strided, largest: float,
    winners: IntsOut, unsure: IntsOut, scratch: IntsOut,
) -> int:  # fmt: skip
    """Fill in the winners that are sure, and return how many are not.

    `unsure` lists every row of `samples` at first, and starts with those others at the end.
    """
    Q, count, done, kinds = len(samples), 0, 0, new_rankings(1, len(W21), scratch).labels[0]
    screen = new_screen(W21, samples, unsure, 1, kinds, scratch)
    if not is_centred_within(screen, largest):
        return Q
    sieve, found = _new_sieve(screen, scratch), empty(scratch, (1, WIDTH), np.int32)
    while done + WIDTH <= Q and count <= 2 * WIDTH + _MOST_UNSURE * done:
        for lane in range(WIDTH):
            screen.block[lane] = done + lane
        place_block(screen, True)
        fetch_next(screen)
        store(found, 0, _sift_block(screen, sieve))
        for lane in range(WIDTH):
            winners[np.uint64(done + lane)] = found[0, lane]
            if found[0, lane] == NO_NEURON:
                unsure[count] = done + lane
                count += 1
        done += WIDTH
    for i in range(Q - done):
        unsure[count + i] = done + i
    return count + Q - done
