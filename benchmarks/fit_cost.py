"""Print the time and memory of a fit: python benchmarks/fit_cost.py [PART ...]

The parts are forest, wide, sizes and start. data_sets.py says which R packages the first two need.
"""

import sys
import time
import timeit
import tracemalloc
import warnings
from functools import partial

import data_sets
import numpy as np
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from workloads import medians, print_table, timed

from lvqnet import fitlvq, ind2vec, init, lvqnet, probabilities
from lvqnet.estimator import LVQClassifier, MatrixLVQClassifier

FOREST = partial(RandomForestClassifier, n_jobs=2, random_state=0)
SIZES = {
    MatrixLVQClassifier: [
        (2_000, 20, 10),
        (20_000, 20, 10),
        (200_000, 20, 10),
        (1_000, 2_000, 5),
        (10_000, 50, 200),
    ],
    LVQClassifier: [(100_000, 16, 500), (600_000, 4, 1_000)],
}


def seconds(function, *arguments, repeat=3, **options):
    """Return the shortest of a few wall-clock times."""
    return min(timeit.repeat(partial(function, *arguments, **options), number=1, repeat=repeat))


def fit_over_forests(X, y, forest):
    ours = timed(partial(fitlvq, rng=0), X.T, ind2vec(y - y.min() + 1))
    fits = medians({"ours": ours, "forest": timed(forest.fit, X, y)}, rounds=5)
    return fits["ours"] / fits["forest"]


def against_forest(X, y):
    """Return the three ratios: of the fit's time, of `classify`'s speed, and of `probabilities`."""
    fit = fit_over_forests(X, y, model := FOREST())
    net, rows = fitlvq(X.T, ind2vec(y - y.min() + 1), rng=0), np.resize(X, (200_000, X.shape[1]))
    classify, chances = timed(net.classify, rows.T), timed(probabilities, net, rows.T)
    classes = medians({"ours": classify, "forest": timed(model.predict, rows)}, rounds=5)
    ours = medians({"classify": classify, "chances": chances}, rounds=15)
    return fit, classes["forest"] / classes["ours"], ours["chances"] / ours["classify"]


def forest():
    groups = {
        "Tuned on": data_sets.from_packages(data_sets.TUNED_ON, 20_000) | data_sets.bundled(),
        "Not tuned on": data_sets.from_packages(data_sets.UNSEEN, 20_000),
    }
    for title, sets in groups.items():
        found = {name: against_forest(X, y) for name, (X, y) in sets.items() if len(y) >= 800}
        found["**geometric mean**"] = np.exp(np.log(list(found.values())).mean(axis=0))
        rows = [[name, *(f"{ratio:.2f}" for ratio in found[name])] for name in found]
        header = ["", "fit / forest's", "forest's / `classify`", "`probabilities` / `classify`"]
        print_table(title, header, rows)


def blobs(samples, inputs, classes):
    random, y = np.random.default_rng(0), np.arange(samples) % classes
    centres = random.normal(size=(classes, inputs)) * 4 / inputs**0.5
    return centres[y] + random.normal(size=(samples, inputs)), y


def wide():
    real = data_sets.from_packages(data_sets.TUNED_ON | data_sets.UNSEEN)
    sets = {"blobs": blobs(450, 3600, 30), "wider blobs": blobs(150, 12_000, 3)}
    sets |= {name: (X, y) for name, (X, y) in real.items() if len(y) < 800 and X.shape[1] > 50}
    rows = [
        [
            name,
            "{} x {}, {}".format(*X.shape, len(set(y))),
            f"{fit_over_forests(X, y, FOREST()):.2f}",
        ]
        for name, (X, y) in sets.items()
    ]
    print_table(
        "Few samples, many inputs", ["", "samples x inputs, classes", "fit / forest's"], rows
    )


def cost(estimator, X, y):
    start = time.process_time()
    estimator(random_state=0).fit(X, y)
    spent = time.process_time() - start
    tracemalloc.start()  # it slows a fit, so that is done twice
    estimator(random_state=0).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{spent:.1f}", f"{X.nbytes / 1e6:.1f}", f"{peak / 1e6:.0f}"


def sizes():
    rows = []
    for estimator, shapes in SIZES.items():
        estimator().fit(*blobs(20_000, 8, 3))  # loads the libraries and the engine
        for shape in shapes:
            counts = (f"{count:,}" for count in shape)
            rows.append([f"`{estimator.__name__}`", *counts, *cost(estimator, *blobs(*shape))])
    header = ["Estimator", "samples", "inputs", "classes", "CPU seconds", "data, MB", "peak, MB"]
    print_table("One fit", header, rows)

    X, y = load_iris(return_X_y=True)
    one = seconds(LVQClassifier(random_state=0).fit(X, y).partial_fit, X[:1], y[:1], repeat=1000)
    print(f"\npartial_fit on one iris: {1000 * one:.2f} ms")


def start():
    X, y = blobs(20_000, 16, 4)
    few, many = (seconds(init, lvqnet(count), X.T, ind2vec(y + 1)) for count in (200, 2000))
    print(f"\nk-means start: {few:.2f} s for 200 neurons, {many / few:.1f} times that for 2,000")


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)  # about rare classes
    parts = {part.__name__: part for part in (forest, wide, sizes, start)}
    for name in sys.argv[1:] or parts:
        parts[name]()
