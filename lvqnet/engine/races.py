"""From the screen's scores to the nearest neurons, for every sample of a block at once.

A *race* finds each sample's nearest neuron among some of them. The FIRST is for the neurons whose
label is the one that the sample wants, and the SECOND, if there is one, for those with another.
"""

from typing import Any, NamedTuple, cast

import numpy as np

from ..core.arrays import Singles
from ..core.rules import NO_NEURON
from .compiler import allocating, inner
from .cpu import HEIGHT
from .lanes import Lanes, aligned, if_equal, if_less, load, spread, store
from .screen import OUT, Screen, cutoff
from .tile import score_tile

# numba would compile a function again for each plain int that it is called with.
FIRST, SECOND = cast(tuple[int, int], (np.int64(0), np.int64(1)))


class Races(NamedTuple):
    """Each array has a row for each race, and a column for each sample."""

    labels: Any  # int32; here a column is a neuron
    wanted: Any  # int32
    leaders: Any  # int32
    favourites: Any  # int32: who led when the race was last run in full
    best: Singles  # the leader's score
    rest: Singles  # no other neuron in the race scores less than this


@allocating
def new_races(count: int, S1: int) -> Races:
    """Return races in which every label, and every wanted label, is 0."""
    labels, wanted = np.empty(count * S1, np.int32), aligned(count, np.int32)
    for i in range(len(labels)):
        labels[i] = 0
    for race in range(count):
        store(wanted, race, spread(np.int32(0)))
    return Races(
        labels.reshape(count, S1), wanted, aligned(count, np.int32), aligned(count, np.int32),
        aligned(count, np.float32), aligned(count, np.float32),
    )  # fmt: skip


@inner
def enter(standing: tuple[Lanes, ...], k: int, scores: Lanes) -> tuple[Lanes, ...]:
    """Return the leaders, their scores and the next best scores, with neuron k in the race."""
    leaders, best, rest = standing
    loser = if_less(best, scores, scores, best)
    return (
        if_less(scores, best, spread(np.int32(k)), leaders),
        if_less(best, scores, best, scores),
        if_less(rest, loser, rest, loser),
    )


@inner
def _keep(races: Races, race: int, standing: tuple[Lanes, ...]) -> None:
    store(races.leaders, race, standing[0])
    store(races.best, race, standing[1])
    store(races.rest, race, standing[2])


@inner
def takes_part(races: Races, race: int, k: int, lane: int) -> bool:
    """Whether neuron k is in a sample's race."""
    return bool(races.labels[race, k] == races.wanted[race, lane]) == (race == FIRST)


@inner
def _scores_in_race(screen: Screen, races: Races, race: int, k: int) -> Lanes:
    if len(races.best) == 1:
        return load(screen.scores, k)
    label, wanted = spread(races.labels[race, k]), load(races.wanted, race)
    if race == FIRST:
        return if_equal(label, wanted, load(screen.scores, k), spread(OUT))
    return if_equal(label, wanted, spread(OUT), load(screen.scores, k))


@inner
def score_block(screen: Screen, races: Races) -> None:
    """Score every neuron, and meanwhile run the FIRST race as though all were in it."""
    standing = spread(np.int32(NO_NEURON)), spread(OUT), spread(OUT)
    R = len(screen.centre)
    for first in range(0, len(screen.scores), HEIGHT):
        scores = score_tile(screen.weights, screen.half_lengths, first, screen.panel, R)
        for i in range(HEIGHT):
            store(screen.scores, first + i, scores[i])
            standing = enter(standing, first + i, scores[i])
    _keep(races, FIRST, standing)
    store(races.favourites, FIRST, standing[0])


@inner
def run(screen: Screen, races: Races, race: int) -> None:
    """Run a race in full, on the present scores."""
    standing = spread(np.int32(NO_NEURON)), spread(OUT), spread(OUT)
    for k in range(len(screen.W21)):
        standing = enter(standing, k, _scores_in_race(screen, races, race, k))
    _keep(races, race, standing)
    store(races.favourites, race, standing[0])


@inner
def revise(screen: Screen, races: Races, race: int, k: int) -> None:
    """Enter neuron k's new scores. Its old ones may linger in `rest`, which is only a bound."""
    leaders = load(races.leaders, race)
    best = if_equal(leaders, spread(np.int32(k)), spread(OUT), load(races.best, race))
    standing = leaders, best, load(races.rest, race)
    _keep(races, race, enter(standing, k, _scores_in_race(screen, races, race, k)))


@inner
def is_clear(screen: Screen, races: Races, race: int, lane: int) -> bool:
    """Whether the screen rules out all but a sample's leader, as it nearly always does."""
    return bool(races.rest[race, lane] > cutoff(screen, lane, races.best[race, lane]))
