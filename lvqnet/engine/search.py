"""The compiled search for each sample's nearest neuron."""

import math

import numpy as np
from numba import types

from ..core.arrays import Floats, Ints
from .compiler import FLOATS_OUT, INTS_OUT, MATRIX_IN, MATRIX_OUT, STRIDED_IN, inner, kernel
from .cpu import WIDTH
from .exact import two_distances
from .finish import CROWD, Finish, measure_block, nearest_finalist, nearest_of_all, new_finish
from .lanes import prefetch, store
from .races import FIRST, Races, is_clear, new_races, score_block
from .screen import Screen, new_screen, place_block

_RUN = 96  # samples that are turned from columns into rows at a time
_REST = 15  # blocks that go without the screen, after one in which it was of no use


@kernel(MATRIX_IN, types.int64, MATRIX_OUT)
def copy_columns(P: Floats, first: int, rows: Floats) -> None:
    """Fill `rows` with the columns of P from `first` on."""
    R = len(P)
    for run in range(0, len(rows), _RUN):
        part = rows[run : run + _RUN]
        start, stop = first + run, first + run + len(part)
        for r in range(0, R - 3, 4):  # four streams at once hide the memory's delay
            a, b = P[r, start:stop], P[r + 1, start:stop]
            c, d = P[r + 2, start:stop], P[r + 3, start:stop]
            to = part[:, r:]
            for q in range(len(part)):
                to[q, 0], to[q, 1], to[q, 2], to[q, 3] = a[q], b[q], c[q], d[q]
        for r in range(R - R % 4, R):
            for q in range(len(part)):
                part[q, r] = P[r, start + q]


@inner
def _is_sound(screen: Screen, largest: float, with_centre: bool) -> bool:
    """Whether the block holds only numbers within `largest`.

    Only far samples can fail, once the centre is known to be sound.
    """
    far = 0
    for lane in range(WIDTH):
        far += screen.lengths[0, lane] == math.inf
    for r in range(len(screen.centre) if far or with_centre else 0):
        if not abs(screen.centre[r]) <= largest:
            return False
        for q in screen.block:
            if not abs(screen.samples[q, r]) <= largest:
                return False
    return True


@inner
def _screened(screen: Screen, races: Races, finish: Finish) -> tuple[bool, int]:
    """Make each sample's winner its leader. Return whether that worked, and the open races."""
    score_block(screen, races)
    open_races = 0
    for lane in range(WIDTH):
        open_races += not is_clear(screen, races, FIRST, lane)
    for lane in range(WIDTH if open_races else 0):
        if not is_clear(screen, races, FIRST, lane):
            k = nearest_finalist(screen, races, finish, FIRST, lane, open_races)
            if k == CROWD:
                return False, open_races
            races.leaders[FIRST, lane] = k
    return True, open_races


@kernel(MATRIX_IN, STRIDED_IN, types.float64, INTS_OUT, FLOATS_OUT)
def search(W21: Floats, samples: Floats, largest: float, winners: Ints, distances: Floats) -> bool:
    """Fill `winners`, and `distances` unless it is empty, for the rows of `samples`.

    Return False, with the work unfinished, at a value that is NaN or beyond `largest`.
    """
    (Q, R), S1, resting = samples.shape, len(W21), 0
    races, finish = new_races(1, S1), new_finish(S1, R)
    screen = new_screen(W21, samples, 1, races.labels[FIRST])
    for start in range(0, Q, WIDTH):
        count = min(WIDTH, Q - start)
        for lane in range(WIDTH):
            screen.block[lane] = start + min(lane, count - 1)
        place_block(screen, count == WIDTH)
        if not _is_sound(screen, largest, start == 0):
            return False
        for r in range(0, min(R, 64) if samples.strides[1] == samples.itemsize else 0, 8):
            for lane in range(WIDTH):
                prefetch(samples, start + WIDTH + lane, r)

        if resting:
            worked, resting = False, resting - 1
        else:
            worked, open_races = _screened(screen, races, finish)
            resting = _REST if not worked and open_races > WIDTH // 4 else 0
        if not worked:
            measure_block(screen, finish)
            store(races.leaders, FIRST, nearest_of_all(finish))
        for lane in range(count):
            winners[np.uint64(start + lane)] = races.leaders[FIRST, lane]
        for q in range(start, start + count if len(distances) else start):
            distances[q] = two_distances(W21, winners[q], winners[q], samples, q)[0]
    return True
