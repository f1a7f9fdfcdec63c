"""Seeded, overlapping Gaussian blobs, and a timer that interleaves its contestants."""

import multiprocessing
import os
import statistics
import tempfile
import time
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from lvqnet import Network, ind2vec


class Workload(NamedTuple):
    name: str
    samples: int
    features: int
    neurons: int
    classes: int
    epochs: int

    def data(self):
        """Return P (C-ordered, as most users have it) and the classes."""
        random = np.random.default_rng(0)
        classes = np.arange(self.samples) % self.classes
        # Centres lie about 3.5 standard deviations apart at any width, so the classes overlap.
        centres = random.normal(size=(self.features, self.classes)) * 2.5 / self.features**0.5
        P = random.normal(size=(self.features, self.samples))
        P += centres[:, classes]
        return P, classes + 1

    def network(self, P, classes):
        """Return a network whose neurons start on the first samples."""
        net = Network(P[:, : self.neurons].T, ind2vec(classes[: self.neurons]))
        net.trainParam = {"epochs": self.epochs, "goal": -1, "showWindow": False}
        return net


USUAL = Workload("usual", 700, 8, 20, 2, epochs=1000)
TINY = Workload("tiny", 150, 4, 10, 3, epochs=1000)  # the size of iris
MEDIUM = Workload("medium", 20_000, 16, 100, 10, epochs=5)
WIDE = Workload("wide", 10_000, 784, 100, 10, epochs=5)
MANY = Workload("many", 50_000, 32, 1000, 10, epochs=5)
LARGE = [MEDIUM, WIDE, MANY]


def timed(function, *arguments):
    """Return a contestant that reports the seconds which one call takes."""

    def contestant():
        start = time.perf_counter()
        function(*arguments)
        return time.perf_counter() - start

    return contestant


def medians(contestants, rounds, pause=0.0):
    """Run the contestants in turn, and return each one's median. A first round warms up."""
    seconds = {name: [] for name in contestants}
    for _ in range(rounds + 1):
        for name, contestant in contestants.items():
            time.sleep(pause)
            seconds[name].append(contestant())
    return {name: statistics.median(values[1:]) for name, values in seconds.items()}


def with_empty_cache(function, *arguments):
    """Call a function in a fresh process."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, LVQNET_CACHE_DIR=folder),
        multiprocessing.get_context("spawn").Pool(1) as pool,
    ):
        return pool.apply(function, arguments)


def print_table(title, header, rows):
    print(f"\n{title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
