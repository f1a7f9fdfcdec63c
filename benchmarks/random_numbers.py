"""Time a million of MATLAB's random numbers against NumPy's RandomState, in one run."""

import time
import timeit

import numpy as np

from lvqnet.matlab import rand, randn, rng

COUNT = 1_000_000


def ratio(ours, theirs, repeats):
    """Time the two in turn, and compare their best CPU times."""
    times = [
        [timeit.timeit(draw, timer=time.process_time, number=1) for draw in (ours, theirs)]
        for _ in range(repeats)
    ]
    our_best, their_best = np.min(times, axis=0)
    return f"{our_best / their_best:.1f}"


if __name__ == "__main__":
    numpys = np.random.RandomState(1)
    print("| Generator | `rand` | `randn` |\n|---|---|---|")
    for generator in "twister", "v4", "v5uniform", "v5normal":
        rng(1, generator)
        repeats = 15 if generator == "twister" else 3
        uniform = ratio(lambda: rand(1, COUNT), lambda: numpys.random(COUNT), repeats)
        normal = "refused"
        if generator != "v5uniform":
            normal = ratio(lambda: randn(1, COUNT), lambda: numpys.standard_normal(COUNT), repeats)
        print(f'| `"{generator}"` | {uniform} | {normal} |')
