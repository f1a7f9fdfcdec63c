"""The compiled search for each sample's nearest neuron."""

import math

import numpy as np
from numba import types

from ..core.arrays import Floats, Ints
from .compiler import FLOATS_OUT, INTS_OUT, MATRIX_IN, MATRIX_OUT, inner, kernel
from .exact import two_distances, winner
from .screen import BLOCK, Screen, new_screen, place_block, score_block

_TILE = 16 * BLOCK  # samples that are turned from columns into rows at a time


@kernel(MATRIX_IN, types.int64, MATRIX_OUT)
def copy_columns(P: Floats, first: int, rows: Floats) -> None:
    """Fill `rows` with the columns of P from `first` on."""
    R = len(P)
    for tile in range(0, len(rows), _TILE):
        part = rows[tile : tile + _TILE]
        start, stop = first + tile, first + tile + len(part)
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
def _all_within(p: Floats, largest: float) -> bool:
    r = 0
    while r < len(p) and abs(p[r]) <= largest:
        r += 1
    return r == len(p)


@inner
def _search_rows(
    screen: Screen, W21: Floats, rows: Floats, in_order: Ints, winners: Ints, largest: float
) -> bool:
    for start in range(0, len(rows), BLOCK):
        count = min(BLOCK, len(rows) - start)
        place_block(screen, rows, in_order[start : start + count])
        score_block(screen)
        for b in range(count):
            if screen.lengths[b] == math.inf and not _all_within(rows[start + b], largest):
                return False
            winners[start + b] = winner(screen, b, screen.lengths[b], W21, rows[start + b])
    return True


@kernel(MATRIX_IN, MATRIX_IN, types.boolean, types.int64, types.float64, INTS_OUT, FLOATS_OUT)
def search(
    W21: Floats,
    data: Floats,
    in_columns: bool,
    first: int,
    largest: float,
    winners: Ints,
    distances: Floats,
) -> bool:
    """Fill `winners`, and `distances` unless it is empty, for the samples from `first` on.

    Return False, with the work unfinished, at a value that is NaN or beyond `largest`.
    """
    buffer = np.empty((min(_TILE, len(winners)) if in_columns else 0, W21.shape[1]))
    in_order = np.arange(_TILE)
    for start in range(0, len(winners), _TILE):
        count = min(_TILE, len(winners) - start)
        if in_columns:
            copy_columns(data, first + start, buffer[:count])
        rows = buffer[:count] if in_columns else data[first + start : first + start + count]
        if start == 0:
            if not _all_within(
                rows[0], largest
            ):  # the screen sees only what is far from its centre
                return False
            one_kind = np.zeros(len(W21), np.int64)
            screen = new_screen(W21, rows, in_order[: min(count, 32)], 1, one_kind)
        if not _search_rows(screen, W21, rows, in_order, winners[start:], largest):
            return False
        for q in range(count if len(distances) else 0):
            w = W21[winners[start + q]]
            distances[start + q] = two_distances(w, w, rows[q])[0]
    return True
