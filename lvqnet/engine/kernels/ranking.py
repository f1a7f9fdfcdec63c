"""From the screen's scores to the nearest neurons, for every sample of a block at once.

A *ranking* finds each sample's nearest neuron among some of them. The FIRST takes the neurons whose
label is the one that the sample wants, and the SECOND, if there is one, those with another.
It is *clear* if its leader is so far ahead that no rounding could change the result.

Where it is not, MATLAB's formula decides among the *candidates*: the neurons that the screen could
not rule out. A few are measured one by one. If they are many, every neuron is measured against the
whole block at once.
"""

import math
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

from ...core.arrays import Floats, Ints, Singles
from ...core.rules import NO_NEURON
from ..cpu import HEIGHT, WIDTH
from .compiler import empty, inline
from .lanes import Lanes, add, broadcast, if_equal, if_less, load, store
from .plain import fill_panel, measure, two_distances
from .screen import OUT, Screen, cutoff
from .tile import least_of_tiles, score_tile, tile_of, tile_row

# numba would compile a function again for each plain int that it is called with.
FIRST, SECOND = cast(tuple[int, int], (np.int64(0), np.int64(1)))
TOO_MANY = -2  # in place of a neuron, if there are too many candidates

Tournament: TypeAlias = tuple[Any, Any]  # the tiles' standing, and each row's best scores


class Rankings(NamedTuple):
    """Each array has a row for FIRST and perhaps SECOND, and a column for each sample."""

    labels: Any  # int32; here a column is a neuron
    wanted: Any  # int32
    leaders: Any  # int32
    earlier_leaders: Any  # int32: who led when all the neurons were last ranked
    best: Singles  # the leader's score
    rest: Singles  # no other neuron in the ranking scores less than this


@inline
def new_rankings(count: int, S1: int, scratch: Ints) -> Rankings:
    """Return rankings in which every label, and every wanted label, is 0."""
    ranks = Rankings(
        labels=empty(scratch, (count, S1), np.int32),
        wanted=empty(scratch, (count, WIDTH), np.int32),
        leaders=empty(scratch, (count, WIDTH), np.int32),
        earlier_leaders=empty(scratch, (count, WIDTH), np.int32),
        best=empty(scratch, (count, WIDTH), np.float32),
        rest=empty(scratch, (count, WIDTH), np.float32),
    )
    for which in range(count):
        store(ranks.wanted, which, broadcast(np.int32(0)))
        for k in range(S1):
            ranks.labels[which, k] = 0
    return ranks


@inline
def _least(a: Lanes, b: Lanes) -> Lanes:
    return if_less(a, b, a, b)


@inline
def _enter(standing: tuple[Lanes, ...], k: int, scores: Lanes) -> tuple[Lanes, ...]:
    """Return the leaders, their scores and the next best scores, with neuron k ranked too."""
    leaders, best, rest = standing
    leaders = if_less(scores, best, broadcast(np.int32(k)), leaders)
    return leaders, _least(best, scores), _least(rest, if_less(best, scores, scores, best))


@inline
def start_tournament(out: Lanes) -> Tournament:
    """Start to rank in two ways: the whole tiles, and the HEIGHT rows of a tile.

    That takes two comparisons a neuron, where one ranking of all would take five. The best neuron
    is in the best row of the best tile, and the runner-up differs from it in one or the other.
    `out` is a score that beats no other.
    """
    return (broadcast(np.int32(0)), out, out), tile_of(out)


@inline
def enter_tile(tournament: Tournament, first: int, scores: Any) -> Tournament:
    """Enter the HEIGHT neurons from `first`."""
    least = scores[0]
    for i in range(1, HEIGHT):
        least = _least(least, tile_row(scores, i))
    return _enter(tournament[0], first, least), least_of_tiles(scores, tournament[1])


@inline
def end_tournament(tournament: Tournament, out: Lanes) -> tuple[Lanes, ...]:
    """Return the neurons' standing. In a tie, which is never clear, any neuron may lead."""
    (firsts, best, rest), rows = tournament
    by_row = broadcast(np.int32(0)), out, out
    for i in range(HEIGHT):
        by_row = _enter(by_row, i, tile_row(rows, i))
    return add(firsts, by_row[0]), best, _least(rest, by_row[2])


@inline
def _keep(ranks: Rankings, which: int, standing: tuple[Lanes, ...]) -> None:
    store(ranks.leaders, which, standing[0])
    store(ranks.best, which, standing[1])
    store(ranks.rest, which, standing[2])


@inline
def takes_part(ranks: Rankings, which: int, k: int, lane: int) -> bool:
    """Whether neuron k is in a sample's ranking."""
    return bool(ranks.labels[which, k] == ranks.wanted[which, lane]) == (which == FIRST)


@inline
def _ranked_scores(screen: Screen, ranks: Rankings, which: int, k: int) -> Lanes:
    if len(ranks.best) == 1:
        return load(screen.scores, k)
    label, wanted = broadcast(ranks.labels[which, k]), load(ranks.wanted, which)
    if which == FIRST:
        return if_equal(label, wanted, load(screen.scores, k), broadcast(OUT))
    return if_equal(label, wanted, broadcast(OUT), load(screen.scores, k))


@inline
def score_block(screen: Screen, ranks: Rankings, order: Ints, start: int) -> None:
    """Score every neuron, and meanwhile make the FIRST ranking as though all were in it.

    The block is order[start : start + WIDTH]. Each tile fetches a sample of the next.
    """
    R, tournament = len(screen.centre), start_tournament(broadcast(OUT))
    last = min(start + 2 * WIDTH, len(order)) - 1
    for first in range(0, len(screen.scores), HEIGHT):
        q = order[np.uint64(min(start + WIDTH + first // HEIGHT, last))]
        scores = score_tile(
            screen.weights, screen.half_lengths, first, screen.panel, R, screen.samples, q
        )
        for i in range(HEIGHT):
            store(screen.scores, first + i, tile_row(scores, i))
        tournament = enter_tile(tournament, first, scores)
    standing = end_tournament(tournament, broadcast(OUT))
    _keep(ranks, FIRST, standing)
    store(ranks.earlier_leaders, FIRST, standing[0])


@inline
def rank_all(screen: Screen, ranks: Rankings, which: int) -> None:
    """Rank all the neurons, on the present scores."""
    standing = broadcast(np.int32(NO_NEURON)), broadcast(OUT), broadcast(OUT)
    for k in range(len(screen.W21)):
        standing = _enter(standing, k, _ranked_scores(screen, ranks, which, k))
    _keep(ranks, which, standing)
    store(ranks.earlier_leaders, which, standing[0])


@inline
def revise(screen: Screen, ranks: Rankings, which: int, k: int) -> None:
    """Enter neuron k's new scores. Its old ones may linger in `rest`, which is only a bound."""
    leaders = load(ranks.leaders, which)
    best = if_equal(leaders, broadcast(np.int32(k)), broadcast(OUT), load(ranks.best, which))
    standing = leaders, best, load(ranks.rest, which)
    _keep(ranks, which, _enter(standing, k, _ranked_scores(screen, ranks, which, k)))


@inline
def is_clear(screen: Screen, ranks: Rankings, which: int, lane: int) -> bool:
    """Whether the screen rules out all but a sample's leader, as it nearly always does."""
    return bool(ranks.rest[which, lane] > cutoff(screen, lane, ranks.best[which, lane]))


class Tiebreak(NamedTuple):
    """Scratch arrays for the exact work."""

    candidates: Ints  # up to S1
    panel: Floats  # R x WIDTH
    distances: Floats  # S1 x WIDTH


@inline
def new_tiebreak(S1: int, R: int, scratch: Ints) -> Tiebreak:
    """Make the arrays."""
    return Tiebreak(
        candidates=empty(scratch, (S1,), np.int64),
        panel=empty(scratch, (R, WIDTH), np.float64),
        distances=empty(scratch, (S1, WIDTH), np.float64),
    )


@inline
def nearest_candidate(
    screen: Screen, ranks: Rankings, tiebreak: Tiebreak, which: int, lane: int, unclear: int
) -> int:
    """Return the first nearest of the neurons that pass the screen, or TOO_MANY.

    They are too many if as many for each of `unclear` samples would outlast the whole block.
    """
    limit, candidates, count = cutoff(screen, lane, ranks.best[which, lane]), tiebreak.candidates, 0
    most = 4 + 2 * len(candidates) // unclear
    for k in range(len(candidates)):
        if screen.scores[k, lane] <= limit and takes_part(ranks, which, k, lane):
            candidates[count] = k
            count += 1
            if count > most:
                return TOO_MANY
    best, shortest = candidates[0], math.inf
    for i in range(0, count, 2):
        j, k = candidates[i], candidates[min(i + 1, count - 1)]
        d_j, d_k = two_distances(screen.W21, j, k, screen.samples, screen.block[lane])
        if d_j < shortest:
            best, shortest = j, d_j
        if d_k < shortest:
            best, shortest = k, d_k
    return int(best)


@inline
def measure_block(screen: Screen, tiebreak: Tiebreak) -> None:
    """Fill `tiebreak.distances`."""
    fill_panel(tiebreak.panel, screen.samples, screen.block)
    measure(screen.W21, 0, len(screen.W21), tiebreak.panel, tiebreak.distances)


@inline
def nearest_measured(ranks: Rankings, tiebreak: Tiebreak, which: int, lane: int) -> int:
    """Return one sample's first nearest neuron in a ranking, once the block is measured."""
    best, shortest = NO_NEURON, math.inf
    for k in range(len(tiebreak.distances)):
        d = tiebreak.distances[k, lane]
        if (d < shortest or best == NO_NEURON) and takes_part(ranks, which, k, lane):
            best, shortest = k, d
    return best
