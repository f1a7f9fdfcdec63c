"""The tuned search and epoch, which use the screen to measure only a few distances exactly.

The epoch scores a block of samples at once. After each move, it scores only the moved neuron again.
"""

import math

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.layers import NO_CLASS
from ...core.rules import NO_NEURON, RIGHT_AND_WRONG, TWO_NEAREST, WINNER, Contest
from ..cpu import WIDTH
from . import ranking
from .compiler import (
    FloatsOut,
    IntsOut,
    Matrix,
    MatrixOut,
    Strided,
    empty,
    inline,
    kernel,
    out_of_line,
)
from .lanes import all_less, broadcast, load, prefetch, store
from .plain import measure, nearest_of_all, two_distances
from .ranking import FIRST, SECOND, TOO_MANY, Rankings, Tiebreak, is_clear, new_rankings
from .rules import apply_rule, pointer_to
from .screen import (
    OUT,
    Screen,
    fetch_next,
    is_centred_within,
    move,
    new_screen,
    place_block,
    place_neuron,
    score_again,
)

_REST = 15  # blocks that go without the screen, after one in which it was of no use


@inline
def _is_sound(screen: Screen, largest: float) -> bool:
    """Whether the block holds only numbers within `largest`.

    Only far samples can fail, once the centre is known to be sound.
    """
    none_is_far = all_less(load(screen.lengths, 0), broadcast(OUT))
    for r in range(0 if none_is_far else len(screen.centre)):
        for q in screen.block:
            if not abs(screen.samples[q, r]) <= largest:
                return False
    return True


@inline
def _screened(screen: Screen, ranks: Rankings, tiebreak: Tiebreak) -> tuple[bool, int]:
    """Make each winner the leader. Return whether that worked, and how many were unclear."""
    unclear = 0
    for lane in range(WIDTH):
        unclear += not is_clear(screen, ranks, FIRST, lane)
    for lane in range(WIDTH if unclear else 0):
        if not is_clear(screen, ranks, FIRST, lane):
            k = ranking.nearest_candidate(screen, ranks, tiebreak, FIRST, lane, unclear)
            if k == TOO_MANY:
                return False, unclear
            ranks.leaders[FIRST, lane] = k
    return True, unclear


@kernel
def search(
    W21: Matrix, samples: Strided, among: Ints,
    largest: float, winners: IntsOut, scratch: IntsOut,
) -> bool:  # fmt: skip
    """Fill in the winners of the rows of `samples` that `among` lists, in rising order.

    Return False, with the work unfinished, at a value that is NaN or beyond `largest`.
    """
    (S1, R), resting = W21.shape, 0
    ranks, tiebreak = new_rankings(1, S1, scratch), ranking.new_tiebreak(S1, R, scratch)
    screen = new_screen(W21, samples, among, 1, ranks.labels[FIRST], scratch)
    if not is_centred_within(screen, largest):
        return False
    block = screen.block
    for start in range(0, len(among), WIDTH):
        count = min(WIDTH, len(among) - start)
        for lane in range(WIDTH):
            block[lane] = among[np.uint64(start + min(lane, count - 1))]
        place_block(screen, count == WIDTH and block[-1] - block[0] == WIDTH - 1)
        if not _is_sound(screen, largest):
            return False
        fetch_next(screen)

        if resting:
            worked, resting = False, resting - 1
        else:
            ranking.score_block(screen, ranks, among, start)
            worked, unclear = _screened(screen, ranks, tiebreak)
            resting = _REST if not worked and unclear > WIDTH // 4 else 0
        if not worked:
            ranking.measure_block(screen, tiebreak)
            store(ranks.leaders, FIRST, nearest_of_all(tiebreak.distances))
        for lane in range(count):
            winners[np.uint64(block[lane])] = ranks.leaders[FIRST, lane]
    return True


@kernel
def measure_winners(W21: Matrix, samples: Strided, winners: Ints, distances: FloatsOut) -> None:
    """Fill `distances` with how far each row of `samples` is from its winner."""
    for q in range(len(distances)):
        distances[q] = two_distances(W21, winners[q], winners[q], samples, q)[0]


@inline
def search_all(W21: Floats, samples: Floats, largest: float, winners: Ints, scratch: Ints) -> bool:
    """`search`, among all the samples."""
    everyone = empty(scratch, (len(samples),), np.int64)
    for q in range(len(samples)):
        everyone[q] = q
    return search(W21, samples, everyone, largest, winners, scratch)


@out_of_line
def _rank_again(
    screen: Screen, ranks: Rankings, tiebreak: Tiebreak, which: int, lane: int, measured: bool
) -> tuple[int, bool]:
    """Return the winner of a ranking that is not clear, and whether the block is now measured."""
    if not measured:
        ranking.rank_all(screen, ranks, which)  # moves have left the bounds loose
        if is_clear(screen, ranks, which, lane):
            return ranks.leaders[which, lane], False
        k = ranking.nearest_candidate(screen, ranks, tiebreak, which, lane, WIDTH)
        if k != TOO_MANY:
            return k, False
        ranking.measure_block(screen, tiebreak)
    return ranking.nearest_measured(ranks, tiebreak, which, lane), True


@inline
def _winner(
    screen: Screen, ranks: Rankings, tiebreak: Tiebreak, which: int, lane: int, measured: bool
) -> tuple[int, bool]:
    """Return the winner of a sample's ranking, and whether the block is now measured exactly."""
    # Returning the earlier leader, if it is the same, lets the CPU go on before a move is scored.
    k: int = ranks.earlier_leaders[which, lane]
    if k == ranks.leaders[which, lane] and is_clear(screen, ranks, which, lane):
        return k, measured
    return _rank_again(screen, ranks, tiebreak, which, lane, measured)


@inline
def _leave_out(screen: Screen, ranks: Rankings, lane: int, k1: int) -> None:
    """Make SECOND the ranking for a sample's runner-up. One usually serves the whole block."""
    if lane == 0 or ranks.wanted[SECOND, lane] != k1:
        store(ranks.wanted, SECOND, load(ranks.leaders, FIRST))
        ranks.wanted[SECOND, lane] = k1
        ranking.rank_all(screen, ranks, SECOND)


@inline
def _enter_again(screen: Screen, ranks: Rankings, k: int) -> None:
    score_again(screen, k)
    ranking.revise(screen, ranks, FIRST, k)
    if len(ranks.best) > 1:
        ranking.revise(screen, ranks, SECOND, k)


@inline
def _hides_duplicates(screen: Screen) -> bool:
    hidden = 0
    for k in range(len(screen.W21)):
        hidden += screen.half_lengths[k] == OUT
    return hidden > 0


@out_of_line
def _after_move(
    screen: Screen, ranks: Rankings, tiebreak: Tiebreak, measured: bool, k: int
) -> None:
    """After neuron k has moved, renew its exact distances and stop hiding its duplicates."""
    if measured:
        measure(screen.W21, k, k + 1, tiebreak.panel, tiebreak.distances)
    for j in range(k + 1, min(k + 3, len(screen.W21))):
        if screen.half_lengths[j] == OUT:
            place_neuron(screen, j)
            _enter_again(screen, ranks, j)


@kernel
def epoch(
    rule: int, contenders: int, parameters: FloatsOut,
    W21: MatrixOut, classes: Ints, state: FloatsOut,
    samples: Matrix, targets: Ints, order: Ints, rates: Floats, scratch: IntsOut,
) -> None:  # fmt: skip
    """Update W21 and `state` in place: once for each row of `samples` that `order` lists."""
    (S1, R), by_class = W21.shape, contenders == RIGHT_AND_WRONG
    count = 1 + (contenders != WINNER)  # of the contenders, and so of the rankings
    ranks, tiebreak = new_rankings(count, S1, scratch), ranking.new_tiebreak(S1, R, scratch)
    taught = empty(scratch, (WIDTH,), np.int64)
    for k in range(S1 if count == 2 else 0):
        ranks.labels[FIRST, k] = classes[k] if by_class else 0
        ranks.labels[SECOND, k] = classes[k] if by_class else k  # so that k1 can be left out
    shown, kinds = 2 if contenders == TWO_NEAREST else 1, ranks.labels[FIRST]
    screen = new_screen(W21, samples, order, shown, kinds, scratch)
    has_duplicates, last = True, len(order) - 1

    for start in range(0, len(order), WIDTH):
        for lane in range(WIDTH):
            screen.block[lane] = q = order[np.uint64(min(start + lane, last))]
            taught[lane] = targets[np.uint64(q)]
        place_block(screen, False)
        ranking.score_block(screen, ranks, order, start)
        for which in range(2 if by_class else 0):
            for lane in range(WIDTH):
                ranks.wanted[which, lane] = taught[lane]
            ranking.rank_all(screen, ranks, which)
        measured, has_duplicates = False, has_duplicates and _hides_duplicates(screen)
        for lane in range(min(WIDTH, len(order) - start)):
            q, ahead = screen.block[lane], order[np.uint64(min(start + lane + WIDTH, last))]
            prefetch(targets, ahead)  # for the next block
            for r in range(0, min(R + 7, 64), 8):
                prefetch(samples, ahead, r)
            k1, measured = _winner(screen, ranks, tiebreak, FIRST, lane, measured)
            k2, class2, d1, d2 = NO_NEURON, NO_CLASS, math.nan, math.nan
            if count == 2:
                if not by_class:
                    _leave_out(screen, ranks, lane, k1)
                k2, measured = _winner(screen, ranks, tiebreak, SECOND, lane, measured)
                if min(k1, k2) == NO_NEURON:
                    continue
                class2, (d1, d2) = classes[k2], two_distances(screen.W21, k1, k2, screen.samples, q)
            class1 = classes[np.uint64(k1)]
            contest = Contest(taught[lane], pointer_to(state), k1, class1, k2, class2, d1, d2)
            rate1, rate2 = apply_rule(rule, contest, parameters, rates[np.uint64(start + lane)])
            for turn in range(count):
                k, rate = (k2, rate2) if turn else (k1, rate1)
                if rate != 0 and k != NO_NEURON:
                    move(screen, W21, k, rate, samples[np.uint64(q)])
                    _enter_again(screen, ranks, k)
                    if measured or has_duplicates:
                        _after_move(screen, ranks, tiebreak, measured, k)
