"""Print the cost of fitting, for docs/accuracy.md: python benchmarks/fit_cost.py"""

import time
import tracemalloc

import numpy as np
from sklearn.datasets import load_iris
from threadpoolctl import threadpool_limits
from workloads import print_table

from lvqnet.estimator import LVQClassifier, MatrixLVQClassifier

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


def blobs(samples, inputs, classes):
    random, y = np.random.default_rng(0), np.arange(samples) % classes
    centres = random.normal(size=(classes, inputs)) * 4 / inputs**0.5
    return centres[y] + random.normal(size=(samples, inputs)), y


def cost(estimator, X, y):
    start = time.process_time()
    estimator(random_state=0).fit(X, y)
    seconds = time.process_time() - start
    tracemalloc.start()  # it slows a fit, so that is done twice
    estimator(random_state=0).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{seconds:.1f}", f"{X.nbytes / 1e6:.1f}", f"{peak / 1e6:.0f}"


def one_sample_at_a_time():
    X, y = load_iris(return_X_y=True)
    model, order = LVQClassifier(random_state=0).fit(X, y), np.arange(3000) * 7 % len(y)
    start = time.process_time()
    for q in order:
        model.partial_fit(X[q : q + 1], y[q : q + 1])
    return 1000 * (time.process_time() - start) / len(order)


def main():
    rows = []
    for estimator, sizes in SIZES.items():
        estimator().fit(*blobs(20_000, 8, 3))  # loads the libraries and the engine
        for size in sizes:
            counts = (f"{count:,}" for count in size)
            rows.append([f"`{estimator.__name__}`", *counts, *cost(estimator, *blobs(*size))])
    header = ["Estimator", "samples", "inputs", "classes", "CPU seconds", "data, MB", "peak, MB"]
    print_table("One fit", header, rows)
    print(f"\npartial_fit on one iris: {one_sample_at_a_time():.2f} ms")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
